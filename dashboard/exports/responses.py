"""Files sent as they are written."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import PurePath

from flask import Response

from dashboard.components.tables import Listing
from dashboard.exports.delimited import csv_chunks
from dashboard.exports.naming import file_name
from dashboard.grids import Grid
from dashboard.view import View

TYPES = {
    ".csv": "text/csv",
    ".html": "text/html",
    ".py": "text/x-python",
    ".R": "text/plain",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(view: View, name: str, chunks: Iterator[bytes], inline: bool = False) -> Response:
    # Bad input shows in the first chunks, while it can still be answered with an error.
    first = list(islice(chunks, 2))
    response = Response(chain(first, filter(None, chunks)), mimetype=TYPES[PurePath(name).suffix])
    disposition = "inline" if inline else "attachment"
    response.headers.set("Content-Disposition", disposition, filename=file_name(view, name))
    return response


def csv_response(
    view: View, name: str, content: Grid | Listing, sort: int | None = None
) -> Response:
    return download(view, f"{name}.csv", csv_chunks(content, view.t, sort))
