"""Questions asked of a million rows, beside the usual way to get the same answer."""

from collections.abc import Iterator

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from analytics import analyse, cache
from analytics.findings import clusters_of, selected
from analytics.findings.description import describe_selection
from analytics.findings.lookup import neighbours, spot_at
from analytics.findings.stability import stability_of
from analytics.settings import Settings
from benchmarks.timing import Comparison, measurements, median_time

ROWS = 1_000_000
RESAMPLES = 200


def measure() -> Iterator[Comparison]:
    frame = measurements(ROWS)
    result, quantities = analyse(frame), frame.drop(columns="class")
    coord = np.ascontiguousarray(result.rows.coord)

    def cold(work, runs=3):
        return median_time(work, runs, before=cache.clear)

    angles = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    lasso = Settings(
        lasso=(1 + 3 * np.column_stack([np.cos(angles), np.sin(angles)])).ravel().tolist()
    )
    chosen = selected(result, lasso)
    yield Comparison(
        "Lasso and describe, 1M × 40",
        cold(lambda: describe_selection(result, lasso)),
        "pandas means and variances, given the rows",
        median_time(lambda: (quantities.groupby(chosen).mean(), quantities.var()), 3),
        1,
    )
    yield Comparison(
        "A row's neighbours, 1M rows",
        cold(lambda: neighbours(result, spot_at(result, 0))),
        "scikit-learn, brute force",
        median_time(
            lambda: NearestNeighbors(algorithm="brute").fit(coord).kneighbors(coord[:1], 9)
        ),
        1 / 3,
    )
    yield Comparison(
        "Tree and 11 clusters, 1M rows",
        cold(lambda: clusters_of(result, Settings(clusters=11))),
        "scikit-learn k-means alone",
        median_time(lambda: KMeans(11, random_state=0).fit(coord), 3),
        1 / 2,
    )

    def one_resample():
        drawn = quantities.sample(frac=1, replace=True, random_state=0)
        make_pipeline(StandardScaler(), PCA(5)).fit(drawn)

    yield Comparison(
        f"Bootstrap, {RESAMPLES} resamples of 1M × 40",
        cold(lambda: stability_of(result, RESAMPLES), 1),
        f"scikit-learn, one resample times {RESAMPLES}",
        RESAMPLES * median_time(one_resample, 1),
        20,
    )
