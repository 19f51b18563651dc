"""What the rows of a grid usually look like, so that the others stand out."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from analytics.table.dates import DATE
from analytics.table.numbers import is_marker, is_number
from analytics.table.reading.grid import Row

SAMPLED_ROWS = 30
SAMPLED_COLUMNS = 60


def lines_after_gaps(*stretches: list[Row]) -> frozenset[int]:
    """None in a double-spaced file, where a blank line sets nothing apart."""
    pairs = [pair for rows in stretches for pair in pairwise(rows) if pair[1].filled]
    found = [row.line for above, row in pairs if not above.filled]
    return frozenset(found if len(found) < max(0.7 * len(pairs), 5) else ())


def is_figure(cell: str) -> bool:
    return is_number(cell) or bool(DATE.fullmatch(cell))


def is_word(cell: str) -> bool:
    return not (is_marker(cell) or is_figure(cell))


@dataclass(frozen=True)
class Profile:
    # The first rows of the grid, without the blank ones.
    rows: list[Row]
    # The lines that come right after a blank one.
    after_gap: frozenset[int]

    @cached_property
    def _lower(self) -> list[Row]:
        """Rows far enough down to be data."""
        wide = [row for row in self.rows if len(row.filled) > 1] or self.rows
        return wide[len(wide) // 2 :]

    @cached_property
    def fields(self) -> int:
        counts = Counter(len(row.cells) for row in self._lower)
        tied = [fields for fields, count in counts.items() if count == max(counts.values())]
        return next(len(row.cells) for row in self.rows if len(row.cells) in tied)

    @cached_property
    def fullest(self) -> int:
        return max(len(row.filled) for row in self.rows if len(row.cells) <= self.fields + 1)

    @cached_property
    def columns(self) -> list[int]:
        """Those that are looked at: all of them, or both ends of a wide table."""
        every = range(self.fields)
        return sorted({*every[: SAMPLED_COLUMNS - 10], *every[-10:]})

    @cached_property
    def numeric(self) -> list[int]:
        sample = [row for row in self._lower if len(row.cells) == self.fields]
        sample = sample[:: -(-len(sample) // SAMPLED_ROWS)]
        found = []
        for j in self.columns:
            cells = [row.at(j) for row in sample if not is_marker(row.at(j))]
            if cells and 2 * sum(map(is_figure, cells)) >= len(cells):
                found.append(j)
        return found

    @cached_property
    def textual(self) -> list[int]:
        others = (j for j in self.columns if j not in self.numeric)
        return [j for j in others if any(row.at(j) for row in self._lower)]

    def figures(self, row: Row) -> int:
        """How many of the numeric columns hold a number or a date in this row."""
        return sum(is_figure(row.at(j)) for j in self.numeric)

    def words(self, row: Row) -> int:
        return sum(is_word(row.at(j)) for j in self.numeric)

    def below(self, row: Row, column: int) -> list[str]:
        """The column's cells further down, but for rows that repeat this one, as a header may."""
        others = [r for r in self.rows if r.line > row.line]
        # No header comes twice running, but rows of data do.
        if self.numeric and others and (others[0].texts != row.texts or self.words(row)):
            others = [r for r in others if r.texts != row.texts]
        return [cell for other in others if (cell := other.at(column))]

    def recurrence(self, row: Row) -> list[tuple[str, bool, set[str]]]:
        """For the columns of modalities: the row's cell, whether it comes again, and what does."""
        found = []
        for j in self.textual:
            cells = self.below(row, j)
            if row.at(j) and len(set(cells)) <= len(cells) / 2:
                found.append((row.at(j), row.at(j) in cells, set(cells)))
        return found
