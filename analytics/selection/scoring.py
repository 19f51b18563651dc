"""What the first 1, 2, … variables are worth, beside as many principal components."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Integers
from analytics.axes import NULL
from analytics.interpretation.validation import FOLDS, held_out
from analytics.progress import stage
from analytics.selection.candidates import Candidates
from analytics.selection.ranking import Ranking
from analytics.selection.stepwise import Sweep, predictions

# The score of all variables is given up to this many features, and with twice as many rows.
ALL_FEATURES = 300


@dataclass(frozen=True, eq=False)
class Scores:
    """Percentages. Entry j of a curve is for j + 1 variables or components."""

    selected: Floats
    components: Floats
    everything: float | None = None
    # For accuracy: the largest class's share, and the variables that each fold ranked first.
    chance: float | None = None
    folds: Integers | None = None


def _metric(data: Candidates) -> Floats:
    """What turns standardised features into those of FAMD: normed PCA's, or MCA's."""
    return np.sqrt(np.where(data.nominal[data.owners], np.maximum(1 - data.mean, 0), 1))


def _components(data: Candidates, depth: int) -> tuple[Floats, Floats]:
    """Eigenvalues, and the matrix that takes standardised features to standardised components."""
    from sklearn.utils.extmath import randomized_svd

    metric = _metric(data)
    table = data.standard * metric * np.sqrt(data.weights)[:, None]
    _, singular, vectors = randomized_svd(table, depth, n_oversamples=40, random_state=0)
    kept = max(np.count_nonzero(singular**2 > NULL * singular[0] ** 2), 1)
    return singular[:kept] ** 2, metric[:, None] * vectors[:kept].T / np.maximum(
        singular[:kept], NULL
    )


def accuracies(
    data: Candidates, rank: Callable[[Candidates], Ranking], depth: int, seed: int
) -> Scores:
    """Scaling, ranking, components and the LDA rule are all learned without the rows they judge."""
    selected, components, everything, folds = np.zeros(depth), np.zeros(depth), 0.0, []
    complete = len(data.owners) <= min(ALL_FEATURES, len(data) / 2)
    for number, tested in enumerate(held_out(data.rows, data.classes, seed)):
        learned = data.subset(~tested)
        new = learned.standardise(data.values[tested])
        truth, weights = data.classes[tested], 100 * data.weights[tested]

        with stage(number + 1, FOLDS + 1):
            order = rank(learned).variables
        features, ends = data.features_of(order if complete else order[:depth])
        right = predictions(learned, learned.standard[:, features], new[:, features]) == truth
        selected += right[ends[:depth] - 1] @ weights
        everything += right[-1] @ weights
        folds.append(order[:depth])

        axes = _components(learned, depth)[1]
        right = predictions(learned, learned.standard @ axes, new @ axes) == truth
        components += np.pad(right @ weights, (0, depth - len(right)), "edge")
    chance = 100 * float(np.bincount(data.classes, data.weights).max())
    return Scores(selected, components, everything if complete else None, chance, np.array(folds))


def inertias(data: Candidates, ranking: Ranking, depth: int) -> Scores:
    """Without a class: the share of all the inertia that regression on the first rebuilds."""
    sweep = Sweep(data.standard * _metric(data), data.weights)
    total, left = sweep.left.sum(), []
    features, ends = data.features_of(ranking.variables[:depth])
    for feature in features:
        sweep.take(feature)
        left.append(sweep.left.sum())
    shares = np.cumsum(_components(data, depth)[0]) / total
    return Scores(
        100 * (1 - np.array(left)[ends - 1] / total),
        100 * np.pad(shares, (0, depth - len(shares)), "edge"),
    )
