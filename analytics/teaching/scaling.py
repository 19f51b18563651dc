"""Lesson 3: general PCA depends on the origin and the units, centred PCA on the units alone."""

from dataclasses import dataclass

from analytics.arrays import Floats
from analytics.teaching.simulations import name_of, shifted
from analytics.teaching.study import Study, bearing, points_of, projection_of, run

SCALES = ("none", "centered", "normed")


@dataclass(frozen=True, eq=False)
class FirstAxis:
    # A point of the axis and its angle, in the table's own units.
    through: Floats
    angle: float
    percent: float
    # Of each variable, in percent.
    contributions: Floats


@dataclass(frozen=True, eq=False)
class Scaling(Study):
    points: Floats
    axes: dict[str, FirstAxis]


def study(origin: float, unit: float) -> Scaling:
    link = {"data": name_of(shifted, origin, unit)}
    axes = {}
    for scale in SCALES:
        result = run(link, scale=scale)
        model = projection_of(result)
        # The matrix is scale · u, and u itself is measured in scaled units.
        angle = bearing(model.matrix[:, 0] / model.metric**2)
        contributions = result.clouds["variables"].measures["contrib"][:, 0]
        axes[scale] = FirstAxis(model.centre, angle, float(result.percent[0]), contributions)
    return Scaling(link, points_of(result), axes)
