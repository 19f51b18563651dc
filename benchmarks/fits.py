"""Cold fits from a DataFrame, each projecting every row on 5 axes."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import prince
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from analytics import analyse, cache
from analytics.table.frames import from_frame
from benchmarks.timing import Comparison, measurements, median_time

ROWS = 1_000_000


def normed_pca(values: np.ndarray) -> object:
    return make_pipeline(StandardScaler(), PCA(5, random_state=0)).fit_transform(values)


def survey(rows: int, questions: int = 20, levels: int = 5) -> pd.DataFrame:
    random = np.random.default_rng(0)
    opinion = random.normal(size=rows)
    cuts, names = np.linspace(-1.2, 1.2, levels - 1), [f"a{i}" for i in range(levels)]
    answers = (np.digitize(opinion + random.normal(size=rows), cuts) for _ in range(questions))
    return pd.DataFrame(
        {f"q{j}": pd.Categorical.from_codes(a, names) for j, a in enumerate(answers)}
    )


def measure() -> Iterator[Comparison]:
    frame = measurements(ROWS)
    values, classes = frame.iloc[:, :-1].to_numpy(), frame["class"].cat.codes.to_numpy()
    peer = "scikit-learn scaler + PCA"
    ours = median_time(lambda: analyse(frame, method="pca"), 9)
    their_pca = median_time(lambda: normed_pca(values), 9)
    yield Comparison("Normed PCA, 1M × 40", ours, peer, their_pca, 4)

    table = from_frame(frame)

    def first_view() -> None:
        cache.clear()
        analyse(table, method="pca")

    ours = median_time(lambda: analyse(table, method="pca", omit="v0"), 9, before=first_view)
    yield Comparison("The same table, other variables", ours, peer, their_pca, 8)

    theirs = LinearDiscriminantAnalysis(solver="eigen", n_components=5)
    yield Comparison(
        "LDA, 1M × 40, 11 classes",
        median_time(lambda: analyse(frame, method="lda"), 9),
        "scikit-learn, eigen solver",
        median_time(lambda: theirs.fit_transform(values, classes), 3),
        8,
    )

    answers = survey(ROWS)
    yield Comparison(
        "MCA, 1M × 20 variables of 5 levels",
        median_time(lambda: analyse(answers, method="mca"), 9),
        "prince",
        median_time(lambda: prince.MCA(5).fit_transform(answers), 1),
        100,
    )

    for rows, columns in ((200, 20_000), (20_000, 5_000)):
        wide = measurements(rows, columns).iloc[:, :-1]
        cells = wide.to_numpy()
        ours = median_time(lambda wide=wide: analyse(wide, method="pca"), 3)
        work = f"Normed PCA, {rows:,} × {columns:,}"
        yield Comparison(work, ours, peer, median_time(lambda c=cells: normed_pca(c), 3), 1)
