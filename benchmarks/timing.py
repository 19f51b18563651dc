"""What every benchmark shares: the clock, the report line and the made-up tables."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv


@dataclass(frozen=True)
class Comparison:
    work: str
    ours: float
    peer_name: str
    peer: float
    # The least acceptable peer / ours; 1/3 means "within three times the peer's time".
    target: float

    def __str__(self) -> str:
        ratio = self.peer / self.ours
        verdict = "met" if ratio >= self.target else "**missed**"
        return (
            f"| {self.work} | {self.ours:.3g} s | {self.peer_name} | {self.peer:.3g} s "
            f"| {ratio:.3g}× | {self.target:.3g}×, {verdict} |"
        )


def median_time(
    work: Callable[[], object], runs: int = 5, before: Callable[[], object] = lambda: None
) -> float:
    """`before` runs ahead of each timing, off the clock: the place to empty caches."""
    times = []
    for _ in range(runs):
        before()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def in_turns(
    ours: Callable[[], float], peer: Callable[[], float], runs: int
) -> tuple[float, float]:
    """The median of what each returns. They alternate, since a shared machine's speed drifts."""
    mine, theirs = zip(*((ours(), peer()) for _ in range(runs)), strict=True)
    return statistics.median(mine), statistics.median(theirs)


def measurements(rows: int, columns: int = 40, classes: int = 11, seed: int = 0) -> pd.DataFrame:
    """Correlated quantities v0, v1, … whose means differ by `class`, the last column."""
    random = np.random.default_rng(seed)
    group = random.integers(classes, size=rows)
    factors = random.normal(size=(6, rows)) + 2 * random.normal(size=(6, classes))[:, group]
    frame = pd.DataFrame(
        {
            f"v{j}": (random.normal(size=6) @ factors + random.normal(size=rows)).round(3)
            for j in range(columns)
        }
    )
    names = pd.Categorical.from_codes(group, [f"c{i:02}" for i in range(classes)])
    return pd.concat([frame, pd.Series(names, name="class")], axis=1)


def write_csv(frame: pd.DataFrame, path: Path) -> Path:
    csv.write_csv(pa.Table.from_pandas(frame), path, csv.WriteOptions(quoting_style="none"))
    return path
