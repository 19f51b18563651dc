"""What W and H say: mixes, memberships, the rebuilt table and predictions."""

from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Integers, Mask, Positions, ratio
from analytics.cache import cached
from analytics.clouds import RowCloud
from analytics.factorisation.model import Profiles
from analytics.messages import InputError
from analytics.result import Result
from analytics.row_sets import rows_named


def profiles_of(result: Result) -> Profiles:
    assert isinstance(result.model, Profiles)
    return result.model


def _shares(parts: Floats) -> Floats:
    return ratio(parts, parts.sum(axis=1, keepdims=True))


def row_mixes(result: Result, coord: Floats) -> Floats:
    """Each component's share of each rebuilt row. Unlike W, it ignores how W and H are scaled."""
    return _shares(coord * profiles_of(result).h.sum(axis=1))


@cached
def all_row_mixes(result: Result) -> Floats:
    return row_mixes(result, result.rows.coord)


@cached
def column_mixes(result: Result) -> Floats:
    """Each component's share of each rebuilt column."""
    return _shares(profiles_of(result).h.T * (result.rows.rows.masses @ result.rows.coord))


def memberships(mixes: Floats, threshold: float) -> Mask:
    """Yes for each component that weighs at least `threshold` times the strongest."""
    return np.asarray((mixes > 0) & (mixes >= threshold * mixes.max(axis=1, keepdims=True)))


def by_dominant(mixes: Floats) -> Integers:
    """Grouped by strongest component, the purest first. Empty lines come last."""
    strongest = mixes.max(axis=1)
    return np.argsort(np.where(strongest > 0, 2 * mixes.argmax(axis=1) - strongest, np.inf))


@dataclass(frozen=True, eq=False)
class Bands:
    """The rows by dominant component, in bands of as many rows each: one, if they are few."""

    # Where each band starts in `order`, then where the last one ends.
    edges: Integers
    order: Integers
    # The mean mix of each band.
    mixes: Floats
    # The rows that each component dominates.
    counts: Integers


@cached
def bands(result: Result, most: int) -> Bands:
    mixes = all_row_mixes(result)
    order = by_dominant(mixes)
    edges = np.linspace(0, len(order), min(len(order), most) + 1).round().astype(int)
    means = np.add.reduceat(mixes[order], edges[:-1]) / np.diff(edges)[:, None]
    dominant = mixes.argmax(axis=1)[mixes.any(axis=1)]
    return Bands(edges, order, means, np.bincount(dominant, minlength=result.k))


def rebuilt(result: Result, cloud: RowCloud, chosen: Positions) -> tuple[Floats, Floats]:
    """Some rows of V, with NaN in masked cells, and of WH, both in the table's own units."""
    model = profiles_of(result)
    values = model.source.values(cloud.rows.subset(chosen)).T
    shifts = np.array(model.source.shifts)
    return values - shifts, cloud.coord[chosen] @ model.h - shifts


@dataclass(frozen=True, eq=False)
class Prediction:
    name: str
    mix: Floats
    # Its masked columns, best first, with their predicted values and their strongest component.
    columns: list[str]
    values: Floats
    components: Integers
    known: int
    # Whether a value was brought back to an end of the scale.
    capped: bool


def first_to_predict(result: Result) -> int:
    """The number of an early row that has both masked and known cells, or else of the first."""
    rows = result.rows.rows.subset(slice(0, 1000))
    masked = np.isnan(profiles_of(result).source.values(rows))
    return int(rows.numbers[np.argmax(masked.any(axis=0) & ~masked.all(axis=0))])


def find_row(result: Result, reference: str) -> tuple[RowCloud, int]:
    named = rows_named(result.table, result.rows.label, [reference])
    for cloud in (result.rows, result.sup_rows):
        if cloud and len(found := np.flatnonzero(named[cloud.rows.index])):
            return cloud, int(found[0])
    raise InputError("row_not_analysed", row=reference)


def predict(result: Result, cloud: RowCloud, row: int) -> Prediction:
    model, one = profiles_of(result), slice(row, row + 1)
    (values,), (guesses,) = rebuilt(result, cloud, one)
    blanks = np.flatnonzero(np.isnan(values))
    blanks = blanks[np.argsort(-guesses[blanks], kind="stable")]
    marks = np.clip(guesses[blanks], *model.ends)
    return Prediction(
        cloud.names(one)[0],
        row_mixes(result, cloud.coord[one])[0],
        [model.source.names[j] for j in blanks],
        marks,
        (model.h[:, blanks].T * cloud.coord[row]).argmax(axis=1),
        len(values) - len(blanks),
        bool((marks != guesses[blanks]).any()),
    )
