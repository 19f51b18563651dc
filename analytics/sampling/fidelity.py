"""How close a sample's axes come to those of the whole table."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Integers, ratio
from analytics.cache import cached, uncached
from analytics.clouds import Cloud
from analytics.lazy import cached_property
from analytics.messages import InputError
from analytics.methods import METHODS
from analytics.pipeline import refit
from analytics.result import Result
from analytics.rows import Rows
from analytics.sampling.design import Sample, plan

# Axes that are not eigenvectors of the variables are compared on this many rows.
PROBE_ROWS = 2000
# Work is timed again, and the best time kept, until this many seconds or runs are spent.
TIMING_SECONDS, TIMING_RUNS = 0.2, 5


@dataclass(frozen=True, eq=False)
class Match:
    """The same axes in two analyses, as columns in one space. An axis that is lacking is null."""

    full: Floats
    sampled: Floats
    # Per axis of the whole table: the sample's axis that answers it, and the sign that aligns it.
    order: Integers
    signs: Floats

    def angle(self, axes: Sequence[int]) -> float:
        """The largest principal angle between the two spaces that `axes` span, in degrees."""
        from scipy.linalg import subspace_angles

        full, sampled = self.full[:, list(axes)], self.sampled[:, list(axes)]
        if not sampled.any(axis=0).all() or not full.any():
            return 90.0
        return float(np.degrees(subspace_angles(full, sampled).max()))

    def aligned(self, values: Floats) -> Floats:
        """The sample's coordinates, in the order and directions of the whole table's axes."""
        return np.asarray(_widened(values, len(self.order))[:, self.order] * self.signs)


@dataclass(frozen=True, eq=False)
class Reference:
    """The analysis of the whole table, against which samples are judged."""

    full: Result

    def refit(self, sample: Sample) -> Result:
        """The same analysis of a sample, less the rows that the analysis sets aside."""
        active, wanted = self.full.problem.rows, sample.rows.positions
        places = np.minimum(np.searchsorted(self._positions, wanted), len(active) - 1)
        found = self._positions[places] == wanted
        if (count := int(found.sum())) < 2:
            raise InputError("too_few_rows", count=count, total=len(active))
        rows = active.subset(places[found])
        if sample.rows.weights is not None:
            rows = rows.weighted(sample.rows.weights[found])
        return refit(self.full, rows)

    def match(self, sampled: Result) -> Match:
        full, k = self._own_directions, self.full.k
        other, order = _widened(self._directions(sampled), k), np.arange(k)
        if not METHODS[self.full.method].nested:
            from scipy.optimize import linear_sum_assignment

            cosines = full.T @ other
            order = linear_sum_assignment(cosines, maximize=True)[1]
            return Match(full, other[:, order], order, np.ones(k))
        return Match(full, other, order, np.where(np.vecdot(full.T, other.T) < 0, -1.0, 1.0))

    @cached_property
    def _positions(self) -> Integers:
        return self.full.problem.rows.positions

    @cached_property
    def _own_directions(self) -> Floats:
        return self._directions(self.full)

    @cached_property
    def _probe(self) -> Rows:
        rows = self.full.problem.rows
        return rows.subset(np.linspace(0, len(rows) - 1, min(len(rows), PROBE_ROWS), dtype=int))

    def _directions(self, result: Result) -> Floats:
        """Unit eigenvectors, where contributions give them; otherwise the rows' scores."""
        fitted = [
            (name, cloud.labels)
            for name, cloud in self.full.clouds.items()
            if cloud.coord is not None and cloud.contrib is not None
        ]
        nested = METHODS[self.full.method].nested
        if fitted and nested:
            return np.vstack([_eigenvectors(result, name, labels) for name, labels in fitted])
        scores = result.model.coordinates(self._probe)
        scores = (scores - nested * self._probe.masses @ scores) * self._probe.masses[
            :, None
        ] ** 0.5
        return ratio(scores, np.linalg.norm(scores, axis=0))


def _widened(columns: Floats, width: int) -> Floats:
    return np.pad(columns[:, :width], ((0, 0), (0, max(width - columns.shape[1], 0))))


def by_label(cloud: Cloud, values: Floats, labels: Sequence[str], absent: float) -> Floats:
    """The lines of `values` in the order of `labels`. A sample may lack some modalities."""
    place = {label: line for line, label in enumerate(cloud.labels)}
    padded = np.vstack([values, np.full(values.shape[1], absent)])
    return padded[[place.get(label, -1) for label in labels]]


def _eigenvectors(result: Result, name: str, labels: Sequence[str]) -> Floats:
    cloud = result.clouds.get(name)
    if cloud is None or cloud.coord is None or cloud.contrib is None:
        return np.zeros((len(labels), result.k))
    return by_label(cloud, np.sign(cloud.coord) * np.sqrt(cloud.contrib / 100), labels, 0)


reference_of = cached(Reference)


@cached
def timings(reference: Reference, sample: Sample) -> tuple[float, float]:
    """Seconds to analyse all rows, and to draw the sample and analyse it, with nothing cached."""
    full, design = reference.full, sample.design

    def sampled() -> Result:
        return reference.refit(plan(design.population, design.options).draw(design.options.seed))

    with uncached():
        return _best_time(lambda: refit(full, full.problem.rows)), _best_time(sampled)


def _best_time(work: Callable[[], object]) -> float:
    times: list[float] = []
    while len(times) < TIMING_RUNS and sum(times) < TIMING_SECONDS:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)
