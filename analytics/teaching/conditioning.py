"""Lesson 6: when S is ill-conditioned, a prior PCA may drop the one direction that separates."""

from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Integers
from analytics.result import Result
from analytics.rows import Rows
from analytics.table import Table
from analytics.teaching.simulations import name_of, redundant, redundant_rows
from analytics.teaching.study import Study, run

NEW_ROWS = 1000


@dataclass(frozen=True, eq=False)
class Trial:
    condition: float
    # The new rows on the discriminant axis, and the percentage of them correctly classified.
    scores: Floats
    accuracy: float


@dataclass(frozen=True, eq=False)
class Conditioning(Study):
    # Per principal component: its variance, and the percentage of that between the classes.
    eigenvalues: Floats
    between_percent: Floats
    kept_percent: float
    ridge: float
    new_codes: Integers
    # `plain`, `prior` and `ridge`.
    trials: dict[str, Trial]


def _tried(lda: Result, spectrum: Floats, new: Rows) -> Trial:
    assert lda.classifier
    right = lda.classifier.posteriors(new).argmax(axis=1) == new.codes("class")
    centres = lda.clouds["classes"].measures["coord"][:, 0]
    scores = lda.model.coordinates(new)[:, 0] * np.sign(centres[1] - centres[0])
    return Trial(float(spectrum[0] / spectrum[-1]), scores, float(100 * right.mean()))


def study(components: int, ridge_power: float) -> Conditioning:
    ridge = float(f"{10**ridge_power:.2g}")
    link = {"data": name_of(redundant)}
    pca = run(link, method="pca", k=30, sup="class")
    spectrum, new = pca.eigenvalues, Rows.of(Table(tuple(redundant_rows(NEW_ROWS, seed=2))))
    return Conditioning(
        {**link, "ridge": ridge},
        spectrum,
        100 * pca.clouds["sup_links"].measures["eta2"][0],
        float(pca.percent[:components].sum()),
        ridge,
        new.codes("class"),
        {
            "plain": _tried(run(link, ridge=0), spectrum, new),
            "prior": _tried(run(link, ridge=0, prior_pca=components), spectrum[:components], new),
            "ridge": _tried(run(link, ridge=ridge), spectrum + ridge, new),
        },
    )
