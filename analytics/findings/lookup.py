"""One row: finding it by its name, and the rows nearest to it."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from analytics.arrays import Floats, Integers
from analytics.cache import cached
from analytics.clouds import RowCloud
from analytics.messages import InputError
from analytics.result import Result
from analytics.row_sets import name_cells, rows_named
from analytics.rows import Rows
from analytics.settings import Settings
from analytics.table import Table

NEIGHBOURS = 8
# Accents are dropped before a search in up to this many names.
FOLDED_NAMES = 200_000


@dataclass(frozen=True, eq=False)
class Spot:
    """A row on the axes: the active or supplementary cloud, and its place there."""

    cloud: RowCloud
    place: int

    @property
    def name(self) -> str:
        return self.cloud.names(slice(self.place, self.place + 1))[0]

    @property
    def row(self) -> Rows:
        return self.cloud.rows.subset(slice(self.place, self.place + 1))


def smallest(values: Floats, count: int) -> Integers:
    """The places of the `count` smallest values, in order; ties go to the first row."""
    bound = np.partition(values, count - 1)[count - 1] if count < len(values) else np.inf
    near = np.flatnonzero(values <= bound)
    return np.asarray(near[np.argsort(values[near], kind="stable")[:count]])


def squared_distances(coord: Floats, point: Floats) -> Floats:
    squares = np.zeros(len(coord))
    for axis, value in zip(coord.T, point, strict=True):
        squares += (axis - value) ** 2
    return squares


@cached
def _matches(table: Table, label: str | None, text: str) -> Integers:
    if label:
        cells, sought = name_cells(table[label]), text
        if len(table) <= FOLDED_NAMES:
            cells, sought = (
                pc.replace_substring_regex(pc.utf8_normalize(names, "NFD"), r"\p{Mn}", "")
                for names in (cells, text)
            )
        cells, sought = pc.utf8_lower(cells), pc.utf8_lower(sought).as_py()
        for matching in (pc.equal(cells, sought), pc.match_substring(cells, sought)):
            if len(found := np.flatnonzero(matching.fill_null(False))):
                return found
    return np.flatnonzero(Rows.of(table).numbers == (int(text) if text.isdecimal() else 0))


def matches(result: Result, text: str) -> Integers:
    """Positions of the rows named `text`, or else whose name holds it, or else so numbered."""
    return _matches(result.table, result.rows.label, text.strip())


def spot_at(result: Result, position: int) -> Spot | None:
    """`None` for a row that is filtered, excluded or left out of the sample."""
    for cloud in filter(None, (result.rows, result.sup_rows)):
        if len(places := np.flatnonzero(cloud.rows.positions == position)):
            return Spot(cloud, int(places[0]))
    return None


def asked_rows(result: Result, settings: Settings) -> Integers:
    """Positions of the rows that `row`, or else `find`, stands for."""
    if not settings.row:
        return matches(result, settings.find) if settings.find else np.array([], dtype=int)
    try:
        return np.flatnonzero(rows_named(result.table, result.rows.label, [settings.row]))
    except InputError:
        return matches(result, settings.row[:200])


def neighbours(result: Result, spot: Spot, count: int = NEIGHBOURS) -> tuple[Integers, Floats]:
    """The places of the active rows nearest to it on the kept axes, and their distances."""
    squares = squared_distances(result.rows.coord, spot.cloud.coord[spot.place])
    squares[result.rows.rows.positions == spot.row.positions[0]] = np.inf
    nearest = smallest(squares, count)
    nearest = nearest[np.isfinite(squares[nearest])]
    return nearest, np.sqrt(squares[nearest])
