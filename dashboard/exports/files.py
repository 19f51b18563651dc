"""Every export by its name, for the routes and the command line."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from analytics.messages import InputError
from analytics.settings import Settings
from analytics.table import Table
from dashboard import registry
from dashboard.exports.delimited import csv_chunks
from dashboard.exports.python_script import python_script
from dashboard.exports.r_script import DATA_FILE, r_frame, r_script
from dashboard.exports.reduced import reduced_listing
from dashboard.exports.report import report_chunks
from dashboard.exports.workbook import result_listings, workbook_chunks
from dashboard.locales import Translator
from dashboard.sources import Sources
from dashboard.view import View

type Writer = Callable[[View], Iterator[bytes]]

# The first of each extension is the one that the extension alone gives.
EXPORTS: dict[str, Writer] = {
    "report.html": report_chunks,
    "result.xlsx": workbook_chunks,
    "reduced.csv": lambda view: csv_chunks(reduced_listing(view), view.t),
    "script.py": lambda view: iter([python_script(view).encode()]),
    "script.R": lambda view: iter([r_script(view).encode()]),
    DATA_FILE: lambda view: csv_chunks(r_frame(view).listing(), Translator("en")),
}


def write_export(table: Table, settings: Settings, path: Path, t: Translator, source: Path) -> None:
    """Writes the export that `path` names. A failure leaves what was there."""
    if path.exists() and source.exists() and path.samefile(source):
        raise InputError("output_is_input", path=str(path))
    registry.discover()
    name = _shown_path(source)
    view = View(settings.changed({"data": name}), t, Sources(published={name: lambda: table}))
    chunks, unfinished = _chunks(view, path), path.with_name(f".{path.name}.part")
    try:
        with unfinished.open("wb") as file:
            file.writelines(chunks)
        unfinished.replace(path)
    except OSError as error:
        raise InputError("cannot_write", path=str(path), reason=error.strerror) from None
    finally:
        with suppress(OSError):
            unfinished.unlink()


def _shown_path(source: Path) -> str:
    """From the current folder, if it lies there: an export may be mailed."""
    whole, here = source.absolute().resolve(), Path.cwd().resolve()
    return whole.relative_to(here).as_posix() if whole.is_relative_to(here) else source.name


def _chunks(view: View, path: Path) -> Iterator[bytes]:
    """By how the name ends (`iris-eigenvalues.csv`), or else by its extension."""
    name, suffix = path.name.lower(), path.suffix.lower()
    if suffix == ".csv":
        if name.endswith(DATA_FILE.lower()):
            return EXPORTS[DATA_FILE](view)
        subject, listings = path.stem.lower().rpartition("-")[2], result_listings(view)
        if subject in listings:
            return csv_chunks(listings[subject], view.t)
        if view.t.has(f"cloud.{subject}"):
            raise InputError("no_such_table", table=subject, known=", ".join(listings))
    for known, write in EXPORTS.items():
        if Path(known).suffix.lower() == suffix:
            return write(view)
    raise InputError("unknown_output", path=path.name)
