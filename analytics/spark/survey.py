"""The first pass: what each column is, judged by the local reader's rules."""

import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from analytics.arrays import Integers
from analytics.messages import Notice
from analytics.settings.reading import Reading
from analytics.spark.cells import Cells, Field, Levels, Numbers, Reader, Spellings, Words, unpacked
from analytics.spark.route import Route
from analytics.spark.scan import Scan, scan, starts_of
from analytics.spark.source import Source
from analytics.table import Column, Nominal, Quantity, arrow, kinds, numbers
from analytics.table.names import distinct_names
from analytics.table.reading.footer import is_total_label
from analytics.table.reading.grid import Batch, Irregularities
from analytics.table.reading.judging import Judgement, judge
from analytics.table.reading.marks import PROVEN, Habit
from analytics.table.reading.scanning import Spill

FIRST_ROWS = 1000
# The rows judged are in memory already.
NO_SPILL = Spill(Path(), sys.maxsize)
# Spellings are judged on this many rows, in their proportions in the whole table.
JUDGED_ROWS = 100_000
# These notices count cells or list levels, so they come from the whole table instead.
FROM_ALL_ROWS = frozenset(
    {"stray_word", "stray_words", "infinities", "likewise", "spellings_merged", "marker_kept"}
    | {"totals_kept"}
)


@dataclass(frozen=True)
class _Shown:
    """Some rows, as the local reader takes them."""

    names: list[str]
    batch: Batch
    row_names: bool

    @property
    def height(self) -> int:
        return len(self.batch.lines)

    def glance(self) -> Batch:
        return Batch([column[:100] for column in self.batch.columns], self.batch.lines[:100])

    def batches(self, floats: Mapping[int, str], seen: Irregularities) -> Iterator[Batch]:
        yield self.batch


