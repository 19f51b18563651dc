"""From a source's batches to columns that have their kinds.

The first rows only say how to hold a column while it is read. Its kind is judged on all of it,
and the few columns that belie their first rows are read a second time.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
import pyarrow as pa

from analytics.arrays import Floats
from analytics.messages import InputError, Notice
from analytics.settings.reading import Reading
from analytics.table import arrow, kinds, numbers
from analytics.table.columns import Column, Quantity
from analytics.table.names import distinct_names
from analytics.table.reading import doubts
from analytics.table.reading.footer import is_total_label
from analytics.table.reading.grid import Batch, Irregularities
from analytics.table.reading.marks import Habit, settle_marks
from analytics.table.reading.scanning import NumberScan, Scan, Spill, TextScan, scan

# Words may be up to this share of a column of numbers.
STRAY_SHARE = 0.2
DIGIT = re.compile(rb"[0-9]")
LETTERED_CODE = re.compile(r"(?=.*\d)(?=.*[A-Z])[\dA-Z]+")
# Past this, a float no longer holds every whole number.
EXACT = 2.0**53
NOTICES_OF_A_KIND = 4
type Verdict = Literal["numbers", "codes", "text"]


class Source(Protocol):
    @property
    def names(self) -> list[str]: ...

    @property
    def row_names(self) -> bool: ...

    @property
    def height(self) -> int: ...

    def glance(self) -> Batch | None:
        """Some of the first rows."""

    def batches(self, floats: Mapping[int, str], seen: Irregularities) -> Iterator[Batch]:
        """`floats` are the columns that may come as float64, with their decimal marks."""


@dataclass(frozen=True)
class Judgement:
    # By position in the source. Columns with no name and no value are left out.
    columns: dict[int, Column]
    notices: list[Notice]
    decimal: str


def judge(source: Source, options: Reading, habit: Habit, spill: Spill) -> Judgement:
    seen = Irregularities()
    scanned, verdicts = _scan_until_sure(source, options, seen, spill)
    names, notices = distinct_names(source.names)
    numeric = {names[j]: s for j, s in scanned.numbers.items() if verdicts[j] == "numbers"}
    decimal, about_marks = settle_marks(numeric, options.decimal, habit)
    columns: dict[int, Column] = {}
    reasons: dict[str, kinds.Reason] = {}
    for j, (name, given) in enumerate(zip(names, source.names, strict=True)):
        names_rows = source.row_names and not columns
        if name in numeric:
            values = numeric[name].values
            outermost = len(names) > 2 and (j == len(names) - 1 or not columns)
            reason = _reason(given, values, outermost, names_rows)
            if not (reason or given or columns) and outermost and _are_keys(values):
                reason = "codes"
            column = kinds.of_numbers(name, values, reason)
            if reason and not names_rows:
                reasons[name] = reason
            notices += _stray_notices(name, numeric[name])
        else:
            column, said = _of_text(name, scanned.texts[j], options, names_rows)
            notices += said
            if verdicts.get(j) == "codes":
                reasons[name] = "codes"
            elif j in scanned.numbers and column.kind != "date":
                notices += _mixture_notices(name, scanned.numbers[j])
            notices += doubts.measures(column)
        if given or column.kind != "empty":
            columns[j] = column
    quantities = {c.name: numeric[c.name] for c in columns.values() if isinstance(c, Quantity)}
    for code, found in (
        ("infinities", [name for name, c in quantities.items() if c.infinities]),
        ("percentages", [name for name, c in quantities.items() if c.signs & numbers.PERCENT]),
        ("flags_dropped", [name for name, c in quantities.items() if c.flagged]),
    ):
        if found:
            notices.append(Notice(code, columns=found))
    irregular = [
        Notice(code, setting="ragged", count=len(lines), lines=[str(n) for n in lines[:5]])
        for code, lines in seen.lines.items()
    ]
    doubted = [*doubts.second_header(numeric), *doubts.missing_codes(quantities, options.na)]
    doubted += doubts.day_counts(quantities)
    about_kinds = kinds.reason_notices(reasons)
    notices = [*irregular, *doubted, *about_marks, *about_kinds, *_abridged(notices)]
    return Judgement(columns, notices, decimal)


def _scan_until_sure(
    source: Source, options: Reading, seen: Irregularities, spill: Spill
) -> tuple[Scan, dict[int, Verdict]]:
    every = range(len(source.names))
    textual, floats = _first_impressions(source.glance(), options)
    numeric = [j for j in every if j not in textual]
    reading = (options.na, source.height, spill)
    first = scan(source.batches(floats, seen), numeric, sorted(textual), *reading)
    if not first.rows:
        raise InputError("header_only")
    for j, mark in floats.items():
        first.numbers[j].signs |= numbers.POINT if mark == "." else numbers.COMMA
    verdicts = {j: _verdict(column) for j, column in first.numbers.items()}
    to_text = [j for j, verdict in verdicts.items() if verdict != "numbers"]
    to_numbers = [j for j, column in first.texts.items() if _may_be_numbers(column, options)]
    if to_text or to_numbers:
        second = scan(source.batches({}, Irregularities()), to_numbers, to_text, *reading)
        first.numbers.update(second.numbers)
        first.texts.update(second.texts)
        verdicts |= {j: _verdict(column) for j, column in second.numbers.items()}
    return first, verdicts


def _first_impressions(glance: Batch | None, options: Reading) -> tuple[set[int], dict[int, str]]:
    """The columns that start as text, and the decimal marks of those that are plain numbers."""
    if glance is None:
        return set(), {}
    written = [j for j, column in enumerate(glance.columns) if pa.types.is_string(column.type)]
    if not written:
        return set(), {}
    parsed = numbers.parse(pa.concat_arrays([glance.columns[j] for j in written]), options.na)
    signs = parsed.signs.reshape(len(written), -1)
    words = np.count_nonzero(signs & numbers.WORD, axis=1)
    figures = np.count_nonzero(~np.isnan(parsed.values).reshape(signs.shape), axis=1)
    telling = numbers.POINT | numbers.COMMA | numbers.WORD | numbers.DRESSED
    proofs = np.bitwise_or.reduce(signs, axis=1) & telling
    textual = {written[i] for i in np.flatnonzero(words > figures)}
    marks = {numbers.POINT: ".", numbers.COMMA: ","}
    if options.decimal:
        del marks[numbers.COMMA if options.decimal == "point" else numbers.POINT]
    floats = {j: marks[p] for j, p in zip(written, proofs.tolist(), strict=True) if p in marks}
    return textual, floats


def _may_be_numbers(column: TextScan, options: Reading) -> bool:
    if not any(DIGIT.search(arrow.to_bytes(spellings)[1].data) for spellings, _ in column.parts):
        return False
    parsed = numbers.parse(column.spread(1000), options.na)
    figures = parsed.values[~np.isnan(parsed.values)]
    few_words = len(column.parts[0][0]) < 4 + 2 * len(figures)
    return 2 * len(figures) > int(np.count_nonzero(parsed.signs & numbers.WORD)) or (
        few_words and len(np.unique(figures)) > 10
    )


def _verdict(column: NumberScan) -> Verdict:
    values = column.values
    errors = {w: n for w, (n, _) in column.words.seen.items() if numbers.is_marker(w)}
    words = {w: n for w, (n, _) in column.words.seen.items() if w not in errors}
    count = column.words.count - sum(errors.values())
    proven = column.signs & (numbers.POINT | numbers.COMMA)
    natural = not proven and kinds.are_whole(values) and not (values < 0).any()
    if natural and (column.signs & numbers.ZERO_PADDED or _are_long_codes(values)):
        return "codes"
    # On most cells of a short scale, what looks like a flag is part of a name: "6 b", "3*".
    if natural and 2 * column.flagged > len(values) and len(np.unique(values[:10_000])) <= 12:
        return "text"
    if not count:
        return "numbers"
    known = values[~np.isnan(values)]
    if not len(known):
        return "text"
    digits = len(f"{known.max():.0f}")
    if natural and words and all(LETTERED_CODE.fullmatch(w) and len(w) <= digits for w in words):
        return "codes"
    distinct = len(np.unique(known[:10_000]))
    # "3+" after 0, 1 and 2 is one more modality.
    if natural and distinct <= 12 and any(n > 1 and re.search(r"\d", w) for w, n in words.items()):
        return "text"
    few = count <= STRAY_SHARE * (count + len(known)) or (count == 1 and len(known) > 1)
    # A phrase such as "not available" may fill much of a column of measurements.
    phrase = len(words) <= 3 and (distinct > 12 or (distinct > 1 and not natural))
    return "numbers" if few or phrase else "text"


def _are_long_codes(values: Floats) -> bool:
    """Whole numbers of one length, with more digits than a float holds."""
    if not (values[: kinds.GLANCE] > EXACT).any():
        return False
    return float(np.nanmax(values)) < min(1e20, 10 * float(np.nanmin(values)))


def _reason(name: str, values: Floats, outermost: bool, names_rows: bool) -> kinds.Reason | None:
    if names_rows and kinds.are_whole(values) and len(np.unique(values)) == len(values):
        return "row_numbers"
    return kinds.reason_against(name, values, outermost)


def _are_keys(values: Floats) -> bool:
    """Whether a first column with no name holds long whole numbers that hardly repeat."""
    first = values[:1000]
    if len(first) < 2 * kinds.ROW_NUMBER_RUN or not (first >= 10_000).all():
        return False
    return len(np.unique(first)) >= 0.9 * len(first) and kinds.are_whole(values)


def _of_text(name: str, column: TextScan, options: Reading, names_rows: bool) -> kinds.Judged:
    if column.has_many_values():
        parts = [kinds.cleaned(s, options.na).take(arrow.from_numpy(c)) for s, c in column.parts]
        return kinds.free_text(name, pa.chunked_array(parts)), []
    codes, spellings = column.merged()
    merge = options.spellings == "merge"
    judged, notices = kinds.judge_text(name, codes, spellings, options.na, merge, names_rows)
    totals = [text for text in spellings[:500].to_pylist() if text and text[:1] in "TtEeSsGg"]
    totals = [t for t in totals if re.search("total|ensemble", t, re.I) and is_total_label(t)]
    if totals and options.footer == "drop" and len(spellings) > 1:
        notices.append(Notice("totals_kept", setting="filter", column=name, value=totals[0]))
    return judged, notices


def _stray_notices(name: str, column: NumberScan) -> list[Notice]:
    if not column.words.count:
        return []
    word, (_, line) = next(iter(column.words.seen.items()))
    code = "stray_word" if column.words.count == 1 else "stray_words"
    return [Notice(code, column=name, count=column.words.count, value=word[:60], line=line)]


def _mixture_notices(name: str, column: NumberScan) -> list[Notice]:
    if not 0 < column.words.count <= np.count_nonzero(~np.isnan(column.values)):
        return []
    word, (_, line) = next(iter(column.words.seen.items()))
    return [Notice("numbers_and_words", setting="kind", column=name, value=word[:60], line=line)]


def _abridged(notices: list[Notice]) -> list[Notice]:
    """The first few notices of each code, and the names of the other columns concerned."""
    counts: Counter[str] = Counter()
    kept: list[Notice] = []
    others: dict[str, list[str]] = {}
    for notice in notices:
        counts[notice.code] += 1
        if counts[notice.code] <= NOTICES_OF_A_KIND:
            kept.append(notice)
        else:
            others.setdefault(notice.code, []).append(notice.values["column"])
    for code, columns in others.items():
        last = max(i for i, notice in enumerate(kept) if notice.code == code)
        kept.insert(last + 1, Notice("likewise", columns=columns))
    return kept
