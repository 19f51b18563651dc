"""How WH compares with V, cell by cell."""

from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats
from analytics.blocks import map_blocks
from analytics.factorisation.cells import Cells
from analytics.factorisation.descent import Factors


@dataclass(frozen=True, eq=False)
class Quality:
    # Weighted sums over the known cells: (V − WH)², then V².
    residual: float
    total: float
    # The sum of a mean row's known cells: what each component puts there, and what V holds.
    masses: Floats
    table_mass: float
    # The largest value of WH in a masked cell.
    highest_guess: float

    @property
    def error(self) -> float:
        return float(np.sqrt(self.residual / self.total))


def assess(cells: Cells, factors: Factors) -> Quality:
    h = factors.h.astype(cells.values.dtype)

    def sums(block: slice) -> Floats:
        some, w = cells.subset(block), factors.w[:, block]
        weights = some.weigh(np.ones(len(some)))
        gaps, guess, spans = h.T @ w, 0, h.sum(axis=1, keepdims=True)
        if some.known is not None:
            guess, spans = (gaps * ~some.known).max(), h @ some.known
            gaps *= some.known
        gaps -= some.values
        per_row = [np.einsum("ji,ji->i", gaps, gaps), some.values.sum(axis=0), *(w * spans)]
        return np.array([guess, weights.sum(), *(np.array(per_row) @ weights)])

    parts = np.array(list(map_blocks(sums, len(cells), cells.block_size(len(h)))))
    weight, residual, table_mass, *masses = parts[:, 1:].sum(axis=0)
    total = float(cells.row_squares.sum())
    largest = float(parts[:, 0].max())
    return Quality(residual, total, masses / weight, table_mass / weight, largest)
