import itertools
import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from analytics import analyse
from analytics.settings.modalities import ModalityMap
from analytics.table import Quantity
from analytics.table.histogram import histogram
from dashboard.figures.canvas import text_width
from dashboard.figures.correspondence import columns_figure, joint_figure
from dashboard.figures.links import links_figure
from dashboard.figures.modalities import modality_figure
from dashboard.figures.points import MOST_SVG
from dashboard.figures.theme import Look

LOOK = Look()


def traces(figure, role):
    return [trace for trace in figure["data"] if trace.get("meta", {}).get("role") == role]


def points(figure):
    return {
        name: (x, y)
        for trace in traces(figure, "points")
        for name, x, y in zip(trace["customdata"], trace["x"], trace["y"], strict=False)
    }


def labels(figure):
    return [text for trace in traces(figure, "labels") for text in trace["text"]]


def names(figure):
    return [name for trace in traces(figure, "points") for name in trace["customdata"]]


def noise(columns, levels, rows):
    codes = np.random.default_rng(0).integers(levels, size=(columns, rows))
    return pd.DataFrame({f"q{j}": [f"answer {j}.{c}" for c in row] for j, row in enumerate(codes)})


def test_the_map_shows_the_axes_asked_for_and_labels_every_modality():
    result = analyse("housing")
    figure = modality_figure(result, (3, 2), LOOK)
    expected = result.frame("modalities")[[4, 3]]
    assert_allclose([points(figure)[label] for label in expected.index], expected)
    assert sorted(labels(figure)) == sorted(result.clouds["modalities"].levels)


def test_paths_follow_the_order_and_skip_blanks():
    result = analyse("penguins", method="mca", bin="body_mass_g:cuts:3500:4500")
    figure = modality_figure(result, (0, 1), LOOK)
    (path,) = traces(figure, "path")
    classes = [points(figure)[f"body_mass_g={c}"] for c in ("< 3500", "3500–4499", "≥ 4500")]
    assert list(zip(path["x"], path["y"], strict=True)) == classes
    assert not traces(modality_figure(result, (0, 1), LOOK, ModalityMap(paths=False)), "path")


def test_a_label_names_its_variable_only_when_it_must():
    found = labels(modality_figure(analyse("titanic"), (0, 1), LOOK))
    assert {"survived: yes", "female", "crew"} <= set(found)


def test_filters_and_sizes_use_the_plane_shown():
    result = analyse("housing")
    cos2 = result.frame("modalities", "cos2")[[1, 2]].sum(axis=1)
    figure = modality_figure(result, (0, 1), LOOK, ModalityMap(min_cos2=0.4))
    assert set(names(figure)) == set(cos2.index[cos2 >= 0.4])
    assert len(labels(figure)) == len(names(figure)) < len(cos2)

    inertia = (result.frame("modalities")[[1, 2]] ** 2).sum(axis=1)
    inertia *= result.clouds["modalities"].masses
    style = ModalityMap(min_contrib=5, point_size="contrib")
    figure = modality_figure(result, (0, 1), LOOK, style)
    assert set(names(figure)) == set(inertia.index[inertia >= 0.05 * inertia.sum()])
    for trace in traces(figure, "points"):
        assert inertia[trace["customdata"]].is_monotonic_decreasing
        assert (np.diff(np.atleast_1d(trace["marker"]["size"])) <= 0).all()


def test_the_labels_of_a_crowded_map_do_not_overlap():
    figure = modality_figure(analyse(noise(10, 20, 2000), method="mca"), (0, 1), LOOK)
    layout = figure["layout"]
    unit = np.ptp(layout["xaxis"]["range"]) / (
        LOOK.width - layout["margin"]["l"] - layout["margin"]["r"]
    )
    boxes = [
        (x / unit, y / unit, text_width(text, size := trace["textfont"]["size"]) / 2, size / 2)
        for trace in traces(figure, "labels")
        for x, y, text in zip(trace["x"], trace["y"], trace["text"], strict=True)
    ]
    assert len(boxes) >= 15
    for a, b in itertools.combinations(boxes, 2):
        assert abs(a[0] - b[0]) >= a[2] + b[2] or abs(a[1] - b[1]) >= a[3] + b[3]


