"""Ward's tree of weighted points. A node's height is the inertia lost by making it."""

import numpy as np

from analytics.arrays import Floats, Integers


def ward(points: Floats, masses: Floats) -> Floats:
    """A linkage matrix in SciPy's form: the two nodes merged, the height, the number of leaves."""
    if np.ptp(masses) > 0:
        return _weighted_ward(points, masses)
    from scipy.cluster.hierarchy import linkage

    merges = linkage(points, "ward")
    merges[:, 2] = masses[0] * merges[:, 2] ** 2 / 2
    return np.asarray(merges)


def _weighted_ward(points: Floats, masses: Floats) -> Floats:
    """SciPy takes no weights. This follows chains of nearest neighbours until two are mutual."""
    n = len(points)
    centres, mass = points.T.copy(), masses.copy()
    gone, height = np.zeros(n), np.zeros(n)
    pairs: list[tuple[float, int, int]] = []
    chain: list[int] = []
    while len(pairs) < n - 1:
        chain = chain or [int(gone.argmin())]
        a = chain[-1]
        gaps = centres - centres[:, a, None]
        cost = np.einsum("ij,ij->j", gaps, gaps) * (mass * mass[a] / (mass + mass[a])) + gone
        cost[a] = np.inf
        if len(chain) == 1 or cost[chain[-2]] > cost.min():
            chain.append(int(cost.argmin()))
            continue
        b = chain[-2]
        del chain[-2:]
        height[b] = max(cost[b], height[a], height[b])  # rounding must not invert two nodes
        pairs.append((height[b], a, b))
        mass[b] += mass[a]
        centres[:, b] -= gaps[:, b] * (mass[a] / mass[b])
        gone[a] = np.inf

    node, leaves, merges = list(range(n)), [1] * n, []
    for number, (lost, a, b) in enumerate(sorted(pairs, key=lambda pair: pair[0])):
        leaves[b] += leaves[a]
        merges.append((*sorted((node[a], node[b])), lost, leaves[b]))
        node[b] = n + number
    return np.array(merges, dtype=float)


def cut(merges: Floats, count: int) -> Integers:
    """Each leaf's group, from 0, once the last `count − 1` merges are undone."""
    n = len(merges) + 1
    root = np.arange(2 * n - 1)
    for number in reversed(range(n - count)):
        root[merges[number, :2].astype(int)] = root[n + number]
    return np.unique(root[:n], return_inverse=True)[1]
