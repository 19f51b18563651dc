"""What was read as it stands, but may not mean what it seems. Each doubt is a notice."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from analytics.arrays import Floats
from analytics.messages import Notice, Remedy
from analytics.table.columns import FEW_LEVELS, Column, Nominal, Quantity, number_label
from analytics.table.kinds import are_whole
from analytics.table.numbers import NUMBER, is_marker
from analytics.table.reading.scanning import NumberScan

NINES = frozenset(
    sign * value
    for sign in (1, -1)
    for value in (99, 99.9, 99.99, 999, 999.9, 999.99, 9999, 9999.9, 99999, 999999, 9999999)
) | {-9}
MEASURE = re.compile(r"(.*\d)\s*((?:[^\W\d]|°)(?:[^\W\d]|[°/.])*)")
# From 2000 to 2040, as spreadsheets count days.
RECENT_DAYS = (36_526, 51_136)
GLANCE = 50
MOST_BARE_ROWS = 100


def missing_codes(columns: Mapping[str, NumberScan], markers: Sequence[str]) -> Iterator[Notice]:
    """Surveys and instruments write -999 or 9999 for a blank, far from any real value."""
    found: defaultdict[float, list[str]] = defaultdict(list)
    for name, column in columns.items():
        for code in NINES.intersection(column.extremes):
            if _stands_apart(code, column.values):
                found[code].append(name)
    for code, names in found.items():
        value = number_label(code)
        remedy = Remedy("mark_missing", {"na": [*markers, value]})
        yield Notice("missing_code", setting="na", remedies=[remedy], columns=names, value=value)


def _stands_apart(code: float, values: Floats) -> bool:
    others = values[~np.isnan(values) & (values != code)]
    if len(others) < 3 or not (values == code).any():
        return False
    low, high = float(others.min()), float(others.max())
    return low < high and (code < 0 <= low or max(low - code, code - high) > 2 * (high - low))


def day_counts(columns: Mapping[str, NumberScan]) -> Iterator[Notice]:
    """Dates that lost their format. Salaries may lie in the same range, so they stay numbers."""
    first, last = RECENT_DAYS
    names = [
        name
        for name, column in columns.items()
        if first <= column.extremes[0] < column.extremes[1] <= last
        and len(column.values) >= 10
        and are_whole(column.values)
    ]
    if names:
        yield Notice("day_counts", setting="kind", columns=names)


def second_header(columns: Mapping[str, NumberScan]) -> Iterator[Notice]:
    """A line with a different word in most columns of numbers starts another table."""
    words: defaultdict[int, set[str]] = defaultdict(set)
    for column in columns.values():
        for word, (_, line) in column.words.seen.items():
            if not is_marker(word) and not word.startswith(("<", ">")):
                words[line].add(word)
    if lines := [n for n, found in words.items() if len(found) > max(1, len(columns) / 2)]:
        yield Notice("second_header", line=min(lines))


def measures(column: Column) -> Iterator[Notice]:
    """Varied numbers that all carry one unit. A few, such as "6 months", are modalities."""
    if column.kind != "identifier" and not (
        isinstance(column, Nominal) and len(column.levels) > FEW_LEVELS / 3
    ):
        return
    cells = [cell for cell in column.texts(slice(0, GLANCE)) if not is_marker(cell)]
    parts = [found for cell in cells if (found := MEASURE.fullmatch(cell))]
    alike = len(parts) == len(cells) > 3 and len({part[2] for part in parts}) == 1
    if alike and all(NUMBER.fullmatch(part[1]) for part in parts):
        yield Notice("numbers_with_unit", setting="kind", column=column.name, value=cells[0])


def bare_rows(columns: Sequence[Column]) -> Iterator[Notice]:
    """Rows with a label and nothing else: headings of sections, or individuals with no data."""
    label, *others = columns
    if isinstance(label, Quantity) or sum(isinstance(c, Quantity) for c in others) < 2:
        return
    bare = others[0].blanks()
    for column in others[1:]:
        if not bare.any():
            return
        bare = bare & column.blanks()
    if 0 < len(rows := np.flatnonzero(bare)) <= MOST_BARE_ROWS:
        remedy = Remedy("exclude_bare_rows", {"exclude": [str(i + 1) for i in rows]})
        yield Notice("bare_rows", remedies=[remedy], count=len(rows), text=label.texts(rows[:1])[0])
