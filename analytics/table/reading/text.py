"""Delimited text, read a block at a time.

Arrow parses the blocks in which every line is one regular row. The others go through `csv`, line
by line, which knows each row's line number.
"""

import csv
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv

from analytics import progress
from analytics.blocks import ahead
from analytics.limits import LIMITS, MB, enforce
from analytics.messages import InputError, Remedy
from analytics.settings.reading import HEAD_LINES, Reading
from analytics.table import arrow
from analytics.table.numbers import MISSING_MARKERS, NUMBER
from analytics.table.reading.decoding import Decoded, wrong_encoding
from analytics.table.reading.dialect import dialect_of
from analytics.table.reading.grid import TAIL_LINES, Batch, Body, Irregularities, Row, batch_of

BLOCK = 2 * MB
# Each block costs something a column, so a wide table takes larger ones.
BLOCK_PER_COLUMN = 2_000
LARGEST_BLOCK = 32 * MB
GLANCE = MB // 2


class TextGrid:
    def __init__(self, text: Decoded, options: Reading) -> None:
        self._text = text
        self._ragged = options.ragged
        self.end, self.height = text.end, text.lines
        head_end = self._after_lines(text.start, (options.header or 0) + 12)
        first_lines = list(islice(self._lines(text.start, head_end), HEAD_LINES))
        if not any(line.strip() for line, _ in first_lines):
            raise InputError("empty_file")
        self.dialect = dialect_of([line for line, _ in first_lines], options.separator)
        self.ends_in_newline, self.spaced = text.ends_in_newline, self.dialect.separator == " "
        self.head = list(self._rows(text.start, first_lines[-1][1], 1))
        self.tail = self.head if first_lines[-1][1] >= self.end else self._last_rows()

    def _after_lines(self, start: int, count: int) -> int:
        """An offset that leaves `count` lines, or more if they are short, after `start`."""
        *_, (_, end) = [("", start), *islice(self._lines(start, self.end), count)]
        return min(max(end, start + GLANCE), self.end)

    def _last_rows(self) -> list[Row]:
        start, count = self.end, 0
        while start > self.head[-1].position and count < TAIL_LINES:
            start = max(self._text.data.rfind(b"\n", 0, start - 1) + 1, self._text.start)
            count += 1
            if count > 5 and self.end - start > GLANCE:
                break
        # The cut may fall inside a quoted cell. Any real fault is met again with the body.
        with suppress(InputError):
            return list(self._rows(start, self.end, self.height - count + 1))
        return []

    def _lines(self, start: int, stop: int) -> Iterator[tuple[str, int]]:
        """The lines that start before `stop`, each with the offset that follows it."""
        data = self._text.data
        while start < stop:
            end = data.find(b"\n", start, self.end) + 1 or self.end
            if end - start > LARGEST_BLOCK:
                raise InputError("endless_line", bound=LARGEST_BLOCK // MB)
            try:
                yield data[start:end].decode(), end
            except UnicodeDecodeError:
                raise wrong_encoding(self._text.encoding) from None
            start = end

    def _rows(self, start: int, stop: int, line: int) -> Iterator[Row]:
        return (row for row, _, _ in self._records(start, stop, line))

    def _records(self, start: int, stop: int, line: int) -> Iterator[tuple[Row, int, int]]:
        """The rows that start before `stop`, each with the offset and the line that follow it."""
        taken: list[str] = []
        end = start

        def feed() -> Iterator[str]:
            nonlocal end
            for text, end in self._lines(start, self.end):  # noqa: B007
                taken.append(text)
                yield text

        records, position = self.dialect.records(feed()), start
        while position < stop:
            try:
                cells = next(records)
                if len(taken) > 1 or (end == self.end and taken[0].count('"') % 2):
                    # Unless it is strict, `csv` lets an open quote swallow the rows below.
                    list(self.dialect.records(taken, strict=True))
            except csv.Error:
                if len(taken) == 1 and len(taken[0]) > LIMITS.cell_characters:
                    enforce("cell_characters", len(taken[0]), line=line)
                raise InputError("open_quote", line=line) from None
            enforce("columns", len(cells))
            yield Row(line, self.dialect.unwrapped(cells), position), end, line + len(taken)
            position, line = end, line + len(taken)
            taken.clear()

    def batches(
        self, body: Body, floats: Mapping[int, str], seen: Irregularities
    ) -> Iterator[Batch]:
        parser = _RegularParser(self, body.width, floats)
        data, position, line = self._text.data, body.first.position, body.first.line

        def attempt(span: tuple[int, int]) -> tuple[int, int, list[pa.Array] | None]:
            return *span, parser.parse(data[span[0] : span[1]])

        for start, stop, columns in ahead(attempt, self._blocks(body)):
            progress.advance(start, body.stop)
            # The block before may have ended inside a quoted cell, and read on to its end.
            if columns is not None and start == position:
                yield Batch(columns, np.arange(line, line + len(columns[0])))
                position, line = stop, line + len(columns[0])
                continue
            rows, lines = [], []
            for row, position, line in self._records(position, stop, line):  # noqa: B007, B020
                if (cells := self._fitted(row, body, seen, position)) is not None:
                    rows.append(cells)
                    lines.append(row.line)
            if rows:
                yield batch_of(rows, lines)

    def _blocks(self, body: Body) -> Iterator[tuple[int, int]]:
        size = min(max(BLOCK, BLOCK_PER_COLUMN * body.width), LARGEST_BLOCK)
        start = body.first.position
        while start < body.stop:
            stop = self._text.data.find(b"\n", start + size, body.stop) + 1 or body.stop
            if stop - start > 2 * LARGEST_BLOCK:
                raise InputError("endless_line", bound=LARGEST_BLOCK // MB)
            yield start, stop
            start = stop

    def _fitted(self, row: Row, body: Body, seen: Irregularities, end: int) -> list[str] | None:
        """The row's cells, as many as the table is wide; `None` if it is not one of its rows."""
        cells, width = row.cells, body.width
        if len(cells) == width:
            return cells
        if not row.filled:
            return None
        if len(cells) >= body.least and not any(row.texts[width:]):
            return (cells + [""] * width)[:width]
        if self.dialect.separator == "\t":
            # Text aligned by hand, with runs of tabs.
            words = " ".join(cells).split()
            closed_up = words if all(map(NUMBER.fullmatch, words)) else row.filled
            if len(closed_up) == body.least:
                return closed_up + [""] * (width - body.least)
        short = len(cells) < width
        if end == self.end and short and not self.ends_in_newline:
            if self._ragged == "refuse" and not body.trimmed:
                raise InputError("truncated_file", remedies=[_SKIP], line=row.line)
        elif row.filled[0].startswith("# ") or (
            len(cells) == 1 < width - 1 and not body.trimmed and not NUMBER.fullmatch(cells[0])
        ):
            seen.add("notes_among_rows", row.line)
            return None
        if short and (self._ragged == "pad" or (self._ragged == "refuse" and body.trimmed)):
            seen.add("rows_padded", row.line)
            return cells + [""] * (width - len(cells))
        if self._ragged == "skip":
            seen.add("rows_skipped", row.line)
            return None
        raise ragged_row(row, body.least)


_SKIP = Remedy("skip_ragged", {"ragged": "skip"})


def ragged_row(row: Row, width: int) -> InputError:
    short = len(row.cells) < width
    return InputError(
        "short_row" if short else "long_row",
        remedies=[Remedy("pad_ragged", {"ragged": "pad"}), _SKIP] if short else [_SKIP],
        line=row.line,
        found=len(row.cells),
        expected=width,
    )


class _RegularParser:
    def __init__(self, grid: TextGrid, width: int, floats: Mapping[int, str]) -> None:
        self._dialect = grid.dialect
        self._names = [str(j) for j in range(width)]
        marks = list(floats.values())
        mark = max(".,", key=marks.count)
        # Arrow slows down with each marker that it looks for. Others are met on the second try.
        cells = {cell for row in grid.head for cell in row.cells[:200] if len(cell) < 5}
        blanks = ["", "NA", *(cell for cell in cells if cell.lower() in MISSING_MARKERS)]
        texts = dict.fromkeys(self._names, pa.string())
        numbers = {str(j): pa.float64() for j in floats if floats[j] == mark}
        self._conversions = [
            arrow_csv.ConvertOptions(column_types=types, null_values=blanks, decimal_point=mark)
            for types in ([texts | numbers, texts] if numbers else [texts])
        ]

    def parse(self, block: bytes) -> list[pa.Array] | None:
        """The block's columns, or `None` unless each of its lines is one row of the right width."""
        if not self._suits(block):
            return None
        lines = int(np.count_nonzero(np.frombuffer(block, np.uint8) == 10))
        reading = arrow_csv.ReadOptions(
            column_names=self._names, use_threads=False, block_size=len(block) + 1
        )
        parsing = arrow_csv.ParseOptions(
            delimiter=self._dialect.separator, ignore_empty_lines=False
        )
        for conversion in self._conversions:
            try:
                table = arrow_csv.read_csv(pa.BufferReader(block), reading, parsing, conversion)
            except pa.ArrowInvalid:
                continue
            columns = [arrow.whole(column) for column in table.columns]
            if len(table) != lines + (not block.endswith(b"\n")) or _ends_open(block, columns):
                return None
            # As floats, a row of NA cannot be told from a blank line.
            blank = Batch(columns, np.arange(len(table))).rows_like([""] * len(columns))
            if conversion is self._conversions[-1] or not blank.any():
                return columns
        return None

    def _suits(self, block: bytes) -> bool:
        dialect = self._dialect
        if dialect.starts or dialect.padded or (dialect.escape and b"\\" in block):
            return False
        if dialect.separator == " ":
            gaps = (b"  ", b"\t", b"\n ", b" \n", b" \r")
            return not (block.startswith(b" ") or any(gap in block for gap in gaps))
        return b'"' not in block or f'{dialect.separator} "'.encode() not in block


def _ends_open(block: bytes, columns: list[pa.Array]) -> bool:
    """Whether the block stops inside a quoted cell, which Arrow lets pass."""
    last = columns[-1][-1].as_py()
    unpaired = block[block.rfind(b"\n", 0, -1) + 1 :].count(b'"') % 2
    return bool(unpaired) or (isinstance(last, str) and last.endswith("\n"))
