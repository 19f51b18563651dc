"""A workbook, sent as it is written.

XlsxWriter makes the sheets, empty, with their formats. Their cells are then spliced in a block at
a time, since writing them one by one through it is many times slower.
"""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from html import escape
from itertools import groupby
from typing import Any

import xlsxwriter
from xlsxwriter.utility import xl_range

from analytics.limits import enforce
from dashboard.components.tables import Listing
from dashboard.exports.cells import LINE_END, runs
from dashboard.exports.listings import blocks, headings
from dashboard.grids import Field

# Excel's limits. The first line of a sheet is its headings.
SHEET_LINES = 2**20 - 1
SHEET_FIELDS = 2**14
CELL_CHARACTERS = 32_767
NAME_CHARACTERS = 31
# Keeps a sheet's XML under 2 GB, past which a zip needs an extension that Excel may refuse.
SHEET_CELLS = 25_000_000
WIDEST = 110

NOT_IN_NAME = re.compile(r"[\[\]:*?/\\\x00-\x1f\ufffe\uffff']")
# What XML cannot hold is spelled _xHHHH_, so text that looks like that is protected too.
SPELLED = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")
SHEET_FILE = re.compile(r"xl/worksheets/sheet(\d+)\.xml")
HEADING = {"bold": True, "bg_color": "#eef0f4", "bottom": 1, "bottom_color": "#cfd4de"}


@dataclass(frozen=True)
class _Sheet:
    name: str
    listing: Listing
    lines: range
    # A table wider than a sheet repeats its first field on each.
    places: Sequence[int]
    # The first lines, which set the columns' widths and formats.
    fields: Sequence[Field]


class _Pipe(io.RawIOBase):
    def __init__(self) -> None:
        self.chunks: list[bytes] = []

    def write(self, content: Any) -> int:
        self.chunks.append(bytes(content))
        return len(content)

    def drained(self) -> bytes:
        content, self.chunks = b"".join(self.chunks), []
        return content


