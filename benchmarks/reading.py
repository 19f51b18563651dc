"""From an upload to a PCA, against the time that pandas takes only to read the clean file."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from analytics import cache
from analytics.pipeline import result_of
from analytics.settings import Settings
from analytics.settings.reading import Reading
from benchmarks.timing import Comparison, measurements, median_time
from dashboard.store import Store

TO_FRENCH = bytes.maketrans(b",.", b";,")


def write_twins(frame: pd.DataFrame, folder: Path) -> tuple[Path, Path]:
    """The clean file, and the same with a title, semicolons, decimal commas and Windows bytes."""
    clean, french = folder / "clean.csv", folder / "french.csv"
    options = pyarrow.csv.WriteOptions(quoting_style="none")
    pyarrow.csv.write_csv(pa.Table.from_pandas(frame), clean, options)
    rows = clean.read_bytes().translate(TO_FRENCH).replace(b"\n", b"\r\n")
    french.write_bytes("Relevés de l'année\r\n\r\n".encode("cp1252") + rows)
    return clean, french


def upload_and_analyse(store: Store, path: Path) -> None:
    with path.open("rb") as body:
        upload = store.add(body, path.name, "benchmark")
    result_of(store.table(upload.id, Reading()), Settings(method="pca"))


def empty(store: Store) -> None:
    cache.clear()
    for upload in store.uploads_of("benchmark"):
        store.delete(upload.id, "benchmark")


def measure() -> Iterator[Comparison]:
    for rows, columns in ((100_000, 40), (1_000_000, 40), (200, 10_000)):
        with tempfile.TemporaryDirectory() as folder:
            clean, french = write_twins(measurements(rows, columns), Path(folder))
            store = Store(Path(folder) / "store")
            peer = median_time(partial(pd.read_csv, clean), runs=3)
            for form, path, target in (("clean", clean, 1 / 3), ("French", french, 1 / 5)):
                ours = median_time(
                    partial(upload_and_analyse, store, path), 3, partial(empty, store)
                )
                work = f"Store, read and analyse a {form} {rows:,} × {columns:,} CSV"
                yield Comparison(work, ours, "`pandas.read_csv` alone", peer, target)
