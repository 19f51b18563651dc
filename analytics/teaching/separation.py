"""Lesson 1: the direction of most variance need not separate the classes."""

from dataclasses import dataclass

from analytics.arrays import Floats, Integers
from analytics.teaching.simulations import direction, name_of, parallel
from analytics.teaching.study import Study, bearing, classes_of, points_of, projection_of, run


@dataclass(frozen=True)
class Axis:
    angle: float
    variance: float
    between_percent: float


@dataclass(frozen=True, eq=False)
class Separation(Study):
    points: Floats
    codes: Integers
    # The rows' coordinates on the axis turned by hand.
    scores: Floats
    # `hand`, `pca` and `lda`.
    axes: dict[str, Axis]
    # The share of the variance on the first principal axis.
    kept_percent: float


def study(angle: float, gap: float) -> Separation:
    link = {"data": name_of(parallel, gap), "scale": "centered"}
    pca, lda = run(link), run(link, method="lda")
    total, between = lda.matrices["total"].values, lda.matrices["between"].values

    def measured(degrees: float) -> Axis:
        u = direction(degrees)
        variance = float(u @ total @ u)
        return Axis(degrees, variance, float(100 * u @ between @ u / variance))

    axes = {"hand": measured(angle)}
    for result in (pca, lda):
        axes[result.method] = measured(bearing(projection_of(result).matrix[:, 0]))
    points = points_of(pca)
    return Separation(
        link, points, classes_of(pca), points @ direction(angle), axes, pca.percent[0]
    )
