"""Weighted means and co-moments of features. Those of two batches of rows add up."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from analytics.arrays import Floats, Integers, ratio
from analytics.features import Features
from analytics.indicators import burt, indicator, write_indicators
from analytics.rows import Rows

DENSE_MODALITIES = 48


@dataclass(frozen=True, eq=False)
class Moments:
    count: int
    weight: float
    mean: Floats
    # Σ w (x − mean)(x − mean)ᵀ
    comoment: Floats
    # Per feature, the rows that have it: all of them for a quantity.
    counts: Floats

    @np.errstate(over="ignore", invalid="ignore")
    def __add__(self, other: Moments) -> Moments:
        """The pairwise update of Chan, Golub and LeVeque."""
        weight = self.weight + other.weight
        share = other.weight / weight if weight else 0.0
        gap = other.mean - self.mean
        comoment = np.outer(gap * (self.weight * share), gap)
        comoment += self.comoment
        comoment += other.comoment
        mean = self.mean + share * gap
        return Moments(self.count + other.count, weight, mean, comoment, self.counts + other.counts)

    @cached_property
    def variance(self) -> Floats:
        return ratio(np.maximum(np.diag(self.comoment), 0), self.weight)

    def restricted(self, kept: Integers) -> Moments:
        comoment = self.comoment[np.ix_(kept, kept)]
        return replace(self, mean=self.mean[kept], comoment=comoment, counts=self.counts[kept])

    def covariance(self, these: Integers, those: Integers) -> Floats:
        return np.asarray(self.comoment[np.ix_(these, those)] / self.weight)

    def covariance_with(self, combinations: Floats) -> Floats:
        """The covariance of every feature with each combination (a column) of the features."""
        return np.asarray(self.comoment @ combinations / self.weight)


# An overflow is reported later, and only if its column is used.
@np.errstate(over="ignore", invalid="ignore")
def summarise(features: Features, rows: Rows) -> Moments:
    """The moments of one batch, which is not empty."""
    m, size = len(features.quantities), len(features)
    # A few indicators beside quantities, as LDA's classes are, cost least inside the one product.
    together = size if m and size - m <= DENSE_MODALITIES else m
    origin = features.origin(rows)
    block = np.empty((together, len(rows)))
    weights = features.read(rows, origin, block[:m])
    counts = np.full(size, float(len(rows)))
    if together > m:
        counts[m:] = write_indicators(rows, features, block[m:size])
    weighted = block if weights is None else block * weights
    weight = float(len(rows) if weights is None else weights.sum())

    sums, squares = np.empty(size), np.empty((size, size))
    sums[:together], squares[:together, :together] = (
        weighted @ np.ones(len(rows)),
        weighted @ block.T,
    )
    if together < size:
        squares[m:, m:], counts[m:] = burt(rows, features, weights)
        sums[m:] = np.diag(squares)[m:]
        if m:
            squares[m:, :m] = indicator(rows, features).T @ weighted[:m].T
            squares[:m, m:] = squares[m:, :m].T

    mean = ratio(sums, weight)
    squares -= np.outer(sums, mean)
    mean[:m] += origin
    return Moments(len(rows), weight, mean, squares, counts)
