import numpy as np
import pandas as pd
import pytest
from scipy.optimize import nnls
from sklearn.decomposition import NMF

from analytics import InputError, analyse
from analytics.factorisation.equations import Equations, Penalty
from analytics.progress import CancelledError, Watch, watched


def mixtures(rows=40, columns=8, rank=3, noise=0.1, seed=0):
    random = np.random.default_rng(seed)
    values = random.gamma(0.7, size=(rows, rank)) @ random.gamma(0.7, size=(rank, columns))
    return pd.DataFrame(values + noise * random.random(values.shape)).add_prefix("v")


def holed(frame, share=0.2):
    return frame.mask(np.random.default_rng(1).random(frame.shape) < share)


def nmf(frame, **settings):
    return analyse(frame, method="nmf", **settings)


def factors(result):
    return result.rows.coord, result.clouds["variables"].coord.T


def product(result):
    return np.matmul(*factors(result))


def notice(result, code):
    return next(notice for notice in result.notices if notice.code == code)


@pytest.mark.parametrize("masked", [False, True])
def test_small_problems_are_solved_as_scipy_does(masked):
    random = np.random.default_rng(0)
    factor, values = random.random((6, 15)), random.normal(1, 2, (15, 200))
    known = random.random(values.shape) > 0.3 * masked
    found = Equations.of(factor, values * known, 1.0 * known if masked else None).solve(Penalty())
    expected = [nnls(factor.T[m], v[m])[0] for v, m in zip(values.T, known.T, strict=True)]
    np.testing.assert_allclose(found.T, expected, atol=1e-6)


def test_penalised_factors_are_scikit_learns():
    frame, alpha = mixtures(), 0.4
    # scikit-learn multiplies its penalties by the table's sides.
    peer = NMF(3, alpha_W=alpha / 8, alpha_H=alpha / 40, l1_ratio=0.5, tol=1e-10, max_iter=10**5)
    w, h = peer.fit_transform(frame), peer.components_
    order = np.argsort(-w.sum(axis=0) * h.sum(axis=1))
    result = nmf(frame, k=3, alpha=alpha, l1_ratio=0.5)
    np.testing.assert_allclose(factors(result)[0], w[:, order], atol=2e-3)
    np.testing.assert_allclose(factors(result)[1], h[order], atol=2e-3)
    error = peer.reconstruction_err_ / np.linalg.norm(frame)
    assert result.statistics["relative_error"] == pytest.approx(error, rel=1e-3)


@pytest.mark.parametrize(("alpha", "l1_ratio"), [(0, 0), (0.5, 0), (0.5, 0.5), (0.5, 1)])
def test_masked_weighted_fit_is_a_stationary_point(alpha, l1_ratio):
    frame, weights = holed(mixtures()), np.linspace(0.5, 3, 40)
    w, h = factors(nmf(frame.assign(w=weights), weight="w", k=2, alpha=alpha, l1_ratio=l1_ratio))
    gaps = np.nan_to_num(w @ h - frame.to_numpy())
    for factor, slope in [(w, gaps @ h.T), (h, (w.T * weights) @ gaps)]:
        slope = slope + alpha * (l1_ratio + (1 - l1_ratio) * factor)
        assert factor.min() >= 0
        assert np.abs(np.minimum(factor, slope)).max() < 2e-3


@pytest.mark.parametrize("share", [0, 0.4])
def test_a_tall_table_is_fitted_on_every_row(share):
    clean = mixtures(15_000, 20, noise=0)
    result = nmf(holed(clean, share), k=3)
    assert result.statistics["relative_error"] < 5e-3
    assert np.median(np.abs(product(result) - clean)) < 0.01


def test_a_tall_table_keeps_a_component_of_three_rows():
    frame = mixtures(15_000, 10, rank=2, noise=0).assign(rare=0.0)
    frame.loc[[5, 700, 9000], "rare"] = 100
    assert nmf(frame, k=3).statistics["relative_error"] < 5e-3


def test_a_tall_table_gives_the_same_profiles_in_any_order():
    frame = mixtures(15_000, 10)
    np.testing.assert_allclose(factors(nmf(frame))[1], factors(nmf(frame[::-1]))[1], atol=0.02)


def test_a_table_large_both_ways():
    assert nmf(mixtures(520, 600, noise=0), k=3).statistics["relative_error"] < 5e-3


@pytest.mark.parametrize(("cell", "zeros"), [(None, "value"), (0, "missing")])
def test_a_masked_cell_is_rebuilt(cell, zeros):
    result = nmf(pd.DataFrame({"a": [1, 2, 3], "b": [2, 4, cell]}), k=1, zeros=zeros)
    assert result.statistics["relative_error"] < 1e-6
    assert product(result)[2, 1] == pytest.approx(6)


def test_a_negative_cell_names_its_column_and_each_remedy_works():
    frame = mixtures()
    frame.loc[3, "v2"] = -0.1
    with pytest.raises(InputError) as caught:
        nmf(frame)
    assert caught.value.values.items() >= {"column": "v2", "count": 1, "lowest": -0.1}.items()
    left_out, shifted = (nmf(frame, **remedy.changes) for remedy in caught.value.remedies)
    assert "v2" not in left_out.clouds["variables"].labels
    assert notice(shifted, "nmf_shifted").values["columns"] == ["v2"]
    by_hand = nmf(frame.assign(v2=frame.v2 + 0.1))
    np.testing.assert_allclose(product(shifted), product(by_hand), atol=1e-6)


