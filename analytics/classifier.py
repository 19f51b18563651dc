"""The linear rule that gives a row its most probable class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Integers
from analytics.blocks import map_blocks
from analytics.grouping import group_means
from analytics.model import Model
from analytics.rows import Rows

# Added to the pooled variances, as a share of the total, for classes that are single points.
FLOOR = 1e-9
BLOCK = 2**15


@dataclass(frozen=True, eq=False)
class Rule:
    """Gaussian classes that share one covariance; priors are the classes' shares of the weight."""

    centres: Floats
    within: Floats
    priors: Floats

    @classmethod
    def learned(cls, coord: Floats, codes: Integers, weights: Floats, classes: int) -> Rule:
        """`weights` sum to 1. A class with no row is never predicted."""
        priors, centres = group_means(coord, codes, weights, classes)

        def scatter(block: slice) -> Floats:
            residuals = coord[block].T - centres.T.take(codes[block], axis=1)
            return np.asarray((residuals * weights[block]) @ residuals.T)

        divisor = max(1 - np.count_nonzero(priors) / len(codes), 1 / len(codes))
        within = np.sum(list(map_blocks(scatter, len(codes), BLOCK)), axis=0)
        return cls(centres, within / divisor, priors)

    def on_axes(self, axes: Sequence[int]) -> Rule:
        return Rule(self.centres[:, axes], self.within[np.ix_(axes, axes)], self.priors)

    def scores(self, coord: Floats) -> Floats:
        """Log-probabilities, up to a constant per row."""
        middle = self.priors @ self.centres
        centres = self.centres - middle
        total = np.diag(self.within) + self.priors @ centres**2
        within = self.within + np.diag(np.where(total > 0, FLOOR * total, 1))
        slopes = np.linalg.solve(within, centres.T)
        with np.errstate(divide="ignore"):
            offsets = np.log(self.priors) - np.vecdot(centres, slopes.T) / 2 - middle @ slopes
        return np.asarray(coord @ slopes + offsets)

    def predict(self, coord: Floats) -> Integers:
        return np.asarray(self.scores(coord).argmax(axis=1))


@dataclass(frozen=True, eq=False)
class Classifier:
    """The rule on all discriminant axes, however many are kept."""

    levels: Sequence[str]
    model: Model
    rule: Rule

    def posteriors(self, rows: Rows) -> Floats:
        scores = self.rule.scores(self.model.coordinates(rows))
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def predicted_levels(self, rows: Rows) -> list[str]:
        return [self.levels[code] for code in self.rule.predict(self.model.coordinates(rows))]
