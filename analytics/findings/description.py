"""What sets groups of rows apart: every column's mean or shares, beside those of all rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Integers, Mask, ratio
from analytics.blocks import map_blocks
from analytics.cache import cached
from analytics.features import Features
from analytics.findings import vtests
from analytics.findings.clusters import Clusters
from analytics.findings.selection import SELECTING_KEYS, selected
from analytics.grouping import crosstab
from analytics.interpretation.contingency import count_columns
from analytics.result import Result
from analytics.roles import MANY_LEVELS
from analytics.rows import Rows
from analytics.settings import Settings
from analytics.summary import ROUNDING


@dataclass(frozen=True, eq=False)
class Traits:
    """Means of quantities, or shares (from 0 to 1). Matrices are groups × traits."""

    labels: Sequence[str]
    inside: Floats
    overall: Floats
    vtest: Floats
    # For shares: how much of the trait lies in each group.
    covered: Floats | None = None
    # For shares: each one's column, by number.
    columns: Integers | None = None

    def ranked(self, group: int) -> Integers:
        """The traits past the usual threshold, the most marked first."""
        size = np.abs(self.vtest[group])
        order = np.argsort(-size, kind="stable")
        return np.asarray(order[size[order] >= vtests.threshold()])


@dataclass(frozen=True, eq=False)
class Description:
    means: Traits
    shares: Traits


def describe(result: Result, codes: Integers | Mask, groups: int) -> Description:
    """`codes` gives each of `result.rows` its group. Blank numbers are skipped, not filled."""
    rows, roles, codes = result.rows.rows, result.problem.roles, codes.astype(np.uint8)
    counted = count_columns(result)
    apart = {result.rows.label, roles.weight, *counted}
    quantities = tuple(c.name for c in rows.table.quantities if c.name not in apart)
    nominals = [
        column.name
        for column in rows.table.nominals
        if column.name in roles.nominals
        or (column.name not in apart and len(column.levels) <= MANY_LEVELS)
    ]
    if roles.class_ in quantities and roles.class_ not in roles.quantities:
        quantities = tuple(name for name in quantities if name != roles.class_)
        nominals.append(roles.class_)
    tables = [_crossing(rows, name, codes, groups) for name in nominals if name not in apart]
    if counted:
        tables.insert(0, _counts(rows, counted, codes, groups))
    return Description(_means(rows, quantities, codes, groups), _shares(tables, groups))


def describe_selection(result: Result, settings: Settings) -> Description:
    """Group 1 is the selection, and group 0 the other rows."""
    asked = {key: getattr(settings, key) for key in (*SELECTING_KEYS, "clusters", "x", "y", "z")}
    return _describe_selection(result, Settings.of(asked))


@cached
def _describe_selection(result: Result, settings: Settings) -> Description:
    chosen = selected(result, settings)
    return describe(result, np.zeros(len(result.rows), bool) if chosen is None else chosen, 2)


@cached
def describe_clusters(result: Result, clusters: Clusters) -> Description:
    return describe(result, clusters.column.codes, len(clusters))


@cached
def column_spreads(rows: Rows, names: tuple[str, ...]) -> tuple[Floats, Floats]:
    """The mean and standard deviation of each column's known values."""
    _, weights, sums, squares, origin = _sums(rows, names, np.zeros(len(rows), np.uint8), 1)
    drift = ratio(sums[0], weights[0])
    variance = np.maximum(ratio(squares, weights[0]) - drift**2, 0)
    return np.where(weights[0] > 0, origin + drift, np.nan), np.sqrt(variance)


def _sums(
    rows: Rows, names: tuple[str, ...], codes: Integers, groups: int
) -> tuple[Floats, Floats, Floats, Floats, Floats]:
    """Of known values, about an origin: their count, then per group their weight and sum, then
    their sum of squares, and the origin."""
    features = Features(names, (np.nan,) * len(names))
    head = np.empty((len(names), min(len(rows), 50)))
    features.read(rows.subset(slice(0, head.shape[1])), np.zeros(len(names)), head)
    origin = np.nan_to_num(np.fmax.reduce(head, axis=1))
    gappy = [j for j, name in enumerate(names) if rows.table[name].missing]

    @np.errstate(over="ignore", invalid="ignore")
    def summed(block: slice) -> Floats:
        some = rows.subset(block)
        values = np.empty((len(names), len(some)))
        weights = features.read(some, origin, values)
        members = np.equal(codes[block], np.arange(groups)[:, None]) * (
            1.0 if weights is None else weights
        )
        count = np.full(len(names), float(len(some)))
        weight = np.tile(members.sum(axis=1, keepdims=True), len(names))
        for j in gappy:
            blank = np.isnan(values[j])
            values[j, blank] = 0
            count[j], weight[:, j] = np.count_nonzero(~blank), members @ ~blank
        squares = np.vecdot(values, values if weights is None else values * weights)
        return np.vstack([count, squares, weight, members @ values.T])

    total = np.asarray(sum(map_blocks(summed, len(rows), min(features.block_size, 2**15))))
    return total[0], total[2 : 2 + groups], total[2 + groups :], total[1], origin


@np.errstate(over="ignore", invalid="ignore")
def _means(rows: Rows, names: tuple[str, ...], codes: Integers, groups: int) -> Traits:
    count, weights, sums, squares, origin = _sums(rows, names, codes, groups)
    weight = weights.sum(axis=0)
    inside, overall = ratio(sums, weights), ratio(sums.sum(axis=0), weight)
    variance = ratio(squares, weight) - overall**2
    varies = variance > ROUNDING * overall**2 + (ROUNDING * origin) ** 2
    vtest = vtests.of_mean(inside - overall, variance * varies, ratio(weights, weight), count)
    inside = np.where(weights > 0, inside + origin, np.nan)
    return Traits(names, inside, overall + origin, np.nan_to_num(vtest))


type Crossing = tuple[list[str], Floats]


def _crossing(rows: Rows, name: str, codes: Integers, groups: int) -> Crossing:
    """Weights are scaled to the number of rows, which alone says how much is known."""
    levels = rows.table[name].as_nominal().modalities
    table = crosstab(codes, rows.codes(name), (groups, len(levels)), rows.weights)
    present = np.flatnonzero(table.any(axis=0))
    return [f"{name}={levels[j]}" for j in present], table[:, present] * (len(rows) / table.sum())


def _counts(rows: Rows, names: tuple[str, ...], codes: Integers, groups: int) -> Crossing:
    """Here what was counted, not the row, is the unit drawn."""
    totals = np.asarray(sum(np.nan_to_num(rows.values(name)) for name in names))
    each = Rows(rows.table, rows.index, ratio(rows.masses, totals) * totals.sum())
    _, weights, sums, _, origin = _sums(each, names, codes, groups)
    return list(names), np.maximum(sums + weights * origin, 0)


def _shares(crossings: list[Crossing], groups: int) -> Traits:
    def side_by_side(parts: list[Floats]) -> Floats:
        return np.hstack([np.empty((groups, 0)), *parts])

    tables = [table for _, table in crossings]
    return Traits(
        [label for labels, _ in crossings for label in labels],
        side_by_side([ratio(table, table.sum(axis=1, keepdims=True)) for table in tables]),
        np.concatenate([[], *(table.sum(axis=0) / table.sum() for table in tables)]),
        side_by_side([vtests.of_counts(table) for table in tables]),
        side_by_side([ratio(table, table.sum(axis=0)) for table in tables]),
        np.repeat(np.arange(len(tables)), [table.shape[1] for table in tables]),
    )