@pytest.mark.parametrize("cell", [0, np.nan])
def test_an_empty_row_has_an_empty_profile(cell):
    frame = mixtures()
    frame.loc[4] = cell
    result = nmf(frame)
    assert not result.rows.coord[4].any()
    assert notice(result, "nmf_empty_rows").values["count"] == 1


def test_components_are_ordered_by_mass_and_have_unit_profiles():
    result = nmf(mixtures(rank=4), k=4)
    w, h = factors(result)
    masses = w.sum(axis=0) * h.sum(axis=1)
    assert (np.diff(masses) < 0).all()
    np.testing.assert_allclose(result.percent, 100 * masses / masses.sum())
    np.testing.assert_allclose(np.linalg.norm(h, axis=1), 1)
    assert result.statistics["volume"] == (40 * 4 + 4 * 8) / (40 * 8)


@pytest.mark.parametrize("unit", [1e-100, 1e100])
def test_the_unit_changes_only_w(unit):
    plain, scaled = nmf(mixtures(), k=2), nmf(mixtures() * unit, k=2)
    np.testing.assert_allclose(scaled.rows.coord / unit, plain.rows.coord, atol=1e-3)


def test_no_more_components_than_the_table_holds():
    result = nmf(mixtures(rank=2, noise=0), k=5)
    assert result.k == notice(result, "fewer_axes").values["count"] == 2


@pytest.mark.parametrize(
    ("frame", "settings", "code"),
    [
        (mixtures() * 0, {}, "nmf_nothing"),
        (mixtures() * 0, {"zeros": "missing"}, "nmf_nothing"),
        (mixtures() * 1e200, {}, "values_too_large"),
        (mixtures(), {"alpha": 1e6, "l1_ratio": 1}, "penalty_too_strong"),
        (mixtures(), {"alpha": 1e6}, "penalty_too_strong"),
        (mixtures(3000, 30), {"alpha": 1e12, "l1_ratio": 0.5}, "penalty_too_strong"),
        (mixtures(), {"name": "Comedy"}, "component_name"),
    ],
)
def test_refusals(frame, settings, code):
    with pytest.raises(InputError) as caught:
        nmf(frame, **settings)
    assert caught.value.code == code


def test_many_zeros_are_offered_as_blanks_unless_the_table_is_binary():
    frame = holed(mixtures(), 0.4)
    (remedy,) = notice(nmf(frame.fillna(0), k=2), "nmf_many_zeros").remedies
    masked = nmf(frame.fillna(0), k=2, **remedy.changes)
    np.testing.assert_allclose(product(masked), product(nmf(frame, k=2)))
    assert "nmf_many_zeros" not in [n.code for n in nmf(frame.notna() * 1.0).notices]


def sparse_ratings(seed):
    """Marks from 1 to 5 of three tastes, with 55 % of them hidden; and all of them."""
    random = np.random.default_rng(seed)
    tastes = random.dirichlet([0.4] * 3, 200) @ np.kron(np.eye(3), np.ones(5))
    marks = np.clip(1 + 4 * tastes + random.normal(0, 0.5, tastes.shape), 1, 5).round()
    frame = pd.DataFrame(marks).add_prefix("film ")
    return frame.mask(random.random(marks.shape) < 0.55), marks


@pytest.mark.parametrize("seed", range(3))
def test_sparse_ratings_get_a_penalty_that_predicts_better(seed):
    frame, truth = sparse_ratings(seed)
    default, bare = nmf(frame), nmf(frame, alpha=0)
    alpha = notice(default, "nmf_penalised").values["alpha"]
    np.testing.assert_allclose(product(default), product(nmf(frame, alpha=alpha)))
    assert product(default).max() < 7 < notice(bare, "nmf_overfit").values["guess"]
    errors = [((product(r).clip(1, 5) - truth) ** 2)[frame.isna()].mean() for r in (default, bare)]
    assert errors[0] < errors[1]


def test_a_fit_that_needs_no_penalty_gets_none():
    assert nmf(holed(mixtures())).statistics["alpha"] == 0


def test_supplementary_columns_are_placed():
    frame = holed(mixtures())
    frame = frame.assign(copy=frame.v0, group=["a", "b"] * 20)
    result = nmf(frame, k=2, sup=["copy", "group"], alpha=0.2)
    w, h = factors(result)
    np.testing.assert_allclose(result.clouds["sup_variables"].coord[0], h[:, 0], atol=1e-4)
    means = [w[::2].mean(axis=0), w[1::2].mean(axis=0)]
    np.testing.assert_allclose(result.clouds["sup_modalities"].coord, means)


def test_a_fit_can_be_cancelled():
    with watched(Watch(cancelled=True)), pytest.raises(CancelledError):
        nmf(mixtures())


def test_masked_equations_that_would_not_fit_in_memory_are_refused():
    values = np.random.default_rng(0).random((200, 2000))
    values[0, 0] = np.nan
    with pytest.raises(InputError, match="nmf_too_many_components") as refusal:
        analyse(pd.DataFrame(values), method="nmf", k=200)
    assert refusal.value.remedies[0].changes["k"] == 158
