"""Sums over groups of rows, which are given as codes."""

import numpy as np

from analytics.arrays import Floats, Integers, ratio


def group_means(
    values: Floats, codes: Integers, weights: Floats, groups: int = 0
) -> tuple[Floats, Floats]:
    """Each group's weight, and its mean of each column of `values`; 0 for an empty group."""
    totals = np.bincount(codes, weights, groups).astype(float)
    sums = np.column_stack([np.bincount(codes, weights * column, groups) for column in values.T])
    return totals, ratio(sums, totals[:, None])


def crosstab(
    down: Integers, across: Integers, shape: tuple[int, int], weights: Floats | None = None
) -> Floats:
    """The rows, or their weight, in each pair of codes."""
    cells = shape[0] * shape[1]
    # On millions of rows, the narrowest type is the quickest.
    joint = down.astype(np.min_scalar_type(cells))
    joint *= joint.dtype.type(shape[1])
    return np.bincount(joint + across, weights, cells).reshape(shape).astype(float)


def renumbered(codes: Integers) -> Integers:
    """From 0 and in the same order, without the codes that no row has."""
    return np.asarray((np.cumsum(np.bincount(codes) > 0) - 1)[codes])
