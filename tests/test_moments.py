import threading

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from analytics import analyse, cache, summary
from analytics.features import Features
from analytics.moments import summarise
from analytics.progress import CancelledError, Watch, watched
from analytics.rows import Rows
from analytics.summary import features_of
from analytics.table import Quantity, Table
from analytics.table.frames import from_frame


def mixed(rows, seed=0):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(1e6, 2, (rows, 3)), columns=list("xyz"))
    for name, levels in zip("abcdef", (2, 5, 3, 300, 4, 6), strict=True):
        frame[name] = pd.Categorical.from_codes(
            random.integers(-1, levels, rows), [f"l{i:03}" for i in range(levels)]
        )
    return frame


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("cuts", [[], [1, 500], [11_000]])
def test_batches_add_up_to_numpys_covariance(weighted, cuts):
    frame = mixed(12_000)
    weights = np.random.default_rng(1).uniform(0.1, 3, len(frame)) if weighted else None
    rows = Rows(from_frame(frame), slice(0, len(frame)), weights)
    features = features_of(rows, list("xyz"), list("abcdef"))
    first, *others = (summarise(features, rows.subset(i)) for i in np.split(rows.positions, cuts))
    moments = sum(others, first)
    dummies = pd.get_dummies(frame, dummy_na=True, dtype=float)
    assert_allclose(moments.mean, np.average(dummies, axis=0, weights=weights))
    expected = np.cov(dummies.T, aweights=weights, ddof=0)
    assert_allclose(moments.comoment / moments.weight, expected, atol=1e-9)
    assert moments.counts[3:].tolist() == dummies.iloc[:, 3:].sum().tolist()


def test_other_variables_or_scaling_read_no_sums_again(monkeypatch):
    table = from_frame(mixed(200)[list("xyz")])
    analyse(table)
    monkeypatch.setattr(summary, "summarise", None)
    assert analyse(table, var=["x", "z"], scale="centered").k == 2


def test_identical_calls_in_flight_share_one_computation():
    started, release, runs = threading.Event(), threading.Event(), []

    @cache.cached
    def slow():
        runs.append(1)
        started.set()
        release.wait()

    threads = [threading.Thread(target=slow) for _ in range(4)]
    for thread in threads:
        thread.start()
    started.wait()
    release.set()
    for thread in threads:
        thread.join()
    assert runs == [1]


def test_the_cache_is_bounded_in_bytes():
    runs = []

    @cache.cached
    def large(number):
        runs.append(number)
        return np.empty(cache.LIMITS.cache_mb * 2**20 // 3, dtype=np.uint8)

    for number in (1, 2, 2, 3, 4, 1):
        large(number)
    cache.clear()
    assert runs == [1, 2, 3, 4, 1]


def test_long_work_can_be_cancelled():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(60_000, 40))).add_prefix("v")
    with watched(Watch(cancelled=True)), pytest.raises(CancelledError):
        analyse(frame)


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("seed", range(10))
def test_columns_are_read_alike_however_they_lie_in_memory(order, seed):
    random = np.random.default_rng(seed)
    one, other = (np.array(random.normal(size=(9, 30)), order=order) for _ in range(2))
    lines = [*one[:5], one[6], one[8], *other[::-2], one[0].copy(), other[1], other[1]]
    table = Table(tuple(Quantity(str(j), line) for j, line in enumerate(lines)))
    chosen = np.flatnonzero(random.random(len(lines)) < 0.8)
    chosen = np.roll(chosen, seed)
    read = np.empty((len(chosen), 10))
    rows = Rows.of(table).subset(slice(5, 15))
    Features(tuple(map(str, chosen))).read(rows, np.zeros(len(chosen)), read)
    np.testing.assert_array_equal(read, np.array(lines)[chosen, 5:15])
