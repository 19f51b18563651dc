"""Whether a row is drawn, decided from the row alone.

Rows hold the tickets of the local lottery, by their rank in the population, so the sample is the
local engine's however the table is partitioned.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analytics.arrays import Floats, Integers
from analytics.rows import Rows
from analytics.sampling.lottery import tickets
from analytics.spark.cells import Step
from analytics.table import Column, Nominal, Quantity, arrow


@dataclass(frozen=True)
class Crossing:
    """The columns that make strata, each with the step that gives it fixed modalities."""

    steps: tuple[tuple[str, Step], ...] = ()

    def columns(self, rows: Rows) -> list[Nominal]:
        return [step(rows.table[name]).as_nominal() for name, step in self.steps]

    def keys(self, rows: Rows) -> Integers:
        """One number per row, in the order of the strata."""
        keys = np.zeros(len(rows), dtype=np.int64)
        for column in self.columns(rows):
            keys = keys * len(column.modalities) + column.codes[rows.index]
        return keys


@dataclass(frozen=True, eq=False)
class RowDraw:
    seed: int
    crossing: Crossing
    # Per stratum: its key, its last winning ticket, the last rank that wins with that ticket, and
    # its design weight.
    keys: Integers
    last_ticket: Integers
    last_rank: Integers
    weights: Floats
    weighted: bool

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self.crossing.steps]

    def strata(self, rows: Rows) -> Integers:
        return np.searchsorted(self.keys, self.crossing.keys(rows))

    def pick(self, rows: Rows, rank: int) -> tuple[Rows, Integers]:
        """The rows drawn and their strata. `rank` is that of the first of `rows`."""
        strata = self.strata(rows)
        held, last = tickets(len(rows), self.seed, rank), self.last_ticket[strata]
        early = rank + np.arange(len(rows)) <= self.last_rank[strata]
        wins = (held < last) | ((held == last) & early)
        drawn, strata = rows.subset(wins), strata[wins]
        return drawn.weighted(self.weights[strata]) if self.weighted else drawn, strata


@dataclass(frozen=True, eq=False)
class ClusterDraw:
    name: str
    # The values of the clusters drawn, as `values_of` gives them.
    chosen: pa.Array
    weights: Floats

    @property
    def names(self) -> list[str]:
        return [self.name]

    def pick(self, rows: Rows, rank: int) -> tuple[Rows, Integers]:
        wins = arrow.to_mask(pc.is_in(values_of(rows.table[self.name]), self.chosen))
        drawn = rows.subset(wins[rows.index])
        return drawn, np.zeros(len(drawn), dtype=np.intp)


type Draw = RowDraw | ClusterDraw


def values_of(column: Column) -> pa.Array:
    """A value per row that means the same in every batch."""
    if isinstance(column, Quantity):
        return arrow.from_numpy(column.values + 0.0, ~column.blanks())  # −0 becomes 0
    if isinstance(column, Nominal):
        return arrow.from_numpy(column.codes)
    return arrow.whole(column.cells)
