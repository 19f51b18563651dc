import numpy as np
import pytest

from analytics import analyse
from analytics.teaching.planes import measure

LEFT, RIGHT = "plane-left", "plane-right"


def row_traces(visitor, graph):
    return [trace for trace in visitor.traces(graph) if trace["meta"].get("click") == "row"]


def lit(visitor, graph):
    return {t["customdata"][i] for t in row_traces(visitor, graph) for i in t["selected"] or ()}


def coordinates(visitor, graph):
    return np.array([place for _, place in sorted(visitor.points(graph).items())])


def colours(visitor, graph):
    return visitor.script(
        f"return Object.fromEntries(document.querySelector('#{graph} .js-plotly-plot').data"
        ".filter(t => t.showlegend).map(t => [t.name, [t.marker.color, t.marker.symbol]]))"
    )


def test_texture_shows_pca_beside_lda_with_what_each_plane_keeps(visitor):
    visitor.open("/compare?data=texture")
    assert "Axis 1 (75.7 %)" in visitor.text(f"#{LEFT}")
    assert "Axis 1 (45.9 %)" in visitor.text(f"#{RIGHT}")
    assert len(colours(visitor, LEFT)) == 11
    assert colours(visitor, LEFT) == colours(visitor, RIGHT)
    for side, method in (("left", "pca"), ("right", "lda")):
        found = measure(analyse("texture", method=method), (0, 1), "class")
        for share in (found.variance, found.between, 100 * found.validation.accuracy):
            assert f"{share:.1f} %" in visitor.text(f".half-{side} .fact-row")


def test_a_lasso_on_either_plane_lights_the_same_rows_on_the_other(visitor):
    visitor.open("/compare?data=iris")
    visitor.lasso(LEFT, [(-2.95, -2.8), (-1, -2.8), (-1, 3), (-2.95, 3)])
    assert lit(visitor, LEFT) == lit(visitor, RIGHT) == set(range(1, 51))
    assert "50 rows are lit" in visitor.text(".bridge")

    visitor.lasso(RIGHT, [(-3, -5), (10, -5), (10, 5), (-3, 5)])
    assert lit(visitor, LEFT) == lit(visitor, RIGHT) == set(range(51, 151))
    assert lit(visitor.open(visitor.link), LEFT) == set(range(51, 151))
    assert lit(visitor.press("Clear"), LEFT) == set()


def test_the_slider_takes_the_points_to_the_other_plane(visitor):
    visitor.open("/compare?data=iris")
    start, target = coordinates(visitor, LEFT), coordinates(visitor, RIGHT)
    end = target * np.linalg.norm(start) / np.linalg.norm(target)
    visitor.slide("morph", 5)
    np.testing.assert_allclose(coordinates(visitor, LEFT), 0.9 * start + 0.1 * end, atol=1e-4)
    visitor.slide("morph", 45)
    np.testing.assert_allclose(coordinates(visitor, LEFT), end, atol=1e-4)


def test_any_two_settings_are_compared_and_either_opens_in_explore(visitor):
    visitor.open("/compare?data=wine").choose("right-method", "Centred PCA")
    visitor.choose("left-rows", "Sample of 30").choose("right-axes", "Axes 1–3")
    sample = analyse("wine", sample="simple", n=30).rows.coord[:, :2]
    np.testing.assert_allclose(coordinates(visitor, LEFT), sample, atol=1e-4)
    whole = analyse("wine", scale="centered").rows.coord[:, [0, 2]]
    np.testing.assert_allclose(coordinates(visitor, RIGHT), whole, atol=1e-3)

    visitor.press("Draw again", ".side-notices")
    assert "seed:1" in visitor.query["left"]
    visitor.type("right", "method:pca omit:proline")
    expected = analyse("wine", omit="proline").rows.coord[:, :2]
    np.testing.assert_allclose(coordinates(visitor, RIGHT), expected, atol=1e-4)
    assert "omit:proline" in visitor.text(".half-right header")
    visitor.press("Explore ›", ".half-right")
    np.testing.assert_allclose(coordinates(visitor, "plane"), expected, atol=1e-4)


def test_two_classes_give_distributions_that_take_a_lasso_too(visitor):
    visitor.open("/compare?data=lesson-parallel:4")
    roles = [trace["meta"].get("role") for trace in visitor.traces(RIGHT)]
    assert roles.count("distribution") == 2
    assert "on this axis" in visitor.text(".half-right")
    visitor.lasso(RIGHT, [(0, 0.01), (9, 0.01), (9, 0.1), (0, 0.1)])
    assert lit(visitor, LEFT) in (set(range(1, 101)), set(range(101, 201)))
    assert not coordinates(visitor.open(f"{visitor.link}&morph=100"), LEFT)[:, 1].any()


@pytest.mark.parametrize("fault", ["omit:nothing", "method:nothing", "scale:odd", "data:wine"])
def test_a_side_that_fails_says_why_and_can_be_reset(visitor, fault):
    visitor.open(f"/compare?data=iris&right={fault}")
    assert fault.split(":")[1] in visitor.text("main .error")
    visitor.press("Reset this side")
    assert len(visitor.points(RIGHT)) == 150
