"""One pass over a table's batches, which keeps numbers as floats and text as codes."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analytics.arrays import Floats, Integers
from analytics.blocks import ahead
from analytics.limits import LIMITS, enforce
from analytics.table import arrow, numbers
from analytics.table.arrow import Bytes, encoded
from analytics.table.reading.grid import Batch

MOST_WORDS = 50


@dataclass(frozen=True)
class Spill:
    """More bytes of numbers than `beyond` go to a file, which the system pages in and out."""

    folder: Path
    beyond: int


@dataclass
class Words:
    """What a column of numbers holds that is no number."""

    count: int = 0
    # The first few distinct ones: how many times each came, and on which line first.
    seen: dict[str, tuple[int, int]] = field(default_factory=dict)

    def add(self, other: Words) -> None:
        self.count += other.count
        for word, (times, line) in other.seen.items():
            if word in self.seen or len(self.seen) < MOST_WORDS:
                before, line = self.seen.get(word, (0, line))
                self.seen[word] = before + times, line


@dataclass
class NumberScan:
    values: Floats
    signs: int
    infinities: int
    flagged: int
    # The lowest and highest values, before those in doubt are settled.
    extremes: list[float]
    words: Words
    # By sign of doubt: the first row of a batch, and a packed mask of its cells in doubt.
    doubts: dict[int, list[tuple[int, Bytes]]]

    def rows_in_doubt(self, sign: int) -> Integers:
        parts = self.doubts[sign]
        return np.concatenate([start + np.flatnonzero(np.unpackbits(b)) for start, b in parts])


@dataclass
class TextScan:
    """Each batch's distinct cells, and the codes of its rows among them."""

    parts: list[tuple[pa.Array, Integers]] = field(default_factory=list)

    def has_many_values(self) -> bool:
        return any(len(spellings) > LIMITS.modalities for spellings, _ in self.parts)

    def merged(self) -> tuple[Integers, pa.Array]:
        if len(self.parts) == 1:
            return self.parts[0][1], self.parts[0][0]
        spellings, recode = encoded(pa.concat_arrays([part for part, _ in self.parts]))
        starts = np.cumsum([0, *(len(part) for part, _ in self.parts)])
        codes = [recode[start:][own] for start, (_, own) in zip(starts, self.parts, strict=False)]
        return np.concatenate(codes), spellings

    def spread(self, count: int) -> pa.Array:
        """About `count` cells from all along the column."""
        step = max(1, sum(len(codes) for _, codes in self.parts) // count)
        return pa.concat_arrays([s.take(arrow.from_numpy(c[::step])) for s, c in self.parts])


@dataclass(frozen=True)
class Scan:
    rows: int
    numbers: dict[int, NumberScan]
    texts: dict[int, TextScan]


@dataclass(frozen=True)
class _Digest:
    # One line a numeric column, in the order asked for.
    values: Floats
    signs: numbers.Signs
    infinities: Integers
    flagged: Integers
    lows: Floats
    highs: Floats
    words: dict[int, Words]
    doubts: list[tuple[int, int, Bytes]]
    texts: list[tuple[pa.Array, Integers]]


class _Matrix:
    """Rows arrive a batch at a time; each column ends up contiguous."""

    def __init__(self, columns: int, capacity: int, spill: Spill) -> None:
        self._shape = (columns, capacity)
        self._file = None
        if 8 * columns * capacity > spill.beyond:
            # Written to, not mapped, so that a full disk is an error and not a fatal signal.
            self._file = (spill.folder / f"{secrets.token_hex(4)}.float64").open("x+b")
        self._values = np.empty((0, 0) if self._file else self._shape)
        self.rows = 0

    def append(self, values: Floats) -> None:
        if self._file is None:
            self._values[:, self.rows : self.rows + values.shape[1]] = values
        else:
            for j, column in enumerate(values):
                self._file.seek(8 * (j * self._shape[1] + self.rows))
                self._file.write(column.data)
        self.rows += values.shape[1]

    def finish(self) -> Floats:
        if self._file is None:
            return self._values[:, : self.rows]
        self._file.truncate(8 * self._shape[0] * self._shape[1])
        return np.asarray(np.memmap(self._file, np.float64, "r+", shape=self._shape))[
            :, : self.rows
        ]

    def close(self) -> None:
        if self._file is not None:
            self._file.close()


def scan(
    batches: Iterable[Batch],
    numeric: Sequence[int],
    textual: Sequence[int],
    markers: Sequence[str],
    capacity: int,
    spill: Spill,
) -> Scan:
    """Reads the `numeric` columns as numbers and the `textual` ones as text."""
    sentinels = numbers.numbers_in(list(markers))
    matrix = _Matrix(len(numeric), capacity, spill)
    signs, infinities = np.zeros(len(numeric), np.uint16), np.zeros(len(numeric), np.int64)
    flagged = np.zeros(len(numeric), np.int64)
    lows = highs = np.full(len(numeric), np.nan)
    words = [Words() for _ in numeric]
    doubts: list[dict[int, list[tuple[int, Bytes]]]] = [{} for _ in numeric]
    texts = {j: TextScan() for j in textual}
    try:
        for part in ahead(lambda b: _digest(b, numeric, textual, markers, sentinels), batches):
            signs |= part.signs
            infinities += part.infinities
            flagged += part.flagged
            lows, highs = np.fmin(lows, part.lows), np.fmax(highs, part.highs)
            for i, found in part.words.items():
                words[i].add(found)
            for i, sign, mask in part.doubts:
                doubts[i].setdefault(sign, []).append((matrix.rows, mask))
            for j, coded in zip(textual, part.texts, strict=True):
                texts[j].parts.append(coded)
            matrix.append(part.values)
        values = matrix.finish()
    finally:
        matrix.close()
    extremes = np.column_stack([lows, highs]).tolist()
    counts = signs.tolist(), infinities.tolist(), flagged.tolist()
    columns = zip(values, *counts, extremes, words, doubts, strict=True)
    scans = {j: NumberScan(*column) for j, column in zip(numeric, columns, strict=True)}
    return Scan(matrix.rows, scans, texts)


def _digest(
    batch: Batch,
    numeric: Sequence[int],
    textual: Sequence[int],
    markers: Sequence[str],
    sentinels: Floats,
) -> _Digest:
    rows = len(batch.lines)
    values, signs = np.empty((len(numeric), rows)), np.zeros(len(numeric), np.uint16)
    words: dict[int, Words] = {}
    doubts: list[tuple[int, int, Bytes]] = []
    flagged = np.zeros(len(numeric), np.int64)
    written = []
    for i, j in enumerate(numeric):
        if pa.types.is_string(batch.columns[j].type):
            written.append(i)
        else:
            values[i] = arrow.to_numpy(batch.columns[j], np.float64, np.nan)
    if written:
        # All columns in one call, which is what makes a wide table quick.
        cells = pa.concat_arrays([batch.columns[numeric[i]] for i in written])
        _check_sizes(cells, batch.lines)
        parsed = numbers.parse(cells, markers)
        values[written] = parsed.values.reshape(-1, rows)
        cell_signs = parsed.signs.reshape(-1, rows)
        signs[written] = np.bitwise_or.reduce(cell_signs, axis=1)
        for i, own in zip(written, cell_signs, strict=True):
            if signs[i] & numbers.WORD:
                words[i] = _words(batch.columns[numeric[i]], own & numbers.WORD, batch.lines)
            if signs[i] & numbers.FLAGGED:
                flagged[i] = np.count_nonzero(own & numbers.FLAGGED)
            for sign in (numbers.POINT_IN_DOUBT, numbers.COMMA_IN_DOUBT):
                if signs[i] & sign:
                    doubts.append((i, sign, np.packbits(own & sign)))
    infinite = np.isinf(values)
    infinities = np.zeros(len(numeric), np.int64)
    if infinite.any():
        infinities = infinite.sum(axis=1)
        values[infinite] = np.nan
    if len(sentinels):
        values[np.isin(values, sentinels)] = np.nan
    texts = [batch.columns[j].cast(pa.string()) for j in textual]
    for column in texts:
        _check_sizes(column, batch.lines)
    lows, highs = np.fmin.reduce(values, axis=1), np.fmax.reduce(values, axis=1)
    coded = [encoded(column) for column in texts]
    return _Digest(values, signs, infinities, flagged, lows, highs, words, doubts, coded)


def _words(cells: pa.Array, marks: Integers, lines: Integers) -> Words:
    rows = np.flatnonzero(marks)
    spellings, codes = encoded(pc.utf8_trim_whitespace(cells.take(arrow.from_numpy(rows))))
    _, firsts, counts = np.unique(codes, return_index=True, return_counts=True)
    places = zip(counts.tolist(), lines[rows[firsts]].tolist(), strict=True)
    return Words(len(rows), dict(zip(spellings[:MOST_WORDS].to_pylist(), places, strict=False)))


def _check_sizes(cells: pa.Array, lines: Integers) -> None:
    if np.diff(arrow.to_bytes(cells)[0]).max() > LIMITS.cell_characters:
        sizes = arrow.to_numpy(pc.utf8_length(cells), np.int32)
        enforce("cell_characters", int(sizes.max()), line=int(lines[sizes.argmax() % len(lines)]))
