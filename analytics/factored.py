"""The covariance of a wide table, kept as FᵀF − o oᵀ because an m × m matrix would not fit."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import scipy

from analytics.arrays import Floats, Integers
from analytics.features import Features
from analytics.indicators import write_indicators
from analytics.rows import Rows

# Below this share of non-zero cells, products are quicker on the sparse form.
SPARSE_SHARE = 0.1


def dense(matrix: Any) -> Floats:
    return np.asarray(matrix if isinstance(matrix, np.ndarray) else matrix.toarray())


@dataclass(frozen=True, eq=False)
class Factored:
    """Answers the same questions as `Moments`."""

    count: int
    weight: float
    mean: Floats
    counts: Floats
    # Fᵀ: one line per feature, times √mass. Centred if dense; if sparse, `offset` is the mean.
    lines: Any
    offset: Floats

    @cached_property
    def variance(self) -> Floats:
        lines = self.lines
        squares = (
            np.einsum("ij,ij->i", lines, lines)
            if isinstance(lines, np.ndarray)
            else (lines * lines).sum(axis=1)
        )
        return np.asarray(np.maximum(squares - self.offset**2, 0))

    def covariance(self, these: Integers, those: Integers) -> Floats:
        products = dense(self.lines @ self.lines[those].T)[these]
        return np.asarray(products - np.outer(self.offset[these], self.offset[those]))

    def covariance_with(self, combinations: Floats) -> Floats:
        products: Floats = self.lines @ (self.lines.T @ combinations)
        return np.asarray(products - np.outer(self.offset, self.offset @ combinations))


@np.errstate(over="ignore", invalid="ignore")
def factor(features: Features, rows: Rows, may_be_sparse: bool) -> Factored:
    m = len(features.quantities)
    lines = np.empty((len(features), len(rows)))
    weights = features.read(rows, np.zeros(m), lines[:m])
    counts = np.full(len(features), float(len(rows)))
    if features.nominals:
        counts[m:] = write_indicators(rows, features, lines[m:])
    weight = float(len(rows) if weights is None else weights.sum())
    masses = np.full(len(rows), 1 / weight) if weights is None else weights / weight
    if may_be_sparse and np.count_nonzero(lines) < SPARSE_SHARE * lines.size:
        mean = lines @ masses
        thin = scipy.sparse.csr_array(scipy.sparse.csr_array(lines) * np.sqrt(masses))
        return Factored(len(rows), weight, mean, counts, thin, mean)
    first = lines[:, 0].copy()
    lines -= first[:, None]  # a constant column becomes exactly 0
    drift = lines @ masses
    lines -= drift[:, None]
    lines *= np.sqrt(masses)
    return Factored(len(rows), weight, first + drift, counts, lines, np.zeros_like(drift))
