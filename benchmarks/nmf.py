"""NMF against scikit-learn's, at an error no larger than 1.001 times its own."""

import warnings
from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning

import analytics
from benchmarks.timing import Comparison, median_time

ROWS, COLUMNS, RANK = 100_000, 100, 10


def mixtures(rows: int, columns: int, rank: int, seed: int = 0) -> pd.DataFrame:
    """Rows that mix `rank` skewed profiles, with noise."""
    random = np.random.default_rng(seed)
    values = random.exponential(size=(rows, rank)) @ random.exponential(size=(rank, columns))
    return pd.DataFrame(np.maximum(values + random.normal(size=values.shape), 0)).add_prefix("v")


def measure() -> Iterator[Comparison]:
    frame = mixtures(ROWS, COLUMNS, RANK)
    values, peer = np.ascontiguousarray(frame), NMF(RANK, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        peer_time = median_time(lambda: peer.fit_transform(values), runs=3)

    def ours(table: pd.DataFrame) -> float:
        return float(analytics.analyse(table, method="nmf", k=RANK).statistics["relative_error"])

    excess = ours(frame) * np.linalg.norm(values) / peer.reconstruction_err_
    if excess > 1.001:
        raise AssertionError(f"The error is {excess:.4f} times scikit-learn's")
    work = f"NMF, {ROWS:,} × {COLUMNS}, k = {RANK}"
    title = f"{work}, at {excess:.3f} times the peer's error"
    yield Comparison(title, median_time(lambda: ours(frame)), "scikit-learn", peer_time, 4)

    gappy = frame.mask(np.random.default_rng(1).random(frame.shape) < 0.5)
    yield Comparison(
        f"{work}, half the cells blank",
        median_time(lambda: ours(gappy), runs=3),
        "scikit-learn, with no blank",
        peer_time,
        1,
    )
