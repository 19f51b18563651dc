"""Lesson 4: the angle between two arrows gives their correlation only if they reach the circle."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from analytics.arrays import Floats
from analytics.result import Result
from analytics.teaching.study import Study, angle_between, points_of, run

GROUPS = {
    "sleep": ("non_dreaming", "dreaming", "total_sleep"),
    "danger": ("predation", "exposure", "danger"),
    "size": ("body_wt", "brain_wt", "life_span", "gestation"),
}


@dataclass(frozen=True)
class Pair:
    names: tuple[str, str]
    angle: float
    lengths: tuple[float, float]
    correlation: float

    @property
    def cosine(self) -> float:
        return float(np.cos(np.radians(self.angle)))


@dataclass(frozen=True, eq=False)
class Circle(Study):
    result: Result
    arrows: dict[str, Floats]
    # From the closest arrows to the most opposed.
    pairs: list[Pair]
    pair: Pair

    def rank_of(self, *names: str) -> int:
        return next(i for i, pair in enumerate(self.pairs, 1) if set(pair.names) == set(names))


def study(pair: int) -> Circle:
    link = {"data": "mammals"}
    result = run(link)
    variables = result.clouds["variables"]
    names, tips = variables.labels, variables.measures["cor"][:, :2]
    lengths = np.linalg.norm(tips, axis=1).tolist()
    # The correlations that the analysis sees, in which a blank stands at its column's mean.
    points = points_of(result)
    r = np.corrcoef(np.where(np.isnan(points), np.nanmean(points, axis=0), points).T)
    pairs = [
        Pair((names[i], names[j]), angle_between(*tips[[i, j]]), (lengths[i], lengths[j]), r[i, j])
        for i, j in combinations(range(len(names)), 2)
    ]
    pairs.sort(key=lambda pair: pair.angle)
    return Circle(link, result, dict(zip(names, tips, strict=True)), pairs, pairs[pair - 1])
