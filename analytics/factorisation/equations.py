"""Many small least-squares problems with x ≥ 0: one factor of WH, given the other."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from analytics.arrays import Floats, Integers, Mask

# Keeps a division finite when nothing is known of an unknown, which then stays as it is.
TINY = 1e-18
# This share of the curvature picks the shortest solution where there are many.
TIE_BREAK = 1e-11


@dataclass(frozen=True)
class Penalty:
    """l1 · Σx + ½ l2 · Σx²"""

    l1: float = 0.0
    l2: float = 0.0

    def __bool__(self) -> bool:
        return bool(self.l1 or self.l2)

    def over(self, divisor: float) -> Penalty:
        return Penalty(self.l1 / divisor, self.l2 / divisor)


@cache
def _pairs(k: int) -> tuple[Integers, Integers, Integers]:
    """The entries of a symmetric matrix's upper half, and where each entry lies among them."""
    first, second = np.triu_indices(k)
    place = np.empty((k, k), dtype=int)
    place[first, second] = place[second, first] = np.arange(len(first))
    return first, second, place


@dataclass(frozen=True, eq=False)
class Equations:
    """Each column x minimises ½ xᵀ G x − bᵀ x. Those of two batches of observations add up."""

    # k × k when the problems share it; with a mask, k × k × problems.
    gram: Floats
    targets: Floats

    @classmethod
    def of(
        cls, factor: Floats, values: Floats, known: Floats | None, weights: Floats | None = None
    ) -> Equations:
        """For values ≈ factorᵀ · x, where `weights` go with the lines of `values`."""
        weighted = factor if weights is None else factor * weights.astype(factor.dtype)
        if known is None:
            return cls(weighted @ factor.T, weighted @ values)
        first, second, place = _pairs(len(factor))
        return cls(((weighted[first] * factor[second]) @ known)[place], weighted @ values)

    def __add__(self, other: Equations) -> Equations:
        return Equations(
            np.add(self.gram, other.gram, dtype=float),
            np.add(self.targets, other.targets, dtype=float),
        )

    def times(self, x: Floats) -> Floats:
        gram = self.gram
        return np.asarray(gram @ x if gram.ndim == 2 else np.einsum("jln,ln->jn", gram, x))

    def value(self, x: Floats) -> float:
        return float(np.vdot(x, self.times(x) / 2 - self.targets))

    def descend(self, x: Floats, penalty: Penalty, sweeps: int) -> Floats:
        """Coordinate descent from `x`, which it overwrites: a step of HALS."""
        shared, own = self.gram.ndim == 2, np.arange(len(x))
        curvature = self.gram[own, own]
        steps = 1 / (curvature + (penalty.l2 + TINY))
        steps = steps[:, None] if shared else steps
        alone = self.targets - penalty.l1 if penalty.l1 else self.targets
        alone = (alone if curvature.all() else alone + TINY * x) * steps
        pulls = self.gram * steps if shared else self.gram * steps[:, None]
        pulls[own, own] = 0
        zeros = np.zeros_like(x[0])  # NumPy compares with an array faster than with a number
        for _ in range(sweeps):
            for line, pull, free in zip(x, pulls, alone, strict=True):
                others = pull @ x if shared else np.einsum("ln,ln->n", pull, x)
                np.maximum(np.subtract(free, others, out=others), zeros, out=line)
        return x

    def approach(self, penalty: Penalty) -> Floats:
        """Near the solutions, at a fraction of the cost of `solve`."""
        gram, targets = self.gram, self.targets
        mean = gram if gram.ndim == 2 else gram.mean(axis=2)
        inverse = np.linalg.pinv(mean, rcond=1e-5, hermitian=True)
        x = inverse @ targets
        if gram.ndim == 3:
            # Conjugate gradients on each problem, with the mean problem as preconditioner.
            gaps = targets - self.times(x)
            way = pulls = inverse @ gaps
            for _ in range(4):
                size, bend = (gaps * pulls).sum(axis=0), self.times(way)
                step = size / (np.abs((way * bend).sum(axis=0)) + 1e-3 * np.abs(size) + TINY)
                x, gaps = x + step * way, gaps - step * bend
                pulls = inverse @ gaps
                way = pulls + way * ((gaps * pulls).sum(axis=0) / (np.abs(size) + TINY))
        return self.descend(np.maximum(x, 0), penalty, 6)

    def solve(self, penalty: Penalty) -> Floats:
        """The exact solutions, by the block principal pivoting of Júdice and Pires."""
        k, count = self.targets.shape
        gram = np.moveaxis(np.atleast_3d(self.gram), 2, 0).astype(float)
        ridge = TIE_BREAK * np.einsum("njj->nj", gram) + (penalty.l2 + TINY)
        gram = np.broadcast_to(gram + ridge[:, :, None] * np.eye(k), (count, k, k))
        targets = self.targets.T.astype(float) - penalty.l1
        slack = 1e-12 * np.abs(targets).max(axis=1, keepdims=True)
        x, free, left = np.zeros((count, k)), targets > 0, np.arange(count)
        for attempt in range(10 + 20 * k):
            x[left] = _solve_within(gram[left], targets[left], free[left])
            slopes = np.matvec(gram[left], x[left]) - targets[left]
            wrong = np.where(free[left], x[left] < 0, slopes < -slack[left])
            if attempt >= 8:  # exchanging them all may cycle; exchanging the first cannot
                wrong &= wrong.cumsum(axis=1) == 1
            free[left] ^= wrong
            if not len(left := left[wrong.any(axis=1)]):
                break
        return np.maximum(x.T, 0, order="C")


def _solve_within(gram: Floats, targets: Floats, free: Mask) -> Floats:
    system = np.where(free[:, :, None] & free[:, None, :], gram, np.eye(free.shape[1]))
    return np.linalg.solve(system, (targets * free)[:, :, None])[:, :, 0]
