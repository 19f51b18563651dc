import numpy as np
import pandas as pd
import pytest

from analytics import InputError, analyse
from analytics.findings import resampling
from analytics.findings.stability import stability_of

VARIANCES = np.array([9.0, 4, 1])


def gaussian(n, variances=VARIANCES):
    values = np.random.default_rng(0).normal(size=(n, len(variances))) * np.sqrt(variances)
    return pd.DataFrame(values, columns=list("abc"))


@pytest.mark.parametrize(("n", "unit"), [(2000, "rows"), (60_000, "batches")])
def test_eigenvalues_vary_as_andersons_law_says(n, unit):
    result = analyse(gaussian(n), scale="centered")
    stability = stability_of(result, 200)
    assert stability.unit == unit
    assert stability.eigenvalues.std(axis=0) == pytest.approx(VARIANCES * np.sqrt(2 / n), rel=0.2)
    low, high = stability.eigenvalue_bounds
    assert ((low < result.eigenvalues) & (result.eigenvalues < high)).all()


def test_batches_read_the_rows_once_even_with_blanks(monkeypatch):
    frame = gaussian(30_000)
    frame.loc[::7, "a"] = np.nan
    result = analyse(frame)
    reads, total = [], resampling.Rows.total
    monkeypatch.setattr(resampling.Rows, "total", lambda *a: reads.append(len(a[0])) or total(*a))
    stability = stability_of(result, 30)
    assert sum(reads) <= 2 * len(frame)  # once for the means, once for the moments
    assert stability.eigenvalues.mean(axis=0) == pytest.approx(result.eigenvalues, rel=0.01)


@pytest.mark.parametrize("method", ["lda", "mca", "ca", "famd"])
def test_batches_vary_as_rows_do(method, monkeypatch):
    frame = (gaussian(4000) + gaussian(4000).a.to_numpy()[:, None]).abs().round()
    frame["class"] = np.where(frame.a + gaussian(4000).c > 5, "high", "low")
    monkeypatch.setattr(resampling, "COUNTED_CELLS", 0)
    by_rows = stability_of(analyse(frame, method=method), 100)
    monkeypatch.setattr(resampling, "BATCHED_ROWS", 1000)
    by_batches = stability_of(analyse(frame, method=method), 100)
    assert by_batches.unit == "batches"
    assert by_batches.eigenvalue_bounds[:, 0] == pytest.approx(
        by_rows.eigenvalue_bounds[:, 0], rel=0.05
    )


def test_equal_eigenvalues_give_axes_that_turn():
    stability = stability_of(analyse(gaussian(500, [9, 1, 1]), scale="centered"), 100)
    assert stability.agreement[0] > 0.999
    assert stability.agreement[1] < 0.97


@pytest.mark.parametrize("method", ["pca", "lda", "mca", "ca", "famd", "nmf"])
def test_clouds_surround_the_fitted_points_of_reversed_axes(method):
    columns = {"mca": ["species", "island", "sex"], "ca": ["species", "island"]}.get(method)
    result = analyse("penguins", method=method, var=columns, k=2, flip=1)
    stability = stability_of(result, 25)
    assert len(stability) == 25
    gap = np.abs(np.nanmedian(stability.clouds, axis=0) - stability.points)
    assert np.median(gap) < 0.05 * np.abs(stability.points).max()
    assert np.nanstd(stability.clouds, axis=0).max() > 0


def test_a_table_of_counts_is_steadier_the_more_was_counted():
    counts = pd.DataFrame({"a": [30, 5, 10], "b": [10, 20, 10], "c": [5, 15, 60]})
    few, many = (stability_of(analyse(counts * f, method="ca"), 200) for f in (1, 100))
    assert few.unit == "counts"
    assert few.eigenvalues[:, 0].std() / many.eigenvalues[:, 0].std() == pytest.approx(10, rel=0.25)


def test_a_cluster_sample_draws_clusters():
    frame = gaussian(100).loc[np.repeat(np.arange(100), 25)].reset_index(drop=True)
    frame["school"] = [f"s{i // 25}" for i in frame.index]
    result = analyse(
        frame, method="pca", scale="centered", sample="cluster", cluster="school", n=50
    )
    stability = stability_of(result, 100)
    assert stability.unit == "clusters"
    assert stability.eigenvalues[:, 0].std() > 3 * result.eigenvalues[0] * np.sqrt(2 / result.n)


def test_too_much_work_is_refused_with_what_would_do(monkeypatch):
    monkeypatch.setattr(resampling, "MOST_CELLS", 150 * 4 * 30)
    with pytest.raises(InputError) as refusal:
        stability_of(analyse("iris"), 200)
    assert refusal.value.remedies[0].changes == {"bootstrap": 30}


def test_clusters_stay_whole_where_the_method_bins_their_column():
    frame = gaussian(400).assign(a=np.repeat(np.arange(40.0), 10))
    result = analyse(frame, method="mca", sample="cluster", cluster="a", n=20)
    _, (drawn,) = resampling.resamples(result, 1)
    copies = np.bincount(drawn.positions // 10)[np.unique(result.problem.rows.positions // 10)]
    assert copies.sum() == 200
    assert len(set(copies)) > 1
    # Within one quartile, clusters are drawn apart.
    assert np.count_nonzero(np.diff(copies)) > 3
