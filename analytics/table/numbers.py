"""Numbers as people write them: 1.5, 1,5, 1 234,5, $1,234.50, 12 %, (3), 4-."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from analytics.arrays import Floats, Integers, Mask
from analytics.table import arrow

# What a cell's spelling tells, one bit each. 1.5 and 1,234.5 prove that the decimal mark is a
# point; 1.234 is in doubt, and is read as a decimal until its column or its file settles it.
POINT, COMMA, POINT_IN_DOUBT, COMMA_IN_DOUBT = 1, 2, 4, 8
# A dressed number has spaces, groups of digits or a unit.
WORD, ZERO_PADDED, PERCENT, DRESSED = 16, 32, 64, 128
# The number came with a flag or the mark of a note.
FLAGGED = 256
type Signs = NDArray[np.uint16]

MISSING_MARKERS = frozenset({
    "", "na", "n/a", "n.a.", "n.a", "nan", "-nan", "<na>", "null", "none", "nil", "missing", "\\n",
    "nd", "n/d", "n.d.", "n.d", "nc", "n/c", "n.c.", "nr", "ns", "n.s.", "manquant", "#n/a",
    "?", ".", "..", "...", "…", "-", "--", "---", "–", "—", ":", "/", "*",
    "**", "***", "*****", "(x)", "[x]", "[c]", "[z]", "[u]", "[w]", "k.a.", "k. a.", "n.v.",
    "nan(ind)", "-nan(ind)", "1.#qnan", "-1.#qnan", "1.#ind", "-1.#ind",
    *(f".{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"),
})  # fmt: skip
SPREADSHEET_ERROR = re.compile(r"#(N/[AD]|NV|[¡¿]?[A-ZÜ/0_]+[!?]|#+)|Err ?:\d+")
INFINITY = r"^[-+−]?(?i:inf|infinity|∞|1\.#inf)$"

# These patterns serve both Arrow and `re`.
_SPACES = " \u00a0\u202f\u2009\u2007"
_CURRENCY = "(?:[€$£¥₹₩₽₺]|(?:US|CA|AU|NZ|HK|[ACR])[$]|EUR|USD|GBP|CHF|CAD|kr|zł|Kč)"
_UNIT = f"(?:[{_SPACES}]*(?:[%‰]|{_CURRENCY})[{_SPACES}]*)?"
_PLAIN = r"^[-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?$"
_SPACED = f"{_PLAIN}|^[-+]?[1-9][0-9]{{0,2}}(?:[{_SPACES}][0-9]{{3}})+(?:[.,][0-9]+)?$"
_TO_POINT = bytes.maketrans(b",", b".")
_TO_ONES = bytes.maketrans(b"23456789", b"11111111")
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

# Rarer spellings are rewritten into the usual ones, a cell at a time.
_INVISIBLE = "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"
_CHARACTERS = {
    **{zero + digit: str(digit) for zero in map(ord, "０٠۰") for digit in range(10)},
    **str.maketrans("．，－＋％￥٫‐‑", ".,-+%¥.--", _INVISIBLE),
}
_REWRITES = [
    # What keeps a spreadsheet from converting a cell: ="12" and '12.
    (re.compile(r"""^="(.*)"$|^'([^']*)'?$"""), r"\1\2"),
    # Fortran's exponent, and a typeset one.
    (re.compile(r"(?<=\d)[dD](?=[-+]\d\d$)"), "e"),
    (re.compile(r"(?<=\d[eE])−"), "-"),
    # A price without cents, and the zero of the accounting format.
    (re.compile(r"(?<=\d)[.,][-–—]{1,2}(?=\D*$)"), ""),
    (re.compile(rf"^(?:{_CURRENCY}\s*-|-\s*{_CURRENCY})$"), "0"),
]
# Significance stars, Eurostat's flags and the marks of notes.
_FLAG = r"[*†‡]{1,3}| [bcdefnprsuz]{1,3}| \([a-z]{1,2}\)|\[[a-z0-9 ]{1,8}\]"
_FLAGS = re.compile(rf"(?<=[\d%)])(?: ?(?:{_FLAG}))+$")
_RARE = (
    f"[{''.join(map(chr, _CHARACTERS))}]|^[=']|[0-9][dD][-+]|[eE]−|[0-9][.,][-–—]"
    f"|^(?:{_CURRENCY}[{_SPACES}]*-|-[{_SPACES}]*{_CURRENCY})$|[0-9%)] ?(?:{_FLAG})$"
)
_NO_VALUE = "^: ?[a-z]{1,3}$"
_IS_RARE = re.compile(_RARE)
# No number is longer.
_LONGEST = 60


@dataclass(frozen=True)
class Parsed:
    """One value and one set of signs a cell. The value is NaN for blanks and words."""

    values: Floats
    signs: Signs


def is_marker(cell: str) -> bool:
    return cell.lower() in MISSING_MARKERS or bool(SPREADSHEET_ERROR.fullmatch(cell))


def is_number(cell: str) -> bool:
    if NUMBER.fullmatch(cell):
        return True
    return bool(_IS_RARE.search(cell) and NUMBER.fullmatch(_respelled(cell)[0]))


def _respelled(cell: str) -> tuple[str, bool]:
    """The cell as numbers are usually written, and whether that took a flag off it."""
    if len(cell) > _LONGEST:
        return cell, False
    cell = cell.translate(_CHARACTERS).strip()
    for pattern, replacement in _REWRITES:
        cell = pattern.sub(replacement, cell)
    bare = _FLAGS.sub("", cell)
    return bare, bare != cell


