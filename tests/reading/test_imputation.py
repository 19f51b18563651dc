import numpy as np
import pytest

from analytics.table import Quantity
from analytics.table.imputation import impute


def gappy(rows, columns, noise, seed=0):
    random = np.random.default_rng(seed)
    truth = random.normal(size=(rows, 2)) @ random.normal(size=(2, columns))
    truth = (truth + noise * random.normal(size=truth.shape)) * random.uniform(1, 50, columns) + 7
    return truth, np.where(random.random(truth.shape) < 0.12, np.nan, truth)


def filled(x, rows=slice(None), weights=None, axes=2):
    columns = [Quantity(str(j), column.copy()) for j, column in enumerate(x.T)]
    return np.array([column.values for column in impute(columns, rows, weights, axes)]).T


def by_the_book(x, k):
    """The plain algorithm, with one full SVD a step."""
    n, p = x.shape
    current = np.where(np.isnan(x), np.nanmean(x, axis=0), x)
    for _ in range(600):
        mean, deviation = current.mean(axis=0), current.std(axis=0)
        u, d, vt = np.linalg.svd((current - mean) / deviation / np.sqrt(n), full_matrices=False)
        noise = n * p / min(p, n - 1) * (d[k:] ** 2).sum() / ((n - 1 - k) * (p - k))
        shrunk = d[:k] - min(noise, d[k] ** 2) / d[:k]
        current = np.where(
            np.isnan(x), np.sqrt(n) * u[:, :k] * shrunk @ vt[:k] * deviation + mean, x
        )
    return current


@pytest.mark.parametrize("shape", [(60, 6), (12, 30)])
def test_reaches_the_plain_algorithms_answer(shape):
    truth, x = gappy(*shape, noise=0.5)
    assert np.abs((filled(x) - by_the_book(x, 2)) / truth.std(axis=0)).max() < 1e-3


def test_beats_the_mean_and_keeps_known_cells():
    truth, x = gappy(200, 8, noise=0.1)
    blank, result = np.isnan(x), filled(x)
    assert (result[~blank] == x[~blank]).all()
    error = np.abs(result - truth)[blank].mean()
    assert error < 0.25 * np.abs(np.nanmean(x, axis=0) - truth)[blank].mean()


def test_a_weight_counts_as_copies():
    _, x = gappy(300, 6, noise=0.3)
    weights = np.arange(300) % 3 + 1
    copies = filled(x, np.repeat(np.arange(300), weights))
    np.testing.assert_allclose(filled(x, weights=weights.astype(float)), copies, atol=0.3)
    assert np.abs(filled(x) - copies).max() > 0.3


def test_other_rows_are_filled_but_have_no_say():
    _, x = gappy(80, 6, noise=0.3)
    x[70:] *= 100
    result = filled(x, slice(0, 70))
    np.testing.assert_allclose(result[:70], filled(x[:70]))
    assert np.isfinite(result).all()


def test_awkward_tables_stay_finite():
    _, x = gappy(30, 5, noise=0)
    x[:, 1] += 1e9
    x[:, 2], x[3], x[5, 2] = 0.1, np.nan, np.nan
    result = filled(x)
    assert np.isfinite(result).all()
    assert result[5, 2] == pytest.approx(0.1)
    assert filled(np.array([[1, 2], [3, np.nan]]))[1, 1] == 2


def test_iterating_on_a_large_table_gives_the_same_cells(monkeypatch):
    _, x = gappy(60, 20, noise=0.5)
    solved = filled(x)
    monkeypatch.setattr("analytics.leading.SOLVED_WHOLE", 0)
    np.testing.assert_allclose(filled(x), solved, atol=1e-3)