def xlsx_chunks(listings: Sequence[Listing], title: str) -> Iterator[bytes]:
    """One sheet per table, named after it. A table that outgrows a sheet goes on in the next."""
    sheets = list(_sheets(listings))
    enforce("workbook_cells", sum(len(sheet.lines) * len(sheet.places) for sheet in sheets))
    skeleton, styles = _skeleton(sheets, title)
    pipe = _Pipe()
    with (
        zipfile.ZipFile(skeleton) as empty,
        zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in empty.namelist():
            chunks = iter([empty.read(name)])
            if number := SHEET_FILE.fullmatch(name):
                chunks = _filled(next(chunks), sheets[int(number[1]) - 1], styles)
            with archive.open(name, "w") as member:
                for chunk in chunks:
                    member.write(chunk)
                    yield pipe.drained()
    yield pipe.drained()


def _sheets(listings: Sequence[Listing]) -> Iterator[_Sheet]:
    taken = {"history"}  # Excel keeps this name for itself
    for listing in listings:
        title = NOT_IN_NAME.sub(" ", headings(listing).title).strip() or "_"
        fields = next(
            blocks(listing, span=range(min(200, listing.length))), headings(listing)
        ).fields
        others = range(1, len(fields))
        for first in range(0, max(1, len(others)), SHEET_FIELDS - 1):
            places = [0, *others[first : first + SHEET_FIELDS - 1]]
            height = min(SHEET_LINES, SHEET_CELLS // len(places))
            for start in range(0, max(1, listing.length), height):
                lines = range(start, min(start + height, listing.length))
                name = _sheet_name(title, taken)
                yield _Sheet(name, listing, lines, places, [fields[j] for j in places])


def _sheet_name(title: str, taken: set[str]) -> str:
    def cut(length: int) -> str:
        """Excel counts UTF-16 units."""
        return title.encode("utf-16-le")[: 2 * length].decode("utf-16-le", "ignore").rstrip()

    name, number = cut(NAME_CHARACTERS), 1
    while name.casefold() in taken:
        number += 1
        name = f"{cut(NAME_CHARACTERS - len(str(number)) - 3)} ({number})"
    taken.add(name.casefold())
    return name


def _style(field: Field) -> str:
    if not field.numeric:
        return "text"
    return "General" if field.decimals is None else f"{0:.{field.decimals}f}"


def _width(field: Field) -> int:
    longest = 12 if field.numeric else max((len(str(v)) for v in field.values), default=0)
    heading = len(field.full_title) // 2 + 6  # on two lines, beside the filter's button
    return min(max(longest + 2, heading), WIDEST)


def _skeleton(sheets: Sequence[_Sheet], title: str) -> tuple[io.BytesIO, dict[str, bytes]]:
    """The empty workbook, and each style's attribute."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"title": title, "created": datetime.combine(date.today(), time())})
        # With the prefix, text stays text even after its cell is edited.
        text = {"quote_prefix": True, "text_wrap": True, "valign": "top"}
        formats = {"text": book.add_format(text), "heading": book.add_format(text | HEADING)}
        for sheet in sheets:
            page = book.add_worksheet(sheet.name)
            page.freeze_panes(1, 1)
            page.set_row(0, None, formats["heading"])
            if any(field.numeric for field in sheet.fields):
                page.autofilter(0, 0, len(sheet.lines), len(sheet.places) - 1)
            for j, field in enumerate(sheet.fields):
                if (style := _style(field)) not in formats:
                    formats[style] = book.add_format({"num_format": style})
                page.set_column(j, j, _width(field), formats[style])
    return file, {name: b' s="%d"' % (form.xf_index or 0) for name, form in formats.items()}


def _filled(empty: bytes, sheet: _Sheet, styles: dict[str, bytes]) -> Iterator[bytes]:

    before, after = re.split(b"<sheetData>.*</sheetData>", empty)
    extent = xl_range(0, 0, len(sheet.lines), len(sheet.places) - 1).encode()
    yield re.sub(b'(?<=<dimension ref=")[^"]*', extent, before) + b"<sheetData>"
    titles = _texts([field.full_title for field in sheet.fields], styles["heading"])
    yield b'<row r="1">' + b"".join(titles) + b"</row>"
    number = 2
    for block in blocks(sheet.listing, span=sheet.lines):
        columns = [[b'<row r="%d">' % r for r in range(number, number + len(block))]]
        for style, same in groupby((block.fields[j] for j in sheet.places), _style):
            mark = styles.get(style, b"")
            columns += [_cells(run, mark) for run in runs(list(same))]
        yield b"</row>".join(map(b"".join, zip(*columns, strict=True))) + b"</row>"
        number += len(block)
    yield b"</sheetData>" + after


def _cells(run: bytes | Field, style: bytes) -> list[bytes]:
    if isinstance(run, Field) and not run.numeric:
        return _texts(run.values, style)
    start, end = b"<c%b><v>" % style, b"</v></c>"
    if isinstance(run, Field):  # a spreadsheet has no infinity
        odd = {"nan": b"<c/>"} | dict(zip(("inf", "-inf"), _texts(["∞", "−∞"], b""), strict=True))
        return [odd.get(v) or start + v.encode() + end for v in map(repr, run.values.tolist())]
    lines = start + run.replace(LINE_END, end + b"\n" + start).replace(b",", end + start) + end
    return lines.replace(b"<v></v>", b"").split(b"\n")


def _texts(values: Sequence[Any], style: bytes) -> list[bytes]:
    texts = list(map(str, values))
    joined = "".join(texts)
    if SPELLED.search(joined) or "\n" in joined or max(map(len, texts)) > CELL_CHARACTERS // 2:
        escaped = [_escaped(text).encode() for text in texts]
    else:
        escaped = escape("\n".join(texts), quote=False).encode().split(b"\n")
    cell = b'<c%b t="inlineStr"><is><t xml:space="preserve">%%b</t></is></c>' % style
    return [cell % text if text else b"<c/>" for text in escaped]


def _escaped(text: str) -> str:
    units = text.encode("utf-16-le")
    if len(units) > 2 * CELL_CHARACTERS:
        text = units[: 2 * CELL_CHARACTERS - 2].decode("utf-16-le", "ignore") + "…"
    return SPELLED.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(text, quote=False))
