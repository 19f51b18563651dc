"""MCA, CA and FAMD against published numbers, a dense SVD, and their own identities."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.stats import chi2_contingency
from scipy.stats.contingency import association

from analytics import InputError, analyse
from analytics.examples import example_path
from analytics.interpretation.contingency import contingency

M = pd.DataFrame({"arm": ["long", "short", "long", "long"], "leg": ["short"] * 3 + ["long"]})
ANSWERS = ["lives_with", "home", "years_away", "distance", "floor_area"]


@pytest.fixture(scope="module")
def housing():
    return pd.read_csv(example_path("housing"))


def indicators(frame):
    return pd.get_dummies(frame, prefix_sep="=").astype(float)


def textbook_ca(counts, fitted=slice(None)):
    """Eigenvalues and the columns' principal coordinates, from the SVD of the residuals."""
    p = counts / counts.sum()
    r, c = p.sum(axis=1), p.sum(axis=0)
    residuals = (p - np.outer(r, c)) / np.sqrt(np.outer(r, c))
    _, singular, vt = np.linalg.svd(residuals[:, fitted], full_matrices=False)
    return singular**2, vt.T * singular / np.sqrt(c[fitted])[:, None]


def assert_same_axes(result, cloud, labels, eigenvalues, coord):
    found = result.frame(cloud).loc[labels].to_numpy()
    expected = coord[:, : result.k]
    assert_allclose(result.eigenvalues, eigenvalues[eigenvalues > 1e-12], atol=1e-10)
    assert_allclose(found, expected * np.sign((found * expected).sum(axis=0)), atol=1e-8)


def test_a_tiny_mca():
    result = analyse(M, method="mca")
    assert_allclose(result.eigenvalues, [2 / 3, 1 / 3])
    assert len(set(result.clouds["modalities"].labels)) == 4
    assert_allclose(result.rows.cos2.sum(axis=1), 1)


@pytest.mark.parametrize("k", [1, 2])
def test_benzecri_does_not_depend_on_the_axes_kept(k):
    assert_allclose(analyse(M, method="mca", k=k).statistics["benzecri_percent"], [100])


def test_an_identifier_is_set_aside():
    frame = pd.concat([M] * 15_000).assign(id=[f"u{i}" for i in range(60_000)])
    result = analyse(frame.reset_index(drop=True), method="mca")
    assert result.problem.roles.active == ("arm", "leg")
    assert_allclose(result.eigenvalues, [2 / 3, 1 / 3])


def test_a_level_seen_once_is_flagged_and_one_not_sampled_is_left_out(housing):
    frame = housing[ANSWERS][:100].copy()
    frame.loc[0, "home"] = "boat"
    (notice,) = analyse(frame, method="mca").notices
    assert notice.values["modalities"] == ["home=boat"]
    assert [remedy.code for remedy in notice.remedies] == ["merge_rare", "make_passive"]

    draws = (analyse(frame, method="mca", sample="simple", n=50, seed=s) for s in range(20))
    result = next(draw for draw in draws if 0 not in draw.rows.rows.positions)
    cloud = result.clouds["modalities"]
    assert "home=boat" not in cloud.labels
    assert all(np.isfinite(values).all() for values in cloud.measures.values())


def test_a_supplementary_column_with_a_blank_moves_nothing():
    result = analyse(M.assign(s=["u", "v", None, "u"]), method="mca", sup="s")
    assert np.isfinite(result.frame("sup_modalities").loc[["s=u", "s=v"]]).all(axis=None)
    pd.testing.assert_frame_equal(result.frame(), analyse(M, method="mca").frame())


def test_mca_is_the_ca_of_the_indicator_table_or_of_the_burt_table(housing):
    z = indicators(housing[ANSWERS])
    burt = z.T @ z
    for table, counts in (("indicator", z), ("burt", burt)):
        result = analyse("housing", table=table)
        assert_same_axes(result, "modalities", z.columns, *textbook_ca(counts.to_numpy()))
    matrix = result.matrices["burt"]
    assert_allclose(matrix.values, burt.loc[matrix.rows, matrix.columns], atol=1e-9)


def test_passive_modalities_keep_the_margins_of_the_whole_table(housing):
    z, passive = indicators(housing[ANSWERS]), ["home=house", "distance=on campus"]
    fitted = ~z.columns.isin(passive)
    result = analyse("housing", passive=passive)
    assert_same_axes(result, "modalities", z.columns[fitted], *textbook_ca(z.to_numpy(), fitted))
    assert result.clouds["sup_modalities"].labels == passive
    with pytest.raises(InputError, match="all_passive"):
        analyse("housing", passive=list(z.columns))


