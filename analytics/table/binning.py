"""Cutting a quantity into ordered classes. A class includes its lower bound."""

import math
from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats
from analytics.settings.modalities import BinRule
from analytics.table.columns import Nominal, Quantity, number_label
from analytics.table.kinds import are_whole

# To be a round number, a cut may move by this share of a class.
LEEWAY = 0.01
GRID = 512
# A valley is this many standard errors, and this share, under the lower of its two peaks.
VALLEY_ERRORS = 3
VALLEY_DEPTH = 0.15
# Up to this many cuts, comparing with each is faster than a binary search.
FEW_CUTS = 16


@dataclass(frozen=True)
class Bins:
    cuts: tuple[float, ...]
    # Among whole numbers, the class from 20 to under 30 reads 20–29.
    whole: bool = False
    way: str = "cuts"

    @classmethod
    def of(cls, column: Quantity, rule: BinRule) -> Bins:
        values = known_values(column)
        cuts = rule.cuts
        if rule.way != "cuts" and len(values) and values[0] < values[-1]:
            find = {"quantiles": _quantiles, "widths": _widths, "valleys": _valleys}[rule.way]
            cuts = tuple(sorted(set(find(values, rule.count))))
        whole = are_whole(values) and np.abs(cuts).max(initial=0) < 1e15
        if whole:
            cuts = tuple(sorted({float(math.ceil(cut)) for cut in cuts}))
        return cls(cuts, bool(whole), rule.way)

    @property
    def levels(self) -> tuple[str, ...]:
        return tuple(self.span(i, i) for i in range(len(self.cuts) + 1))

    def span(self, first: int, last: int) -> str:
        """The name of the classes from `first` to `last`, taken together."""
        if last == len(self.cuts):
            return f"≥ {_written(self.cuts[first - 1])}" if first else "−∞ – ∞"
        if first == 0:
            return f"< {_written(self.cuts[last])}"
        low, high = self.cuts[first - 1], self.cuts[last] - self.whole
        dash = "–" if low >= 0 else " – "
        return _written(low) if low == high else f"{_written(low)}{dash}{_written(high)}"

    def __call__(self, column: Quantity) -> Nominal:
        """Every class is a level, even one that no row falls in."""
        values = column.values
        if len(self.cuts) > FEW_CUTS:
            codes = np.searchsorted(self.cuts, values, side="right").astype(np.uint8)
        else:
            codes = np.zeros(len(values), np.uint8)
            for cut in self.cuts:
                codes += values >= cut
        if column.missing:
            codes[column.blanks()] = len(self.cuts) + 1
        return Nominal(column.name, codes, self.levels, ordinal=True)


def known_values(column: Quantity) -> Floats:
    """In increasing order."""
    return np.sort(column.values)[: len(column) - column.missing]


def _written(number: float) -> str:
    short = number_label(number)
    return (short if float(short) == number else repr(number)).replace("-", "−")


def _roundest(low: float, high: float) -> float:
    """The number with the fewest digits that is above `low` and at most `high`."""
    low, high = float(low), float(high)
    if low < 0 <= high:
        return 0.0
    for digits in range(1, 17):
        for near in (low / 2 + high / 2, high):
            if low < (rounded := float(f"{near:.{digits}g}")) <= high:
                return rounded
    return high


def _quantiles(values: Floats, count: int) -> list[float]:
    """Equal values stay together, so ties may leave fewer classes, but never an empty one."""
    n, cuts = len(values), {}
    slack = int(LEEWAY * n / count)
    for target in n * np.arange(1, count) / count:
        tied = values[int(target)]
        ends = np.searchsorted(values, tied, "left"), np.searchsorted(values, tied, "right")
        below = min((end for end in ends if 0 < end < n), key=lambda end: abs(end - target))
        cut = _roundest(values[max(below - 1 - slack, 0)], values[min(below + slack, n - 1)])
        cuts[np.searchsorted(values, cut)] = cut
    return list(cuts.values())


def _widths(values: Floats, count: int) -> list[float]:
    low, high = values[0] / count, values[-1] / count
    slack = LEEWAY * high - LEEWAY * low
    exact = (low * (count - i) + high * i for i in range(1, count))
    return [_roundest(cut - slack, cut + slack) for cut in exact]


def _valleys(values: Floats, count: int) -> list[float]:
    """The deepest troughs of a Gaussian kernel density, among those that chance would not dig."""
    from scipy.ndimage import gaussian_filter1d
    from scipy.signal import find_peaks

    trimmed = len(values) // 200
    low, high = values[trimmed], values[-1 - trimmed]
    if low == high:
        return []
    # From 0 to 1, halved first so that no difference overflows.
    inner = (values[trimmed : len(values) - trimmed] / 2 - low / 2) / (high / 2 - low / 2)
    gaps, quartiles = np.diff(inner), np.ptp(np.quantile(inner, [0.25, 0.75]))
    silverman = 0.9 * min(inner.std(), quartiles / 1.34 or 1) * len(values) ** -0.2
    # Rounded values leave gaps that are no valleys.
    width = max(GRID * max(silverman, 0.7 * min(float(np.median(gaps[gaps > 0])), 0.2)), 1)
    counts = np.histogram(inner, GRID, (0, 1))[0].astype(float)
    # The root of a count has the same standard error whatever the count.
    roots = np.sqrt(gaussian_filter1d(counts, width, mode="constant"))
    error = 0.5 / math.sqrt(2 * math.sqrt(math.pi) * width)
    troughs, found = find_peaks(-roots, prominence=VALLEY_ERRORS * error)
    depths = found["prominences"]
    deep = roots[troughs] ** 2 <= (1 - VALLEY_DEPTH) * (roots[troughs] + depths) ** 2
    deepest = troughs[deep][np.argsort(-depths[deep], kind="stable")][: count - 1]
    bounds = (deepest[:, None] + 0.5 + np.array([-0.15, 0.15]) * width) / GRID
    return [_roundest(*(low * (1 - pair) + high * pair)) for pair in bounds]
