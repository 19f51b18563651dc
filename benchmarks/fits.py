"""Cold fits from a DataFrame, each projecting every row on 5 axes."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
import prince
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from analytics import analyse, cache
from analytics.interpretation.validation import cross_validate
from analytics.table.frames import from_frame
from benchmarks.timing import Comparison, in_turns, measurements, median_time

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


def race(
    work: str,
    ours: Callable[[], object],
    peer_name: str,
    peer: Callable[[], object],
    target: float,
    turns: int = 5,
    before: Callable[[], object] = lambda: None,
) -> Comparison:
    # Three runs a turn: the first pays for fresh memory, and for the other's BLAS threads.
    timed = partial(median_time, runs=3, before=before)
    mine, theirs = in_turns(partial(timed, ours), partial(timed, peer), turns)
    return Comparison(work, mine, peer_name, theirs, target)


def measure() -> Iterator[Comparison]:
    frame = measurements(ROWS)
    quantities, classes = frame.iloc[:, :-1], frame["class"].cat.codes.to_numpy()
    values, peer = quantities.to_numpy(), "scikit-learn scaler + PCA"
    their_pca = partial(normed_pca, values)
    yield race("Normed PCA, 1M × 40", partial(analyse, quantities), peer, their_pca, 4)

    table = from_frame(quantities)

    def first_view() -> None:
        cache.clear()
        analyse(table)

    other = partial(analyse, table, omit="v0")
    yield race("The same table, other variables", other, peer, their_pca, 8, before=first_view)

    yield race(
        "LDA, 1M × 40, 11 classes",
        partial(analyse, frame, method="lda"),
        "scikit-learn, eigen solver",
        partial(LinearDiscriminantAnalysis("eigen", n_components=5).fit_transform, values, classes),
        8,
    )

    fitted, rule = analyse(frame, method="lda"), LinearDiscriminantAnalysis("eigen")
    yield Comparison(
        "Its accuracy, in 5 folds",
        median_time(lambda: cross_validate(fitted, "class", ((),)), 3, cache.clear),
        "scikit-learn, eigen solver",
        median_time(lambda: cross_val_score(rule, values, classes), 1),
        1,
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
        ours, theirs = partial(analyse, wide), partial(normed_pca, wide.to_numpy())
        yield race(f"Normed PCA, {rows:,} × {columns:,}", ours, peer, theirs, 1, turns=3)
