"""A first look at a table: each column's distribution, and the correlations of its quantities."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from analytics.arrays import Floats, Integers, ratio
from analytics.cache import cached
from analytics.rows import Rows
from analytics.table.columns import Nominal, Quantity

BINS = 24
BLOCK_CELLS = 400_000


@dataclass(frozen=True)
class Distribution:
    missing: int
    # Rows in each bin from `lowest` to `highest`, or in each modality; none for other text.
    counts: Integers
    lowest: float = np.nan
    mean: float = np.nan
    highest: float = np.nan


@cached
def distributions(rows: Rows, names: tuple[str, ...]) -> list[Distribution]:
    return [_distribution(rows, name) for name in names]


def _distribution(rows: Rows, name: str) -> Distribution:
    column = rows.table[name]
    if isinstance(column, Nominal):
        counts = np.bincount(rows.codes(name), minlength=len(column.levels) + 1)
        return Distribution(int(counts[-1]), counts[:-1])
    blank = column.blanks()[rows.index]
    missing = int(np.count_nonzero(blank))
    if not isinstance(column, Quantity) or missing == len(rows):
        return Distribution(missing, np.zeros(0, int))
    known = rows.values(name)[~blank] if missing else rows.values(name)
    lowest, highest = float(known.min()), float(known.max())
    # Halved, so that the widest range of floats does not overflow.
    half_range = highest / 2 - lowest / 2
    places = (known / 2 - lowest / 2) / (half_range or 1)
    usual = int(np.clip(1.5 * np.sqrt(len(known)), 6, BINS))
    bins = int(highest - lowest) + 1 if column.discrete and half_range < BINS / 2 else usual
    counts = np.bincount(np.minimum((places * bins).astype(int), bins - 1), minlength=bins)
    mean = 2 * (lowest / 2 + half_range * float(places.mean()))
    return Distribution(missing, counts, lowest, mean, highest)


@cached
def correlations(rows: Rows, names: tuple[str, ...]) -> Floats:
    """Pearson's, each on the rows where both columns are known; NaN where one does not vary."""
    ranges = distributions(rows, names)
    centre = np.array([d.mean for d in ranges])
    scale = ratio(1, [d.highest / 2 - d.lowest / 2 for d in ranges])
    sums = rows.total(partial(_pair_sums, names, centre, scale), BLOCK_CELLS // len(names))
    counts, totals, squares, products = sums
    spread = squares - ratio(totals**2, counts)
    spread[spread <= 1e-12 * squares] = np.nan
    covariance = products - ratio(totals * totals.T, counts)
    return np.asarray(np.clip(covariance / np.sqrt(spread * spread.T), -1, 1))


def _pair_sums(names: tuple[str, ...], centre: Floats, scale: Floats, rows: Rows) -> Floats:
    """At [i, j], over the rows where both are known: their count, Σxᵢ, Σxᵢ² and Σxᵢxⱼ."""
    x = (np.array([rows.values(name) for name in names]) / 2 - centre[:, None] / 2) * scale[:, None]
    blank = np.isnan(x)
    if not blank.any():
        alone = (np.full(len(x), len(rows)), x.sum(axis=1), np.einsum("ij,ij->i", x, x))
        return np.array([*(np.outer(sums, np.ones(len(x))) for sums in alone), x @ x.T])
    known = 1.0 - blank
    x[blank] = 0
    return np.array([known @ known.T, x @ known.T, x**2 @ known.T, x @ x.T])
