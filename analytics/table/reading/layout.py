"""Where the table lies in a grid, and what its columns are called."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from analytics.limits import enforce
from analytics.messages import InputError, Notice, Remedy
from analytics.settings.reading import Reading
from analytics.table.reading.footer import Bottom, find_bottom
from analytics.table.reading.grid import Batch, Body, Grid, Irregularities, Row, batch_of
from analytics.table.reading.header import Top, find_top, names_of
from analytics.table.reading.profile import Profile, is_word, lines_after_gaps
from analytics.table.reading.text import ragged_row

RULE = re.compile(r"[-=_:+|─━═┌┬┐├┼┤└┴┘]+")
HALVES = re.compile(r"-?\d+,(?:\d+|\d{3}\.\d+)")
KEEP_FOOTER = Remedy("keep_footer", {"footer": "keep"})
SHOWN = 60


@dataclass(frozen=True)
class Layout:
    grid: Grid
    body: Body
    top: Top
    bottom: Bottom
    # As the file has them; empty where it has none.
    names: list[str]
    # Whether the first column has no name because it holds the rows' own.
    row_names: bool
    # The rows that add up others, by their rank among the rows of data.
    sums: tuple[int, ...] = ()

    @property
    def height(self) -> int:
        return self.grid.height

    def glance(self) -> Batch | None:
        rows = [row for row in self.top.data if len(row.cells) == self.body.width]
        rows = [row for row in rows if row.position < self.body.stop]
        return batch_of([row.cells for row in rows], [row.line for row in rows]) if rows else None

    def batches(self, floats: Mapping[int, str], seen: Irregularities) -> Iterator[Batch]:
        header = [row for row in self.top.header if not _may_be_data(row, self.top.data)]
        # Under the first row, a lone "-" or "kg" could as well be a row with little to say.
        header = [row for row in header if row is self.top.header[0] or len(row.filled) > 1]
        met = 0
        for batch in self.grid.batches(self.body, floats, seen):
            batch = batch.without(batch.rows_like([""] * self.body.width))
            for row in header:
                if (repeated := batch.rows_like(row.texts)).any():
                    seen.add("header_repeated", *batch.lines[repeated].tolist())
                    batch = batch.without(repeated)
            ranks = np.arange(met, met := met + len(batch.lines))
            batch = batch.without(np.isin(ranks, self.sums))
            if len(batch.lines):
                yield batch

    @property
    def choices(self) -> dict[str, int]:
        header = self.top.header
        return {"header": header[0].line, "header_rows": len(header)} if header else {"header": 0}

    def notices(self, options: Reading) -> Iterator[Notice]:
        top, bottom = self.top, self.bottom
        if top.titles and not options.header:
            text = _gist(top.titles[0])
            yield Notice("titles_skipped", setting="header", count=len(top.titles), text=text)
        if not top.header and options.header is None:
            remedy = Remedy("use_header", {"header": top.data[0].line})
            yield Notice("no_header", setting="header", remedies=[remedy])
        if self.row_names and _may_be_split(top):
            yield Notice("header_short", setting="separator", column=top.header[0].at(0))
        if len(top.header) > 1 and options.header_rows is None:
            yield Notice(
                "header_rows",
                setting="header_rows",
                remedies=[Remedy("one_header_row", {"header_rows": 1})],
                first=top.header[0].line,
                last=top.header[-1].line,
                text=_gist(top.header[-1]),
            )
        for code, rows in (("totals_dropped", bottom.totals), ("notes_dropped", bottom.notes)):
            if rows:
                yield Notice(
                    code,
                    setting="footer",
                    remedies=[KEEP_FOOTER],
                    count=len(rows),
                    line=rows[0].line,
                    text=_gist(rows[0]),
                )


def _may_be_data(header: Row, data: list[Row]) -> bool:
    """Whether each name is also a modality of its column, as with "tea" and "no tea"."""
    others = [row for row in data if row.texts != header.texts]
    # Of names that are all numbers, only those after a blank corner stand out from data.
    corner = not header.at(0) and all(row.at(0) for row in others)
    if not (corner or any(map(is_word, header.filled))):
        return True
    return all(any(row.at(j) == name for row in others) for j, name in enumerate(header.texts))


def _may_be_split(top: Top) -> bool:
    """Whether a header is one name short, over rows in which a number may be cut at its comma."""
    width = len(top.header[0].cells) + 1
    if not top.header[0].at(0) or any(len(row.cells) != width for row in top.data[:3]):
        return False
    numbered = [row.at(0) for row in top.data[:3]] == ["1", "2", "3"]
    return not numbered and any(
        all(HALVES.fullmatch(f"{row.at(j)},{row.at(j + 1)}") for row in top.data)
        for j in range(width - 1)
    )


def _gist(row: Row) -> str:
    text = ", ".join(row.filled[:SHOWN])
    return text if len(text) <= SHOWN else text[:SHOWN].rstrip(", ") + "…"


def _meaningful(rows: list[Row]) -> list[Row]:
    """Without blank rows, and the lines that plain-text tables are ruled with."""
    return [row for row in rows if row.filled and not _is_rule(row.filled)]


def _is_rule(cells: list[str]) -> bool:
    """Lone dashes are blanks, or units."""
    return all(map(RULE.fullmatch, cells)) and any(len(cell) > 2 for cell in cells)


def find_layout(grid: Grid, options: Reading) -> Layout:
    rows = _meaningful(grid.head)
    if not rows:
        raise InputError("empty_file")
    profile = Profile(
        rows, lines_after_gaps(grid.head, grid.tail if grid.tail is not grid.head else [])
    )
    words = grid.spaced and not profile.numeric and not options.separator
    if profile.fullest < 2 or (words and any(len(r.cells) == 1 for r in rows[:2] if len(rows) > 2)):
        raise InputError("one_column")
    top = find_top(profile, options)
    if not top.data:
        raise InputError("header_only")
    tail = [row for row in grid.tail if row.filled and row.line >= top.data[0].line]
    bottom = Bottom([], [])
    if options.footer == "drop":
        bottom = find_bottom(profile, tail, grid.ends_in_newline)
    dropped = [*bottom.totals, *bottom.notes]
    stop = dropped[0].position if dropped else grid.end
    top = replace(top, data=[row for row in top.data if row.position < stop])
    names, row_names = _names(profile, top, options)
    named = max((j + 1 for j, name in enumerate(names) if name), default=0)
    fields = [len(row.cells) for row in top.data]
    width = max(named, len(names) if len(names) in fields else min(len(names), profile.fields))
    least = (
        named if top.header else max(_extent(row) for row in top.data if len(row.cells) <= width)
    )
    enforce("columns", width)
    enforce("cells", width * grid.height)
    short = [row for row in top.data if 1 < len(row.cells) < least]
    trimmed = len(short) > 2 and all(row.texts[-1] for row in top.data)
    body = Body(top.data[0], stop, width, least, trimmed)
    return Layout(grid, body, top, bottom, names[:width], row_names)


def _extent(row: Row) -> int:
    return max(j + 1 for j, text in enumerate(row.texts) if text)


def _names(profile: Profile, top: Top, options: Reading) -> tuple[list[str], bool]:
    fields = profile.fields
    if not top.header:
        _refuse_lost_header(top, fields, options)
        return [""] * fields, False
    used = [j for j in range(fields) if any(row.at(j) for row in top.data)]
    names = names_of(top.header, used)
    if names[0] == "#" and len(names) == fields + 1:
        names = names[1:]
    names[0] = names[0].removeprefix("# ")
    if used and used[-1] >= len(names):
        # R writes no name over its row names.
        firsts = [row.at(0) for row in top.data]
        if len(names) == fields - 1 and len(set(firsts)) == len(firsts):
            return ["", *names], True
        return names, False
    names += [""] * (fields - len(names))
    return names, bool(used) and not names[used[0]]


def _refuse_lost_header(top: Top, fields: int, options: Reading) -> None:
    """Names right above rows that have more fields: their commas were probably decimal."""
    if options.header is not None or not top.titles:
        return
    above, first = top.titles[-1], top.data[0]
    if above.line + 1 == first.line and len(above.cells) < fields:
        halves = all(re.fullmatch(r"-?\d+", cell) for row in top.data for cell in row.filled)
        if len(above.cells) == 1 and fields == 2 and len(top.titles) == 1 and halves:
            raise InputError("one_column")
        if len(above.filled) > 1 and all(len(cell.split()) < 4 for cell in above.filled):
            raise ragged_row(first, len(above.cells))
