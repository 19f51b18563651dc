"""Lesson 7: power iteration with deflation, which finds the axes by multiplying alone."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats
from analytics.axes import NULL
from analytics.teaching.simulations import ellipsoid, name_of
from analytics.teaching.study import Study, angle_between_lines, points_of, projection_of, run


@dataclass(frozen=True, eq=False)
class Search:
    """The search for one axis: line i is the state after i multiplications."""

    vectors: Floats
    # The Rayleigh quotients uᵀ S u, which tend to the eigenvalue.
    estimates: Floats


def power_iteration(
    matrix: Floats, starts: Floats, tolerance: float = 1e-13, most_steps: int = 10_000
) -> Iterator[Search]:
    """The non-null axes of a covariance matrix, largest first.

    Each line of `starts` begins one search, and must not be orthogonal to the axis sought. One
    start would not do for all: of two equal eigenvalues, it would find only the first.
    """
    null = NULL * np.trace(matrix)
    for start in starts:
        if np.trace(matrix) <= null:
            return
        vectors = [start / np.linalg.norm(start)]
        for _ in range(most_steps):
            product = matrix @ vectors[-1]
            vectors.append(product / np.linalg.norm(product))
            if np.linalg.norm(vectors[-1] - vectors[-2]) < tolerance:
                break
        path = np.array(vectors)
        search = Search(path, np.vecdot(path @ matrix, path))
        yield search
        matrix = matrix - search.estimates[-1] * np.outer(path[-1], path[-1])


@dataclass(frozen=True, eq=False)
class Power(Study):
    # The cloud without the axes already found, and the vectors so far, both on the exact axes.
    points: Floats
    path: Floats
    estimate: float
    eigenvalues: Floats
    # Per axis, the angle to the exact one after each multiplication, in degrees.
    errors: list[Floats]

    @property
    def error(self) -> float:
        return float(self.errors[-1][-1])


def study(sought: int, iteration: int) -> Power:
    link = {"data": name_of(ellipsoid), "scale": "centered"}
    result = run(link)
    points, exact = points_of(result), projection_of(result).matrix
    # A start far from the axis sought leaves something to watch.
    starts = np.array([[0.12, 0.3, 1], [0.5, 0.1, 1], [0.5, 1, 0.5]]) @ exact.T
    searches = list(power_iteration(np.cov(points.T, bias=True), starts[:sought]))
    for found in (search.vectors[-1] for search in searches[:-1]):
        points = points - np.outer(points @ found, found)
    paths = [search.vectors for search in searches]
    # A search that has converged stays where it is.
    steps = np.minimum(np.arange(iteration + 1), len(paths[-1]) - 1)
    paths[-1] = paths[-1][steps]
    return Power(
        link,
        points @ exact,
        paths[-1] @ exact,
        float(searches[-1].estimates[steps[-1]]),
        result.eigenvalues,
        [
            np.array([angle_between_lines(vector, axis) for vector in path])
            for path, axis in zip(paths, exact.T, strict=False)
        ],
    )
