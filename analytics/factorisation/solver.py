"""Where descent starts, and how far it goes. No choice here depends on the order of the rows."""

from dataclasses import replace

import numpy as np

from analytics.arrays import Floats, ratio
from analytics.factorisation.cells import Cells
from analytics.factorisation.descent import Factors, Objective, descend
from analytics.leading import leading_axes

# Tolerances on the loss, with the most steps allowed to reach them.
ROUGH, FINE, FINISH = (1e-4, 300), (1e-11, 2000), (3e-4, 100)
# Rows in a sketch, per component.
SKETCH_ROWS = 400
# Random starts are tried as long as cells × components × starts stays under this.
RETRIED_WORK, MOST_RETRIES = 5_000_000, 4


def _filled(cells: Cells) -> Floats:
    if cells.known is None:
        return cells.values
    ones = cells.weigh(np.ones(len(cells))).astype(cells.values.dtype)
    means = ratio(cells.values @ ones, cells.known @ ones).astype(ones.dtype)
    return np.where(cells.known, cells.values, means[:, None])


def singular_start(cells: Cells, k: int, seed: int) -> Factors:
    """NNDSVD (Boutsidis and Gallopoulos): the larger one-signed part of each singular pair.

    It has fewer than `k` components if the table's rank is lower.
    """
    values = _filled(cells)
    lines = values if cells.weights is None else values * np.sqrt(cells.weights, dtype=values.dtype)
    h = leading_axes(lines, k, 1e-2, seed).vectors.T.astype(values.dtype)
    w = h @ values

    def sizes(sign: int) -> Floats:
        some_w, some_h = np.maximum(sign * w, 0), np.maximum(sign * h, 0)
        return np.array([np.vecdot(cells.weigh(some_w), some_w), np.vecdot(some_h, some_h)])

    plus, minus = sizes(1), sizes(-1)
    positive = plus.prod(axis=0) >= minus.prod(axis=0) * (1 - 1e-9)
    w_size, h_size = np.where(positive, plus, minus)
    signs, even = np.where(positive, 1, -1)[:, None], ratio(w_size, h_size)[:, None] ** 0.25
    w = np.maximum(w * (signs * ratio(1, even)).astype(w.dtype), 0)
    return Factors(w, np.maximum(h * signs * even, 0))


def _sketch(cells: Cells, size: int, seed: int) -> Cells:
    """Weighted rows that stand for all, taken at even steps along a random direction.

    Large rows are taken more often, since a few of them may make a component.
    """
    direction = np.random.default_rng(seed).normal(size=len(cells.values))
    order = np.einsum("j,ji->i", direction.astype(cells.values.dtype), cells.values).argsort()
    weights, squares = cells.weigh(np.ones(len(cells))), cells.row_squares
    chances = (weights / weights.sum() + squares / squares.sum()) * size / 2
    taken = order[np.searchsorted(chances[order].cumsum(), np.arange(size) + 0.5)]
    some = cells.subset(taken)
    known = None if some.known is None else np.ascontiguousarray(some.known)
    return Cells(np.ascontiguousarray(some.values), known, weights[taken] / chances[taken])


def _best_of_starts(objective: Objective, k: int, seed: int, retries: int) -> Factors:
    """Random starts are kept only if they end clearly lower."""
    best = descend(objective, singular_start(objective.cells, k, seed), *ROUGH)
    random = np.random.default_rng(seed)
    for _ in range(retries if k > 1 else 0):
        h = random.exponential(size=best.h.shape) * (best.h.mean() or 1)
        other = descend(objective, objective.near_w(h), *ROUGH)
        if other.loss < 0.999 * best.loss - 1e-9 * objective.total:
            best = other
    return best


def factorise(objective: Objective, k: int, seed: int) -> Factors:
    cells, size = objective.cells, SKETCH_ROWS * max(k, 10)
    sketched = len(cells) > 3 * size and not cells.precise
    # Most of the way is gone on a sketch of a tall table, where a step costs little.
    first = replace(objective, cells=_sketch(cells, size, seed)) if sketched else objective
    work = first.cells.values.size * k * (1 if cells.known is None else 4)
    best = _best_of_starts(first, k, seed, min(MOST_RETRIES, RETRIED_WORK // work))
    if sketched:
        return descend(objective, objective.near_w(best.h), *FINISH)
    return objective.best_w(descend(objective, best, *FINE).h) if cells.precise else best
