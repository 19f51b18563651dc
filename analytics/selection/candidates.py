"""The variables to choose from, as one matrix with the rows' classes and weights."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from analytics.arrays import Floats, Integers, Mask, ratio
from analytics.rows import Rows
from analytics.table import Quantity

MOST_BINS = 10


@dataclass(frozen=True, eq=False)
class Candidates:
    """A feature is a quantity, or the indicator of a modality. Variables own adjacent features."""

    # Rows × features, with NaN for blanks.
    values: Floats
    owners: Integers
    # Per variable.
    nominal: Mask
    weights: Floats
    classes: Integers
    class_count: int
    rows: Rows

    @classmethod
    def of(cls, rows: Rows, names: tuple[str, ...], class_: str | None) -> Candidates:
        nominal = np.array([not isinstance(rows.table[name], Quantity) for name in names])
        blocks = [
            _indicators(rows.codes(name)) if coded else rows.values(name)[:, None]
            for name, coded in zip(names, nominal, strict=True)
        ]
        owners = np.repeat(np.arange(len(names)), [block.shape[1] for block in blocks])
        codes = rows.codes(class_) if class_ else np.zeros(len(rows), dtype=int)
        found, classes = np.unique(codes, return_inverse=True)
        return cls(np.hstack(blocks), owners, nominal, rows.masses, classes, len(found), rows)

    def __len__(self) -> int:
        return len(self.classes)

    def subset(self, chosen: Mask) -> Candidates:
        weights = self.weights[chosen]
        return replace(
            self,
            values=self.values[chosen],
            weights=weights / weights.sum(),
            classes=self.classes[chosen],
            rows=self.rows.subset(chosen),
        )

    @cached_property
    def mean(self) -> Floats:
        """Exact for a constant, which therefore has a deviation of 0."""
        lowest = np.nan_to_num(np.fmin.reduce(self.values))
        above = self.values - lowest
        known = ~np.isnan(above)
        shift = ratio(self.weights @ np.where(known, above, 0), self.weights @ known)
        return np.asarray(lowest + shift)

    @cached_property
    def deviation(self) -> Floats:
        return np.asarray(np.sqrt(self.weights @ np.nan_to_num(self.values - self.mean) ** 2))

    def standardise(self, values: Floats) -> Floats:
        """Any rows, on these rows' scale. A blank stands at the mean."""
        return np.asarray(np.nan_to_num(values - self.mean) * ratio(1, self.deviation))

    @cached_property
    def standard(self) -> Floats:
        return self.standardise(self.values)

    def features_of(self, variables: Integers) -> tuple[Integers, Integers]:
        """Their features in order, and how many of them the first 1, 2, … variables own."""
        starts, ends = (np.searchsorted(self.owners, variables, side) for side in ("left", "right"))
        spans = [np.arange(start, end) for start, end in zip(starts, ends, strict=True)]
        return np.concatenate(spans), np.cumsum(ends - starts)

    @cached_property
    def levels(self) -> Integers:
        """Variables × rows: a modality's number, or a quantity's quantile class; blanks apart."""
        bins = int(np.clip(np.sqrt(len(self) / 5), 2, MOST_BINS))
        blocks = np.split(self.values, np.flatnonzero(np.diff(self.owners)) + 1, axis=1)
        pairs = zip(blocks, self.nominal, strict=True)
        return np.array([b.argmax(axis=1) if coded else _cut(b[:, 0], bins) for b, coded in pairs])


def _indicators(codes: Integers) -> Floats:
    return np.equal.outer(codes, np.unique(codes)).astype(float)


def _cut(values: Floats, bins: int) -> Integers:
    known = np.sort(values[~np.isnan(values)])
    tops = np.unique(known)
    if len(tops) > bins:
        tops = np.unique(known[np.arange(1, bins + 1) * len(known) // bins - 1])
    return np.searchsorted(tops, values)  # NaN sorts last
