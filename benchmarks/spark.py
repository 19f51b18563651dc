"""PCA of one Parquet table on a local Spark, beside MLlib's. Both start from the path."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from analytics import analyse, cache
from analytics.spark import connect, read_path
from benchmarks.timing import Comparison, measurements, median_time

FILES, ROWS, COLUMNS, AXES = 8, 500_000, 40, 5


def measure() -> Iterator[Comparison]:
    from pyspark.ml.feature import PCA, VectorAssembler

    session = connect("local[*]")
    shares = {}
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(FILES):
            measurements(ROWS, COLUMNS, seed=seed).to_parquet(Path(folder, f"{seed}.parquet"))

        # MLlib's PCA is the centred one. Ours also sums the class column, and places 10,000 rows.
        def ours() -> None:
            result = analyse(read_path(session, folder), method="pca", scale="centered", k=AXES)
            shares["ours"] = result.percent[:AXES]

        def theirs() -> None:
            frame = session.read.parquet(folder)
            vectors = VectorAssembler(inputCols=frame.columns[:COLUMNS], outputCol="x")
            model = PCA(k=AXES, inputCol="x").fit(vectors.transform(frame))
            shares["theirs"] = 100 * model.explainedVariance.toArray()

        try:
            # Java compiles as it runs, so neither is timed cold.
            ours()
            theirs()
            np.testing.assert_allclose(shares["ours"], shares["theirs"], rtol=1e-8)
            times = median_time(ours, 3, before=cache.clear), median_time(theirs, 3)
        finally:
            session.stop()
    work = f"PCA on Spark, {FILES * ROWS:,} × {COLUMNS} Parquet"
    yield Comparison(work, times[0], "Spark MLlib", times[1], target=2)
