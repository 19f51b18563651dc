"""A table and rows that lie on a cluster. Their columns hold a sample, and their sums are exact."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any

from analytics.cache import cached
from analytics.features import Features
from analytics.limits import LIMITS, variable_of
from analytics.messages import LimitError, Notice
from analytics.moments import summarise
from analytics.rows import Excerpt, Rows
from analytics.spark.cells import Relabelled
from analytics.spark.route import Batch, Route, Steps, changed
from analytics.spark.scan import Scan, total_over
from analytics.spark.source import Source
from analytics.summary import Spread, fill_of, known_means, spread_of
from analytics.table import Column, Nominal


@dataclass(frozen=True, eq=False, kw_only=True)
class SparkTable(Excerpt):
    source: Source
    route: Route
    # The scan of the table as it was read.
    survey: Scan
    surveyed: Route

    def excerpt(self) -> Excerpt:
        return Excerpt(**{field.name: getattr(self, field.name) for field in fields(Excerpt)})

    def with_columns(self, changed: Iterable[Column], notices: Iterable[Notice] = ()) -> Any:
        """The cluster has no such columns, so only the rows at hand remain."""
        return self.excerpt().with_columns(changed, notices)


@dataclass(frozen=True, eq=False)
class Whole:
    """All the rows at the end of a route, and those of them that are held."""

    source: Source
    route: Route
    scan: Scan
    held: Rows


def _on_active[T](work: Callable[[Rows], T], partition: int, batch: Batch) -> T | None:
    return work(batch.active) if len(batch.active) else None


@dataclass(frozen=True, eq=False, kw_only=True)
class SparkRows(Rows):
    """`total` and `count` cover all rows. Any subset is of the rows at hand."""

    whole: Whole

    def __new__(cls, table: Any, index: Any, weights: Any, *, whole: Whole) -> Any:
        """A copy with other columns or weights, which the cluster lacks, is an ordinary `Rows`."""
        held = whole.held
        same = table is held.table and index is held.index and weights is held.weights
        return super().__new__(cls) if same else Rows(table, index, weights)

    @property
    def count(self) -> int:
        return self.whole.scan.tally.counts["active"]

    def total[T](self, summarise: Callable[[Rows], T], block_size: int) -> T:
        return total_over(self.whole.source, self.whole.route, partial(_on_active, summarise))


@fill_of.register
def _fill_of(rows: SparkRows, quantities: tuple[str, ...]) -> tuple[float, ...]:
    scan = rows.whole.scan
    gappy = tuple(name for name in quantities if scan.blanks[name])
    means = {name: scan.sums["all"].mean(name) for name in gappy}
    if None in means.values():
        means.update(zip(gappy, known_means(rows, gappy), strict=True))
    return tuple(means.get(name) or 0.0 for name in quantities)


@spread_of.register
def _spread_of(rows: SparkRows, features: Features) -> Spread:
    known = rows.whole.scan.sums["all"].moments_of(features, rows.table)
    return known or _summed_apart(rows, features)


@cached
def _summed_apart(rows: SparkRows, features: Features) -> Spread:
    if (count := len(features.quantities)) > LIMITS.modalities:
        variable = variable_of("modalities")
        raise LimitError("spark_too_wide", count=count, bound=LIMITS.modalities, variable=variable)
    route = rows.whole.route.only((*features.quantities, *features.nominals))
    # Numbers or names used as modalities must get the driver's codes in every batch.
    loose = [rows.table[n] for n in features.nominals if not isinstance(rows.table[n], Nominal)]
    coding = ((c.name, Relabelled(c.as_nominal().levels, False)) for c in loose)
    work = partial(_coded_then_summarised, tuple(coding), features)
    return total_over(rows.whole.source, route, partial(_on_active, work))


def _coded_then_summarised(coding: Steps, features: Features, rows: Rows) -> Spread:
    return summarise(features, replace(rows, table=changed(rows.table, coding)))
