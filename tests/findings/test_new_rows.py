import numpy as np
import pandas as pd
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from analytics import InputError, analyse
from analytics.examples import example_path
from analytics.findings.new_rows import project
from analytics.table.frames import from_frame

IRIS = pd.read_csv(example_path("iris"))
PENGUINS = pd.read_csv(example_path("penguins")).iloc[:, :7].dropna(ignore_index=True)
NOMINALS = ["species", "island", "sex"]


def placed(result, frame, fill=False):
    return project(result, from_frame(frame), fill)


def said(new):
    return {notice.code: notice.values for notice in new.notices}


@pytest.mark.parametrize(
    "keys",
    [
        {"method": "pca", "log": "body_mass_g", "flip": 2},
        {"method": "lda", "class_": "species"},
        {"method": "famd"},
        {"method": "mca", "table": "burt"},
        {"method": "mca", "var": list(PENGUINS.columns)},
        {"method": "ca", "var": ["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]},
        {"method": "nmf", "k": 2},
    ],
)
def test_fitted_rows_come_back_to_their_place(keys):
    result = analyse(PENGUINS, **keys)
    some = np.arange(len(PENGUINS))[-40::3]  # one species: other levels, and other quantiles
    new = placed(result, PENGUINS.iloc[some, ::-1])
    tolerance = 1e-3 if keys["method"] == "nmf" else 1e-9
    scale = np.abs(result.rows.coord).max()
    assert new.cloud.coord == pytest.approx(result.rows.coord[some], abs=tolerance * scale)
    assert new.notices == ()


def test_new_values_fall_in_the_first_tables_bins_and_merges():
    keys = {"bin": "body_mass_g:cuts:4001", "merge": "island:Dream:Biscoe"}
    result = analyse(PENGUINS, method="mca", var=["body_mass_g", "island", "sex"], **keys)
    rows = {"body_mass_g": [4000.5, 1, 4001.5, 9999], "island": ["dream", "Biscoe"] * 2}
    new = placed(result, pd.DataFrame(rows).assign(sex="male"))
    light, lightest, heavy, heaviest = new.cloud.coord.tolist()
    assert light == lightest != heavy == heaviest
    assert new.notices == ()


def test_posteriors_are_those_of_scikit_learn():
    train, test = IRIS[IRIS.index % 3 > 0].iloc[10:], IRIS[::3]
    new = placed(analyse(train, method="lda", k=1), test)
    x = list(IRIS.columns[:4])
    theirs = LinearDiscriminantAnalysis().fit(train[x], train.species)
    # Its pooled covariance divides by n or by n − q with the solver, which scales the log-odds.
    odds, their_odds = (
        np.log(p[:, 1] / p[:, 2]) for p in (new.posteriors, theirs.predict_proba(test[x]))
    )
    prior = np.log(theirs.priors_[1] / theirs.priors_[2])
    assert odds - prior == pytest.approx(their_odds - prior, rel=3.5 / len(train))
    assert new.posteriors.sum(axis=1) == pytest.approx(1)
    assert new.predicted.texts(slice(None)) == list(theirs.predict(test[x]))
    assert (new.confusion.values == pd.crosstab(test.species, theirs.predict(test[x])).values).all()


def test_a_missing_column_is_named_and_only_filled_on_request():
    result, short = analyse(IRIS), IRIS.drop(columns="petal_width")
    with pytest.raises(InputError, match=r"new_lacks.*petal_width"):
        placed(result, short)
    filled = placed(result, short, fill=True)
    at_mean = placed(result, short.assign(petal_width=IRIS.petal_width.mean()))
    assert filled.cloud.coord == pytest.approx(at_mean.cloud.coord)
    assert said(filled) == {"new_filled_columns": {"columns": ["petal_width"]}}
    with pytest.raises(InputError, match="new_unrelated"):
        placed(result, PENGUINS)


def test_an_unseen_modality_is_named_and_counts_as_the_average_one():
    frame = PENGUINS[NOMINALS].copy()
    frame.loc[:9, "island"] = None
    result = analyse(frame, method="mca")
    rows = pd.DataFrame({"species": "Gentoo", "island": [*frame.island, "Anvers"], "sex": "MALE"})
    new = placed(result, rows)
    assert new.cloud.coord[-1] == pytest.approx(new.cloud.coord[:-1].mean(axis=0))
    assert said(new) == {"new_unseen": {"column": "island", "levels": ["Anvers"], "count": 1}}


def test_a_modality_that_a_filter_removed_is_unseen():
    result = analyse(PENGUINS, method="famd", filter="island:not:Dream")
    assert said(placed(result, PENGUINS))["new_unseen"]["levels"] == ["Dream"]


def test_incomplete_rows_meet_the_fate_of_the_fitted_ones():
    rows = IRIS.iloc[:4].copy()
    rows.iloc[1, 0], rows.iloc[2, :4] = np.nan, np.nan
    dropped = placed(analyse(IRIS, method="lda"), rows)
    assert dropped.cloud.labels == ["1", "4"]
    assert said(dropped) == {"new_dropped": {"count": 1}, "new_empty": {"count": 1}}
    filled = placed(analyse(IRIS), rows)
    assert filled.cloud.labels == ["1", "2", "4"]
    assert said(filled)["new_filled_cells"] == {"cells": 1}


@pytest.mark.parametrize(
    ("keys", "value", "code"),
    [
        ({}, "long", "new_not_numbers"),
        ({"log": "petal_width"}, 0, "new_log_domain"),
        ({"method": "ca"}, -1, "new_negative"),
    ],
)
def test_unusable_values_are_refused(keys, value, code):
    with pytest.raises(InputError, match=f"{code}.*petal_width"):
        placed(analyse(IRIS, **keys), IRIS.assign(petal_width=value))


def test_a_crossing_places_the_new_files_own_profiles():
    result = analyse(PENGUINS, method="ca", var=["species", "island"])
    new = placed(result, PENGUINS[PENGUINS.species == "Adelie"].assign(species="Emperor"))
    assert new.cloud.labels == ["species=Emperor"]
    assert new.cloud.coord[0] == pytest.approx(result.rows.coord[0])


def test_a_crossing_with_a_level_per_row_is_refused():
    result = analyse(PENGUINS, method="ca", var=["species", "island"])
    rows = pd.DataFrame({"species": [f"bird {i}" for i in range(6000)], "island": "Dream"})
    with pytest.raises(InputError, match=r"limit_modalities.*species"):
        placed(result, rows)
