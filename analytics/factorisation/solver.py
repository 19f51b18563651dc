"""Where descent starts, and how far it goes. No choice here depends on the order of the rows."""

from dataclasses import replace

import numpy as np

from analytics.arrays import Floats, ratio
from analytics.axes import diagonalise_product
from analytics.factorisation.cells import Cells
from analytics.factorisation.descent import Factors, Objective, descend
from analytics.summary import LARGE

# Tolerances on the loss, with the most steps allowed to reach them.
ROUGH, FINE = (1e-4, 300), (1e-11, 2000)
# A table of up to this many cells is also tried from random starts.
RETRIED_CELLS, RANDOM_STARTS = 20_000, 4


def _filled(cells: Cells) -> Floats:
    if cells.known is None:
        return cells.values
    ones = cells.weigh(np.ones(len(cells))).astype(cells.values.dtype)
    means = ratio(cells.values @ ones, cells.known @ ones).astype(ones.dtype)
    return np.where(cells.known, cells.values, means[:, None])


def _singular_vectors(lines: Floats, k: int, seed: int) -> Floats:
    if min(lines.shape) <= max(LARGE // 3, 2 * k):
        return diagonalise_product(lines).vectors[:, :k].T
    from sklearn.utils.extmath import randomized_svd

    return np.asarray(randomized_svd(lines.T, k, transpose=False, random_state=seed)[2])


def singular_start(cells: Cells, k: int, seed: int) -> Factors:
    """NNDSVD (Boutsidis and Gallopoulos): the larger one-signed part of each singular pair.

    It has fewer than `k` components if the table's rank is lower.
    """
    values = _filled(cells)
    lines = values if cells.weights is None else values * np.sqrt(cells.weights, dtype=values.dtype)
    h = _singular_vectors(lines, k, seed).astype(values.dtype)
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


def _random_start(objective: Objective, like: Factors, random: np.random.Generator) -> Factors:
    h = random.exponential(size=like.h.shape) * like.h.mean()
    return Factors(objective.best_w(h), h)


def factorise(objective: Objective, k: int, seed: int, rough: bool = False) -> Factors:
    """At most `k` components. `rough` is enough to measure an error, but not to read W and H."""
    cells = objective.cells
    start = singular_start(cells, k, seed)
    best = descend(objective, start, *ROUGH)
    if rough or not cells.precise:
        return best
    random = np.random.default_rng(seed)
    for _ in range(RANDOM_STARTS if cells.values.size <= RETRIED_CELLS and k > 1 else 0):
        other = descend(objective, _random_start(objective, start, random), *ROUGH)
        if other.loss < 0.998 * best.loss - 1e-9 * objective.total:
            best = other
    best = descend(objective, best, *FINE)
    return replace(best, w=objective.best_w(best.h))
