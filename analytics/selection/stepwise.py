"""Covariances and the LDA rule, updated one feature at a time."""

import numpy as np

from analytics.arrays import Floats, Integers, ratio
from analytics.classifier import FLOOR
from analytics.selection.candidates import Candidates


class Sweep:
    """What is left of each feature's variance once those taken are regressed out.

    It is a Cholesky factorisation that works out only the covariances of the features taken.
    """

    def __init__(self, centred: Floats, weights: Floats, ridge: float = 0) -> None:
        self._lines = centred.T * np.sqrt(weights)
        self._factor = np.empty((0, len(self._lines)))
        self._ridge = ridge
        self.left: Floats = np.vecdot(self._lines, self._lines) + ridge

    def take(self, feature: int) -> Floats:
        """Returns the slope of every feature on what was left of this one."""
        covariances = self._lines @ self._lines[feature] - self._factor[:, feature] @ self._factor
        covariances[feature] += self._ridge
        if (variance := self.left[feature]) < FLOOR / 2:
            return np.zeros(len(covariances))
        self._factor = np.vstack([self._factor, covariances / np.sqrt(variance)])
        self.left = np.maximum(self.left - covariances**2 / variance, self._ridge)
        return np.asarray(covariances / variance)


def class_means(learned: Candidates, features: Floats) -> tuple[Floats, Floats]:
    """The classes' shares of the weight, and their means."""
    members = np.equal.outer(np.arange(learned.class_count), learned.classes) * learned.weights
    priors = members.sum(axis=1)
    return priors, ratio(members @ features, priors[:, None])


class GrowingRule:
    """The rule of `classifier.Rule`, learned on some rows and applied to others.

    Features are made independent within classes as they enter, so each adds a term to the scores.
    """

    def __init__(self, learned: Candidates, features: Floats, tested: Floats) -> None:
        priors, self._centres = class_means(learned, features)
        n = len(learned)
        unbiased = n / max(n - int(np.count_nonzero(priors)), 1)
        residuals = features - self._centres[learned.classes]
        self._within = Sweep(residuals, learned.weights * unbiased, FLOOR)
        self._tested = np.array(tested.T, order="C")
        with np.errstate(divide="ignore"):
            self.scores: Floats = np.repeat(np.log(priors)[:, None], len(tested), axis=1)

    def scores_with(self, feature: int) -> Floats:
        """Classes × tested rows: log-probabilities, up to a constant, if `feature` entered."""
        centres = self._centres[:, feature, None]
        slopes = centres / self._within.left[feature]
        return np.asarray(self.scores + slopes * (self._tested[feature] - centres / 2))

    def take(self, feature: int) -> None:
        self.scores = self.scores_with(feature)
        slopes = self._within.take(feature)
        self._tested -= np.outer(slopes, self._tested[feature])
        self._centres -= np.outer(self._centres[:, feature], slopes)


def predictions(learned: Candidates, features: Floats, tested: Floats) -> Integers:
    """Line j: the classes given to `tested` from the first j + 1 features."""
    rule, lines = GrowingRule(learned, features, tested), []
    for feature in range(features.shape[1]):
        rule.take(feature)
        lines.append(rule.scores.argmax(axis=0))
    return np.array(lines)
