import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import linalg, stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from analytics import InputError, analyse
from analytics.examples import example_path
from analytics.interpretation.ellipses import GroupSpread
from analytics.interpretation.validation import cross_validate, held_out

D = pd.DataFrame({"x": [1.0, 2, 3, 5, 6, 7], "g": list("AAABBB")})
WINE = pd.read_csv(example_path("wine"))


def lda(data, **settings):
    return analyse(data, method="lda", **settings)


def notices(result):
    return {notice.code: notice.values for notice in result.notices}


def test_two_classes_give_one_axis():
    result = lda(D)
    assert_allclose(result.eigenvalues, [6 / 7])
    assert_allclose(result.rows.coord[:, 0], D.x - 4)
    anova = stats.f_oneway(D.x[:3], D.x[3:])
    assert_allclose([result.statistics["rao_f"][0], result.statistics["rao_p"][0]], anova)


def test_redundant_columns_change_nothing_and_are_named():
    result = lda(D.assign(double=2 * D.x, same=3.0))
    assert_allclose(result.eigenvalues, [6 / 7])
    assert_allclose(result.statistics["rao_f"], lda(D).statistics["rao_f"])
    assert notices(result)["redundant_columns"]["columns"] == ["x", "double"]
    assert notices(result)["constant_columns"]["columns"] == ["same"]


def test_a_variable_that_separates_alone():
    result = lda(D.assign(z=[0, 0, 0, 1, 1, 1]), class_="g")
    assert result.eigenvalues.tolist() == [1]
    assert result.percent.tolist() == [100]
    assert np.isfinite(result.rows.coord).all()
    assert notices(result)["separates_alone"]["columns"] == ["z"]


def test_wide_noise_is_regularised_and_validates_at_chance():
    accuracies = []
    for seed in range(8):
        noise = pd.DataFrame(np.random.default_rng(seed).normal(size=(40, 400))).add_prefix("v")
        result = lda(noise.assign(g=list("AB") * 20))
        assert "ridge_chosen" in notices(result)
        assert "wilks" not in result.statistics
        accuracies.append(cross_validate(result, "g", ((),))[0].accuracy)
    assert np.mean(accuracies) == pytest.approx(0.5, abs=0.1)


def test_solves_the_generalised_eigenproblem_with_and_without_ridge():
    for ridge in (0, 0.5):
        result = lda("wine", ridge=ridge)
        s, e, d = (result.matrices[name].values for name in ("total", "between", "within"))
        x = WINE.drop(columns="cultivar")
        assert_allclose(s, x.cov(ddof=0))
        assert_allclose(d, (x - x.groupby(WINE.cultivar).transform("mean")).cov(ddof=0), atol=1e-8)
        expected = linalg.eigvalsh(e, s + ridge * np.diag(np.diag(s)))[:-3:-1]
        assert_allclose(result.eigenvalues, expected)


def test_scores_coefficients_and_posteriors():
    result, x = lda("wine"), WINE.drop(columns="cultivar")
    scores = pd.DataFrame(result.rows.coord)
    residuals = scores - scores.groupby(WINE.cultivar).transform("mean")
    assert_allclose(residuals.T @ residuals / (178 - 3), np.eye(2), atol=1e-9)
    within = np.sqrt(((x - x.groupby(WINE.cultivar).transform("mean")) ** 2).sum() / (178 - 3))
    assert_allclose((x - x.mean()) / within @ result.clouds["variables"].coef, scores, atol=1e-9)
    means = x.groupby(WINE.cultivar).mean()
    pooled = result.matrices["within"].values * 178 / 175
    priors = WINE.cultivar.value_counts(normalize=True)
    odds = np.column_stack(
        [priors[c] * stats.multivariate_normal(m, pooled).pdf(x) for c, m in means.iterrows()]
    )
    assert_allclose(
        result.classifier.posteriors(result.rows.rows), odds / odds.sum(1, keepdims=True), atol=1e-6
    )


def test_the_gains_add_up_to_bartletts_test():
    found = lda("wine").statistics
    assert found["gain_chi2"].sum() == pytest.approx(-(177 - 8) * np.log(found["wilks"][0]))
    assert found["gain_df"].sum() == 13 * 2


def test_texture_is_singular_and_works():
    result = lda("texture")
    assert (result.statistics["rank"], len(result.eigenvalues)) == (37, 10)
    assert result.percent[0] == pytest.approx(45.9, abs=0.05)


def test_a_prior_pca_can_lose_what_a_ridge_keeps():
    random = np.random.default_rng(0)
    along, side = (
        random.normal(size=200),
        np.tile([-0.02, 0.02], 100) + random.normal(0, 0.005, 200),
    )
    frame = pd.DataFrame({"a": along + side, "b": along - side, "g": list("AB") * 100})
    assert lda(frame).eigenvalues[0] > 0.9
    assert lda(frame, ridge=1e-5).eigenvalues[0] > 0.9
    assert lda(frame, prior_pca=1).eigenvalues[0] < 0.05


def test_rows_without_a_class_are_projected_and_predicted():
    blanked = WINE.assign(cultivar=WINE.cultivar.mask(WINE.index % 20 == 0))
    result = lda(blanked)
    assert result.n == 169
    assert result.as_dict()["predicted"] == WINE.cultivar[::20].tolist()


def test_cross_validation_agrees_with_scikit_learn_on_the_same_folds():
    frame = WINE[["alcohol", "ash", "hue", "cultivar"]]
    result, (x, y) = lda(frame), (frame.iloc[:, :3], frame.cultivar)
    predicted = y.copy()
    for tested in held_out(result.rows.rows, result.rows.rows.codes("cultivar"), seed=0):
        predicted[tested] = (
            LinearDiscriminantAnalysis().fit(x[~tested], y[~tested]).predict(x[tested])
        )
    found = cross_validate(result, "cultivar", ((),))[0]
    assert found.confusion.tolist() == pd.crosstab(y, predicted).to_numpy().tolist()
    assert found.accuracy == pytest.approx((predicted == y).mean())


@pytest.mark.parametrize(
    ("classes", "code"),
    [("AAAAAA", "one_class"), ("ABCDEF", "class_per_row"), ("ABBBBA", "same_class_means")],
)
def test_classes_that_give_no_axis_are_refused(classes, code):
    with pytest.raises(InputError) as refusal:
        lda(D.assign(g=list(classes)), class_="g")
    assert refusal.value.code == code


@pytest.mark.parametrize(("of_mean", "groups", "size"), [(False, 4, 2000), (True, 2000, 6)])
def test_ellipses_hold_95_percent_of_rows_or_of_true_means(of_mean, groups, size):
    points = np.random.default_rng(0).multivariate_normal(
        [0, 0], [[4, 1.5], [1.5, 1]], groups * size
    )
    codes = np.repeat(np.arange(groups), size)
    spread = GroupSpread.of(*points.T, codes, np.ones(len(codes)), groups)
    inside = []
    for group in range(groups):
        outline = spread.ellipse(group, of_mean)
        asked = np.zeros((1, 2)) if of_mean else points[codes == group]
        (ex, ey), (px, py) = (
            np.diff(outline, axis=0).T,
            (asked[:, None] - outline[:-1]).transpose(2, 0, 1),
        )
        inside += list(np.abs(np.sign(ex * py - ey * px).sum(axis=1)) == len(ex))
    assert np.mean(inside) == pytest.approx(0.95, abs=0.015)
