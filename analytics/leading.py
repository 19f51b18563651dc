"""The first few axes of a table held in memory, for steps that ask for them again and again."""

import numpy as np

from analytics.arrays import Floats
from analytics.axes import NULL, Axes, diagonalise_product

# Past this size both ways, iterating is quicker than finding every axis.
SOLVED_WHOLE = 500


def leading_axes(lines: Floats, count: int, tolerance: float, seed: int = 0) -> Axes:
    """Those of lines · linesᵀ: `count`, or fewer if its rank is lower. Their signs are any."""
    if min(lines.shape) <= max(SOLVED_WHOLE, 2 * count):
        axes = diagonalise_product(lines)
        return Axes(axes.eigenvalues[:count], axes.vectors[:, :count], axes.inertia)
    from scipy.sparse.linalg import svds

    vectors, sizes, _ = svds(lines, count, tol=tolerance, rng=seed, return_singular_vectors="u")
    kept = np.flatnonzero(sizes**2 > NULL * sizes.max() ** 2)[::-1]
    return Axes(sizes[kept] ** 2, vectors[:, kept], float(np.linalg.norm(lines)) ** 2)
