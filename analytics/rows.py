"""Some rows of a table, with their weights. Nothing is copied until a block is read."""

import functools
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from analytics.arrays import Floats, Integers, Mask, Positions
from analytics.blocks import map_blocks
from analytics.messages import Notice
from analytics.table import Table


@dataclass(frozen=True, eq=False, kw_only=True)
class Excerpt(Table):
    """Some rows of a table that lies elsewhere."""

    # Each row's number there, from 1, and how many rows there are.
    numbers: Integers
    size: int

    def at_hand(self) -> Table:
        """These rows as a table of their own, for work that needs every row in memory."""
        partial = [Notice("rows_at_hand", count=len(self), total=self.size)]
        notices = (*self.notices, *(partial if len(self) < self.size else ()))
        return Table(self.columns, self.name, notices, self.reading, self.presets)


@dataclass(frozen=True, eq=False)
class Rows:
    table: Table
    # Positions in the table. One may be repeated, as in a draw with replacement.
    index: Positions
    # One per row, on any scale; `None` for equal weights.
    weights: Floats | None = None

    @classmethod
    def of(cls, table: Table, mask: Mask | None = None) -> Rows:
        return cls(table, slice(0, len(table)) if mask is None else np.flatnonzero(mask))

    def __len__(self) -> int:
        index = self.index
        return int(index.stop - index.start) if isinstance(index, slice) else len(index)

    @property
    def positions(self) -> Integers:
        index = self.index
        return np.arange(index.start, index.stop) if isinstance(index, slice) else index

    @property
    def numbers(self) -> Integers:
        """What the rows are called in the source, from 1."""
        table = self.table
        return table.numbers[self.index] if isinstance(table, Excerpt) else self.positions + 1

    @property
    def count(self) -> int:
        """How many rows `total` reads. On a cluster, it is more than those at hand."""
        return len(self)

    @property
    def masses(self) -> Floats:
        """The weights, summing to 1."""
        if self.weights is None:
            return np.broadcast_to(1 / len(self), len(self))
        return np.asarray(self.weights / self.weights.sum())

    def values(self, name: str) -> Floats:
        return self.table.quantity(name).values[self.index]

    def codes(self, name: str) -> Integers:
        return self.table[name].as_nominal().codes[self.index]

    def texts(self, name: str) -> list[str]:
        return self.table[name].texts(self.index)

    def subset(self, chosen: Positions | Mask) -> Rows:
        """`chosen` counts within these rows, not within the table."""
        index: Any
        if not isinstance(self.index, slice):
            index = self.index[chosen]
        elif isinstance(chosen, slice):
            span = range(self.index.start, self.index.stop)[chosen]
            index = slice(span.start, span.start + len(span)) if span.step == 1 else np.array(span)
        else:
            index = self.index.start + (np.flatnonzero(chosen) if chosen.dtype == bool else chosen)
        return Rows(self.table, index, None if self.weights is None else self.weights[chosen])

    def weighted(self, factors: Floats) -> Rows:
        weights = factors if self.weights is None else self.weights * factors
        return Rows(self.table, self.index, weights)

    def total[T](self, summarise: Callable[[Rows], T], block_size: int) -> T:
        """The sum of `summarise` over blocks of these rows: the only way a fit reads them."""
        parts = map_blocks(lambda block: summarise(self.subset(block)), len(self), block_size)
        return functools.reduce(operator.add, parts)
