"""Correspondence analysis (AFC) of a table of counts, or of two nominal columns."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.special import chdtrc

from analytics.arrays import Floats, ratio
from analytics.axes import NULL, principal_axes
from analytics.features import BLOCK_CELLS
from analytics.interpretation.placement import Placement
from analytics.messages import InputError, Notice, Remedy
from analytics.method import Method, all_quantities
from analytics.problem import Problem
from analytics.result import Result
from analytics.roles import Roles
from analytics.rows import Rows
from analytics.summary import summarise_columns
from analytics.table import Column, Nominal, Quantity, Table


def fit(problem: Problem) -> Result:
    if problem.roles.nominals:
        return _fit_crossed(problem)
    _refuse_negatives(problem)
    summary = problem.summary(profiles=True)
    spread, columns = summary.spread, summary.quantities
    if not spread.weight:
        raise InputError("no_variation")
    scale = summary.metric(columns, ratio(1, np.sqrt(np.maximum(spread.mean[columns], 0))))
    axes = principal_axes(spread, scale, problem.width)
    if axes.inertia < NULL**2:
        raise InputError("no_association")
    placed = Placement.on(axes, summary, scale, problem.width)

    rows = problem.rows
    totals = np.zeros(len(rows))
    for name, fill in zip(problem.roles.quantities, summary.features.fill, strict=True):
        totals += np.nan_to_num(rows.values(name), nan=fill)
    notices = []
    if empty_rows := int(np.count_nonzero(totals == 0)):
        notices.append(Notice("zero_rows", count=empty_rows))
    if empty_columns := summary.named(columns[scale[columns] == 0]):
        notices.append(Notice("zero_columns", columns=empty_columns))

    n, used = spread.count - empty_rows, columns[scale[columns] > 0]
    # The test counts what was observed, whatever the weights.
    chi2, df = totals.mean() * spread.count * axes.inertia, (n - 1) * (len(used) - 1)
    clouds = {
        "variables": placed.profiles(used),
        "sup_variables": placed.profiles(summary.sup_quantities),
        "sup_modalities": replace(placed.centres(summary.sup_modalities), vtest=None),
    }
    statistics = {"chi2": chi2, "chi2_df": df, "chi2_p": chdtrc(df, chi2)}
    weighed = replace(problem, rows=rows.weighted(totals).subset(totals > 0))
    result = placed.result(weighed, axes, clouds, notices, statistics=statistics)
    return replace(result, problem=problem, n=n)


def _negatives(names: Sequence[str], rows: Rows) -> Floats:
    return np.array([np.count_nonzero(rows.values(name) < 0) for name in names])


def _refuse_negatives(problem: Problem) -> None:
    names = (*problem.roles.quantities, *problem.roles.sup_quantities)
    counts = problem.rows.total(partial(_negatives, names), BLOCK_CELLS // 16)
    if counts.any():
        first = int(np.argmax(counts > 0))
        lowest = float(np.nanmin(problem.rows.values(names[first])))
        raise InputError("negative_counts", column=names[first], count=counts[first], lowest=lowest)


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
    table = Table((label, *map(Quantity, names, counts)), problem.rows.table.name)
    crossed = Roles("ca", tuple(names[: len(across)]), (), tuple(names[len(across) :]), label=first)
    result = fit(replace(problem, roles=crossed, rows=Rows.of(table), sup_rows=None))
    unused = [Notice("sup_unused", columns=roles.sup_quantities)] if roles.sup_quantities else []
    return replace(result, problem=problem, n=spread.count, notices=(*result.notices, *unused))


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
