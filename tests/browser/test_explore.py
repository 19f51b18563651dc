import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

from analytics import analyse
from analytics.examples import EXAMPLES
from tests.browser.driving import Visitor

PLANE = "document.querySelector('#plane .js-plotly-plot')"


def assert_shows(visitor, result, axes=(0, 1)):
    drawn = visitor.points()
    found = np.array([drawn[number] for number in result.rows.rows.numbers])
    np.testing.assert_allclose(found[:, : len(axes)], result.rows.coord[:, axes], atol=1e-4)


@pytest.fixture
def measures(tmp_path):
    random = np.random.default_rng(1)
    frame = pd.DataFrame(
        random.normal(size=(80, 8)) @ random.normal(size=(8, 8)), columns=list("abcdefgh")
    )
    frame["kind"] = random.choice(["oak", "elm", "ash"], 80)
    frame.to_csv(path := tmp_path / "measures.csv", index=False)
    return path


def test_upload_change_and_share(dash_br, address, measures, newcomer):
    analyst = Visitor(dash_br.driver, address).open().upload(measures)
    assert len(analyst.query["data"]) == 32
    assert_shows(analyst, analyse(measures))

    analyst.choose("scale", "centered").choose("var", "c")
    assert analyst.query["omit"] == "c"
    theirs = PCA(2).fit_transform(pd.read_csv(measures).drop(columns=["c", "kind"]))
    drawn = np.array([place for _, place in sorted(analyst.points().items())])
    np.testing.assert_allclose(drawn, theirs * np.sign(drawn[0] * theirs[0]), atol=1e-6)

    analyst.choose("method", "lda").click("#share")
    assert "this machine only" in analyst.text("#share-dialog")
    assert "the data behind it" in analyst.text("#share-dialog")
    link = analyst.find("#share-dialog textarea").get_property("value")
    analyst.until(lambda: analyst.find("#share-dialog img").get_property("naturalWidth"))

    colleague = newcomer().open(link)
    assert colleague.points() == analyst.points()
    assert_shows(colleague, analyse(measures, method="lda", omit="c"))
    assert "measures.csv" not in str(
        colleague.open().click('[data-control="data"] button').text("body")
    )
    assert analyst.console_errors() == []
    assert analyst.foreign_requests() == []


def test_a_link_outlives_the_server(visitor, serve, tmp_path, measures):
    with serve(tmp_path / "kept") as visitor.base:
        before = visitor.open(visitor.base).upload(measures).choose("y", "Axis 3").points()
        query = visitor.link.partition("?")[2]
    with serve(tmp_path / "kept") as visitor.base:
        assert visitor.open(f"{visitor.base}?{query}").points() == before


def test_back_forward_and_reload(visitor):
    first = visitor.open("/?data=iris").points()
    second = visitor.choose("scale", "none").points()
    assert first != second
    visitor.driver.back()
    assert visitor.settle().points() == first
    assert visitor.text('[data-control="scale"] .chosen') == "Normed"
    visitor.driver.forward()
    assert visitor.settle().points() == second
    visitor.driver.refresh()
    assert visitor.settle().points() == second


def test_plane_six_seven_draws_those_columns(visitor):
    visitor.open("/?data=wine").slide("k", 2).choose("x", "Axis 6").choose("y", "Axis 7")
    assert visitor.query == {"data": "wine", "k": "7", "x": "6", "y": "7"}
    assert_shows(visitor, result := analyse("wine", k=7), (5, 6))
    tips = next(t for t in visitor.traces("variables") if t["meta"].get("click"))
    order = [result.clouds["variables"].labels.index(name) for name in tips["customdata"]]
    np.testing.assert_allclose(tips["y"], result.clouds["variables"].cor[order, 6])


def test_flipping_and_swapping_axes(visitor):
    visitor.open("/?data=iris").click(".icon-flip-x")
    assert_shows(visitor, analyse("iris", flip=1))
    assert visitor.points()[1][0] == pytest.approx(2.2647028)
    visitor.choose("x", "Axis 2")
    assert_shows(visitor, analyse("iris", flip=1), (1, 0))


def test_a_click_on_a_bar_keeps_that_many_axes(visitor):
    visitor.open("/?data=wine").trace_out("scree", [(3, 5)])
    assert visitor.query["k"] == "3"
    assert visitor.find('[data-control="k"] [role=slider]').get_attribute("aria-valuenow") == "3"