@dataclass(frozen=True)
class Survey:
    source: Source
    options: Reading
    habit: Habit

    def run(self) -> tuple[Route, Scan, list[Notice], str]:
        """The route to the table's columns, its scan, what was decided, and the decimal mark.

        Kinds are guessed, then judged on the rows held. A wrong guess costs a second pass.
        """
        guessed = self._guesses()
        found = scan(self.source, Route(guessed))
        cells, row_numbers, _ = found.rows_held()
        judged, fields = self._judged(cells, row_numbers)
        fields = [self._unless_rare(f, guessed[f.place], found) for f in fields]
        if any(
            f.reader != guessed[f.place].reader for f in fields if not isinstance(f.reader, Words)
        ):
            guessed = tuple({f.place: f for f in (*guessed, *fields)}.values())
            found = scan(self.source, Route(guessed))

        notices = [notice for notice in judged.notices if notice.code not in FROM_ALL_ROWS]
        fields = [
            self._settled(field, judged.columns.get(field.place), found, notices)
            for field in fields
        ]
        route = Route(tuple(f for f in fields if f.place in judged.columns or _holds_values(f)))
        route = replace(route, starts=starts_of(found.sizes))
        if any(_renames(field.reader) for field in fields):
            found = scan(self.source, route)
        return route, found, [*self.source.notices, *notices], judged.decimal

    def _guesses(self) -> tuple[Field, ...]:
        source, markers = self.source, self.options.na
        if self.habit != "stored":
            head = source.head(FIRST_ROWS)
            return tuple(self._judged(head, np.arange(len(head)) + 1)[1])
        return tuple(
            Field(name, place, Numbers(markers) if source.is_numeric(place) else Spellings(markers))
            for place, name in enumerate(distinct_names(source.names)[0])
        )

    def _judged(self, rows: pa.RecordBatch, row_numbers: Integers) -> tuple[Judgement, list[Field]]:
        given = list(self.source.names)
        columns = unpacked(rows, range(len(given)))
        shown = [_as_if_whole(cells, row_numbers) for cells in columns]
        lines = row_numbers + (self.habit != "stored")
        some = _Shown(given, Batch(shown, lines), row_names=not given[0] and any(given))
        judged = judge(some, self.options, self.habit, NO_SPILL)
        return judged, [
            Field(name, j, self._reader(judged.columns.get(j), columns[j], judged.decimal))
            for j, name in enumerate(distinct_names(given)[0])
        ]

    def _reader(self, column: Column | None, cells: Cells, decimal: str) -> Reader:
        markers, stored = self.options.na, isinstance(cells, np.ndarray)
        if column is None or column.kind == "empty":
            return Words(markers, "empty")
        if column.kind == "date":
            return Words(markers, "date")
        if not isinstance(column, Quantity):
            # Text that never repeats among these rows may do so in the table.
            return Words(markers) if stored and column.kind == "identifier" else Spellings(markers)
        if stored:
            return Numbers(markers)
        telling = numbers.COMMA | (0 if self.habit == "stored" else numbers.POINT)
        proof = int(np.bitwise_or.reduce(numbers.parse(cells, markers).signs)) & telling
        mark = self.options.decimal or PROVEN.get(proof, None if proof else decimal)
        groupings = {"point": numbers.COMMA_IN_DOUBT, "comma": numbers.POINT_IN_DOUBT}
        return Numbers(markers, groupings.get(mark or "", 0))

    def _unless_rare(self, field: Field, guess: Field, found: Scan) -> Field:
        """A column that is blank in the rows held may have a few values elsewhere."""
        if _holds_values(field) or found.blanks[field.name] == found.sizes.total():
            return field
        return (
            replace(field, reader=Spellings(self.options.na))
            if isinstance(guess.reader, Words)
            else guess
        )

    def _settled(
        self, field: Field, column: Column | None, found: Scan, notices: list[Notice]
    ) -> Field:
        name, markers = field.name, self.options.na
        field = replace(field, gappy=found.blanks[name] > 0)
        if isinstance(field.reader, Numbers) and (count := found.strays[name]):
            notices.append(Notice("spark_strays", column=name, count=count))
        if not isinstance(field.reader, Spellings):
            return field
        if not (counts := found.spellings[name]):
            return replace(
                field, reader=Words(markers, "identifier" if counts is None else "empty")
            )
        if total := next(
            (text for text in counts if counts[text] == 1 and is_total_label(text)), None
        ):
            notices.append(Notice("totals_kept", setting="filter", column=name, value=total))
        return replace(field, reader=self._levels(name, counts, column, notices))

    def _levels(
        self, name: str, counts: Counter[str], sampled: Column | None, notices: list[Notice]
    ) -> Reader:
        shrink = min(1, JUDGED_ROWS / counts.total())
        copies = np.ceil(np.array(list(counts.values())) * shrink).astype(int)
        codes, spellings = np.repeat(np.arange(len(counts)), copies), arrow.strings(list(counts))
        merge, markers = self.options.spellings == "merge", self.options.na
        names_rows = sampled is not None and sampled.kind == "identifier"
        column, said = kinds.judge_text(name, codes, spellings, markers, merge, names_rows)
        notices += said
        if not isinstance(column, Nominal):
            return Words(markers, column.kind)
        levels = column.codes[np.cumsum(copies) - 1].tolist()
        return Levels(markers, column.levels, dict(zip(counts, levels, strict=True)))


def _as_if_whole(cells: Cells, row_numbers: Integers) -> pa.Array:
    """A column that numbers the table's rows is shown numbering these, so that it is recognised."""
    values = cells if isinstance(cells, np.ndarray) else numbers.parse(cells).values
    if (first := values[0] - row_numbers[0] + 1) in (0, 1) and np.ptp(values - row_numbers) == 0:
        cells = first + np.arange(len(values))
    return arrow.from_numpy(cells, ~np.isnan(cells)) if isinstance(cells, np.ndarray) else cells


def _holds_values(field: Field) -> bool:
    return not (isinstance(field.reader, Words) and field.reader.kind == "empty")


def _renames(reader: Reader) -> bool:
    """Whether the sums, which are by spelling, do not go by the levels' names."""
    return isinstance(reader, Levels) and set(reader.levels) != set(reader.codes)
