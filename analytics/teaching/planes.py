"""What a plane keeps of the variance and of the classes, and the way from one plane to another."""

from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Integers, Mask, ratio
from analytics.cache import cached
from analytics.grouping import group_means
from analytics.interpretation.alignment import widened
from analytics.interpretation.contingency import crosses_columns
from analytics.interpretation.validation import MOST_CLASSES, Validation, cross_validate
from analytics.messages import InputError
from analytics.result import Result


@dataclass(frozen=True)
class Measures:
    """Percentages. Those about classes are `None` where they have no meaning."""

    variance: float
    between: float | None
    validation: Validation | None


def _covariance(coord: Floats, masses: Floats) -> Floats:
    centred = coord - masses @ coord
    return np.asarray((centred.T * masses) @ centred)


def variance_kept(result: Result, axes: tuple[int, ...]) -> float:
    if not result.classifier:
        return float(result.percent[list(axes)].sum())
    # Discriminant axes share out separation, not variance. Their plane keeps what it can rebuild:
    # the mean R² of the variables, which for a normed PCA is the usual share of inertia.
    covariance = _covariance(result.rows.coord[:, axes], result.rows.rows.masses)
    deviations = np.sqrt(np.diag(covariance))
    cor = result.clouds["variables"].measures["cor"][:, axes]
    explained = np.vecdot(cor @ np.linalg.pinv(covariance / np.outer(deviations, deviations)), cor)
    constant = sum(len(n.values["columns"]) for n in result.notices if n.code == "constant_columns")
    return float(100 * explained.sum() / (len(explained) - constant))


def between_share(result: Result, axes: tuple[int, ...], class_: str) -> float | None:
    """Of the plane's inertia, as it is drawn, the part that lies between the classes' centres."""
    rows, q = result.rows.rows, len(result.table[class_].as_nominal().levels)
    known = rows.codes(class_) < q
    if not known.any():
        return None
    coord, rows = result.rows.coord[:, axes][known], rows.subset(known)
    shares, centres = group_means(coord, rows.codes(class_), rows.masses)
    between, total = _covariance(centres, shares), _covariance(coord, rows.masses)
    return float(100 * ratio(np.trace(between), np.trace(total)))


@cached
def measure(result: Result, axes: tuple[int, ...], class_: str | None) -> Measures:
    variance = variance_kept(result, axes)
    if not class_ or crosses_columns(result):
        return Measures(variance, None, None)
    if len(result.table[class_].as_nominal().levels) > MOST_CLASSES:
        return Measures(variance, None, None)
    try:
        told = class_ in result.problem.roles.active
        validation = None if told else cross_validate(result, class_, (axes,))[0]
    except InputError:
        validation = None
    return Measures(variance, between_share(result, axes, class_), validation)


@dataclass(frozen=True, eq=False)
class Journey:
    """The rows that two planes share, at both ends. A lone axis lies flat."""

    # Where they are among the first plane's rows.
    chosen: Integers
    start: Floats
    # Scaled to the spread of `start`, so that the cloud changes shape and not size.
    end: Floats

    def at(self, share: float) -> Floats:
        return (1 - share) * self.start + share * self.end


@cached
def journey(
    one: Result, one_axes: tuple[int, ...], other: Result, other_axes: tuple[int, ...]
) -> Journey | None:
    if crosses_columns(one) or crosses_columns(other):
        return None
    _, here, there = np.intersect1d(
        one.rows.rows.numbers, other.rows.rows.numbers, return_indices=True
    )
    if len(here) < 2:
        return None
    start, end = (
        widened(result.rows.coord[:, axes][rows], 2)
        for result, rows, axes in ((one, here, one_axes), (other, there, other_axes))
    )
    return Journey(
        here, start, end * np.sqrt(ratio(start.var(axis=0).sum(), end.var(axis=0).sum()))
    )


def same_rows(chosen: Mask, source: Result, target: Result) -> Mask | None:
    """The rows of `target` that `chosen` flags in `source`; `None` for a cross-tabulation."""
    if crosses_columns(source) or crosses_columns(target):
        return None
    return np.isin(target.rows.rows.numbers, source.rows.rows.numbers[chosen])
