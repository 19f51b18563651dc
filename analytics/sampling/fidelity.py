"""How close a sample's axes come to those of the whole table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analytics.arrays import Floats, Integers
from analytics.cache import cached
from analytics.interpretation.alignment import (
    by_label,
    largest_angle,
    paired_with,
    signs_towards,
    unit_length,
    widened,
)
from analytics.messages import InputError
from analytics.methods import METHODS
from analytics.pipeline import refit
from analytics.result import Result
from analytics.rows import Rows
from analytics.sampling.design import Sample

# Axes that are not eigenvectors of the variables are compared on this many rows.
PROBE_ROWS = 2000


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
        return largest_angle(self.sampled[:, list(axes)], self.full[:, list(axes)])

    def aligned(self, values: Floats) -> Floats:
        """The sample's coordinates, in the order and directions of the whole table's axes."""
        return np.asarray(widened(values, len(self.order))[:, self.order] * self.signs)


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
        other = widened(self._directions(sampled), k)
        if not METHODS[self.full.method].nested:
            order = paired_with(other, full)
            return Match(full, other[:, order], order, np.ones(k))
        return Match(full, other, np.arange(k), signs_towards(other, full))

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
        scores, masses = result.model.coordinates(self._probe), self._probe.masses
        centre = masses @ scores if nested else 0
        return unit_length((scores - centre) * np.sqrt(masses)[:, None])


def _eigenvectors(result: Result, name: str, labels: Sequence[str]) -> Floats:
    cloud = result.clouds.get(name)
    if cloud is None or cloud.coord is None or cloud.contrib is None:
        return np.zeros((len(labels), result.k))
    return by_label(np.sign(cloud.coord) * np.sqrt(cloud.contrib / 100), cloud.labels, labels, 0)


reference_of = cached(Reference)
