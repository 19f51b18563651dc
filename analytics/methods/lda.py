"""Linear discriminant analysis (AFD): E u = λ S u, where S = E + D.

S is the total covariance, E the covariance between classes and D the one within them.
"""

from dataclasses import replace

import numpy as np

from analytics.arrays import Floats, Integers, ratio
from analytics.axes import NULL, Axes, diagonalise_product, principal_axes
from analytics.classifier import Classifier, Rule
from analytics.interpretation.placement import Placement
from analytics.interpretation.wilks import wilks_tests
from analytics.messages import InputError, Notice, Remedy
from analytics.method import Method
from analytics.problem import Problem
from analytics.result import Matrix, Result
from analytics.summary import Summary, summarise_columns

AUTOMATIC_RIDGE = 1.0
# An axis with no variance within classes is scaled as if this share of its variance were.
PERFECT_WITHIN = 0.01
# S, E and D are given for up to this many variables.
LISTED_VARIABLES = 200


def fit(problem: Problem) -> Result:
    roles, settings, class_ = problem.roles, problem.settings, problem.roles.class_ or ""
    sup_nominals = [name for name in roles.sup_nominals if name != class_]
    summary = summarise_columns(
        problem.rows, roles.quantities, (), roles.sup_quantities, (class_, *sup_nominals)
    )
    of_class = np.array([summary.variables[j] == class_ for j in summary.sup_modalities])
    classes = summary.sup_modalities[of_class]
    summary = replace(summary, sup_modalities=summary.sup_modalities[~of_class])
    spread, variables = summary.spread, summary.quantities
    n, q, priors = spread.count, len(classes), spread.mean[classes]
    if not 2 <= q < n:
        raise InputError("one_class" if q < 2 else "class_per_row", column=class_, count=q)

    # Whiten by S, on standardised variables and without its null directions.
    scale = summary.standardising()
    total = principal_axes(spread, scale, None)
    rank = min(len(total.eigenvalues), settings.prior_pca or len(scale))
    ridge = settings.ridge if settings.ridge is not None else AUTOMATIC_RIDGE * (rank > n - q)
    whitening = scale[:, None] * total.vectors[:, :rank] / np.sqrt(total.eigenvalues[:rank] + ridge)

    # E = G Gᵀ, where G holds the class means, centred and times √prior.
    g = spread.covariance(variables, classes) / np.sqrt(priors)
    between = whitening[variables].T @ g
    if np.vdot(between, between) < NULL**2:
        raise InputError("same_class_means", column=class_)
    axes = diagonalise_product(between)
    axes = Axes(np.minimum(axes.eigenvalues[: q - 1], 1), axes.vectors[:, : q - 1], axes.inertia)
    u = whitening @ axes.vectors

    # Unit pooled variance within classes, with the divisor n − q.
    variance = Placement(summary, u, scale).axis_variance
    within = variance - axes.eigenvalues
    perfect = within < NULL * variance
    stretch = np.where(perfect, PERFECT_WITHIN * variance, within) * n / (n - q)
    everything = Placement(summary, u / np.sqrt(stretch), scale)
    placed = Placement(summary, everything.matrix[:, : problem.width], scale)

    within_deviation = np.sqrt(np.maximum(spread.variance[variables] - np.vecdot(g, g), 0))
    coef = placed.matrix[variables] * within_deviation[:, None] * np.sqrt(n / (n - q))
    centres = placed.centres(classes)
    clouds = {
        "variables": replace(placed.arrows(variables), coef=coef),
        "classes": replace(centres, labels=centres.levels, cos2=None),
        **placed.supplementary(),
    }
    clouds["sup_modalities"] = replace(clouds["sup_modalities"], cos2=None)
    rule = Rule(everything.barycentres[classes], np.eye(len(stretch)), priors)

    notices = summary.constants() + _conditioning(problem, summary, total, rank, ridge)
    if perfect.any() or ridge:
        alone = within_deviation**2 < NULL * spread.variance[variables]
        if alone.any():
            notices.append(Notice("separates_alone", columns=summary.named(variables[alone])))
        elif perfect.any():
            notices.append(Notice("separates_perfectly", count=int(perfect.sum())))
    eigenvalues = np.where(perfect & (ridge == 0), 1, axes.eigenvalues)
    tests = {} if ridge or rank > n - q else wilks_tests(eigenvalues, n, rank, q)
    return placed.result(
        problem,
        replace(axes, eigenvalues=eigenvalues),
        clouds,
        notices,
        model=replace(placed.model(), metric=whitening[summary.active]),
        stretch=stretch[: problem.width],
        percent=_discriminating_shares(eigenvalues),
        statistics={"rank": rank, "ridge": ridge, **tests},
        matrices=_covariances(summary, variables, g),
        classifier=Classifier(centres.levels, everything.model(), rule),
    )


def _discriminating_shares(eigenvalues: Floats) -> Floats:
    """Shares of λ / (1 − λ). Axes that separate perfectly take it all."""
    power = 1.0 * (eigenvalues == 1) if eigenvalues[0] == 1 else ratio(eigenvalues, 1 - eigenvalues)
    return np.asarray(100 * power / power.sum())


def _covariances(summary: Summary, variables: Integers, g: Floats) -> dict[str, Matrix]:
    if len(variables) > LISTED_VARIABLES:
        return {}
    names, s, e = summary.named(variables), summary.spread.covariance(variables, variables), g @ g.T
    parts = {"total": s, "between": e, "within": s - e}
    return {part: Matrix(names, names, values) for part, values in parts.items()}


def _conditioning(
    problem: Problem, summary: Summary, total: Axes, rank: int, ridge: float
) -> list[Notice]:
    notices, n = [], summary.spread.count
    varying = summary.quantities[summary.deviation[summary.quantities] > 0]
    if ridge and problem.settings.ridge is None:
        notices.append(Notice("ridge_chosen", setting="ridge", rows=n, count=len(varying)))
    if rank < len(total.eigenvalues):
        undo = Remedy("no_prior_pca", {"prior_pca": None})
        notices.append(
            Notice("prior_pca", remedies=[undo], count=rank, rank=len(total.eigenvalues))
        )
    elif rank < min(len(varying), n - 1):
        # A variable outside every exact relation lies wholly in the span of S.
        tied = varying[np.vecdot(total.vectors, total.vectors)[varying] < 1 - 1e-6]
        notices.append(
            Notice("redundant_columns", columns=summary.named(tied), rank=rank, count=len(varying))
        )
    return notices


LDA = Method(
    "lda",
    fit,
    takes=("quantitative",),
    options=("class", "ridge", "prior_pca"),
    tabs=("classification", "covariances"),
    missing="drop",
    needs_class=True,
)
