"""Correspondence analysis (AFC) of a table of counts, or of two nominal columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import scipy

from analytics.arrays import Floats, Integers, ratio
from analytics.axes import NULL, principal_axes
from analytics.cache import cached
from analytics.features import BLOCK_CELLS
from analytics.interpretation.placement import Placement
from analytics.messages import InputError, Notice, Remedy
from analytics.method import Method, all_quantities
from analytics.problem import Problem
from analytics.result import Result
from analytics.roles import Roles
from analytics.rows import Rows
from analytics.summary import fill_of, summarise_columns
from analytics.table import Column, Nominal, Quantity, Table

TELLING_ROWS = 200


def fit(problem: Problem) -> Result:
    if problem.roles.nominals:
        return _fit_crossed(problem)
    rows, names = problem.rows, problem.roles.quantities
    fill = fill_of(rows, names)
    margins = _margins(rows, names, fill, problem.roles.sup_quantities)
    summary = problem.summary(profiles=True)
    spread, columns = summary.spread, summary.quantities
    if not spread.weight:
        raise InputError("no_variation")
    scale = summary.metric(columns, ratio(1, np.sqrt(np.maximum(spread.mean[columns], 0))))
    axes = principal_axes(spread, scale, problem.width)
    if axes.inertia < NULL**2:
        raise InputError("no_association")
    placed = Placement.on(axes, summary, scale, problem.width)

    notices = [] if margins.whole else [Notice("not_counts")]
    if empty_rows := margins.empty_rows:
        notices.append(Notice("zero_rows", count=empty_rows))
    if empty_columns := summary.named(columns[scale[columns] == 0]):
        notices.append(Notice("zero_columns", columns=empty_columns))

    n, used = spread.count - empty_rows, columns[scale[columns] > 0]
    # The test counts what was observed, whatever the weights.
    chi2, df = margins.total * axes.inertia, (n - 1) * (len(used) - 1)
    clouds = {
        "variables": placed.profiles(used),
        "sup_variables": placed.profiles(summary.sup_quantities),
        "sup_modalities": replace(placed.centres(summary.sup_modalities), vtest=None),
    }
    statistics = {"chi2": chi2, "chi2_df": df, "chi2_p": scipy.special.chdtrc(df, chi2)}
    totals = _row_totals(rows, names, fill)
    weighed = replace(problem, rows=rows.weighted(totals).subset(totals > 0))
    result = placed.result(weighed, axes, clouds, notices, statistics=statistics)
    return replace(result, problem=problem, n=n)


def _row_totals(rows: Rows, names: Sequence[str], fill: Sequence[float]) -> Floats:
    totals = np.zeros(len(rows))
    for name, stand_in in zip(names, fill, strict=True):
        values = rows.values(name)
        totals += np.nan_to_num(values, nan=stand_in) if rows.table[name].missing else values
    return totals


@dataclass(frozen=True, eq=False)
class _Margins:
    total: float
    empty_rows: int
    # Whether the first rows hold whole numbers, as counts do.
    whole: bool
    # Per column: the cells below 0, and the lowest of them.
    negatives: Integers
    lowest: Floats

    @classmethod
    def of(
        cls, names: Sequence[str], fill: Sequence[float], sup: Sequence[str], rows: Rows
    ) -> _Margins:
        totals = _row_totals(rows, names, fill)
        below = [values[values < 0] for values in map(rows.values, (*names, *sup))]
        counts, lowest = np.array([len(b) for b in below]), [b.min(initial=0) for b in below]
        first = rows.subset(slice(0, TELLING_ROWS))
        whole = not any((first.values(name) % 1 > 0).any() for name in names)
        empty = int(np.count_nonzero(totals == 0))
        return cls(float(totals.sum()), empty, whole, counts, np.array(lowest))

    def __add__(self, other: _Margins) -> _Margins:
        return _Margins(
            self.total + other.total,
            self.empty_rows + other.empty_rows,
            self.whole and other.whole,
            self.negatives + other.negatives,
            np.minimum(self.lowest, other.lowest),
        )


@cached
def _margins(
    rows: Rows, names: tuple[str, ...], fill: tuple[float, ...], sup: tuple[str, ...]
) -> _Margins:
    """Refuses a table with a negative count."""
    margins = rows.total(partial(_Margins.of, names, fill, sup), BLOCK_CELLS // 16)
    for name, count, lowest in zip((*names, *sup), margins.negatives, margins.lowest, strict=True):
        if count:
            raise InputError("negative_counts", column=name, count=count, lowest=float(lowest))
    return margins


def _fit_crossed(problem: Problem) -> Result:
    """The first column's modalities are the rows. Supplementary nominals add columns."""
    roles = problem.roles
    if roles.quantities or len(roles.nominals) != 2:
        remedy = Remedy("suited_method", {"method": None})
        raise InputError("counts_or_two_nominals", columns=roles.active, remedies=[remedy])
    summary = summarise_columns(problem.rows, (), roles.nominals, (), roles.sup_nominals)
    spread, first = summary.spread, roles.nominals[0]
    of_first = np.array([summary.variables[j] == first for j in summary.modalities])
    down, across = summary.modalities[of_first], summary.modalities[~of_first]
    columns = np.concatenate([across, summary.sup_modalities])
    shares = spread.covariance(columns, down) + np.outer(spread.mean[columns], spread.mean[down])
    counts = np.where(shares > NULL / spread.count, shares * spread.count, 0)

    names = summary.named(columns)
    label = Nominal.of(first, np.arange(len(down)), summary.named(down))
    table = Table((label, *map(Quantity, names, counts, strict=True)), problem.rows.table.name)
    crossed = Roles("ca", tuple(names[: len(across)]), (), tuple(names[len(across) :]), label=first)
    result = fit(replace(problem, roles=crossed, rows=Rows.of(table), sup_rows=None))
    unused = [Notice("sup_unused", columns=roles.sup_quantities)] if roles.sup_quantities else []
    # Weights make these counts fractional, but they add up to the number of rows.
    said = (notice for notice in result.notices if notice.code != "not_counts")
    return replace(result, problem=problem, n=spread.count, notices=(*said, *unused))


def _choose(columns: Sequence[Column]) -> list[Column]:
    def counts(column: Column) -> bool:
        head = column.values[:1000] if isinstance(column, Quantity) else np.array([-1])
        return not ((head < 0) | (head % 1 > 0)).any()

    quantities = all_quantities(columns)
    nominals: list[Column] = [column for column in columns if isinstance(column, Nominal)]
    tallies = len(quantities) >= 3 and all(map(counts, quantities))
    return nominals[:2] if len(nominals) >= 2 and not tallies else quantities


CA = Method(
    "ca",
    fit,
    takes=("quantitative", "nominal"),
    choose=_choose,
    planes=("joint", "individuals"),
    companions=("columns",),
    tabs=("independence",),
    missing="drop",
)
