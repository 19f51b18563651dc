"""Criteria that need no classifier. Unlike scikit-learn's, they take row weights."""

import numpy as np
from scipy.special import entr

from analytics.arrays import Floats, Integers
from analytics.classifier import FLOOR
from analytics.grouping import crosstab
from analytics.interpretation.contingency import Cells
from analytics.progress import advance
from analytics.selection.candidates import Candidates
from analytics.selection.ranking import Ranking, levelled
from analytics.selection.stepwise import class_means


def variance(data: Candidates, depth: int, seed: int) -> Ranking:
    """For a nominal, the sum over its indicators: Gini's diversity."""
    return Ranking.by(np.asarray(np.bincount(data.owners, data.deviation**2), dtype=float))


def anova(data: Candidates, depth: int, seed: int) -> Ranking:
    """A nominal has the F of its best modality."""
    priors, means = class_means(data, data.standard)
    between, q = priors @ means**2, int(np.count_nonzero(priors))
    f = between / np.maximum(1 - between, FLOOR) * (len(data) - q) / max(q - 1, 1)
    return Ranking.by(np.maximum.reduceat(f, np.unique(data.owners, return_index=True)[1]))


def _crossed(levels: Integers, other: Integers, weights: Floats) -> Floats:
    return crosstab(levels, other, (int(levels.max()) + 1, int(other.max()) + 1), weights)


def chi2(data: Candidates, depth: int, seed: int) -> Ranking:
    """Pearson's test of independence from the class, ranked by significance."""
    statistics, freedom = np.empty((2, len(data.nominal)))
    for j, levels in enumerate(data.levels):
        shares = _crossed(levels, data.classes, data.weights)
        down, across = shares.sum(axis=1), shares.sum(axis=0)
        statistics[j] = len(data) * Cells(shares, down, across, 1).chi2_terms.sum()
        freedom[j] = (np.count_nonzero(down) - 1) * (np.count_nonzero(across) - 1) or 1
    # Wilson and Hilferty's normal score keeps the order of p-values too small for a float.
    spread = 2 / (9 * freedom)
    return Ranking.by((np.cbrt(statistics / freedom) - 1 + spread) / np.sqrt(spread), statistics)


def _information_with(data: Candidates, other: Integers) -> Floats:
    """Every variable's mutual information with `other`, in bits."""
    tables = (_crossed(levels, other, data.weights) for levels in data.levels)
    nats = [entr(t.sum(axis=0)).sum() + entr(t.sum(axis=1)).sum() - entr(t).sum() for t in tables]
    return np.asarray(np.maximum(nats, 0) / np.log(2))


def information(data: Candidates, depth: int, seed: int) -> Ranking:
    return Ranking.by(_information_with(data, data.classes))


def mrmr(data: Candidates, depth: int, seed: int) -> Ranking:
    """Information on the class, less the mean information shared with the variables taken."""
    relevance = _information_with(data, data.classes)
    # A constant is redundant with nothing, which must not earn it a place.
    relevance[np.ptp(data.levels, axis=1) == 0] = -np.inf
    shared, taken, scores = np.zeros_like(relevance), list[int](), []
    while len(taken) < depth and np.isfinite(relevance).any():
        advance(len(taken), depth)
        merits = relevance - shared / max(len(taken), 1)
        taken.append(best := int(levelled(merits).argmax()))
        scores.append(merits[best])
        relevance[best] = -np.inf
        shared += _information_with(data, data.levels[best])
    return Ranking.of_features(np.arange(len(relevance)), taken, scores)
