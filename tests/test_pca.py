import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from analytics import InputError, analyse, axes, summary

P = pd.DataFrame({"x": [1.0, 2, 3, 4], "y": [1.0, 3, 2, 4]})


def table(rows, columns, seed=0):
    random = np.random.default_rng(seed)
    signal = random.normal(size=(rows, 4)) * [8, 5, 3, 2] @ random.normal(size=(4, columns))
    return pd.DataFrame(signal + random.normal(size=(rows, columns))).add_prefix("v")


def assert_same_axes(ours, theirs, **tolerance):
    assert_allclose(ours, theirs * np.sign((ours * theirs).sum(axis=0)), **tolerance)


def notice(result, code):
    return next(n.values for n in result.notices if n.code == code)


@pytest.mark.parametrize("order", [[0, 1, 2, 3], [3, 1, 0, 2], [2, 3, 1, 0]])
def test_row_order_changes_neither_eigenvalues_nor_directions(order):
    result = analyse(P.iloc[order])
    assert_allclose(result.eigenvalues, [1.8, 0.2])
    assert_allclose(result.clouds["variables"].coord, np.sqrt([[0.9, 0.1]]) * [[1, 1], [1, -1]])


def test_a_sum_adds_no_axis_and_a_constant_is_named():
    result = analyse(P.assign(total=P.x + P.y, same=0.1))
    assert result.k == 2
    assert_allclose(result.clouds["variables"].contrib.sum(axis=0), 100)
    assert_allclose(result.rows.contrib.sum(axis=0), 100)
    assert all(np.isfinite(m).all() for m in result.clouds["variables"].measures.values())
    assert notice(result, "constant_columns")["columns"] == ["same"]


def test_a_large_offset_costs_no_precision():
    assert_allclose(analyse(P.assign(x=P.x + 1e9)).rows.coord, analyse(P).rows.coord, atol=1e-6)


@pytest.mark.parametrize(("rows", "columns"), [(60, 7), (70_000, 40), (30, 400)])
def test_agrees_with_scikit_learn_on_small_tall_and_wide_tables(rows, columns):
    frame = table(rows, columns)
    theirs = PCA(5, svd_solver="full")
    assert_same_axes(
        (result := analyse(frame)).rows.coord, theirs.fit_transform(scale(frame)), atol=1e-8
    )
    assert_allclose(result.percent[:5], 100 * theirs.explained_variance_ratio_)


@pytest.mark.parametrize("scaling", ["normed", "centered", "none"])
@pytest.mark.parametrize("shape", [(50, 6), (12, 150)])
def test_all_axes_account_for_every_point(scaling, shape):
    result = analyse(table(*shape) + 3, scale=scaling, k=12)
    assert_allclose(result.rows.cos2.sum(axis=1), 1)
    assert_allclose(result.clouds["variables"].cos2.sum(axis=1), 1)
    assert_allclose((result.rows.coord**2).mean(axis=0), result.eigenvalues)


@pytest.mark.parametrize("zeros", [0, 0.95])
@pytest.mark.parametrize("scaling", ["normed", "none"])
def test_the_iterative_solver_gives_the_first_axes_and_exact_percentages(
    monkeypatch, zeros, scaling
):
    frame = table(300, 160)
    frame = frame.mask(np.random.default_rng(1).random(frame.shape) < zeros, 0)
    exact = analyse(frame, scale=scaling, k=3)
    monkeypatch.setattr(summary, "LARGE", 50)
    monkeypatch.setattr(axes, "LARGE", 50)
    iterated = analyse(frame, scale=scaling, k=3)
    assert len(iterated.eigenvalues) == 10
    assert_allclose(iterated.percent, exact.percent[:10])
    assert_allclose(iterated.rows.coord, exact.rows.coord, atol=1e-6)


def test_supplementary_rows_and_columns_are_placed_without_moving_the_axes():
    frame = table(40, 6).assign(group=list("ab") * 20)
    result = analyse(frame, scale="centered", sup=["v5", "group"], sup_row=[1, 2], k=3)
    active = frame.iloc[2:]
    theirs = PCA(3).fit(active.iloc[:, :5])
    both = np.vstack([result.sup_rows.coord, result.rows.coord])
    assert_same_axes(both, theirs.transform(frame.iloc[:, :5]), atol=1e-9)
    coord = pd.DataFrame(result.rows.coord, index=active.index)
    assert_allclose(result.clouds["sup_variables"].cor[0], coord.corrwith(active.v5))
    means = coord.groupby(active.group).mean()
    assert_allclose(result.clouds["sup_modalities"].coord, means)
    standard_error = np.sqrt(result.eigenvalues[:3] / 19 * (38 - 19) / 37)
    assert_allclose(result.clouds["sup_modalities"].vtest, means / standard_error)


def test_blanks_are_filled_with_the_weighted_mean_or_dropped():
    frame = table(30, 4).assign(w=np.linspace(1, 5, 30))
    frame.loc[[3, 7], "v1"] = np.nan
    known = frame.dropna()
    filled = frame.fillna(np.average(known.v1, weights=known.w))
    result = analyse(frame, weight="w")
    assert_allclose(result.rows.coord, analyse(filled, weight="w").rows.coord)
    assert notice(result, "filled_mean") == {"cells": 2, "rows": 2}
    dropped = analyse(frame, weight="w", missing="drop")
    assert_allclose(dropped.rows.coord, analyse(known, weight="w").rows.coord)


def test_a_mostly_empty_column_is_set_aside_unless_asked_for():
    frame = table(20, 3).assign(rare=[1.5, 2.5, 0.2] + [np.nan] * 17)
    assert notice(analyse(frame), "mostly_empty")["columns"] == ["rare"]
    assert "rare" in analyse(frame, var=["v0", "rare"]).clouds["variables"].labels


@pytest.mark.parametrize(
    ("columns", "method"),
    [("xy", "pca"), ("xya", "pca"), ("ab", "mca"), ("abx", "mca"), ("abxy", "famd")],
)
def test_the_default_method_suits_the_columns(columns, method):
    frame = table(30, 2).set_axis(["x", "y"], axis=1).assign(a=list("uv") * 15, b=list("pqr") * 10)
    assert analyse(frame[list(columns)]).method == method


@pytest.mark.parametrize(
    ("frame", "settings", "code"),
    [
        (P * 0, {}, "no_variation"),
        (P.assign(x=P.x * 1e200), {}, "values_too_large"),
        (P.assign(w=[1, -2, 1, 1]), {"weight": "w"}, "negative_weights"),
        (P.assign(g=list("aabb")), {"method": "pca", "var": ["x", "g"]}, "needs_quantities"),
        (P, {"var": "z"}, "unknown_column"),
        (P, {"exclude": [1, 2, 3]}, "too_few_rows"),
        (P, {"sup_row": 9}, "unknown_row"),
        (P, {"k": 0}, "setting_below"),
    ],
)
def test_bad_input_is_refused_by_name(frame, settings, code):
    with pytest.raises(InputError) as refusal:
        analyse(frame, **settings)
    assert refusal.value.code == code
