"""Numbers as people write them: 1.5, 1,5, 1 234,5, $1,234.50, 12 %, (3), 4-."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analytics.arrays import Floats, Integers, Mask
from analytics.table import arrow
from analytics.table.arrow import Bytes

# What a cell's spelling tells, one bit each. 1.5 and 1,234.5 prove that the decimal mark is a
# point; 1.234 is in doubt, and is read as a decimal until its column or its file settles it.
POINT, COMMA, POINT_IN_DOUBT, COMMA_IN_DOUBT = 1, 2, 4, 8
# A dressed number has spaces, groups of digits or a unit.
WORD, ZERO_PADDED, PERCENT, DRESSED = 16, 32, 64, 128

MISSING_MARKERS = frozenset({
    "", "na", "n/a", "n.a.", "n.a", "nan", "-nan", "<na>", "null", "none", "nil", "missing", "\\n",
    "nd", "n/d", "n.d.", "n.d", "nc", "n/c", "n.c.", "nr", "ns", "n.s.", "manquant", "#n/a",
    "?", ".", "..", "...", "…", "-", "--", "---", "–", "—", ":", "/", "*",
    "**", "***", "*****", "(x)",
})  # fmt: skip
SPREADSHEET_ERROR = re.compile(r"#(N/[AD]|[A-Z/0_]+[!?]|#+)|Err ?:\d+")
INFINITY = "^[-+−]?(?i:inf|infinity|∞)$"

# These patterns serve both Arrow and `re`.
_SPACES = " \u00a0\u202f\u2009"
_UNIT = f"(?:[{_SPACES}]*(?:[%‰€$£¥₹]|EUR|USD|GBP|CHF)[{_SPACES}]*)?"
_PLAIN = r"^[-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?$"
_SPACED = f"{_PLAIN}|^[-+]?[1-9][0-9]{{0,2}}(?:[{_SPACES}][0-9]{{3}})+(?:[.,][0-9]+)?$"
_TO_POINT = bytes.maketrans(b",", b".")
_PLAIN_BYTES = b"0123456789+-.,eE"


def _dressed(decimal: str, grouping: str) -> str:
    grouped = f"[1-9][0-9]{{0,2}}(?:[{grouping}{_SPACES}'’][0-9]{{3}})+"
    lakhs = f"[1-9][0-9]?(?:[{grouping}][0-9]{{2}})+[{grouping}][0-9]{{3}}"
    figure = f"(?:(?:[0-9]+|{grouped}|{lakhs})(?:[{decimal}][0-9]+)?|[{decimal}][0-9]+)"
    sign = f"(?:[-+−–][{_SPACES}]?)?"
    forms = (
        f"(?:{sign}{_UNIT}|{_UNIT}{sign}){figure}{_UNIT}",
        rf"{_UNIT}\({_UNIT}{figure}{_UNIT}\){_UNIT}",
        f"{_UNIT}{figure}-{_UNIT}",
    )
    return f"^(?:{'|'.join(forms)})$"


_WITH_POINT, _WITH_COMMA = _dressed(".", ","), _dressed(",", ".")
NUMBER = re.compile(f"{_PLAIN}|{_WITH_POINT}|{_WITH_COMMA}")


@dataclass(frozen=True)
class Parsed:
    """One value and one set of signs a cell. The value is NaN for blanks and words."""

    values: Floats
    signs: Bytes


def is_marker(cell: str) -> bool:
    return cell.lower() in MISSING_MARKERS or bool(SPREADSHEET_ERROR.fullmatch(cell))


def numbers_in(texts: list[str]) -> Floats:
    return parse(arrow.strings(texts)).values


def parse(cells: pa.Array, markers: Collection[str] = ()) -> Parsed:
    """`markers` are more spellings of a blank."""
    offsets, data = arrow.to_bytes(cells)
    filled = (offsets[1:] > offsets[:-1]) & arrow.to_mask(cells.is_valid())
    if not data.tobytes().translate(None, _PLAIN_BYTES):
        with suppress(pa.ArrowInvalid):
            return _plain(cells, filled)
    if not (plain := _matching(cells, _SPACED))[filled].all():
        cells = pc.utf8_trim_whitespace(cells)
        plain = _matching(cells, _SPACED)
    data = arrow.to_bytes(cells)[1]
    bare = _keeping(cells, (data < 128) & (data != ord(" ")))
    parsed = _plain(bare, plain)
    parsed.signs[:] |= _sign(DRESSED, plain & (np.diff(arrow.to_bytes(bare)[0]) < np.diff(offsets)))
    if (others := filled & ~plain).any():
        rest = _not_plain(cells.filter(arrow.from_numpy(others)), markers)
        parsed.values[others], parsed.signs[others] = rest.values, rest.signs
    return parsed


def _matching(cells: pa.Array, pattern: str) -> Mask:
    return arrow.to_mask(pc.match_substring_regex(cells, pattern))


def _holding(cells: pa.Array, text: str) -> Mask:
    return arrow.to_mask(pc.match_substring(cells, text))


def _sign(sign: int, where: Mask) -> Bytes:
    return where.view(np.uint8) * np.uint8(sign)


def _keeping(cells: pa.Array, kept: Mask) -> pa.Array:
    """The same cells with only the `kept` bytes."""
    if kept.all():
        return cells
    offsets, data = arrow.to_bytes(cells)
    before = np.zeros(len(data) + 1, np.int32)
    np.cumsum(kept.view(np.uint8), dtype=np.int32, out=before[1:])
    text = (data * kept).tobytes().translate(None, b"\0") if data.all() else data[kept].tobytes()
    return arrow.from_bytes(before.take(offsets), np.frombuffer(text, np.uint8))


def _floats(cells: pa.Array) -> Floats:
    values: Floats = arrow.to_numpy(cells.cast(pa.float64()), np.float64, np.nan)
    return values if values.flags.writeable else values.copy()


def _plain(cells: pa.Array, chosen: Mask) -> Parsed:
    """The `chosen` cells have a sign, digits, a decimal mark and an exponent, and nothing else."""
    offsets, data = arrow.to_bytes(cells)
    text = data.tobytes()
    commas, points = b"," in text, b"." in text
    if commas:
        data = np.frombuffer(text.translate(_TO_POINT), np.uint8)
    values = _floats(arrow.from_bytes(offsets, data, chosen))
    signs = np.zeros(len(values), np.uint8)
    if not text:
        return Parsed(values, signs)
    starts, ends = offsets[:-1], offsets[1:]

    def digit_at(positions: Integers) -> Mask:
        return np.asarray(data.take(positions, mode="clip") - np.uint8(ord("0")) < 10)

    lengths = ends - starts
    if (zero_first := (data.take(starts, mode="clip") == ord("0")) & (lengths > 1)).any():
        signs |= _sign(ZERO_PADDED, chosen & zero_first & digit_at(starts + 1))
    if commas or points:
        size = np.abs(values)
        doubt = (data.take(ends - 4, mode="clip") == ord(".")) & (lengths > 4)
        if doubt.any():
            doubt &= (size >= 1) & (size < 1000) & digit_at(ends - 3) & digit_at(ends - 2)
        proof = (size > np.floor(size)) & ~doubt
        comma = _holding(cells, ",") if commas and points else np.full(len(values), commas)
        signs |= _sign(COMMA, proof & comma) | _sign(COMMA_IN_DOUBT, doubt & comma)
        signs |= _sign(POINT, proof & ~comma) | _sign(POINT_IN_DOUBT, doubt & ~comma)
    return Parsed(values, signs)


def _not_plain(cells: pa.Array, markers: Collection[str]) -> Parsed:
    values, signs = np.full(len(cells), np.nan), np.zeros(len(cells), np.uint8)
    as_point, as_comma = _matching(cells, _WITH_POINT), _matching(cells, _WITH_COMMA)
    if (number := as_point | as_comma).any():
        comma, either = _holding(cells, ","), as_point & as_comma
        by_comma = as_comma & (comma | ~as_point)
        for mark, chosen in ((",", by_comma), (".", number & ~by_comma)):
            values[chosen] = _figures(cells.filter(arrow.from_numpy(chosen)), mark)
        values[_matching(cells, "[-−–(]")] *= -1
        signs[as_point & ~either] = POINT
        signs[as_comma & ~either] = COMMA
        signs[either & comma] = COMMA_IN_DOUBT
        signs[either & _holding(cells, ".")] = POINT_IN_DOUBT
        signs |= _sign(DRESSED, number) | _sign(PERCENT, number & _holding(cells, "%"))
    if not number.all():
        blanks = arrow.strings([*MISSING_MARKERS, *(marker.lower() for marker in markers)])
        infinite = _matching(cells, INFINITY)
        values[infinite] = np.inf
        signs[~(number | infinite | arrow.to_mask(pc.is_in(pc.utf8_lower(cells), blanks)))] = WORD
    return Parsed(values, signs)


def _figures(cells: pa.Array, mark: str) -> Floats:
    """What the digits and the decimal `mark` of each cell make, once all else is taken out."""
    data = arrow.to_bytes(cells)[1]
    figures = _keeping(cells, (data - np.uint8(ord("0")) < 10) | (data == ord(mark)))
    offsets, data = arrow.to_bytes(figures)
    pointed = np.frombuffer(data.tobytes().translate(_TO_POINT), np.uint8)
    return _floats(arrow.from_bytes(offsets, pointed))