def test_of_very_many_modalities_zoom_and_light_bring_back_those_that_fade():
    result = analyse(noise(26, 50, 600), method="mca")
    figure = modality_figure(result, (0, 1), LOOK)
    drawn = names(figure)
    assert len(drawn) == MOST_SVG
    assert sum(len(trace["text"]) for trace in traces(figure, "faint")) == 26 * 50 - MOST_SVG
    hidden = min(set(result.clouds["modalities"].labels) - set(drawn))
    x, y = result.frame("modalities").loc[hidden, [1, 2]]
    zoom = (x - 0.1, x + 0.1, y - 0.1, y + 0.1)
    assert hidden in names(modality_figure(result, (0, 1), LOOK, zoom=zoom))
    (ring,) = traces(modality_figure(result, (0, 1), LOOK, light=hidden), "light")
    assert (ring["x"], ring["y"]) == ([x], [y])


def test_one_axis_gives_each_variable_a_line():
    result = analyse("housing", k=1, sup="floor_area")
    figure = modality_figure(result, (0,), LOOK)
    assert len({y for _, y in points(figure).values()}) == 5
    assert points(figure)["home=flat"][0] == result.frame("modalities").loc["home=flat", 1]
    assert_allclose(
        sorted(links_figure(result, (0,), LOOK)["data"][0]["x"]),
        sorted([*result.frame("variables", "eta2")[1], *result.frame("sup_links", "eta2")[1]]),
    )


def test_the_joint_map_holds_rows_and_columns():
    result = analyse("caithness", sup="red hair", sup_row="1")
    found = points(joint_figure(result, (0, 1), LOOK))
    assert_allclose([found[number] for number in (2, 3, 4)], result.rows.coord)
    assert_allclose(found[1], result.sup_rows.coord[0])
    assert_allclose(found["red hair"], result.clouds["sup_variables"].coord[0])
    first = columns_figure(result, (0, 1), LOOK)["data"][0]
    assert np.abs(first["x"]).sum() == pytest.approx(100)


def test_of_very_many_rows_the_joint_map_keeps_the_main_contributors_over_a_density():
    counts = np.random.default_rng(0).poisson(9, (3000, 4))
    result = analyse(pd.DataFrame(counts, columns=list("abcd")), method="ca")
    figure = joint_figure(result, (0, 1), LOOK)
    assert len(figure["layout"]["images"]) == 1
    assert {*"abcd", result.rows.on_axes("contrib", (0, 1)).argmax() + 1} <= set(names(figure))


def test_users_text_is_no_markup():
    name = '<a href="x">%{y}</a>'
    frame = noise(2, 3, 90).replace("answer 0.0", name).rename(columns={"q1": name})
    mca, ca = analyse(frame, method="mca"), analyse(frame, method="ca")
    for make, result in (
        (modality_figure, mca),
        (links_figure, mca),
        (joint_figure, ca),
        (columns_figure, ca),
    ):
        figure = make(result, (0, 1), LOOK)
        shown = [
            {k: v for k, v in t.items() if k not in ("customdata", "meta")} for t in figure["data"]
        ]
        text = json.dumps([shown, figure["layout"]])
        assert "&lt;a href" in text
        assert "<a href" not in text


@pytest.mark.parametrize(
    "values",
    [[3.0], [0.1, 0.3, 0.7], [1e9, 1e9 + 0.001], [-1e-200, 1e-200], [-1e300, 1e300], [1e15, 1e15]],
)
def test_a_histogram_counts_every_value(values):
    edges, counts = histogram(Quantity("x", np.array([*values, np.nan])))
    assert counts.tolist() == np.histogram(values, edges)[0].tolist()
    assert counts.sum() == len(values)