def test_greenacre_rates_of_two_variables_are_those_of_their_ca():
    pair = ["home", "distance"]
    rates = analyse("housing", var=pair).statistics["greenacre_percent"]
    assert_allclose(rates, analyse("housing", method="ca", var=pair).percent)


def test_eta2_and_v_tests_follow_from_the_rows(housing):
    result = analyse("housing")
    rows = result.frame().reset_index(drop=True)
    groups, variance = rows.groupby(housing["home"]), rows.var(ddof=0)
    eta2 = groups.transform("mean").var(ddof=0) / variance
    assert_allclose(result.frame("variables", "eta2").loc["home"], eta2)
    count = groups.size()["flat"]
    vtest = groups.mean().loc["flat"] / np.sqrt(variance / count * (400 - count) / 399)
    assert_allclose(result.frame("modalities", "vtest").loc["home=flat"], vtest)


def test_ca_of_caithness_gives_the_published_correlations():
    # As MASS::corresp(caith, nf = 2) prints them.
    assert_allclose(np.sqrt(analyse("caithness").eigenvalues[:2]), [0.446, 0.173], atol=5e-4)


def test_ca_of_counts_and_of_two_columns_agree_with_the_svd_and_with_scipy(housing):
    counts = pd.crosstab(housing["home"], "distance=" + housing["distance"])
    test = chi2_contingency(counts)
    of_counts = analyse(counts.reset_index().assign(nothing=0), method="ca")
    for result in (of_counts, analyse(housing, method="ca", var=["home", "distance"])):
        assert_same_axes(result, "variables", counts.columns, *textbook_ca(counts.to_numpy()))
        found = [result.statistics[name] for name in ("chi2", "chi2_df", "chi2_p")]
        assert_allclose(found, [test.statistic, test.dof, test.pvalue])
        table = contingency(result)
        cells = table.cells(slice(None))
        order = counts.columns.get_indexer(result.clouds["variables"].labels)
        assert_allclose(cells.observed, counts.to_numpy()[:, order], atol=1e-9)
        assert_allclose(cells.expected, test.expected_freq[:, order])
        assert table.cramers_v == pytest.approx(association(counts))


def test_each_residual_of_a_two_by_two_table_is_the_root_of_chi2():
    result = analyse(pd.DataFrame({"a": [12, 3], "b": [2, 9]}), method="ca", var=["a", "b"])
    table = contingency(result)
    root = np.sqrt(chi2_contingency([[12, 2], [3, 9]], correction=False).statistic)
    assert_allclose(table.cells(slice(None)).residuals, [[root, -root], [-root, root]])
    assert table.small_share == 0


def test_weights_change_the_cells_but_not_their_total():
    frame = pd.DataFrame({"a": [12, 3, 1], "b": [2, 9, 1], "w": [100, 300, 100]})
    result = analyse(frame, method="ca", var=["a", "b"], weight="w")
    cells = contingency(result).cells(slice(None))
    assert_allclose(cells.observed, np.array([[12, 2], [9, 27], [1, 1]]) * 28 / 52)
    assert cells.chi2_terms.sum() == pytest.approx(result.statistics["chi2"])
    assert contingency(result).small_share == pytest.approx((cells.expected < 5).mean())


@pytest.mark.parametrize("passive", [[], ["home=house"]])
def test_famd_is_a_pca_of_scaled_quantities_and_indicators(housing, passive):
    numbers, z = housing[["age", "rent"]], indicators(housing[ANSWERS]).drop(columns=passive)
    scaled = np.hstack([numbers / numbers.std(ddof=0), z / np.sqrt(z.mean())])
    u, singular, _ = np.linalg.svd(scaled - scaled.mean(axis=0), full_matrices=False)
    result = analyse(housing, method="famd", passive=passive)
    assert_same_axes(result, "rows", result.rows.labels, singular**2 / 400, u * singular)


def test_famd_of_one_kind_of_column_is_pca_or_mca():
    numbers = ["age", "rent"]
    famd, pca = (analyse("housing", method=m, var=numbers) for m in ("famd", "pca"))
    assert_allclose(famd.rows.coord, pca.rows.coord, atol=1e-10)
    famd, mca = (analyse("housing", method=m, var=ANSWERS) for m in ("famd", "mca"))
    assert_allclose(famd.eigenvalues, 5 * mca.eigenvalues)


def test_a_famd_eigenvalue_is_the_sum_of_the_links():
    result = analyse("housing", method="famd")
    assert_allclose(result.clouds["links"].eta2.sum(axis=0), result.eigenvalues[: result.k])
