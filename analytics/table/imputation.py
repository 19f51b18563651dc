"""Blanks filled by regularised iterative PCA (Josse and Husson's method).

Fill the blanks, fit a normed PCA, rebuild each blank from the first axes, and repeat. Each axis is
shrunk by 1 − σ²/λ, where σ² is the noise left on the others, so that no axis fits the noise.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics import progress
from analytics.arrays import Floats, Positions, ratio
from analytics.interpretation.alignment import (
    widened,
)
from analytics.leading import leading_axes
from analytics.table.columns import Quantity

MOST_ROUNDS = 200
# The root mean square change of the filled cells, in standard deviations.
TOLERANCE = 1e-5
BLOCK_CELLS = 200_000
# Of the axes of a large table, which are found by iteration.
PRECISION = 1e-8


@dataclass(frozen=True)
class _Model:
    mean: Floats
    deviation: Floats
    # Standardised rows z are rebuilt as z B Bᵀ.
    loadings: Floats

    def rebuilt(self, rows: Floats) -> Floats:
        """The value at which rebuilding leaves each blank of `rows` unchanged, for all cells."""
        b = self.loadings
        k = b.shape[1]
        blank = np.isnan(rows)
        known = np.where(blank, 0, rows - self.mean) @ ratio(b, self.deviation[:, None])
        overlap = blank @ (b[:, :, None] * b[:, None, :]).reshape(len(b), k * k)
        scores = np.linalg.solve(np.eye(k) - overlap.reshape(len(rows), k, k), known[:, :, None])
        fitted: Floats = scores[:, :, 0] @ (b.T * self.deviation) + self.mean
        return fitted

    @property
    def block(self) -> int:
        return max(16, BLOCK_CELLS // max(len(self.mean), self.loadings.shape[1] ** 2))


def impute(
    columns: Sequence[Quantity], rows: Positions, weights: Floats | None, axes: int
) -> list[Quantity]:
    """Fits on `rows` with their `weights`, then fills every row. Known cells never change.

    A column with no value among `rows` is returned as it is.
    """
    usable = [c for c in columns if not c.missing or not np.isnan(c.values[rows]).all()]
    if not any(column.missing for column in usable):
        return list(columns)
    model = _fit(np.array([column.values[rows] for column in usable]).T, weights, axes)
    filled = {j: column.values.copy() for j, column in enumerate(usable) if column.missing}
    step = max(model.block, 1000)
    for start in range(0, len(usable[0]), step):
        span = slice(start, start + step)
        fitted = model.rebuilt(np.array([column.values[span] for column in usable]).T)
        for j, values in filled.items():
            np.copyto(values[span], fitted[:, j], where=np.isnan(values[span]))
    changed = {usable[j]: Quantity(usable[j].name, values) for j, values in filled.items()}
    return [changed.get(column, column) for column in columns]


def _fit(x: Floats, weights: Floats | None, axes: int) -> _Model:
    n, p = x.shape
    w = np.full(n, 1 / n) if weights is None else weights / weights.sum()
    blank = np.isnan(x)
    # Working around the first mean keeps the sums of squares exact under a large offset.
    x[blank] = 0
    origin = ratio(w @ x, w @ ~blank)
    x -= origin
    x[blank] = 0
    gappy = np.flatnonzero(blank.any(axis=1))
    x = np.ascontiguousarray(x)
    for done in range(MOST_ROUNDS):
        progress.advance(np.sqrt(done), np.sqrt(MOST_ROUNDS))
        model = _shrunk_pca(x, w, max(0, min(axes, n - 2, p - 1)), np.abs(origin))
        change = np.zeros(p)
        for start in range(0, len(gappy), model.block):
            chosen = gappy[start : start + model.block]
            before, holes = x[chosen], blank[chosen]
            after = np.where(holes, model.rebuilt(np.where(holes, np.nan, before)), before)
            change += ((after - before) ** 2).sum(axis=0)
            x[chosen] = after
        if ratio(change, model.deviation**2).sum() <= TOLERANCE**2 * np.count_nonzero(blank):
            break
    return _Model(model.mean + origin, model.deviation, model.loadings)


def _shrunk_pca(x: Floats, w: Floats, k: int, magnitude: Floats) -> _Model:
    n, p = x.shape
    mean = w @ x
    z = x - mean
    z *= np.sqrt(w)[:, None]
    deviation = np.sqrt(np.einsum("ij,ij->j", z, z))
    deviation[deviation <= 1e-14 * magnitude] = 0
    z *= ratio(1, deviation)
    if k == 0 or not deviation.any():
        return _Model(mean, deviation, np.zeros((p, 1)))
    axes = leading_axes(z.T, k + 1, PRECISION)
    values, vectors = widened(np.array([axes.eigenvalues]), k + 1)[0], widened(axes.vectors, k)
    left = max(np.count_nonzero(deviation) - values[:k].sum(), 0)
    noise = min(n * p / min(p, n - 1) * left / ((n - 1 - k) * (p - k)), values[k])
    # Short of 1, so that a row with too few values to place it has a solution.
    kept = np.clip(ratio(values[:k] - noise, values[:k]), 0, 1 - 1e-9)
    return _Model(mean, deviation, vectors * np.sqrt(kept))
