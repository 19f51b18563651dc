import numpy as np
import pandas as pd
import pytest
from scipy import stats

from analytics import analyse
from analytics.findings import vtests
from analytics.findings.description import describe, describe_selection
from analytics.settings import Settings


def by_label(traits, values, group=1):
    return dict(zip(traits.labels, values[group], strict=True))


def test_a_class_gets_the_v_tests_of_factominer_catdes():
    found = describe_selection(analyse("penguins"), Settings(pick=["species=Adelie"]))
    means, shares = found.means, found.shares
    # R's figures for the means are on the rows with no blank, which it would otherwise count.
    assert by_label(means, means.vtest)["bill_length_mm"] == pytest.approx(-15.452128635)
    assert by_label(means, means.vtest)["bill_depth_mm"] == pytest.approx(9.951750119)
    assert by_label(means, means.inside)["body_mass_g"] == pytest.approx(3700.66225166)
    assert means.overall[means.labels.index("body_mass_g")] == pytest.approx(4201.75438596)
    assert by_label(shares, shares.vtest)["island=Torgersen"] == pytest.approx(9.574250355)
    assert by_label(shares, shares.vtest)["island=Biscoe"] == pytest.approx(-6.607316658)
    assert by_label(shares, shares.inside)["island=Biscoe"] == pytest.approx(0.2894736842)
    assert by_label(shares, shares.covered)["island=Biscoe"] == pytest.approx(0.2619047619)
    ranked = [means.labels[j] for j in means.ranked(1)]
    assert ranked == ["bill_length_mm", "flipper_length_mm", "body_mass_g", "bill_depth_mm"]


def test_counts_follow_the_hypergeometric_law():
    table = np.random.default_rng(0).integers(0, 40, size=(3, 4)).astype(float)
    for (i, j), v in np.ndenumerate(vtests.of_counts(table)):
        law = stats.hypergeom(int(table.sum()), int(table[:, j].sum()), int(table[i].sum()))
        mid_p = law.sf(table[i, j]) + law.pmf(table[i, j]) / 2
        assert abs(v) == pytest.approx(abs(stats.norm.isf(mid_p)), abs=1e-6)


def test_huge_counts_stay_finite_and_near_the_normal_law():
    assert np.isfinite(vtests.of_counts(np.array([[4000.0, 0], [0, 4000]]))).all()
    table = np.array([[250_500.0, 249_500], [249_500, 250_500]])
    assert vtests.of_counts(table)[0, 0] == pytest.approx(2, abs=1e-3)


def test_blocks_weights_blanks_and_a_large_offset():
    random = np.random.default_rng(1)
    n = 70_000
    frame = pd.DataFrame(random.normal(size=(n, 3)), columns=list("abc"))
    frame["w"] = random.uniform(1, 3, n)
    group = frame.a.to_numpy() > 1
    frame.loc[random.random(n) < 0.1, "a"] = np.nan
    known = frame.a.notna()
    expected = np.average(frame.a[known & group], weights=frame.w[known & group])
    cov = np.cov(frame.a[known], group[known], aweights=frame.w[known])
    frame["a"] += 1e9
    means = describe(analyse(frame, weight="w"), group, 2).means
    assert list(means.labels) == ["a", "b", "c"]
    assert means.inside[1, 0] - 1e9 == pytest.approx(expected, abs=1e-5)
    cor = cov[0, 1] / np.sqrt(cov[0, 0] * cov[1, 1])
    assert means.vtest[1, 0] == pytest.approx(cor * np.sqrt(known.sum() - 1))


def test_all_rows_no_row_and_constants_have_no_trait():
    frame = pd.DataFrame({"x": [1, 2, 3, 4], "y": [1, 3, 2, 4], "c": 0.1, "g": list("aabb")})
    result = analyse(frame, method="pca")
    for group in ([1, 1, 1, 1], [0, 0, 0, 0]):
        found = describe(result, np.array(group), 2)
        assert not found.means.vtest.any()
        assert not found.shares.vtest.any()
    assert describe(result, np.array([1, 1, 0, 0]), 2).means.vtest[1, 2] == 0


def test_rows_of_counts_are_described_by_their_profile():
    frame = pd.DataFrame({"a": [30, 5, 10], "b": [10, 20, 10], "c": [0, 15, 60]})
    shares = describe(analyse(frame, method="ca"), np.array([1, 1, 0]), 2).shares
    assert shares.inside[1] == pytest.approx(np.array([35, 30, 15]) / 80)
    assert shares.overall == pytest.approx(np.array([45, 40, 75]) / 160)
    assert shares.vtest == pytest.approx(vtests.of_counts(np.array([[10.0, 10, 60], [35, 30, 15]])))
