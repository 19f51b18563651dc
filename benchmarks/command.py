"""The command line, start-up included, beside the script that one would write instead."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.timing import Comparison, in_turns, measurements, median_time, write_csv

SCRIPT = """
import sys
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale
print(PCA().fit(scale(pd.read_csv(sys.argv[1]).select_dtypes("number"))).explained_variance_)
"""


def seconds(*arguments: object) -> float:
    command = [sys.executable, *map(str, arguments)]
    return median_time(lambda: subprocess.run(command, check=True, capture_output=True), 1)


def measure() -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as folder:
        for rows, columns in ((150, 4), (1_000_000, 40)):
            path = write_csv(measurements(rows, columns), Path(folder, "table.csv"))
            ours, peer = in_turns(
                partial(seconds, "app.py", "run", path), partial(seconds, "-c", SCRIPT, path), 5
            )
            work = f"`run` on a {rows:,} × {columns} CSV"
            yield Comparison(work, ours, "pandas and scikit-learn script", peer, 1)
