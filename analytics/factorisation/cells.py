"""The table V as the solver reads it: one line per column, and a mask of the known cells."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from analytics.arrays import Floats, Mask, Positions
from analytics.blocks import map_blocks
from analytics.features import BLOCK_CELLS
from analytics.rows import Rows

# Larger tables are held in single precision, which halves both memory and time.
PRECISE_CELLS = 50_000


@dataclass(frozen=True)
class Source:
    """Names the columns of V and says how to read them, so that it applies to any rows."""

    names: tuple[str, ...]
    zeros_missing: bool
    # Added to each column, when the user asks for negative values to be shifted.
    shifts: tuple[float, ...]

    @classmethod
    def of(cls, names: Sequence[str], zeros_missing: bool) -> Source:
        return cls(tuple(names), zeros_missing, (0.0,) * len(names))

    def column(self, rows: Rows, j: int) -> Floats:
        """With NaN for masked cells."""
        values = rows.values(self.names[j])
        if self.zeros_missing:
            values = np.where(values == 0, np.nan, values)
        return values + self.shifts[j] if self.shifts[j] else values

    def values(self, rows: Rows) -> Floats:
        return np.array([self.column(rows, j) for j in range(len(self.names))])

    def cells(self, rows: Rows, unit: float) -> Cells:
        """V / `unit`. With the largest value as the unit, no square overflows."""
        shape = len(self.names), len(rows)
        values = np.empty(shape, float if shape[0] * shape[1] <= PRECISE_CELLS else np.float32)
        gappy = self.zeros_missing or any(rows.table[name].missing for name in self.names)
        known = np.empty(shape, bool) if gappy else None

        def read(some: slice) -> None:
            for j in range(some.start, some.stop):
                np.multiply(self.column(rows, j), 1 / unit, out=values[j], casting="same_kind")
            if known is not None:
                np.equal(values[some], values[some], out=known[some])
                np.fmax(values[some], 0, out=values[some])

        list(map_blocks(read, len(values), BLOCK_CELLS // len(rows) + 1))
        return Cells(values, None if known is None or known.all() else known, rows.weights)


@dataclass(frozen=True, eq=False)
class Cells:
    # Vᵀ, with 0 in masked cells.
    values: Floats
    # `None` when every cell is known.
    known: Mask | None
    weights: Floats | None

    def __len__(self) -> int:
        return int(self.values.shape[1])

    @property
    def precise(self) -> bool:
        return self.values.dtype == np.float64

    @cached_property
    def row_squares(self) -> Floats:
        """Each row's weighted sum of squares."""
        return self.weigh(np.einsum("ji,ji->i", self.values, self.values).astype(float))

    def weigh(self, lines: Floats) -> Floats:
        return lines if self.weights is None else lines * self.weights.astype(lines.dtype)

    def subset(self, chosen: Positions) -> Cells:
        return Cells(
            self.values[:, chosen],
            None if self.known is None else self.known[:, chosen],
            None if self.weights is None else self.weights[chosen],
        )

    def keeping(self, known: Mask) -> Cells:
        return replace(self, values=self.values * known, known=known)

    def block_size(self, k: int) -> int:
        """Rows whose cells and equations stay in the processor's cache. Blocks are even."""
        per_row = len(self.values) + (k if self.known is None else k * k)
        count = 2 * -(-len(self) * per_row // (3 * BLOCK_CELLS))
        return len(self) if len(self) * per_row < BLOCK_CELLS else max(-(-len(self) // count), 64)
