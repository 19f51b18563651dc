"""Fitted profiles, as a way to give any row its mix of components."""

from dataclasses import dataclass, replace

import numpy as np

from analytics.arrays import Floats
from analytics.blocks import map_blocks
from analytics.factorisation.cells import Source
from analytics.factorisation.equations import Equations, Penalty
from analytics.features import BLOCK_CELLS
from analytics.rows import Rows


def best_mix(factor: Floats, values: Floats, penalty: Penalty, weights: Floats | None) -> Floats:
    """The x ≥ 0 for which factorᵀ · x is nearest to `values`, leaving out their NaN."""
    known = ~np.isnan(values)
    mask = None if known.all() else known.astype(float)
    unit = float(factor.max())
    equations = Equations.of(factor / unit, np.where(known, values, 0), mask, weights)
    return equations.solve(Penalty(penalty.l1 / unit, penalty.l2 / unit**2)) / unit


@dataclass(frozen=True, eq=False)
class Profiles:
    source: Source
    h: Floats
    penalty: Penalty
    # Those of the scale, if the values are marks on one.
    ends: tuple[float, float] = (-np.inf, np.inf)

    def coordinates(self, rows: Rows) -> Floats:
        def place(block: slice) -> Floats:
            return best_mix(self.h, self.source.values(rows.subset(block)), self.penalty, None)

        k, m = self.h.shape
        size = max(BLOCK_CELLS // (m + 4 * k * k), 16)
        return np.concatenate(list(map_blocks(place, len(rows), size)), axis=1).T

    def distances(self, rows: Rows) -> None:
        """Components are not orthogonal, so cos² has no meaning."""

    def turned(self, signs: Floats) -> Profiles:
        return replace(self, h=self.h[: len(signs)])
