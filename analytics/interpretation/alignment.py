"""Setting the axes of two analyses side by side. An axis is a column."""

from collections.abc import Sequence

import numpy as np

from analytics.arrays import Floats, Integers, ratio


def widened(axes: Floats, width: int) -> Floats:
    """Exactly `width` axes: those that are lacking are null."""
    return np.pad(axes[:, :width], ((0, 0), (0, max(width - axes.shape[1], 0))))


def by_label(values: Floats, labels: Sequence[str], wanted: Sequence[str], absent: float) -> Floats:
    """The lines of `values` in the order of `wanted`. Other rows may lack some modalities."""
    place = {label: line for line, label in enumerate(labels)}
    padded = np.vstack([values, np.full(values.shape[1], absent)])
    return padded[[place.get(label, -1) for label in wanted]]


def unit_length(axes: Floats) -> Floats:
    return ratio(axes, np.linalg.norm(axes, axis=0))


def signs_towards(axes: Floats, target: Floats) -> Floats:
    """What makes each axis point the way of its target."""
    return np.asarray(np.where(np.vecdot(axes.T, target.T) < 0, -1.0, 1.0))


def paired_with(axes: Floats, target: Floats) -> Integers:
    """For components, which have no order: the one that answers each of the target's."""
    from scipy.optimize import linear_sum_assignment

    cosines = unit_length(target).T @ unit_length(axes)
    return np.asarray(linear_sum_assignment(cosines, maximize=True)[1])


def rotation_towards(axes: Floats, target: Floats) -> Floats:
    """Procrustes: the rotation or reflection that brings `axes` closest to `target`."""
    left, _, right = np.linalg.svd(axes.T @ target)
    return np.asarray(left @ right)


def largest_angle(axes: Floats, target: Floats) -> float:
    """Between the spaces that they span, in degrees. A null axis is at right angles to all."""
    from scipy.linalg import subspace_angles

    if not axes.any(axis=0).all() or not target.any():
        return 90.0
    return float(np.degrees(subspace_angles(target, axes).max()))
