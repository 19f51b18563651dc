"""The histogram on which a quantity is cut into classes."""

import math

import numpy as np

from analytics.arrays import Floats, Integers
from analytics.cache import cached
from analytics.table import Quantity
from analytics.table.binning import known_values
from analytics.table.kinds import are_whole

MOST_BARS = 60
# Values this many times the central range beyond it are left off the histogram.
FAR = 2


@cached
def histogram(column: Quantity) -> tuple[Floats, Integers]:
    """Round edges, and the counts between them. As a class does, a bar includes its lower edge."""
    values = known_values(column)
    if not len(values):
        return np.array([0.0, 1.0]), np.array([0])
    inner = values[[len(values) // 100, -1 - len(values) // 100]]
    if reach := FAR * float(inner[1] - inner[0]):
        values = values[(values >= inner[0] - reach) & (values <= inner[1] + reach)]
    low, high = float(values[0]), float(values[-1])
    wanted = (high - low or 1) / min(MOST_BARS, 10 + 2 * math.sqrt(len(values)))
    wanted = max(wanted, 1 if are_whole(values) else 1e-12 * max(abs(low), abs(high), 1e-200))
    power = math.floor(math.log10(wanted))
    step = next(m for m in (1, 2, 5, 10) if m * 10.0**power >= wanted)
    first, last = (math.floor(end / (step * 10.0**power)) for end in (low, high))
    edges = np.array([float(f"{i * step}e{power}") for i in range(first - 1, last + 3)])
    edges = edges[
        np.searchsorted(edges, low, "right") - 1 : np.searchsorted(edges, high, "right") + 1
    ]
    return edges, np.diff(np.searchsorted(values, edges))
