"""Alternating descent (HALS), sped up by the extrapolation of Ang and Gillis (2019)."""

import functools
import operator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analytics.arrays import Floats, ratio
from analytics.blocks import map_blocks
from analytics.factorisation.cells import Cells
from analytics.factorisation.equations import Equations, Penalty
from analytics.features import BLOCK_CELLS
from analytics.progress import stage

# Descent stops once this many steps together gain less than the tolerance.
PATIENCE = 5
W_SWEEPS, H_SWEEPS = 4, 8
# Without a penalty, W and H are still kept of a size, or one would drift out of range.
EVEN = Penalty(l2=1)


@dataclass(frozen=True, eq=False)
class Factors:
    w: Floats
    h: Floats
    loss: float = np.inf


@dataclass(frozen=True, eq=False)
class Objective:
    """Σ weight · (½ ‖mask ⊙ (v − wH)‖² + on_w(w)) + on_h(H), over the rows."""

    cells: Cells
    on_w: Penalty
    on_h: Penalty

    @cached_property
    def total(self) -> float:
        """The loss of W = H = 0."""
        return float(self.cells.row_squares.sum()) / 2

    def for_w(self, h: Floats, block: slice) -> tuple[Equations, Floats | None]:
        """The equations of a block of rows, and its mask as numbers."""
        some = self.cells.subset(block)
        known = None if some.known is None else some.known.astype(some.values.dtype)
        return Equations.of(h.astype(some.values.dtype), some.values, known), known

    def for_h(self, w: Floats, block: slice, known: Floats | None) -> Equations:
        some = self.cells.subset(block)
        return Equations.of(w, some.values.T, None if known is None else known.T, some.weights)

    def near_w(self, h: Floats) -> Factors:
        def place(block: slice) -> Floats:
            return self.for_w(h, block)[0].approach(self.on_w)

        parts = map_blocks(place, len(self.cells), self.cells.block_size(len(h)))
        return Factors(np.hstack(list(parts)), h)

    def best_w(self, h: Floats) -> Factors:
        def place(block: slice) -> Floats:
            return self.for_w(h, block)[0].solve(self.on_w)

        parts = map_blocks(place, len(self.cells), BLOCK_CELLS // len(h) ** 2)
        return Factors(np.hstack(list(parts)), h)


def _balance(on_w: Penalty, w_sizes: Floats, on_h: Penalty, h: Floats) -> tuple[Floats, float]:
    """WH is the same for sW and H/s: the s of each component that costs least, and that cost.

    Descent alone finds it very slowly.
    """
    a, c = on_w.l1 * w_sizes[0], on_w.l2 * w_sizes[1]
    b, d = on_h.l1 * h.sum(axis=1), on_h.l2 * np.vecdot(h, h)
    alive = (a + c > 0) & (b + d > 0)
    s = np.where(alive, ratio(b + d, a + c), 1) ** 0.25  # exact for L2 alone, and near otherwise
    return s, float((a * s + b / s + (c * s**2 + d / s**2) / 2).sum())


def descend(objective: Objective, start: Factors, tolerance: float, most_steps: int) -> Factors:
    """Until the loss falls by less than `tolerance` times itself. A step reads each cell once."""
    cells, on_w, on_h = objective.cells, objective.on_w, objective.on_h
    size = cells.block_size(len(start.h))
    rounding = objective.total * (1e-15 if cells.precise else 2e-7)
    # `w` and `h` are the last plain steps; `far_w` and `far_h` go on in the same direction.
    w, far_w, h, far_h = start.w.copy(), start.w.copy(), start.h, start.h
    reach, most_reach, losses = 0.5, 1.0, [np.inf]

    def step_w(block: slice) -> tuple[Equations, Floats]:
        equations, known = objective.for_w(far_h, block)
        new = equations.descend(far_w[:, block].copy(), on_w, W_SWEEPS)
        far = new - w[:, block]
        far *= reach
        far += new
        np.maximum(far, np.zeros_like(far[0]), out=far)
        w[:, block], far_w[:, block] = new, far
        weighted = cells.subset(block).weigh(far)
        sizes = np.array([weighted.sum(axis=1), np.vecdot(weighted, far)], dtype=float)
        return objective.for_h(far, block, known), sizes

    for step in range(most_steps):
        with stage(step, min(step + 30, most_steps)):  # the number of steps is not known ahead
            parts = map_blocks(step_w, len(cells), size)
            equations, sizes = functools.reduce(
                lambda x, y: tuple(map(operator.add, x, y, strict=True)), parts
            )
        new_h = equations.descend(far_h.copy(), on_h, H_SWEEPS)
        loss = objective.total + equations.value(new_h)
        s, cost = _balance(on_w or EVEN, sizes, on_h or EVEN, new_h)
        if on_w or np.abs(np.log(s)).max() > 0.3:
            loss, h, new_h = loss + cost * bool(on_w), h / s[:, None], new_h / s[:, None]
            w *= s[:, None].astype(w.dtype)
            far_w *= s[:, None].astype(w.dtype)
        losses.append(loss)
        recent = losses[-1 - PATIENCE :]
        if max(recent) - min(recent) <= tolerance * abs(loss) + rounding or step == most_steps - 1:
            break
        if loss > losses[-2]:
            reach, most_reach, far_h = reach / 1.5, reach, new_h
            far_w[:] = w
        else:
            far_h = np.maximum(new_h + reach * (new_h - h), 0)
            reach, most_reach = min(1.05 * reach, most_reach), min(1.02 * most_reach, 1)
        h = new_h
    return Factors(far_w, new_h, loss)
