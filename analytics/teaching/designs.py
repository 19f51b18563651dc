"""Lesson 8: three sampling designs of one population, and PCA of too few rows."""

from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Integers
from analytics.cache import cached
from analytics.interpretation.alignment import (
    largest_angle,
    signs_towards,
)
from analytics.result import Result
from analytics.sampling import plan
from analytics.settings.sampling import SEEDS, Sampling
from analytics.teaching.simulations import SCHOOL_SIZE, name_of, schools
from analytics.teaching.study import Study, projection_of, run

DRAWS = 100
MARK = "maths"


@dataclass(frozen=True, eq=False)
class Draws:
    # The rows of the draw on show.
    drawn: Integers
    # The estimated mean mark of each draw, the one on show first.
    means: Floats

    @property
    def standard_error(self) -> float:
        return float(self.means.std(ddof=1))


@dataclass(frozen=True, eq=False)
class Designs(Study):
    population: Result
    mean: float
    designs: dict[str, Draws]
    # The variables' correlations with the first two axes of the simple sample on show.
    arrows: Floats
    # The widest angle between that sample's first plane and the population's, in degrees.
    tilt: float


def _repeated(population: Result, options: Sampling) -> Draws:
    design = plan(population.problem.rows, options)
    samples = [design.draw((options.seed + later) % SEEDS).rows for later in range(DRAWS)]
    means = np.array([rows.masses @ rows.values(MARK) for rows in samples])
    return Draws(samples[0].positions, means)


def _first_plane(result: Result) -> Floats:
    model = projection_of(result)
    return model.matrix[:, :2] / model.metric[:, None]


@cached
def study(pupils: int, seed: int) -> Designs:
    clusters = round(pupils / SCHOOL_SIZE)
    simple = {"sample": "simple", "n": clusters * SCHOOL_SIZE, "seed": seed}
    designs = [
        simple,
        {**simple, "sample": "stratified", "strata": "region"},
        {**simple, "sample": "cluster", "cluster": "school", "n": clusters},
    ]
    link = {"data": name_of(schools)}
    population, sample = run(link), run(link, **simple)
    whole, part = _first_plane(population), _first_plane(sample)
    return Designs(
        {**link, **simple},
        population,
        float(population.problem.rows.values(MARK).mean()),
        {str(keys["sample"]): _repeated(population, Sampling.of(keys)) for keys in designs},
        sample.clouds["variables"].measures["cor"][:, :2] * signs_towards(part, whole),
        largest_angle(part, whole),
    )
