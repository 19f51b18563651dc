"""Lesson 5: S = E + D, and E has rank q − 1 at most."""

from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Integers
from analytics.grouping import group_means
from analytics.teaching.simulations import classes, name_of
from analytics.teaching.study import Study, classes_of, points_of, run


@dataclass(frozen=True, eq=False)
class Huygens(Study):
    points: Floats
    codes: Integers
    centres: Floats
    total: Floats
    between: Floats
    within: Floats
    # One per variable: those past the last discriminant axis are 0.
    eigenvalues: Floats

    @property
    def axes(self) -> int:
        return int(np.count_nonzero(self.eigenvalues))


def study(class_count: int, spacing: float) -> Huygens:
    link = {"data": name_of(classes, class_count, spacing)}
    lda = run(link)
    points, codes = points_of(lda), classes_of(lda)
    return Huygens(
        link,
        points,
        codes,
        group_means(points, codes, lda.rows.rows.masses)[1],
        eigenvalues=np.pad(lda.eigenvalues, (0, points.shape[1] - len(lda.eigenvalues))),
        **{part: matrix.values for part, matrix in lda.matrices.items()},
    )
