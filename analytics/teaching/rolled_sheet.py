"""Lesson 11: no projection unrolls a sheet; distances along the graph of neighbours do."""

from dataclasses import dataclass

from analytics.arrays import Floats
from analytics.cache import cached
from analytics.interpretation.alignment import (
    signs_towards,
)
from analytics.teaching.simulations import name_of, roll, sheet
from analytics.teaching.study import Study, points_of, run

JUDGED_NEIGHBOURS = 10


@dataclass(frozen=True, eq=False)
class Flattening:
    coord: Floats
    # Of each point's nearest neighbours on the map, the percentage that are so on the sheet.
    true_neighbours: float


@dataclass(frozen=True, eq=False)
class RolledSheet(Study):
    points: Floats
    positions: Floats
    # `pca` and `isomap`.
    maps: dict[str, Flattening]


def _judged(coord: Floats) -> Flattening:
    from sklearn.neighbors import kneighbors_graph

    on_map, on_sheet = (kneighbors_graph(points, JUDGED_NEIGHBOURS) for points in (coord, sheet()))
    return Flattening(coord, float(100 * on_map.multiply(on_sheet).sum() / on_map.sum()))


@cached
def study(turns: float, neighbours: int) -> RolledSheet:
    from sklearn.manifold import Isomap

    link = {"data": name_of(roll, turns), "scale": "centered"}
    pca = run(link)
    points, positions = points_of(pca), pca.problem.rows.values("position")
    unrolled = Isomap(n_neighbors=neighbours).fit_transform(points)
    # An axis has no direction of its own; without one the map would flip as the sliders move.
    unrolled *= signs_towards(unrolled, sheet())
    maps = {"pca": _judged(pca.rows.coord[:, :2]), "isomap": _judged(unrolled)}
    return RolledSheet(link, points, positions, maps)
