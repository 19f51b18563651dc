"""Criteria that judge variables together: forward searches, and a penalised regression."""

import warnings

import numpy as np

from analytics.arrays import ratio
from analytics.interpretation.validation import held_out
from analytics.progress import advance
from analytics.selection.candidates import Candidates
from analytics.selection.ranking import Ranking
from analytics.selection.stepwise import GrowingRule, Sweep, class_means

# A feature with less of its variance left than this only repeats those taken.
TOLERANCE = 1e-7
# The penalties tried, as shares of the one at which no feature is left.
PENALTIES = np.geomspace(0.9, 0.003, 28)


def _short_of(depth: int, data: Candidates, taken: list[int]) -> bool:
    return len(set(data.owners[taken])) < depth


def _sweeps(data: Candidates) -> tuple[Sweep, Sweep]:
    """Of the total covariance, and of the one within classes."""
    residuals = data.standard - class_means(data, data.standard)[1][data.classes]
    return Sweep(data.standard, data.weights), Sweep(residuals, data.weights)


def wilks(data: Candidates, depth: int, seed: int) -> Ranking:
    """Λ = |D| / |S| is the product of each entrant's within and total variances left."""
    total, within = _sweeps(data)
    taken, lambdas = list[int](), [1.0]
    while _short_of(depth, data, taken) and (usable := total.left > TOLERANCE).any():
        factors = np.where(usable, ratio(within.left, total.left), np.inf)
        taken.append(best := int(factors.argmin()))
        lambdas.append(lambdas[-1] * factors[best])
        total.take(best)
        within.take(best)
    return Ranking.of_features(data.owners, taken, lambdas[1:])


def forward(data: Candidates, depth: int, seed: int) -> Ranking:
    """Adds the feature that most raises LDA's cross-validated accuracy.

    Wilks' criterion settles ties. That accuracy guided the search, so it is not given as a score.
    """
    folds = []
    for tested in held_out(data.rows, data.classes, seed):
        learned = data.subset(~tested)
        rule = GrowingRule(learned, learned.standard, learned.standardise(data.values[tested]))
        folds.append((rule, data.classes[tested], data.weights[tested]))
    total, within = _sweeps(data)
    taken = list[int]()
    while _short_of(depth, data, taken) and len(usable := np.flatnonzero(total.left > TOLERANCE)):
        advance(len(taken), len(taken) + depth)
        accuracies = [
            sum(w @ (rule.scores_with(j).argmax(axis=0) == truth) for rule, truth, w in folds)
            for j in usable.tolist()
        ]
        ties = within.left[usable] / total.left[usable]
        taken.append(best := int(usable[np.lexsort((ties, -np.array(accuracies).round(9)))[0]]))
        total.take(best)
        within.take(best)
        for rule, _, _ in folds:
            rule.take(best)
    return Ranking.of_features(data.owners, taken, [np.nan] * len(taken))


def l1(data: Candidates, depth: int, seed: int) -> Ranking:
    """The order in which features enter logistic regressions of each class against the rest."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    priors, means = class_means(data, data.standard)
    present = np.flatnonzero(priors)
    # The steepest slope of the loss at zero: a larger penalty keeps every coefficient there.
    strongest = np.abs(priors[:, None] * means).max()
    models = {
        code: LogisticRegression(l1_ratio=1, warm_start=True, random_state=seed)
        for code in present[: 1 if len(present) == 2 else None]
    }
    taken, scores = list[int](), list[float]()
    for done, share in enumerate(PENALTIES if strongest > TOLERANCE else ()):
        advance(done, len(PENALTIES))
        sizes = np.zeros(len(data.owners))
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            for code, model in models.items():
                model.set_params(alpha=share * strongest)
                model.fit(data.standard, data.classes == code, sample_weight=data.weights)
                sizes += np.abs(model.coef_[0])
        sizes[taken] = 0
        entrants = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist()
        taken += entrants
        scores += [share * strongest] * len(entrants)
        if not _short_of(depth, data, taken):
            break
    return Ranking.of_features(data.owners, taken, scores)
