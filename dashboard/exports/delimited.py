"""CSV as a spreadsheet of the reader's language expects it, with no cell read as a formula."""

import codecs
import re
from collections.abc import Iterator, Sequence
from typing import Any

from dashboard.components.tables import Listing
from dashboard.exports.cells import LINE_END, runs
from dashboard.exports.listings import blocks, headings
from dashboard.grids import Field, Grid
from dashboard.locales import Translator, separators

FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
SIGNED_NUMBER = re.compile(r"[+-]\d+([.,]\d+)?")
QUOTED = re.compile(r'[",;\t\r\n]')
# Most columns have none of these characters, and so need no look at each cell.
SUSPECT = re.compile(r'[",;\t\r\n=+\-@＝＋－＠]')


def csv_chunks(content: Grid | Listing, t: Translator, sort: int | None = None) -> Iterator[bytes]:
    mark = separators(t.lang)[0].encode()
    separator = b";" if mark == b"," else b","
    localised = bytes.maketrans(b",.", separator + mark)
    listing = Listing.of(content) if isinstance(content, Grid) else content
    titles = _texts([field.full_title for field in headings(listing).fields])
    # Without the mark, Excel does not read UTF-8.
    yield codecs.BOM_UTF8 + separator.join(titles) + b"\r\n"
    for block in blocks(listing, sort):
        columns = [
            _cells(run, localised)
            if isinstance(run, Field)
            else run.translate(localised).split(LINE_END.translate(localised))
            for run in runs(block.fields)
        ]
        if len(block.fields) == 1:  # an empty line would be skipped
            columns = [[cell or b'""' for cell in columns[0]]]
        yield b"\r\n".join(map(separator.join, zip(*columns, strict=True))) + b"\r\n"


def _cells(field: Field, localised: bytes) -> list[bytes]:
    if not field.numeric:
        return _texts(field.values)
    return [repr(v).replace("nan", "").encode().translate(localised) for v in field.values.tolist()]


def _texts(values: Sequence[Any]) -> list[bytes]:
    texts = list(map(str, values))
    if not SUSPECT.search("".join(texts)):
        return "\n".join(texts).encode(errors="replace").split(b"\n")
    written = {text: _cell(text).encode(errors="replace") for text in set(texts)}
    return [written[text] for text in texts]


def defused(text: str) -> str:
    """With an apostrophe first if a spreadsheet would run it."""
    return f"'{text}" if FORMULA.match(text) and not SIGNED_NUMBER.fullmatch(text) else text


def _cell(text: str) -> str:
    text = defused(text)
    return '"' + text.replace('"', '""') + '"' if QUOTED.search(text) else text
