"""Rankings against scikit-learn and SciPy, and the honesty of the accuracy beside them."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import SelectKBest, SequentialFeatureSelector, f_classif
from sklearn.metrics import mutual_info_score
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from analytics import InputError, analyse, selection
from analytics.examples import example
from analytics.interpretation.validation import held_out
from analytics.rows import Rows
from analytics.selection import CRITERIA, rank_variables
from analytics.selection.candidates import Candidates
from analytics.settings import Settings
from analytics.table.frames import from_frame
from dashboard.locales import LANGUAGES, Translator

SUPERVISED = [name for name in CRITERIA if name != "variance"]


def ranked(data, **keys):
    table = example(data) if isinstance(data, str) else from_frame(data)
    return rank_variables(table, Settings.of(keys))


def labelled(values, classes):
    frame = pd.DataFrame(values).add_prefix("v")
    return pd.concat([frame, pd.Series(classes, name="class").map("c{}".format)], axis=1)


@pytest.fixture(scope="module")
def wine():
    problem = analyse("wine").problem
    names = problem.roles.quantities
    return np.array(names), Candidates.of(problem.rows, names, problem.roles.class_)


def splits(data):
    folds = held_out(data.rows, data.classes, 0)
    return [(np.flatnonzero(~tested), np.flatnonzero(tested)) for tested in folds]


def test_filters_give_the_usual_statistics(wine):
    names, data = wine
    expected = {
        "variance": data.values.var(axis=0),
        "anova": f_classif(data.values, data.classes)[0],
        "chi2": [chi2_contingency(pd.crosstab(each, data.classes))[0] for each in data.levels],
        "information": [mutual_info_score(each, data.classes) / np.log(2) for each in data.levels],
    }
    for criterion, values in expected.items():
        found = ranked("wine", select=criterion)
        assert found.merits == pytest.approx(pd.Series(values, names)[list(found.names)].tolist())
        assert found.names[0] == names[np.argmax(values)]


def test_wilks_lambda_is_that_of_the_lda_and_each_step_is_the_best(wine):
    found, table = ranked("wine", select="wilks"), example("wine")

    def wilks(*names):
        return analyse(table, method="lda", var=names).statistics["wilks"][0]

    assert found.merits[5] == pytest.approx(wilks(*found.names[:6]))
    rivals = [wilks(*found.names[:2], name) for name in found.names[2:]]
    assert found.merits[2] == pytest.approx(min(rivals))


def test_forward_selection_agrees_with_scikit_learns(wine):
    names, data = wine
    search = SequentialFeatureSelector(
        LinearDiscriminantAnalysis(), n_features_to_select=2, cv=splits(data)
    )
    support = search.fit(data.values, data.classes).get_support()
    assert set(ranked("wine", select="forward").names[:2]) == set(names[support])


@pytest.mark.parametrize("k", [1, 4, 13])
def test_accuracies_are_those_of_scikit_learn_pipelines(wine, k):
    data, scores = wine[1], ranked("wine", select="anova").scores
    for curve, step in ((scores.selected, SelectKBest(k=k)), (scores.components, PCA(k))):
        model = make_pipeline(StandardScaler(), step, LinearDiscriminantAnalysis())
        guessed = cross_val_predict(model, data.values, data.classes, cv=splits(data))
        assert curve[k - 1] == pytest.approx(100 * np.mean(guessed == data.classes))


@pytest.mark.parametrize("criterion", SUPERVISED)
def test_pure_noise_scores_no_better_than_chance(criterion):
    accuracies = []
    for seed in range(1, 11):  # one table's accuracy varies by 7 points
        noise = labelled(np.random.default_rng(seed).normal(size=(60, 120)), np.arange(60) % 2)
        accuracies.append(ranked(noise, select=criterion).scores.selected[9])
    assert np.mean(accuracies) == pytest.approx(50, abs=11)


@pytest.mark.parametrize("criterion", ["variance", "chi2", "information"])
def test_equal_scores_rank_in_the_order_of_the_columns(criterion):
    draw = np.random.default_rng(1)
    shuffles = draw.permuted(np.tile(draw.normal(size=(60, 1)), 40), axis=0)
    table = from_frame(labelled(shuffles, np.arange(60) % 2))
    data = Candidates.of(Rows.of(table), tuple(f"v{j}" for j in range(40)), "class")
    ranking = CRITERIA[criterion](data, 40, 0)
    tied = np.isclose(ranking.scores[1:], ranking.scores[:-1], rtol=1e-12, atol=0)
    assert tied.sum() > 10
    assert (np.diff(ranking.variables)[tied] > 0).all()


def test_an_active_selection_is_still_scored_against_all_that_it_came_from():
    honest, flattered = [], []
    for seed in range(1, 6):
        noise = labelled(np.random.default_rng(seed).normal(size=(60, 300)), np.arange(60) % 2)
        keys = {"select": "anova", "var": ranked(noise, select="anova").names[:10]}
        flattered.append(ranked(noise, **keys).scores.selected[9])
        honest.append(ranked(noise, **keys, among="(all)").scores.selected[9])
    assert np.mean(honest) == pytest.approx(50, abs=10)
    assert np.mean(flattered) > 70


@pytest.fixture(scope="module")
def planted():
    """v0 and its near copy v1 carry the class, as does v2 more weakly. v3 is constant."""
    random, classes = np.random.default_rng(2), np.arange(600) % 2
    values = random.normal(size=(600, 8))
    values[:, 0] += 2 * classes
    values[:, 1] = values[:, 0] + 0.01 * values[:, 1]
    values[:, 2] += 1.3 * classes
    values[:, 3] = 0.1
    return labelled(values, classes)


@pytest.mark.parametrize("criterion", SUPERVISED)
def test_the_signal_is_found_and_joint_criteria_skip_its_copy(planted, criterion):
    names = ranked(planted, select=criterion).names
    assert names[0] in ("v0", "v1")
    assert "v2" in names[: 2 if criterion in ("mrmr", "forward", "wilks") else 3]
    assert names[-1] == "v3"


@pytest.mark.parametrize("criterion", ["variance", "anova", "wilks", "l1"])
def test_a_weight_counts_as_copies_of_the_row(planted, criterion):
    table, names = from_frame(planted), ("v2", "v0", "v4", "v5")
    copies = 1 + 3 * (planted["v4"] > planted["v0"]).to_numpy()
    weighted, repeated = (
        CRITERIA[criterion](Candidates.of(rows, names, "class"), 4, 0)
        for rows in (
            Rows.of(table).weighted(copies),
            Rows(table, np.repeat(np.arange(600), copies)),
        )
    )
    assert weighted.variables.tolist() == repeated.variables.tolist()
    assert weighted.scores[1] / weighted.scores[0] == pytest.approx(
        repeated.scores[1] / repeated.scores[0]
    )


@pytest.mark.parametrize("criterion", SUPERVISED)
def test_nominal_variables_and_blanks_are_ranked_too(criterion):
    found = ranked("penguins", method="famd", select=criterion, **{"class": "species"})
    assert {"island", "sex"} <= set(found.names)
    assert "species" not in found.names
    assert found.scores.selected[-1] == pytest.approx(found.scores.everything)
    assert found.scores.everything > 97


def test_without_a_class_the_score_is_the_inertia_rebuilt(wine):
    names, data = wine
    found = ranked("wine", var=list(names), **{"class": ""})
    kept = data.standard[:, np.isin(names, found.names[:3])]
    residuals = np.linalg.lstsq(kept, data.standard)[1]
    assert found.scores.selected[2] == pytest.approx(100 * (1 - residuals.sum() / 178 / 13))
    assert found.scores.components == pytest.approx(np.cumsum(analyse("wine").percent))


def test_a_long_table_is_ranked_on_a_sample_and_says_so(planted, monkeypatch):
    monkeypatch.setattr(selection, "MOST_ROWS", 500)
    found = ranked(planted)
    assert (found.rows, found.notices[0].code) == (500, "selection_sampled")


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"var": "v0"}, "nothing_to_select"),
        ({"class": "", "select": "anova", "method": "pca"}, "selection_needs_class"),
        ({"class": "v5"}, "selection_classes"),
    ],
)
def test_refusals_are_worded(planted, keys, code):
    with pytest.raises(InputError, match=code) as refusal:
        ranked(planted, **keys)
    assert len({Translator(lang).message(refusal.value) for lang in LANGUAGES}) == 2
