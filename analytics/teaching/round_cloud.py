"""Lesson 2: PCA finds axes even in a round cloud, and they mean nothing."""

from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats
from analytics.cache import cached, uncached
from analytics.settings.sampling import SEEDS
from analytics.teaching.simulations import ball, name_of
from analytics.teaching.study import Link, Study, bearing, points_of, projection_of, run

DRAWS = 20


@dataclass(frozen=True, eq=False)
class RoundCloud(Study):
    points: Floats
    # One line per draw, the one on show last.
    eigenvalues: Floats
    angles: Floats

    @property
    def jump(self) -> float:
        """The mean angle between the first axes of two draws: 45° if they point anywhere."""
        gaps = np.abs(self.angles[:, None] - self.angles)[np.triu_indices(len(self.angles), 1)]
        return float(np.minimum(gaps, 180 - gaps).mean())


def _link(points: int, elongation: float, seed: int) -> Link:
    return {"data": name_of(ball, points, elongation, seed), "scale": "centered"}


@cached
def study(points: int, elongation: float, seed: int) -> RoundCloud:
    links = [_link(points, elongation, (seed - back) % SEEDS) for back in range(DRAWS)][::-1]
    with uncached():
        draws = [run(link) for link in links]
    return RoundCloud(
        links[-1],
        points_of(draws[-1]),
        np.array([draw.eigenvalues for draw in draws]),
        np.array([bearing(projection_of(draw).matrix[:, 0]) for draw in draws]),
    )
