"""Files sent as they are written."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import PurePath

from flask import Response
from werkzeug.utils import secure_filename

from dashboard.components.tables import Listing
from dashboard.exports.delimited import csv_chunks
from dashboard.grids import Grid
from dashboard.view import View

TYPES = {
    ".csv": "text/csv",
    ".html": "text/html",
    ".py": "text/x-python",
    ".R": "text/plain",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(view: View, name: str, chunks: Iterator[bytes]) -> Response:
    """The file is called after the data, then `name`: `iris-sample.csv`."""
    # Bad input shows in the first chunks, while it can still be answered with an error.
    first = list(islice(chunks, 2))
    suffix = PurePath(name).suffix
    stem = f"{view.source.name.partition('.')[0][:60]}-{name.removesuffix(suffix)[:60]}"
    response = Response(chain(first, chunks), mimetype=TYPES[suffix])
    filename = (secure_filename(stem).strip("-_") or "factoscope") + suffix
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    return response


def csv_response(
    view: View, name: str, content: Grid | Listing, sort: int | None = None
) -> Response:
    return download(view, f"{name}.csv", csv_chunks(content, view.t, sort))
