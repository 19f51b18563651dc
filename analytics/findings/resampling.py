"""Bootstrap resamples of an analysis, drawn as its data were."""

import functools
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from analytics.arrays import Integers
from analytics.features import Features
from analytics.interpretation.contingency import count_columns, crosses_columns
from analytics.messages import InputError, LimitError, Remedy
from analytics.model import Projection
from analytics.result import Result
from analytics.rows import Excerpt, Rows
from analytics.sampling.groups import Groups
from analytics.settings.findings import FEWEST_RESAMPLES
from analytics.table import Nominal, Quantity, Table
from analytics.table.recoding import Recoded

type Unit = Literal["rows", "counts", "clusters", "batches"]

# Past this many rows, they are dealt at random into batches, and the batches are drawn.
BATCHED_ROWS = 20_000
BATCHES = 200
# Each batch keeps a features × features matrix.
BATCHED_FEATURES = 300
# Up to this many cells, a table of counts is taken for one multinomial draw.
COUNTED_CELLS = 100_000
# Cells read over all resamples, where each must read the rows again.
MOST_CELLS = 2 * 10**9


@dataclass(frozen=True, eq=False)
class _Batches:
    """The sums of each batch, which are worked out once for all resamples."""

    rows: list[Rows]
    sums: dict[Any, list[Any]] = field(default_factory=dict)

    def summed(self, summarise: Any, block_size: int) -> list[Any]:
        # Blanks keep the value that first stood for them, which is that of all rows.
        arguments = (replace(a, fill=()) if isinstance(a, Features) else a for a in summarise.args)
        if (key := (summarise.func, *arguments)) not in self.sums:
            self.sums[key] = [batch.total(summarise, block_size) for batch in self.rows]
        return self.sums[key]


@dataclass(frozen=True, eq=False, kw_only=True)
class _DrawnBatches(Rows):
    """A fit sums every batch drawn, and projects only the few rows at hand."""

    batches: _Batches
    drawn: Integers

    @property
    def count(self) -> int:
        return sum(len(self.batches.rows[number]) for number in self.drawn)

    def total[T](self, summarise: Callable[[Rows], T], block_size: int) -> T:
        sums = self.batches.summed(summarise, block_size)
        total: T = functools.reduce(operator.add, (sums[number] for number in self.drawn))
        return total


def resamples(result: Result, count: int) -> tuple[Unit, Iterator[Rows]]:
    """What is drawn, and `count` sets of rows to fit again."""
    problem, model = result.problem, result.model
    rows, random = problem.rows, np.random.default_rng([problem.settings.seed, 1])
    if rows.count > len(rows):
        raise InputError("bootstrap_elsewhere", held=len(rows), total=rows.count)
    design = problem.sample and problem.sample.design
    if design and design.clusters:
        _check_work(result, count)
        units = _members(rows, [_beside(rows, design.clusters.columns[0])])
        if len(units) < 2:
            raise InputError("one_cluster_drawn")
        draws = (random.integers(len(units), size=len(units)) for _ in range(count))
        return "clusters", (rows.subset(np.concatenate([units[u] for u in d])) for d in draws)

    if (cells := _whole_counts(result)) is not None:
        return "counts", (_recounted(result, cells, random) for _ in range(count))

    fixed = [_beside(rows, column) for column in design.strata.columns] if design else []
    if result.classifier:
        fixed.append(rows.table[problem.roles.class_ or ""].as_nominal())
    strata = _members(rows, fixed)
    summed = isinstance(model, Projection) and len(model.features) <= BATCHED_FEATURES
    if summed and len(rows) > BATCHED_ROWS:
        return "batches", _batched(rows, strata, count, random)
    _check_work(result, count)
    return "rows", (
        rows.subset(np.sort(np.concatenate([random.choice(s, len(s)) for s in strata])))
        for _ in range(count)
    )


def _beside(rows: Rows, column: Nominal) -> Nominal:
    """A design's column, in step with the table of `rows`. On Spark, it was coded on others."""
    if not isinstance(rows.table, Excerpt):
        return column
    own = rows.table[column.name]
    binned = isinstance(own, Quantity) and isinstance(column, Recoded) and column.recoder
    return binned(own) if binned else own.as_nominal()


def _members(rows: Rows, columns: list[Nominal]) -> list[Integers]:
    """The places of the rows in each crossing of `columns`."""
    groups = Groups.whole(len(rows))
    for column in columns:
        groups = groups.crossed(column, rows)
    return list(np.split(np.argsort(groups.codes, kind="stable"), np.cumsum(groups.counts)[:-1]))


def _batched(
    rows: Rows, strata: list[Integers], count: int, random: np.random.Generator
) -> Iterator[Rows]:
    """Each batch takes its share of every stratum. The first rows given are all of them, once."""
    dealt = np.concatenate([random.permutation(stratum) for stratum in strata])
    batches = _Batches([rows.subset(np.sort(dealt[b::BATCHES])) for b in range(BATCHES)])
    few = rows.subset(slice(0, 2 * BATCHED_FEATURES))
    for number in range(count):
        drawn = random.integers(BATCHES, size=BATCHES) if number else np.arange(BATCHES)
        yield _DrawnBatches(few.table, few.index, few.weights, batches=batches, drawn=drawn)


def _whole_counts(result: Result) -> Integers | None:
    names, rows = count_columns(result), result.problem.rows
    if not names or crosses_columns(result) or len(names) * len(rows) > COUNTED_CELLS:
        return None
    cells = np.array([rows.values(name) for name in names])
    whole = (cells % 1 == 0).all() and cells.sum() < 2**62
    return cells.astype(np.int64) if whole else None


def _recounted(result: Result, cells: Integers, random: np.random.Generator) -> Rows:
    rows, total = result.problem.rows, cells.sum()
    drawn = random.multinomial(total, cells.ravel() / total).reshape(cells.shape).astype(float)
    columns = tuple(map(Quantity, count_columns(result), drawn, strict=True))
    return Rows(Table(columns), slice(0, len(rows)), rows.weights)


def _check_work(result: Result, count: int) -> None:
    """An iterative fit reads its cells many times."""
    passes = 1 if isinstance(result.model, Projection) else 10
    cells = len(result.problem.rows) * len(result.problem.roles.active) * passes
    refuse_past(MOST_CELLS // cells, count)


def refuse_past(most: int, count: int) -> None:
    if count > most:
        fewer = [Remedy("fewer_resamples", {"bootstrap": most})] * (most >= FEWEST_RESAMPLES)
        raise LimitError("bootstrap_too_long", count=count, remedies=fewer)
