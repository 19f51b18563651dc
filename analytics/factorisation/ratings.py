"""Tells a table of ratings, which NMF suits better than any method that must fill its blanks."""

from collections.abc import Sequence

import numpy as np

from analytics.table import Column, Quantity

FEWEST_COLUMNS, BLANK_SHARE, FIRST_ROWS = 5, 0.25, 1000


def holds_ratings(columns: Sequence[Column]) -> bool:
    """Mostly numbers, often blank, none negative, and of one order of size."""
    marks = [column for column in columns if isinstance(column, Quantity)]
    if len(marks) < max(FEWEST_COLUMNS, 0.75 * len(columns)):
        return False
    if sum(column.missing for column in marks) < BLANK_SHARE * len(marks) * len(marks[0]):
        return False
    tops = np.array([np.fmax.reduce(column.values[:FIRST_ROWS]) for column in marks])
    tops = tops[~np.isnan(tops)]
    alike = len(tops) > 0 and 0 < tops.max() <= 2 * np.median(tops)
    return bool(alike) and not any((column.values < 0).any() for column in marks)
