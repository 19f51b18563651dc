"""Lesson 10: NMF finds genres and tastes in ratings, and so fills in the blanks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats
from analytics.teaching.simulations import name_of, ratings, true_ratings
from analytics.teaching.study import Study, points_of, run

# A light penalty keeps a viewer's few ratings from being fitted too closely.
PENALTY = 0.5


@dataclass(frozen=True, eq=False)
class Tastes(Study):
    films: Sequence[str]
    # V, with NaN for the films that a viewer has not seen; W; H.
    given: Floats
    tastes: Floats
    genres: Floats
    # The mean error on the blanks, whose true ratings the simulation knows: of NMF, and of
    # giving everyone the film's mean.
    error: float
    error_of_means: float

    @property
    def predicted(self) -> Floats:
        return np.asarray(self.tastes @ self.genres)

    def best_unseen(self, viewer: int) -> int:
        """Both count from 0."""
        return int(np.where(np.isnan(self.given[viewer]), self.predicted[viewer], -1).argmax())


def study(tastes: int) -> Tastes:
    link = {"data": name_of(ratings), "k": tastes, "alpha": PENALTY}
    result = run(link)
    films, given = result.clouds["variables"], points_of(result)
    w, h = result.rows.coord, films.measures["coord"].T

    def error(guesses: Floats) -> float:
        return float(np.abs(guesses - true_ratings())[np.isnan(given)].mean())

    return Tastes(link, films.labels, given, w, h, error(w @ h), error(np.nanmean(given, axis=0)))
