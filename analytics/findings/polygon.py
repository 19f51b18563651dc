"""Which points lie inside a polygon, by the even-odd rule."""

import numpy as np

from analytics.arrays import Floats, Integers, Mask

BANDS = 255


def inside(x: Floats, y: Floats, vertices: Floats) -> Mask:
    """Points are sorted into horizontal bands, so that an edge meets only those at its height."""
    (left, bottom), (right, top) = vertices.min(axis=0), vertices.max(axis=0)
    within = np.zeros(len(x), dtype=bool)
    if not top > bottom:
        return within

    def band(heights: Floats) -> Integers:
        return np.asarray((heights - bottom) / (top - bottom) * BANDS, dtype=np.uint8)

    near = np.flatnonzero((x >= left) & (x <= right) & (y >= bottom) & (y <= top))
    bands = band(y[near])
    near = near[np.argsort(bands, kind="stable")]
    starts = np.concatenate([[0], np.cumsum(np.bincount(bands, minlength=BANDS + 1))])
    xs, ys, odd = x[near], y[near], np.zeros(len(near), dtype=bool)
    for (x0, y0), (x1, y1) in zip(vertices, np.roll(vertices, 1, axis=0), strict=True):
        if y0 != y1:
            low, high = sorted(band(np.array([y0, y1])).tolist())
            span = slice(starts[low], starts[high + 1])
            height = ys[span]
            crossed = (height < y0) != (height < y1)
            odd[span] ^= crossed & (xs[span] < x0 + (height - y0) * ((x1 - x0) / (y1 - y0)))
    within[near] = odd
    return within
