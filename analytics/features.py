"""A table seen as numbers: its quantities, then one 0/1 indicator per modality."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analytics.arrays import Floats, Integers, ratio
from analytics.rows import Rows

# A block of this many numbers stays in the processor's cache, and repays NumPy's call overhead.
BLOCK_CELLS = 2**20
STRIP = 256


@dataclass(frozen=True)
class Features:
    """Names columns rather than holding them, so that it applies to any batch of rows."""

    quantities: tuple[str, ...] = ()
    # What stands for a blank in each quantity.
    fill: tuple[float, ...] = ()
    nominals: tuple[str, ...] = ()
    # Modalities per nominal, that of blanks included.
    widths: tuple[int, ...] = ()
    # For CA: quantities are divided by the sum of this many first ones, which weighs the row.
    profile: int = 0

    def __len__(self) -> int:
        return len(self.quantities) + sum(self.widths)

    @cached_property
    def starts(self) -> Integers:
        """Where each nominal's modalities begin among all modalities, then where they end."""
        return np.cumsum([0, *self.widths])

    @property
    def block_size(self) -> int:
        """Many modalities make a block's sums costly to merge, so their blocks are longer."""
        fitting = max(BLOCK_CELLS // (2 * len(self.quantities) + len(self.nominals) // 3 + 1), 4096)
        return max(fitting, min(len(self) ** 2 // 32, 16 * fitting))

    @cached_property
    def strips(self) -> list[tuple[slice, Features]]:
        """The quantities a few at a time, so that a wide table needs no large buffer."""
        m = len(self.quantities)
        step = max(m, 1) if self.profile else STRIP
        spans = [slice(j, min(j + step, m)) for j in range(0, m, step)]
        return [
            (s, Features(self.quantities[s], self.fill[s], profile=self.profile)) for s in spans
        ]

    def positions_in(self, wider: Features) -> Integers:
        """Where these features lie among those of `wider`."""
        place = {name: j for j, name in enumerate(wider.quantities)}
        start = dict(zip(wider.nominals, len(place) + wider.starts, strict=False))
        spans = [start[n] + np.arange(w) for n, w in zip(self.nominals, self.widths, strict=True)]
        return np.concatenate([np.array([place[n] for n in self.quantities], dtype=int), *spans])

    def origin(self, rows: Rows) -> Floats:
        """A point inside the cloud. Subtracting it before multiplying avoids cancellation."""
        first = np.empty((len(self.quantities), 1))
        self.read(rows.subset(slice(0, 1)), np.zeros(len(first)), first)
        return first[:, 0]

    def read(self, rows: Rows, origin: Floats, out: Floats) -> Floats | None:
        """Writes the quantities minus `origin`, one per line of `out`. Returns the row weights."""
        shift = np.zeros_like(origin) if self.profile else origin
        columns = [rows.table.quantity(name) for name in self.quantities]
        if isinstance(rows.index, slice):
            for span, lines in rows.table.sheets.runs(self.quantities):
                np.subtract(lines[:, rows.index], shift[span, None], out=out[span])
        else:
            for j, column in enumerate(columns):
                np.subtract(column.values[rows.index], shift[j], out=out[j])
        for j, column in enumerate(columns):
            if column.missing:
                np.copyto(out[j], self.fill[j] - shift[j], where=np.isnan(out[j]))
        if not self.profile:
            return rows.weights
        totals = out[: self.profile].sum(axis=0)
        out *= ratio(1, totals)
        out -= origin[:, None]
        return rows.weighted(totals).weights
