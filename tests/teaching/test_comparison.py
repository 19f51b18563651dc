import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression
from sklearn.metrics import calinski_harabasz_score
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from analytics.examples import example
from analytics.interpretation.validation import held_out
from analytics.messages import InputError
from analytics.pipeline import result_of
from analytics.settings import Settings
from analytics.table.frames import from_frame
from analytics.teaching.planes import journey, measure
from analytics.teaching.sides import entries, own_keys, split
from analytics.teaching.study import classes_of, points_of

PLANE = (0, 1)


def compared(table, query=""):
    table = example(table) if isinstance(table, str) else table
    sides, _ = split(table, Settings.from_query(query))
    return [result_of(table, settings) for settings in sides.values()]


def test_texture_opens_on_normed_pca_beside_lda():
    left, right = compared("texture")
    assert (left.method, right.method) == ("pca", "lda")
    assert (left.percent[0], right.percent[0]) == approx((75.7, 45.9), abs=0.05)


def test_coming_from_lda_still_puts_pca_on_the_left():
    assert [result.method for result in compared("iris", "method=lda")] == ["pca", "lda"]


def test_each_side_takes_its_own_settings_over_the_shared_ones():
    query = "omit=sepal_width&left=sample:simple&left=n:40&right=method:pca&right=scale:centered"
    left, right = compared("iris", query)
    assert (left.n, right.n) == (40, 150)
    assert [r.problem.settings.scale for r in (left, right)] == ["normed", "centered"]
    assert len(left.problem.roles.active) == len(right.problem.roles.active) == 3


def test_a_side_can_undo_a_shared_setting():
    assert [r.n for r in compared("iris", "sample=simple&n=30&right=sample:")] == [30, 150]


def test_own_keys_survive_the_link():
    keys = {"var": ["a:b", "c, 5%20"], "sample": None, "scale": "none"}
    link = Settings(left=tuple(entries(keys))).query()
    assert own_keys(Settings.from_query(link), "left") == keys


@pytest.mark.parametrize("entry", ["data:wine", "lda", "left:method:pca", "class:x"])
def test_a_side_cannot_change_the_table_or_its_class(entry):
    with pytest.raises(InputError, match="bad_side"):
        split(example("iris"), Settings(right=(entry,)))


def test_without_a_class_the_nearest_pair_is_compared():
    rng = np.random.default_rng(0)
    numbers = from_frame(pd.DataFrame(rng.normal(size=(40, 3))))
    assert [r.problem.settings.scale for r in compared(numbers)] == ["normed", "centered"]
    answers = from_frame(pd.DataFrame(rng.choice(list("abc"), (40, 3))))
    assert [(r.method, r.n) for r in compared(answers)] == [("mca", 40), ("mca", 20)]
    assert [r.method for r in compared("films")] == ["nmf", "pca"]
    alone = measure(compared(numbers)[0], PLANE, None)
    assert alone.between is alone.validation is None


@pytest.mark.parametrize(("data", "query"), [("mammals", ""), ("penguins", "left=method:famd")])
def test_neither_side_sees_the_class_as_a_variable(data, query):
    left, right = compared(data, query)
    assert left.problem.roles.class_ == right.problem.roles.class_
    assert right.problem.roles.class_ not in (*left.problem.roles.active, None)


def test_no_accuracy_is_claimed_for_an_analysis_that_was_told_the_class():
    left, _ = compared("iris", "left=method:famd&left=var:species&left=var:sepal_width")
    assert measure(left, PLANE, "species").validation is None


@pytest.mark.parametrize(
    ("data", "query"), [("wine", ""), ("texture", "ridge=0.5"), ("digits", "")]
)
def test_variance_and_between_shares_match_scikit_learn(data, query):
    for result in compared(data, query):
        found = measure(result, PLANE, result.problem.roles.class_)
        plane, x, codes = result.rows.coord[:, :2], points_of(result), classes_of(result)
        x = x[:, x.std(axis=0) > 0]
        assert found.variance == approx(100 * LinearRegression().fit(plane, x).score(plane, x))
        q = len(set(codes))
        odds = calinski_harabasz_score(plane, codes) * (q - 1) / (len(codes) - q)
        assert found.between == approx(100 * odds / (1 + odds))


def test_accuracy_comes_from_the_axes_shown_alone():
    for result, reducer in zip(
        compared("wine"), (PCA(2), LinearDiscriminantAnalysis(n_components=2)), strict=True
    ):
        x, codes = points_of(result), classes_of(result)
        folds = np.array(list(held_out(result.problem.rows, codes, 0))).argmax(axis=0)
        model = make_pipeline(StandardScaler(), reducer, LinearDiscriminantAnalysis())
        scores = cross_val_score(model, x, codes, cv=PredefinedSplit(folds))
        found = measure(result, PLANE, result.problem.roles.class_).validation
        assert found.accuracy == approx(np.average(scores, weights=np.bincount(folds)))


def test_two_classes_give_one_axis_whose_between_share_is_its_eigenvalue():
    left, right = compared(from_frame(two_classes()))
    assert right.k == 1
    assert measure(right, (0,), "class").between == approx(100 * right.eigenvalues[0])
    assert not journey(left, PLANE, right, (0,)).at(1)[:, 1].any()


def two_classes():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 3)), columns=list("abc"))
    return frame.assign(a=frame.a + np.arange(60) % 2 * 3, **{"class": ["u", "v"] * 30})


def test_the_journey_takes_each_shared_row_from_one_plane_to_the_other():
    left, right = compared("iris", "right=sample:simple&right=n:40")
    way = journey(left, PLANE, right, PLANE)
    assert way.at(0) == approx(left.rows.coord[right.rows.rows.positions, :2])
    enlargement = way.at(1) / right.rows.coord[:, :2]
    assert enlargement == approx(np.full((40, 2), abs(enlargement[0, 0])))
    assert way.at(0.5) == approx((way.at(0) + way.at(1)) / 2)


def test_both_planes_hold_the_same_rows_unless_the_link_says_otherwise():
    assert [result.n for result in compared("mammals")] == [42, 42]
    assert [result.n for result in compared("mammals", "left=missing:mean")] == [62, 42]