def numbers_in(texts: list[str]) -> Floats:
    return parse(arrow.strings(texts)).values


def parse(cells: pa.Array, markers: Collection[str] = ()) -> Parsed:
    """`markers` are more spellings of a blank."""
    parsed = _usual(cells, markers)
    if parsed.signs.max(initial=0) < WORD or not (words := (parsed.signs & WORD) > 0).any():
        return parsed
    written = pc.utf8_trim_whitespace(cells.filter(arrow.from_numpy(words)))
    if (rare := _matching(written, _RARE)).any():
        spellings, codes = arrow.encoded(written.filter(arrow.from_numpy(rare)))
        texts, flagged = zip(*map(_respelled, spellings.to_pylist()), strict=True)
        again = _usual(arrow.strings(texts), markers)
        number = ~np.isnan(again.values)
        again.signs[:] |= _sign(DRESSED, number) | _sign(FLAGGED, number & np.array(flagged))
        rows = np.flatnonzero(words)[rare]
        parsed.values[rows], parsed.signs[rows] = again.values[codes], again.signs[codes]
    return parsed


def _usual(cells: pa.Array, markers: Collection[str]) -> Parsed:
    offsets, data = arrow.to_bytes(cells)
    filled = (offsets[1:] > offsets[:-1]) & arrow.to_mask(cells.is_valid())
    if not data.tobytes().translate(None, _PLAIN_BYTES):
        with suppress(pa.ArrowInvalid):
            return _plain(cells, filled)
    shapes, codes = _shapes(cells)
    if not (plain := _matching(shapes, _SPACED)[codes] & filled)[filled].all():
        cells = pc.utf8_trim_whitespace(cells)
        plain = _matching(pc.utf8_trim_whitespace(shapes), _SPACED)[codes] & filled
    if not plain.any() and filled.all():
        return _not_plain(cells, markers)
    data = arrow.to_bytes(cells)[1]
    bare = _keeping(cells, (data < 128) & (data != ord(" ")))
    parsed = _plain(bare, plain)
    parsed.signs[:] |= _sign(DRESSED, plain & (np.diff(arrow.to_bytes(bare)[0]) < np.diff(offsets)))
    if (others := filled & ~plain).any():
        rest = _not_plain(cells.filter(arrow.from_numpy(others)), markers)
        parsed.values[others], parsed.signs[others] = rest.values, rest.signs
    return parsed


def _shapes(cells: pa.Array) -> tuple[pa.Array, Integers]:
    """The distinct cells once each digit but 0 is a 1: far fewer to match against a pattern."""
    offsets, data = arrow.to_bytes(cells)
    ones = np.frombuffer(data.tobytes().translate(_TO_ONES), np.uint8)
    return arrow.encoded(arrow.from_bytes(offsets, ones))


def _matching(cells: pa.Array, pattern: str) -> Mask:
    return arrow.to_mask(pc.match_substring_regex(cells, pattern))


def _holding(cells: pa.Array, text: str) -> Mask:
    return arrow.to_mask(pc.match_substring(cells, text))


def _sign(sign: int, where: Mask) -> Signs:
    return np.multiply(where, sign, dtype=np.uint16, casting="unsafe")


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
    signs = np.zeros(len(values), np.uint16)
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
    values, signs = np.full(len(cells), np.nan), np.zeros(len(cells), np.uint16)
    shapes, codes = _shapes(cells)

    def matching(pattern: str) -> Mask:
        return _matching(shapes, pattern)[codes]

    as_point, as_comma = matching(_WITH_POINT), matching(_WITH_COMMA)
    if (number := as_point | as_comma).any():
        comma, either = matching(","), as_point & as_comma
        by_comma = as_comma & (comma | ~as_point)
        for mark, chosen in ((",", by_comma), (".", number & ~by_comma)):
            values[chosen] = _figures(cells.filter(arrow.from_numpy(chosen)), mark)
        values[matching("[-−–(]")] *= -1
        signs[as_point & ~either] = POINT
        signs[as_comma & ~either] = COMMA
        signs[either & comma] = COMMA_IN_DOUBT
        signs[either & matching("[.]")] = POINT_IN_DOUBT
        signs |= _sign(DRESSED, number) | _sign(PERCENT, number & matching("%"))
    if not number.all():
        blanks = arrow.strings([*MISSING_MARKERS, *(marker.lower() for marker in markers)])
        infinite = matching(INFINITY)
        # Eurostat flags its blanks too.
        blank = arrow.to_mask(pc.is_in(pc.utf8_lower(cells), blanks)) | matching(_NO_VALUE)
        values[infinite] = np.inf
        signs[~(number | infinite | blank)] = WORD
    return Parsed(values, signs)


def _figures(cells: pa.Array, mark: str) -> Floats:
    """What the digits and the decimal `mark` of each cell make, once all else is taken out."""
    data = arrow.to_bytes(cells)[1]
    figures = _keeping(cells, (data - np.uint8(ord("0")) < 10) | (data == ord(mark)))
    offsets, data = arrow.to_bytes(figures)
    pointed = np.frombuffer(data.tobytes().translate(_TO_POINT), np.uint8)
    return _floats(arrow.from_bytes(offsets, pointed))
