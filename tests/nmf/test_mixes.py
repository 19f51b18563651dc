import numpy as np
import pandas as pd
import pytest

from analytics import InputError, analyse
from analytics.examples import example_path
from analytics.factorisation import mixes
from analytics.factorisation.naming import component_names
from analytics.factorisation.ranks import errors_by_rank

ROMANCES = {"Letters from the Lighthouse", "Two Tickets to June", "The Last Slow Dance"}


@pytest.fixture(scope="module")
def ratings():
    return pd.read_csv(example_path("films"))


@pytest.fixture(scope="module")
def films():
    return analyse("films")


def test_mixes_are_shares_of_the_rebuilt_row(films):
    w, h = films.rows.coord, films.model.h
    expected = [np.outer(w[:, j], h[j]).sum(axis=1) / (w @ h).sum(axis=1) for j in range(3)]
    np.testing.assert_allclose(mixes.row_mixes(films, w), np.transpose(expected))


def test_a_crossover_film_belongs_to_two_components(films):
    members = mixes.memberships(mixes.column_mixes(films), 0.5)
    of = dict(zip(films.clouds["variables"].labels, map(tuple, members), strict=True))
    assert len({of[title] for title in ROMANCES}) == 1
    assert of["Kiss and Getaway"] == tuple(
        np.logical_or(of["Granite Protocol"], of["The Last Slow Dance"])
    )
    assert sum(of["Kiss and Getaway"]) == 2


def test_the_highest_threshold_leaves_the_dominant_component(films):
    assert list(mixes.memberships(mixes.all_row_mixes(films), 1).sum(axis=0)) == list(
        mixes.bands(films, 100).counts
    )


def test_order_is_by_dominant_component_then_purity():
    shares = np.array([[0.4, 0.6], [0, 0], [0.7, 0.3], [0, 1], [1, 0]])
    assert mixes.by_dominant(shares).tolist() == [4, 2, 3, 0, 1]


def test_bands_cover_every_row(films):
    bands = mixes.bands(films, 7)
    total = mixes.row_mixes(films, films.rows.coord).sum(axis=0)
    np.testing.assert_allclose(np.diff(bands.edges) @ bands.mixes, total)


def test_predictions_are_the_blanks_best_first_and_within_the_scale(films, ratings):
    for row in range(len(ratings)):
        found = mixes.predict(films, *mixes.find_row(films, f"Viewer {row + 1}"))
        assert set(found.columns) == set(ratings.columns[ratings.loc[row].isna()])
        assert (np.diff(found.values) <= 0).all()
        assert found.values.max() <= 10


def test_a_hidden_mark_is_predicted_for_a_supplementary_row(ratings):
    hidden = ratings.copy()
    title = ratings.drop(columns="viewer").loc[0].idxmax()
    hidden.loc[0, title] = np.nan
    result = analyse(hidden, method="nmf", sup_row=["1"])
    found = mixes.predict(result, *mixes.find_row(result, "1"))
    assert found.values[found.columns.index(title)] == pytest.approx(ratings.loc[0, title], abs=2)


def test_an_excluded_row_is_not_predicted():
    with pytest.raises(InputError, match="row_not_analysed"):
        mixes.find_row(analyse("films", exclude=["2"]), "2")


def test_shifted_columns_are_rebuilt_in_their_own_units():
    frame = pd.DataFrame({"a": [0, 1, 2, 3], "b": [-5, -3, -1, None]})
    result = analyse(frame, method="nmf", k=1, shift=True)
    values, rebuilt = mixes.rebuilt(result, result.rows, slice(None))
    np.testing.assert_array_equal(values, frame)
    np.testing.assert_allclose(rebuilt[:, 1], [-5, -3, -1, 1], atol=1e-5)


def test_hidden_cells_find_the_three_tastes(films):
    errors = errors_by_rank(films)
    assert errors.best == 3
    assert (np.diff(errors.fitted) < 0).all()
    assert (errors.held_out > errors.fitted).all()


def test_a_name_follows_its_column_when_components_move(films):
    names = ["1:My Uncle the Goose:Comedy", '2:Granite Protocol:"Action: all"', "3:gone:Old"]
    for result in (films, analyse("films", k=4, alpha=1)):
        found = {text: j for j, text in component_names(result, names).items()}
        profiles = result.frame("variables")
        assert found == {
            "Comedy": profiles.loc["My Uncle the Goose"].argmax(),
            "Action: all": profiles.loc["Granite Protocol"].argmax(),
        }
    assert component_names(analyse("films", k=1), names) == {0: "Comedy + Action: all"}
    assert component_names(films, ["2:Plain", "3:", "9:Beyond"]) == {1: "Plain"}
