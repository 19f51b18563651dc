"""The points of a map: where they lie, how large they are, and which stand out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from analytics.arrays import Floats, Integers, Mask, ratio
from analytics.clouds import Cloud
from analytics.result import Result
from analytics.settings.modalities import ModalityMap
from dashboard.figures.canvas import Canvas
from dashboard.figures.points import MOST_SVG
from dashboard.figures.theme import (
    Look,
)

# Diameters, in pixels.
SMALLEST, EVEN, LARGEST = 7, 11, 19
MINOR = 0.7


@dataclass(frozen=True, eq=False)
class Series:
    """Some points of a cloud, drawn alike. Texts are worded, but not yet escaped."""

    name: str
    colour: str
    symbol: str
    cloud: Cloud
    # Positions in the cloud, and for each its label on the map and the value that a click writes.
    places: Integers
    texts: Sequence[str]
    picks: Sequence[object]
    click: Mapping[str, Any] = field(default_factory=dict)
    # What a click on its entry in the legend changes in the link.
    legend: Mapping[str, Any] = field(default_factory=dict)
    # Runs of positions in the cloud, each joined by a line.
    paths: Sequence[Integers] = ()
    supplementary: bool = False
    dimmed: bool = False
    # Smaller, under the others, and labelled less readily.
    minor: bool = False


@dataclass(frozen=True, eq=False)
class Placed:
    series: Series
    points: Floats
    cos2: Floats
    contrib: Floats | None
    # Which points are drawn and labelled first.
    importance: Floats
    passing: Mask
    sizes: Floats
    # Those that pass and are not thinned away. The others are faint dots.
    shown: Mask

    def lit(self, light: str | None) -> Mask:
        labels = self.series.cloud.labels
        return np.array([labels[j] == light for j in self.series.places.tolist()], dtype=bool)


def plane_contributions(result: Result, cloud: Cloud, axes: Sequence[int]) -> Floats | None:
    """Each point's share of the inertia of `axes` together, in percent."""
    inertia = result.eigenvalues[list(axes)]
    return None if cloud.contrib is None else cloud.contrib[:, list(axes)] @ inertia / inertia.sum()


def place(result: Result, axes: list[int], series: Series, style: ModalityMap) -> Placed:
    cloud, places = series.cloud, series.places
    assert cloud.coord is not None and cloud.cos2 is not None
    points, cos2 = cloud.coord[places][:, axes], cloud.cos2[places][:, axes].sum(axis=1)
    contrib = plane_contributions(result, cloud, axes)
    contrib = None if contrib is None else contrib[places]
    passing = cos2 >= style.min_cos2 - 1e-12
    if contrib is not None:
        passing &= contrib >= style.min_contrib
    # A supplementary point ranks as it would if it contributed.
    masses = np.full(len(places), 1 / len(cloud)) if cloud.masses is None else cloud.masses[places]
    importance = masses * (points**2).sum(axis=1) * (MINOR if series.minor else 1)
    areas = {"count": masses, "contrib": contrib}.get(style.point_size)
    sizes = np.zeros(len(places)) if areas is None or series.supplementary else areas
    return Placed(series, points, cos2, contrib, importance, passing, sizes, passing)


def sized(placed: list[Placed], style: ModalityMap, look: Look) -> list[Placed]:
    """Areas become diameters. Points shrink as they crowd the figure."""
    largest, count = max(p.sizes.max() for p in placed), sum(len(p.sizes) for p in placed)
    zoom = float(np.clip(np.sqrt(look.width * look.height / count) / 70, 0.8, 1))
    zoom *= look.font_size / Look().font_size

    def diameters(p: Placed) -> Floats:
        if style.point_size == "equal" or p.series.supplementary:
            return np.full(len(p.sizes), EVEN * zoom)
        shares = ratio(p.sizes, largest)
        return np.asarray(zoom * np.sqrt(SMALLEST**2 + (LARGEST**2 - SMALLEST**2) * shares))

    return [replace(p, sizes=diameters(p) * (MINOR if p.series.minor else 1)) for p in placed]


def thinned(placed: list[Placed], canvas: Canvas, light: str | None) -> list[Placed]:
    """Of thousands of points, only the most important in view stand out."""
    if sum(len(p.points) for p in placed) <= MOST_SVG:
        return placed
    ranks = [
        np.where(p.lit(light), np.inf, p.importance) * p.passing.clip(min=1e-9)
        - ~canvas.holds(*p.points.T) * 1e300
        for p in placed
    ]
    drawn = np.zeros(sum(map(len, ranks)), dtype=bool)
    drawn[np.argsort(-np.concatenate(ranks), kind="stable")[:MOST_SVG]] = True
    parts = np.split(drawn, np.cumsum([len(rank) for rank in ranks])[:-1])
    return [replace(p, shown=part & p.passing) for p, part in zip(placed, parts, strict=True)]
