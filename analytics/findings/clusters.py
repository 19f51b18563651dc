"""Clusters on the kept axes: Ward's tree, cut, then consolidated by k-means."""

import warnings
from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Integers, ratio
from analytics.axes import NULL
from analytics.blocks import map_blocks
from analytics.cache import cached
from analytics.findings.lookup import smallest, squared_distances
from analytics.findings.ward import cut, ward
from analytics.grouping import group_means, renumbered
from analytics.messages import InputError
from analytics.progress import advance
from analytics.result import Result
from analytics.settings.findings import Findings
from analytics.table import Nominal

# The clusters' name as a column, which is also their value of `color`.
CLUSTER = "(cluster)"
# Past this many rows, the tree's leaves are k-means groups of rows.
MOST_LEAVES = 2000
GROUPS = 150
# The groups' first centres come from this many rows; then every row joins the nearest.
SEED_ROWS = 10_000
MOST_SUGGESTED = 10
# A split is marked if it leaves less than this share of the inertia within clusters.
MARKED = 0.75
ITERATIONS = 30
MOST_TRANSFERS = 200
BLOCK_DISTANCES = 2**18


@dataclass(frozen=True, eq=False)
class Tree:
    merges: Floats
    centres: Floats
    masses: Floats
    # Each row's leaf.
    leaf: Integers
    inertia: float

    @property
    def grouped(self) -> bool:
        return len(self.centres) < len(self.leaf)

    @property
    def gains(self) -> Floats:
        """Entry i is the inertia gained by going from i + 1 clusters to i + 2."""
        heights = self.merges[::-1, 2]
        return heights[heights > NULL * self.inertia]

    @property
    def suggested(self) -> int:
        """From 3 to 10, the count q with the least W(q) / W(q − 1), where W is the inertia within.

        The first split nearly always gains most, so 2 is suggested only if no later one is marked.
        """
        gains = self.gains[: min(MOST_SUGGESTED, max(len(self.leaf) // 2, 2)) - 1]
        within = np.maximum(self.inertia - np.concatenate([[0], np.cumsum(gains)]), 0)
        left = ratio(within[1:], within[:-1])
        if len(left) < 2 or left[0] < MARKED <= left[1:].min():
            return 2
        return int(left[1:].argmin()) + 3


@dataclass(frozen=True, eq=False)
class Clusters:
    """Numbered from 1 in the order of their centres along the first axis."""

    # One code per row of `result.rows`.
    column: Nominal
    centres: Floats
    counts: Integers
    masses: Floats
    tree: Tree
    # The cluster that each leaf's branch became; k-means then moved `moved` rows.
    branches: Integers
    moved: int
    # The share of the kept axes' inertia that lies between clusters.
    between: float

    def __len__(self) -> int:
        return len(self.centres)

    def nearest(self, coord: Floats) -> Integers:
        """The cluster (from 0) of rows that took no part, such as supplementary or new ones."""
        return _nearest(coord, self.centres)


def clusters_of(result: Result, settings: Findings) -> Clusters:
    tree = _tree(result)
    return _clusters(result, min(settings.clusters or tree.suggested, len(tree.gains) + 1))


@cached
def typical_rows(result: Result, clusters: Clusters, count: int) -> list[Integers]:
    """For each cluster, the places of the rows nearest to its centre."""
    typical: list[Integers] = []
    for code, centre in enumerate(clusters.centres):
        members = np.flatnonzero(clusters.column.codes == code)
        squares = squared_distances(result.rows.coord.T[:, members].T, centre)
        typical.append(members[smallest(squares, count)])
    return typical


@cached
def _tree(result: Result) -> Tree:
    coord, masses = result.rows.coord, result.rows.rows.masses
    mean = masses @ coord
    inertia = float(masses @ squared_distances(coord, mean))
    leaf: Integers
    if len(coord) <= MOST_LEAVES:
        centres, weights, leaf = np.array(coord), np.array(masses), np.arange(len(coord))
    else:
        leaf = _nearest(coord, _first_centres(coord, masses, mean, result.problem.settings.seed))
        leaf, centres, weights = _groups(coord, masses, leaf)
    if len(centres) > 1:
        tree = Tree(ward(centres, weights), centres, weights, leaf, inertia)
        if len(tree.gains):
            return tree
    raise InputError("nothing_to_cluster")


def _first_centres(coord: Floats, masses: Floats, mean: Floats, seed: int) -> Floats:
    """The farthest rows are among those drawn, so that a small remote group is not missed."""
    drawn = np.random.default_rng(seed).permutation(len(coord))[:SEED_ROWS]
    some = np.union1d(drawn, smallest(-squared_distances(coord, mean), GROUPS))
    return _k_means(coord[some], masses[some], GROUPS, "k-means++", 10, seed)[1]


def _k_means(
    coord: Floats, masses: Floats, count: int, start: Floats | str, steps: int, seed: int = 0
) -> tuple[Integers, Floats]:
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    model = KMeans(count, init=start, n_init=1, max_iter=steps, tol=1e-6, random_state=seed)
    # It warns of fewer distinct rows than centres, which leaves groups empty and does no harm.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(coord, sample_weight=masses * len(masses))
    return model.labels_, model.cluster_centers_


def _nearest(coord: Floats, centres: Floats) -> Integers:
    origin = centres.mean(axis=0)
    shifted = centres - origin
    halves = np.vecdot(shifted, shifted) / 2

    def assign(block: slice) -> Integers:
        closeness = (coord[block] - origin) @ shifted.T
        closeness -= halves
        return np.asarray(closeness.argmax(axis=1))

    return np.concatenate(list(map_blocks(assign, len(coord), BLOCK_DISTANCES // len(centres))))


def _groups(coord: Floats, masses: Floats, codes: Integers) -> tuple[Integers, Floats, Floats]:
    """The codes without those that no row has, then each group's centre and mass."""
    codes = renumbered(codes)
    weights, centres = group_means(coord, codes, masses)
    return codes, centres, weights


def _transferred(coord: Floats, masses: Floats, codes: Integers) -> Integers:
    """Hartigan's step, which R's k-means takes: on few rows, moving one also moves two centres,
    and may gain where each row is already nearest to its own."""
    own = masses[:, None]
    for _ in range(MOST_TRANSFERS):
        codes, centres, weights = _groups(coord, masses, codes)
        squares = np.column_stack([squared_distances(coord, centre) for centre in centres])
        inside = codes[:, None] == np.arange(len(centres))
        saved = ratio(weights[codes], weights[codes] - masses) * squares[inside]
        gain = own * np.where(inside, 0, saved[:, None] - squares * weights / (weights + own))
        row, cluster = divmod(int(gain.argmax()), len(centres))
        if gain[row, cluster] <= NULL * (masses @ squares[inside]):
            break
        codes[row] = cluster
    return codes


@cached
def _clusters(result: Result, count: int) -> Clusters:
    tree, coord, masses = _tree(result), result.rows.coord, result.rows.rows.masses
    branches, start, _ = _groups(tree.centres, tree.masses, cut(tree.merges, count))
    advance(1, 2)
    labels = _k_means(coord, masses, count, start, ITERATIONS)[0]
    if not tree.grouped:
        labels = _transferred(coord, masses, labels)
    codes, centres, weights = _groups(coord, masses, labels)
    order = np.argsort(centres[:, 0], kind="stable")
    rank = np.argsort(order)
    branches, codes = rank[np.minimum(branches, len(rank) - 1)], rank[codes]
    return Clusters(
        Nominal.of(CLUSTER, codes, [str(number + 1) for number in range(len(rank))]),
        centres[order],
        np.bincount(codes),
        weights[order],
        tree,
        branches,
        int(np.count_nonzero(branches[tree.leaf] != codes)),
        float(weights @ squared_distances(centres, weights @ centres) / tree.inertia),
    )