def test_colours_ellipses_biplot_and_space(visitor):
    visitor.open("/?data=iris").choose("ellipses", "confidence").click('[data-control="biplot"]')
    traces = visitor.traces()
    assert sum(t["meta"].get("role") == "ellipse" for t in traces) == 3
    assert any("petal_length" in (t["customdata"] or ()) for t in traces)
    assert "confidence ellipses" in visitor.text(".slot-plane")

    visitor.choose("color", "Quality (cos²)")
    shades = visitor.script(f"return {PLANE}.data.find(t => t.marker?.colorscale).marker.color")
    np.testing.assert_allclose(shades, analyse("iris").rows.cos2[:, :2].sum(axis=1))

    visitor.click('[data-control="3d"]')
    assert_shows(visitor, analyse("iris"), (0, 1, 2))


def test_two_classes_are_distributions_with_their_accuracy(visitor):
    visitor.open("/?data=penguins&method=lda").choose("class", "sex")
    assert sum(t["meta"].get("role") == "distribution" for t in visitor.traces()) == 2
    assert_shows(visitor, analyse("penguins", method="lda", class_="sex"), (0,))
    assert "Cross-validated accuracy" in visitor.text(".slot-plane")
    visitor.press("Details")
    cells = [int(cell.text) for cell in visitor.all(".tab-body td:nth-child(n+3)")]
    assert sum(cells) == 333


def test_tables_are_sorted_and_paged(visitor):
    visitor.open("/?tab=individuals").press("Axis 1", ".data-table")
    by_first_axis = analyse("mammals").frame()[1].sort_values(ascending=False).index
    assert visitor.text(".data-table tbody td") == by_first_axis[0]
    visitor.click('[aria-label="Next page"]')
    assert visitor.text(".data-table tbody td") == by_first_axis[12]


def test_hover_names_the_row(visitor):
    x, y = visitor.open().points()[1]
    visitor.trace_out("plane", [(x, y)])
    assert visitor.query["row"] == "1"
    visitor.script(
        f"Plotly.Fx.hover({PLANE}, {{xval: arguments[0], yval: arguments[1]}})",
        x,
        y,
    )
    assert "African elephant" in visitor.until(lambda: visitor.text("#plane .hoverlayer"))


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("/?data=" + "0" * 32, "000"),
        ("/?data=iris&k=many", "whole number"),
        ("/?data=iris&colour=species", "not a setting"),
        ("/?data=iris&var=petal_lenght", "petal_length"),
        ("/?data=iris&method=tsne", "tsne"),
        ("/nowhere", "no page"),
    ],
)
def test_a_bad_link_gets_a_message_and_a_usable_page(visitor, link, said):
    assert said in visitor.open(link).text(".error")
    visitor.choose("data", "Italian wines")
    if link == "/nowhere":
        visitor.press("Explore")
    assert len(visitor.points()) == 178
    assert not visitor.all(".error")


def test_a_notice_leads_to_its_control(visitor):
    visitor.open().press("Change")
    assert visitor.find('[data-control="missing"]').is_displayed()
    assert len(visitor.choose("missing", "Leave the rows out").points()) == 42


def test_one_gesture_is_one_request_and_redraws_only_what_changed(visitor):
    visitor.open("/?data=iris&tab=eigenvalues").choose("scale", "centered").choose(
        "scale", "normed"
    )
    visitor.script(f"window.redrawn = 0; {PLANE}.on('plotly_react', () => window.redrawn++)")
    before = len(visitor.requests())
    visitor.choose("tab", "variables")
    assert sum("_dash-update" in url for url in visitor.requests()[before:]) == 1
    assert visitor.script("return window.redrawn") == 0


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_opens_on_three_figures(visitor, name):
    visitor.open(f"/?data={name}")
    assert all(visitor.traces(graph) for graph in ("plane", "variables", "scree"))
    assert not visitor.all(".error")


def test_a_mistyped_item_costs_only_itself(visitor):
    visitor.open("/?data=iris&method=mca&bin=sepal_length:cuts:5:6&bin=sepal_width:cuts:old")
    assert "cannot be cut points" in visitor.text(".error")
    assert any("≥ 6" in text for trace in visitor.traces() for text in trace["text"] or ())


def test_a_long_question_takes_a_short_name_in_figures(visitor, tmp_path):
    asked = "How many hours do you sleep on a working day?"
    rows = "".join(f"{i % 7 + 0.5},{i * i % 11 + 0.5},{i % 5 + 0.5}\n" for i in range(30))
    (path := tmp_path / "poll.csv").write_text(f"{asked},b,c\n{rows}")
    visitor.open().upload(path).type("short-0", "sleep")
    named = [t for t in visitor.traces("variables") if t["meta"].get("role") == "labels"]
    assert sorted(named[0]["text"]) == ["b", "c", "sleep"]
    assert visitor.query["short"] == f"{asked}:sleep"
