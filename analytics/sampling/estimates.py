"""Means and shares estimated from a sample, with standard errors that follow the design."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from analytics.arrays import Floats, ratio
from analytics.cache import cached
from analytics.messages import InputError, Remedy
from analytics.roles import MANY_LEVELS
from analytics.rows import Rows
from analytics.sampling.design import Sample
from analytics.table import Column, Nominal, Quantity, Table

# An error this small beside that of a simple sample is none: the strata fix the value.
ROUNDING = 1e-10


@dataclass(frozen=True)
class Target:
    """The mean of a quantity, or the share of a modality in percent."""

    column: str
    level: str | None = None

    @property
    def label(self) -> str:
        return self.column if self.level is None else f"{self.column}={self.level}"

    def values(self, rows: Rows) -> Floats:
        if self.level is None:
            return rows.values(self.column)
        code = rows.table[self.column].as_nominal().modalities.index(self.level)
        return np.where(rows.codes(self.column) == code, 100.0, 0.0)


@dataclass(frozen=True)
class Estimate:
    """What the sample cannot tell, such as the error of a single cluster, is NaN."""

    mean: float = math.nan
    error: float = math.nan
    # Half the width of the 95 % interval.
    margin: float = math.nan
    # The variance over that of a simple sample of as many rows.
    design_effect: float = math.nan

    def covers(self, truth: float) -> bool:
        return abs(self.mean - truth) <= self.margin + ROUNDING * abs(truth)


def targets_of(table: Table, first: Sequence[str] = ()) -> list[Target]:
    """Everything that can be estimated, starting with the columns `first`."""
    targets = []
    columns: list[Column] = [*table.quantities, *table.nominals]
    for name in dict.fromkeys((*first, *(column.name for column in columns))):
        column = table[name]
        if isinstance(column, Quantity):
            targets.append(Target(name))
        elif isinstance(column, Nominal) and len(column.levels) <= MANY_LEVELS:
            targets += [Target(name, level) for level in column.levels]
    return targets


def target_named(targets: Sequence[Target], label: str | None) -> Target:
    for target in targets:
        if not label or target.label == label:
            return target
    known, first = [t.label for t in targets], Remedy("first_estimate", {"estimate": None})
    raise InputError("unknown_estimate", label=label or "", known=known, remedies=[first])


@cached
def true_means(population: Rows, targets: tuple[Target, ...]) -> Floats:
    known = (values[~np.isnan(values)] for values in (t.values(population) for t in targets))
    return np.array([values.mean() if len(values) else np.nan for values in known])


@np.errstate(over="ignore", invalid="ignore")
def estimate(sample: Sample, target: Target) -> Estimate:
    """The weighted mean of the known values. It is a ratio, so its variance is linearised."""
    values, weights = target.values(sample.rows), sample.weights
    known = ~np.isnan(values)
    if not (size := float(weights @ known)):
        return Estimate()
    origin = values[known.argmax()]  # a constant then has no error at all, not even rounding
    gaps = np.where(known, values - origin, 0)
    shift = float(weights @ gaps) / size
    gaps[known] -= shift
    n, total, mean = len(values), len(sample.design.population), float(origin + shift)
    if np.count_nonzero(known) < 2:
        return Estimate(mean)

    influences = weights * gaps / size
    parts, freedom = _variance_by_stratum(sample, influences)
    variance = float(parts.sum())
    if variance < ROUNDING**2 * (influences @ influences):
        variance = 0.0
    simple = (1 - n / total) * (weights @ gaps**2) * weights.sum() / size**2 / (n - 1)
    # Satterthwaite's degrees of freedom: a small stratum may make most of the variance.
    degrees = 1 / ((parts / variance) ** 2 / freedom).sum() if variance > 0 else 1
    error = math.sqrt(variance)
    effect = float(variance / simple) if simple > 0 else math.nan
    return Estimate(mean, error, float(stdtrit(degrees, 0.975)) * error, effect)


def _variance_by_stratum(sample: Sample, influences: Floats) -> tuple[Floats, Floats]:
    """The variance of the sum of `influences`, and its degrees of freedom, per stratum."""
    design, units = sample.design, sample.chosen
    if design.clusters:
        units, members = np.unique(design.clusters.codes[units], return_inverse=True)
        influences = np.asarray(np.bincount(members, influences), dtype=float)
    if len(units) < 2:
        return np.array([np.nan]), np.ones(1)
    strata, count = design.strata.codes[units], len(design.strata)
    drawn = np.bincount(strata, minlength=count)
    freedom = np.maximum(drawn - 1.0, 1)
    if design.independent:
        correction: Floats | float = len(units) / (len(units) - 1)
    else:
        # A stratum's only row is compared with the overall mean, which errs on the safe side.
        centres = ratio(np.bincount(strata, influences, count), drawn) * (drawn > 1)
        influences, correction = influences - centres[strata], drawn / freedom
    unseen = 1 if design.replace else 1 - design.rates
    return unseen * correction * np.bincount(strata, influences**2, count), freedom


def lonely_strata(sample: Sample) -> int:
    """Strata of which one row among several is drawn: their own spread is unknown."""
    design = sample.design
    if design.independent or design.clusters:
        return 0
    return int(np.count_nonzero((design.sizes == 1) & (design.strata.counts > 1)))
