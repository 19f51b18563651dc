"""Finding the rows that add up others, whatever their labels and wherever they stand."""

from collections.abc import Sequence

import numpy as np

from analytics.arrays import Floats, Mask
from analytics.table.columns import Quantity

# Of a longer table, only this many rows are searched at each end.
END_ROWS = 1000
MOST_COLUMNS = 30
# Fewer terms add up by chance, among small whole numbers.
LEAST_TERMS = 4
ROUNDING = 1e-4


def summing_rows(quantities: Sequence[Quantity]) -> list[int]:
    """Their positions."""
    columns = [column.values for column in quantities[:MOST_COLUMNS]]
    if len(columns) < 2:
        return []
    if (skipped := len(columns[0]) - 2 * END_ROWS) <= 0:
        return _search(np.column_stack(columns), None)
    ends = np.column_stack([np.r_[c[:END_ROWS], c[-END_ROWS:]] for c in columns])
    found = summing_ends(ends, END_ROWS, np.array([_known_sum(c) for c in columns]))
    return [row if row < END_ROWS else row + skipped for row in found]


def summing_ends(ends: Floats, first: int, totals: Floats) -> list[int]:
    """Positions in `ends`: a table's `first` rows, then its last. `totals` are of all its rows."""
    with np.errstate(all="ignore"):
        between = totals - np.nansum(ends, axis=0)
    found = _search(np.insert(ends, first, between, axis=0), first)
    return [row - (row > first) for row in found]


@np.errstate(all="ignore")
def _known_sum(values: Floats) -> float:
    total = values.sum()
    return float(np.nansum(values) if np.isnan(total) else total)


@np.errstate(all="ignore")
def _search(cells: Floats, between: int | None) -> list[int]:
    """The row `between` stands for many: it is a term of sums, and never one of them."""
    if len(cells) <= LEAST_TERMS:
        return []
    known, x = ~np.isnan(cells), np.nan_to_num(cells)
    sizes = np.abs(x)
    if between is not None:
        sizes[between] = 0
    found = np.zeros(len(x), bool)
    # A total may stand under its rows, or above them.
    for way in (slice(None), slice(None, None, -1)):
        start = 0
        while (row := _next_total(x[way], sizes[way], known[way], start)) is not None:
            found[way][row], x[way][row], sizes[way][row], start = True, 0, 0, row + 1
    # Sorting may leave it anywhere.
    terms, runner_up = np.count_nonzero(x, axis=0) - 1, np.sort(sizes, axis=0)[-2]
    found |= _add_up(x, sizes, known, x.sum(axis=0) - x, runner_up, terms >= LEAST_TERMS)
    return list(np.flatnonzero(found).tolist())


def _next_total(x: Floats, sizes: Floats, known: Mask, start: int) -> int | None:
    """The first row from `start` that adds up all above it, or all since the subtotal before."""
    closing = _close(x, sizes, known, proven=False)[start:]
    if 0 < start < len(x):
        closing |= _close(x[start:], sizes[start:], known[start:], proven=True)
    return start + int(closing.argmax()) if closing.any() else None


def _close(x: Floats, sizes: Floats, known: Mask, proven: bool) -> Mask:
    largest = np.vstack([np.zeros(x.shape[1]), np.maximum.accumulate(sizes)[:-1]])
    # A running sum of both signs wanders, and meets some row's value sooner or later.
    one_sign = (np.minimum.accumulate(x) >= 0) | (np.maximum.accumulate(x) <= 0)
    enough = None if proven else one_sign & (np.cumsum(x != 0, axis=0) > LEAST_TERMS)
    return _add_up(x, sizes, known, np.cumsum(x, axis=0) - x, largest, enough)


def _add_up(
    x: Floats, sizes: Floats, known: Mask, sums: Floats, largest: Floats, enough: Mask | None
) -> Mask:
    """The rows that are `sums` in two thirds of their cells, since rates do not add up.

    `largest` is the largest term. `enough` says where the terms are enough to rule out chance; it
    is `None` in a table that is known to have subtotals.
    """
    equal = (np.abs(x - sums) <= ROUNDING * sizes) & (sizes >= largest) & (sizes > 0)
    # A huge value that repeats, or a series that doubles, is also nearly the sum of the others.
    lookalike = (sizes < 1.01 * largest) | np.isclose(sizes / largest, 2)
    telling = equal if enough is None else equal & enough & ~lookalike
    compared = np.count_nonzero(known & ((x != 0) | (sums != 0)), axis=1)
    agreeing = 3 * equal.sum(axis=1) >= np.maximum(2 * compared, x.shape[1])
    return np.asarray(agreeing & (telling.sum(axis=1) >= 2))
