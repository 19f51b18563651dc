"""The points that contribute most to an axis."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Mask, ratio
from analytics.cache import cached
from analytics.clouds import Cloud
from analytics.findings.lookup import smallest
from analytics.findings.statements import Point
from analytics.result import Result

LISTED = 12


@dataclass(frozen=True, eq=False)
class Contributors:
    """The largest first."""

    points: Sequence[Point]
    # In percent.
    shares: Floats
    # Whether each lies on the axis's positive side.
    high: Mask
    # The share that each point would have if all had the same.
    even: float


def points_of(cloud: Cloud) -> list[Point]:
    if not cloud.levels:
        return [Point(label, "variable") for label in cloud.labels]
    named = zip(cloud.labels, cloud.variables, cloud.levels, strict=True)
    return [Point(label, "modality", f"{name}={level}") for label, name, level in named]


def row_point(result: Result, place: int) -> Point:
    at = slice(place, place + 1)
    return Point(result.rows.names(at)[0], "row", str(result.rows.rows.subset(at).numbers[0]))


def active_clouds(result: Result) -> list[tuple[Cloud, Floats]]:
    """The variables and modalities that make the axes, each cloud with its coordinates."""
    clouds = (result.clouds.get(name) for name in ("variables", "modalities"))
    return [(cloud, cloud.coord) for cloud in clouds if cloud and cloud.coord is not None]


def column_shares(result: Result, axis: int) -> tuple[list[Point], Floats]:
    """Each active point's contribution, with the sign of its coordinate.

    LDA has no contributions, so there it is the point's share of the squared correlations.
    """
    points: list[Point] = []
    signed = []
    for cloud, coord in active_clouds(result):
        points += points_of(cloud)
        size = coord[:, axis] ** 2 if cloud.contrib is None else cloud.contrib[:, axis]
        signed.append(np.copysign(size, coord[:, axis]))
    shares = np.concatenate(signed)
    return points, ratio(100 * shares, np.abs(shares).sum())


def row_shares(result: Result, axis: int) -> Floats:
    coord = result.rows.coord[:, axis]
    signed = result.rows.rows.masses * coord * np.abs(coord)
    return np.asarray(signed * ratio(100, np.abs(signed).sum()))


@cached
def contributors(result: Result, axis: int, of_rows: bool) -> Contributors:
    points, signed = ([], row_shares(result, axis)) if of_rows else column_shares(result, axis)
    top = smallest(-np.abs(signed), LISTED).tolist()
    named = [row_point(result, j) if of_rows else points[j] for j in top]
    return Contributors(named, np.abs(signed[top]), signed[top] >= 0, 100 / len(signed))
