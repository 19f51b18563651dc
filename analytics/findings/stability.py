"""How much the eigenvalues and the variables' points move from one resample to the next."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from analytics.arrays import Floats, ratio
from analytics.cache import cached
from analytics.findings.contributions import active_clouds
from analytics.findings.resampling import Unit, refuse_past, resamples
from analytics.interpretation.alignment import (
    by_label,
    paired_with,
    rotation_towards,
    unit_length,
    widened,
)
from analytics.messages import InputError
from analytics.methods import METHODS
from analytics.pipeline import refit
from analytics.progress import stage
from analytics.result import Result

BOUNDS = (2.5, 97.5)
# Intervals are given for this many eigenvalues, or for all the kept axes.
EIGENVALUES = 20
# Kept over all resamples.
MOST_COORDINATES = 2 * 10**7


@dataclass(frozen=True, eq=False)
class Stability:
    unit: Unit
    # Resamples that could not be fitted, such as those left with no variation.
    failed: int
    # One line per resample.
    eigenvalues: Floats
    percent: Floats
    # The active variables and modalities: their fitted points, then resamples × points × axes,
    # aligned to the fitted axes. A modality that a resample lacks is NaN.
    labels: Sequence[str]
    points: Floats
    clouds: Floats
    # The active quantities' correlations with the aligned axes, where they have some.
    correlations: Floats | None
    # Per axis, the median |cosine| between it and its match in a resample, before any rotation.
    agreement: Floats

    def __len__(self) -> int:
        return len(self.eigenvalues)

    @property
    def eigenvalue_bounds(self) -> Floats:
        """The lower ends of the 95 % percentile intervals, then the upper ends."""
        return np.asarray(np.percentile(self.eigenvalues, BOUNDS, axis=0))

    @property
    def percent_bounds(self) -> Floats:
        return np.asarray(np.percentile(self.percent, BOUNDS, axis=0))


def _active_points(result: Result) -> tuple[list[str], Floats, Floats]:
    """Their labels, their coordinates, and the square roots of their weights in the axes."""
    clouds = active_clouds(result)
    weights = [np.ones(len(cloud)) if cloud.masses is None else cloud.masses for cloud, _ in clouds]
    return (
        [label for cloud, _ in clouds for label in cloud.labels],
        np.vstack([coord for _, coord in clouds]),
        np.sqrt(np.concatenate(weights))[:, None],
    )


@dataclass(frozen=True, eq=False)
class _Aligned:
    # The eigenvalues, then their percentages.
    spectrum: Floats
    points: Floats
    correlations: Floats | None
    cosines: Floats


@cached
def stability_of(result: Result, count: int) -> Stability:
    roles = replace(result.problem.roles, sup_quantities=(), sup_nominals=(), label=None)
    bare = replace(result, problem=replace(result.problem, roles=roles))
    labels, points, _ = _active_points(result)
    refuse_past(MOST_COORDINATES // points.size, count)
    unit, drawn = resamples(result, count)
    fits = []
    for number, rows in enumerate(drawn):
        with suppress(InputError), stage(number, count):
            fits.append(_aligned(refit(bare, rows), result))
    if len(fits) < count / 2:
        raise InputError("too_few_to_resample")
    eigenvalues, percent = np.stack([fit.spectrum for fit in fits], axis=1)
    correlations = [fit.correlations for fit in fits if fit.correlations is not None]
    return Stability(
        unit,
        count - len(fits),
        eigenvalues,
        percent,
        labels,
        points,
        np.array([fit.points for fit in fits]),
        np.array(correlations) if correlations else None,
        np.median([fit.cosines for fit in fits], axis=0),
    )


def _aligned(again: Result, result: Result) -> _Aligned:
    labels, points, weights = _active_points(result)
    names, coord, _ = _active_points(again)
    coord = by_label(widened(coord, result.k), names, labels, np.nan)
    known = ~np.isnan(coord[:, 0])
    target, moving = (points * weights)[known], (coord * weights)[known]
    width = min(len(result.eigenvalues), max(EIGENVALUES, result.k))
    spectrum = widened(np.array([again.eigenvalues, again.percent]), width)
    if METHODS[result.method].nested:
        turn = rotation_towards(moving, target)
    else:  # non-negative components cannot turn: they are paired off, and made as long
        order = paired_with(moving, target)
        spectrum, moving = spectrum[:, order], moving[:, order]
        stretch = ratio(np.linalg.norm(target, axis=0), np.linalg.norm(moving, axis=0))
        turn = np.eye(len(order))[:, order] * stretch
    cor = again.clouds["variables"].cor if "variables" in again.clouds else None
    return _Aligned(
        spectrum,
        (coord @ turn).astype(np.float32),
        None if cor is None else (widened(cor, result.k) @ turn).astype(np.float32),
        np.abs(np.vecdot(unit_length(moving).T, unit_length(target).T)),
    )
