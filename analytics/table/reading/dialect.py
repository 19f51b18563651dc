"""How a line of text splits into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, dropwhile, pairwise

import numpy as np

from analytics.limits import LIMITS

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|"}
# A spreadsheet that opened a CSV as one column saves each line as one quoted cell.
WRAPPED = re.compile(r'"((?:[^"]|"")*+)"\s*')
GROUPING_SPACE = re.compile(r"(?<=\d) (?=\d{3}(?!\d))")
UNKNOWN_SIGNS = re.compile(r"[\0'#−\u00a0\u202f]| ?[€%]")
ALIGNED_NUMBERS = re.compile(r"\d\.? {2,}-?\d")
GAP = re.compile(r"\S {2,}")
QUOTED = re.compile(r'"[^"]*"')
# A comma between two digits may be a decimal mark.
OTHER_SIGN = re.compile(r"[\t;|]|(?<!\d),|,(?!\d)")
LINE_CHARACTERS = 1_500
SAMPLE_LINES = 60
SAMPLE_CHARACTERS = 6_000

csv.field_size_limit(max(csv.field_size_limit(), LIMITS.cell_characters + 1))


@dataclass(frozen=True)
class Dialect:
    separator: str
    escape: str | None = None
    # For aligned text whose cells hold spaces or are blank: where each column starts.
    starts: tuple[int, ...] = ()
    # A spreadsheet that took a CSV for one column saves it with semicolons after each line.
    padded: bool = False

    @property
    def name(self) -> str:
        return next(name for name, sign in SEPARATORS.items() if sign == self.separator)

    def records(self, lines: Iterable[str], strict: bool = False) -> Iterator[list[str]]:
        if self.starts:
            return map(self._cut, lines)
        if self.padded:
            lines = (line.rstrip(";\r\n") + "\n" for line in lines)
        if self.separator == " ":
            lines = (line.replace("\t", " ").strip() for line in lines)
        return csv.reader(
            lines,
            delimiter=self.separator,
            escapechar=self.escape,
            skipinitialspace=True,
            strict=strict,
        )

    def unwrapped(self, cells: list[str]) -> list[str]:
        if len(cells) == 1 and self.separator in cells[0] and "\n" not in cells[0]:
            return next(self.records(cells), cells)
        return cells

    def _cut(self, line: str) -> list[str]:
        line = line.expandtabs().rstrip()
        if any(line[start - 1 : start].strip() for start in self.starts[1:]):
            return line.split()
        ends = (*self.starts[1:], None)
        return [line[start:end].strip() for start, end in zip(self.starts, ends, strict=True)]


def dialect_of(lines: list[str], separator: str | None) -> Dialect:
    """`lines` are the file's first; `separator` is the user's choice, by name."""
    dialect = Dialect(SEPARATORS[separator]) if separator else _detected(lines)
    if dialect.separator == " ":
        return replace(dialect, starts=_column_starts([ln for ln in lines if ln.strip()], dialect))
    ends = [line.rstrip().endswith(";") for line in lines if line.strip()]
    return replace(dialect, padded=dialect.separator == "," and all(ends))


def _detected(lines: list[str]) -> Dialect:
    from clevercsv import Detector

    sample = _sample([line for line in lines if line.strip()])
    # Spaces are everywhere in text: they are a candidate only where no other sign is.
    signed = sum(bool(OTHER_SIGN.search(QUOTED.sub("", line))) for line in sample)
    candidates = [s for s in SEPARATORS.values() if s != " " or signed < 0.6 * len(sample)]
    found = Detector().detect("\n".join(sample), delimiters=candidates)
    if found is None or not found.delimiter:
        return Dialect(" ")
    escaped = found.escapechar == "\\" and any('\\"' in line for line in sample)
    return Dialect(found.delimiter, "\\" if escaped else None)


def _sample(lines: list[str]) -> list[str]:
    """A few of the first lines and some from past any titles, with no quoted cell cut open."""
    closed = [
        i + 1 for i, odd in enumerate(accumulate(ln.count('"') % 2 for ln in lines)) if not odd % 2
    ]
    top = next((i for i in closed if i >= 4), len(lines))
    resumed = (
        next((i for i in closed if i >= len(lines) / 2), top) if len(lines) > SAMPLE_LINES else top
    )
    sample: list[str] = []
    for line in [*lines[:top], *lines[max(top, resumed) :]][:SAMPLE_LINES]:
        sample.append(_simplified(line))
        if len(sample) >= 12 and sum(map(len, sample)) > SAMPLE_CHARACTERS:
            break
    return sample


def _simplified(line: str) -> str:
    """With numbers spelled as CleverCSV knows them: it prefers the separator that leaves the
    most cells of a known type."""
    wrapped = WRAPPED.fullmatch(line)
    text = wrapped[1].replace('""', '"') if wrapped else line.rstrip("\r\n")
    if len(text) > LINE_CHARACTERS:
        text = text[:LINE_CHARACTERS]
        text += '"' * (text.count('"') % 2)
    if ALIGNED_NUMBERS.search(text):
        text = " ".join(text.split())
    elif not {"\t", ";", "|"}.isdisjoint(text):
        text = GROUPING_SPACE.sub("", text)
    return UNKNOWN_SIGNS.sub("", text)


def _column_starts(lines: list[str], dialect: Dialect) -> tuple[int, ...]:
    """Where the columns of aligned text start, if splitting it at spaces gives ragged rows."""
    if len(lines) < 3 or any('"' in line or len(line) > 2000 for line in lines):
        return ()
    lines = [line.expandtabs().rstrip() for line in lines]
    # Titles and notes are not aligned: keep the lines that hold a gap of two spaces.
    aligned = [line for line in lines if "  " in line]
    # A title may hold one such gap too, but far fewer than the rows do.
    gaps = len(GAP.findall(aligned[len(aligned) // 2])) if aligned else 0
    aligned = list(dropwhile(lambda line: 3 * len(GAP.findall(line)) < gaps, aligned))
    counts = Counter(len(line.split()) for line in aligned[1:])
    if len(aligned) < len(lines) / 2 or not counts:
        return ()
    # R leaves the corner above its row names blank.
    names = len(aligned[0].split())
    if len(counts) == 1 and (
        names == max(counts) or (names < max(counts) and aligned[0][0] == " ")
    ):
        return ()
    width = max(map(len, aligned))
    ink = np.array([list(line.ljust(width)) for line in aligned]) != " "
    used = ink.any(axis=0)
    edges = np.flatnonzero(np.diff(used, prepend=False, append=False)).reshape(-1, 2)
    starts = [0]
    for (_, previous_end), (start, end) in pairwise(edges):
        present = ink[:, start:end].any(axis=1)
        # The second word of "New York" is one space away, and has no name or few fellows.
        # So is the end of "12 500", whose start has no name.
        after_name = len(starts) == 1 or ink[0, starts[-1] : start].any()
        if start - previous_end > 1 or (present[0] and present.mean() > 0.5 and after_name):
            starts.append(int(start))
    return tuple(starts) if len(starts) > 1 else ()
