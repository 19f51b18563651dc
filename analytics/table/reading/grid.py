"""Cells in rows, before anything is known of where the table lies among them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analytics import progress
from analytics.arrays import Integers, Mask
from analytics.settings.reading import HEAD_LINES
from analytics.table import arrow

TAIL_LINES = 60
BATCH_CELLS = 500_000
# Cells merged down a column: the column, and the positions of their rows.
type Merge = tuple[int, range]


@dataclass(frozen=True, eq=False)
class Row:
    line: int
    cells: list[str]
    # Where the row starts, in the grid's own measure.
    position: int

    @cached_property
    def texts(self) -> list[str]:
        texts = [cell.strip() for cell in self.cells]
        if texts and texts[0].startswith("\ufeff"):
            texts[0] = texts[0].lstrip("\ufeff").strip('"')
        return texts

    @cached_property
    def filled(self) -> list[str]:
        return list(filter(None, self.texts))

    def at(self, column: int) -> str:
        return self.texts[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Batch:
    """Some rows, by column. A column is text, or float64 if it was plainly numbers."""

    columns: list[pa.Array]
    lines: Integers

    def rows_like(self, texts: Sequence[str]) -> Mask:
        alike = np.ones(len(self.lines), bool)
        for column, text in zip(self.columns, texts, strict=False):
            if pa.types.is_string(column.type):
                # Files put end to end each keep their byte-order mark.
                spellings = arrow.strings([text, f"\ufeff{text}", f'\ufeff"{text}"'])
                alike &= arrow.to_mask(pc.is_in(pc.utf8_trim_whitespace(column), spellings))
            elif text.isdecimal():
                alike &= arrow.to_numpy(column, np.float64, np.nan) == float(text)
            else:
                alike &= arrow.to_mask(column.is_null()) & (not text)
            if not alike.any():
                break
        return alike

    def without(self, rows: Mask) -> Batch:
        if not rows.any():
            return self
        kept = arrow.from_numpy(~rows)
        return Batch([column.filter(kept) for column in self.columns], self.lines[~rows])


@dataclass(frozen=True)
class Body:
    """The table's rows: from `first` to just before the position `stop`."""

    first: Row
    stop: int
    width: int
    # Fields past this many may be left out of a row: they are unnamed and were blank.
    least: int
    # Whether the file leaves out the blanks that end a row.
    trimmed: bool


@dataclass
class Irregularities:
    """The lines that were not taken as they stood, by notice code."""

    lines: dict[str, list[int]] = field(default_factory=dict)

    def add(self, code: str, *lines: int) -> None:
        self.lines.setdefault(code, []).extend(lines)


class Grid(Protocol):
    ends_in_newline: bool
    # Whether spaces part the cells, as they also part the words of a single column.
    spaced: bool

    @property
    def head(self) -> list[Row]: ...

    @property
    def tail(self) -> list[Row]: ...

    @property
    def end(self) -> int:
        """The position past the last row."""

    @property
    def height(self) -> int:
        """At least the number of rows."""

    def batches(
        self, body: Body, floats: Mapping[int, str], seen: Irregularities
    ) -> Iterator[Batch]:
        """`floats` gives the decimal mark of the columns that are known to hold numbers."""


def batch_of(rows: Sequence[list[str]], lines: Sequence[int]) -> Batch:
    """`rows` have one length."""
    by_column = arrow.strings([cell for column in zip(*rows, strict=True) for cell in column])
    starts = range(0, len(by_column), len(rows))
    return Batch([by_column.slice(start, len(rows)) for start in starts], np.array(lines))


class MemoryGrid:
    """A rectangle of cells held whole: a sheet, or a table turned on its side."""

    def __init__(
        self,
        cells: list[list[str]],
        first_line: int = 1,
        merges: Callable[[], list[Merge]] = list,
    ) -> None:
        """`merges` is only called if a cell of the table could be merged with the one below."""
        self._merges = merges
        self.ends_in_newline, self.spaced = True, False
        self._cells = cells
        self._first_line = first_line
        self.end = self.height = len(cells)
        while self.end and not any(map(str.strip, cells[self.end - 1])):
            self.end -= 1
        self.head = self._rows(range(min(self.end, HEAD_LINES)))
        self.tail = self._rows(range(max(0, self.end - TAIL_LINES), self.end))

    def _rows(self, positions: range) -> list[Row]:
        return [Row(i + self._first_line, self._cells[i], i) for i in positions]

    def batches(
        self, body: Body, floats: Mapping[int, str], seen: Irregularities
    ) -> Iterator[Batch]:
        self._fill_merged(body, seen)
        step = max(1, BATCH_CELLS // body.width)
        for start in range(body.first.position, body.stop, step):
            progress.advance(start, body.stop)
            stop = min(start + step, body.stop)
            lines = range(start + self._first_line, stop + self._first_line)
            yield batch_of(self._cells[start:stop], lines)

    @cached_property
    def _merged(self) -> list[Merge]:
        return self._merges()

    def _fill_merged(self, body: Body, seen: Irregularities) -> None:
        """A workbook stores the value of merged cells in the first only."""
        pairs = pairwise(self._cells[body.first.position : body.stop])
        gaps = (zip(above, row, strict=True) for above, row in pairs if "" in row)
        if "_merged" not in vars(self) and not any(a and not b for gap in gaps for a, b in gap):
            return
        for column, rows in self._merged:
            if body.first.position <= rows.start < body.stop and self._cells[rows.start][column]:
                seen.add("merged_cells", rows.start + self._first_line)
                for row in self._cells[rows.start + 1 : min(rows.stop, body.stop)]:
                    # The blank rows that only make a label taller stay blank.
                    if any(row):
                        row[column] = self._cells[rows.start][column]
