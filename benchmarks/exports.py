"""Writing a result's rows as CSV and as a workbook, against pandas."""

import io
from collections.abc import Iterable, Iterator

import pandas as pd

from analytics.settings import Settings
from analytics.table.frames import from_frame
from benchmarks.timing import Comparison, measurements, median_time
from dashboard.components.tables import Listing
from dashboard.exports.delimited import csv_chunks
from dashboard.exports.listings import blocks
from dashboard.exports.workbook import result_listings
from dashboard.exports.xlsx import xlsx_chunks
from dashboard.locales import Translator
from dashboard.sources import Sources
from dashboard.view import View


def _individuals(rows: int) -> tuple[Listing, pd.DataFrame]:
    """Names, then coordinates, cos² and contributions on five axes."""
    table = from_frame(measurements(rows, 10))
    view = View(Settings(data="table"), sources=Sources(published={"table": lambda: table}))
    listing = result_listings(view)["rows"]
    frames = (pd.DataFrame({f.full_title: f.values for f in b.fields}) for b in blocks(listing))
    return listing, pd.concat(frames)


def _size(chunks: Iterable[bytes]) -> int:
    return sum(map(len, chunks))


def measure() -> Iterator[Comparison]:
    """Ours works out cos² and contributions as it goes; pandas is given them ready."""
    listing, frame = _individuals(300_000)
    for lang, form in (("en", {}), ("fr", {"sep": ";", "decimal": ","})):
        ours = median_time(lambda lang=lang: _size(csv_chunks(listing, Translator(lang))), runs=3)
        peer = median_time(lambda form=form: frame.to_csv(io.BytesIO(), index=False, **form), 1)
        yield Comparison(f"CSV ({lang}) of 300,000 rows × 16", ours, "pandas `to_csv`", peer, 4)

    listing, frame = _individuals(50_000)
    ours = median_time(lambda: _size(xlsx_chunks([listing], "")), runs=3)
    peer = median_time(lambda: frame.to_excel(io.BytesIO(), index=False, engine="xlsxwriter"), 1)
    yield Comparison("Workbook of 50,000 rows × 16", ours, "pandas `to_excel`, XlsxWriter", peer, 5)
