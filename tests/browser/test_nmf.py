import numpy as np
import pandas as pd
import pytest

from analytics import analyse
from analytics.examples import example_path
from analytics.factorisation.mixes import all_row_mixes

MARKUP = '<a href="x">%{y}</a>'


def column(visitor, number):
    return [cell.text for cell in visitor.all(f".tab-body tbody td:nth-child({number})")]


def card_led_by(visitor, title):
    cards = [card.text for card in visitor.all(".components > div")]
    return next(number for number, text in enumerate(cards, 1) if title in text)


def test_someone_with_ratings_finds_profiles_names_them_and_reads_predictions(visitor, tmp_path):
    ratings = pd.read_csv(example_path("films"), index_col=0)
    ratings.to_csv(tmp_path / "ratings.csv")
    visitor.open("/").upload(tmp_path / "ratings.csv")
    assert f"{ratings.isna().sum().sum()} blank cells" in visitor.text(".notices")
    assert "Recommended: 3 components" in visitor.text(".slot-scree")

    visitor.press("Name them")
    tastes = {"Granite Protocol": "Action", "Goose": "Comedy: light", "Slow Dance": "Romance"}
    for title, name in tastes.items():
        visitor.type(f"name-{card_led_by(visitor, title)}", name)
    assert all(name in visitor.text("#plane") for name in tastes.values())

    visitor.choose("tab", "predictions").choose("predict", "Viewer 7")
    result = analyse(tmp_path / "ratings.csv", method="nmf")
    rebuilt = result.frame("variables") @ result.frame("rows").loc["Viewer 7"]
    expected = rebuilt[ratings.loc["Viewer 7"].isna()].sort_values(ascending=False)
    assert column(visitor, 1) == list(expected.index)
    assert list(map(float, column(visitor, 2))) == pytest.approx(expected.clip(0, 10), abs=0.006)
    assert set(column(visitor, 3)) <= set(tastes.values())

    # The link keeps it all, and names stay with their tastes in another fit.
    visitor.open(visitor.link + "&alpha=2&k=4")
    for profile in visitor.traces("variables"):
        if profile["name"] == "Action":
            top = visitor.layout("variables")["yaxis"]["ticktext"][np.argmax(profile["x"])]
    assert top.startswith(("Granite", "Nine", "Overdrive", "The Copper"))


def test_the_heat_map_shows_the_mixes_and_a_click_predicts_its_row(visitor):
    visitor.open("/?data=films")
    drawn = visitor.script("return document.querySelector('#plane .js-plotly-plot').data")
    numbers = np.array(drawn[0]["customdata"])
    shares = np.transpose([trace["marker"]["color"] for trace in drawn])
    np.testing.assert_allclose(shares, all_row_mixes(analyse("films"))[numbers - 1], atol=1e-6)
    assert (np.diff(shares.argmax(axis=1)) >= 0).all()

    visitor.trace_out("plane", [(1.5, 20)])
    assert visitor.query["predict"] == str(numbers[20])
    assert f"“Viewer {numbers[20]}” has" in visitor.text(".tab-body")


def test_a_click_on_the_errors_sets_the_rank_and_the_recommendation_restores_it(visitor):
    visitor.open("/?data=films")
    fitted, _ = visitor.traces("scree")
    visitor.trace_out("scree", [(5, fitted["y"][4])])
    assert len(visitor.traces("plane")) == 5
    assert len(visitor.press("Apply", ".slot-scree").traces("plane")) == 3


def test_the_threshold_narrows_memberships(visitor):
    visitor.open("/?data=films&tab=components&view=columns")
    crossover = "Kiss and Getaway"

    def memberships():
        line = column(visitor, 1).index(crossover)
        return [column(visitor, number)[line] for number in (2, 3, 4)].count("yes")

    assert memberships() == 2
    visitor.slide("threshold", 10)
    assert memberships() == 1


def test_zeros_and_negatives_are_one_click_from_their_remedy(visitor, tmp_path):
    ratings = pd.read_csv(example_path("films"), index_col=0).fillna(0)
    ratings.assign(profit=np.arange(len(ratings)) - 3.5).to_csv(tmp_path / "zeros.csv")
    visitor.open("/").upload(tmp_path / "zeros.csv").choose("method", "nmf")
    assert "“profit” has 4 below (lowest −3.5)" in visitor.text(".error")
    visitor.press("Leave out").press("Read zeros as blanks")
    assert visitor.query["zeros"] == "missing"
    visitor.choose("tab", "predictions").choose("view", "beside")
    table, rebuilt = (
        np.array(visitor.traces(f"nmf-{name}")[0]["z"], dtype=float)
        for name in ("table", "rebuilt")
    )
    assert 0.2 < np.isnan(table).mean() < 0.45
    assert np.nanmean(np.abs(table - rebuilt)) < 0.07


def test_users_text_stays_text(visitor, tmp_path):
    frame = pd.DataFrame({"id": [MARKUP, *"bcd"], MARKUP: [1, 2, 3, 4], "y": [None, 4, 6, 9]})
    frame.to_csv(tmp_path / "text.csv", index=False)
    visitor.open("/").upload(tmp_path / "text.csv")
    visitor.open(visitor.link + "&method=nmf&k=1&tab=components").type("name-1", MARKUP)
    visitor.choose("tab", "predictions").choose("view", "beside")
    assert visitor.text("#plane").count(MARKUP) == visitor.text("#variables").count(MARKUP) == 2
    assert not visitor.all(".main-svg a")


def test_a_tall_table_is_drawn_in_bands_in_french(visitor):
    visitor.open("/?data=texture&method=nmf&shift=yes&lang=fr&tab=predictions&view=completed")
    assert "Les 5 500 lignes sont moyennées" in visitor.text(".slot-plane")
    assert "lignes tirées" in visitor.text(".slot-scree")
    assert not visitor.all(".error")
