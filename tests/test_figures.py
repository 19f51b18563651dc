import base64
import io
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from analytics import analyse
from analytics.examples import example
from dashboard.figures.canvas import Canvas, extent
from dashboard.figures.colouring import Groups
from dashboard.figures.labels import Labeller
from dashboard.figures.plane import Dressing, plane_figure
from dashboard.figures.theme import PALETTES, Look, rgb, wrapped
from dashboard.pages.explore.dressing import column_colouring


def values(array):
    if isinstance(array, dict):
        return np.frombuffer(base64.b64decode(array["bdata"]), array["dtype"])
    return np.array(array)


def rows_drawn(figure):
    return np.concatenate(
        [values(t["customdata"]) for t in figure["data"] if "legend" in t.get("meta", ())]
    )


def test_crowded_labels_never_overlap_and_the_first_get_a_place():
    points = np.random.default_rng(0).normal(size=(200, 2))
    names = [f"observation {i:03}" for i in range(200)]
    labeller = Labeller(Canvas.around(extent(points), Look()), points)
    labeller.add(points, names)
    placed = labeller.traces()[-1]["text"]
    assert placed[:10] == names[:10]
    assert 40 < len(placed) < 200
    for one, other in combinations(labeller.boxes, 2):
        assert (one[:2] >= other[2:]).any() or (other[:2] >= one[2:]).any()


@pytest.fixture(scope="module")
def large():
    random = np.random.default_rng(0)
    side = random.integers(2, size=60_000)
    frame = pd.DataFrame(random.normal(size=(60_000, 3)) + 8 * side[:, None], columns=list("abc"))
    frame.loc[123] = [40, -30, 4]
    return analyse(frame.assign(side=np.array(["low", "high"])[side]), scale="centered")


def test_the_density_image_puts_each_class_and_a_lone_outlier_in_place(large):
    figure = plane_figure(large, (0, 1), Dressing(column_colouring(large.rows, "side")), Look())
    (image,) = figure["layout"]["images"]
    pixels = np.array(Image.open(io.BytesIO(base64.b64decode(image["source"].partition(",")[2]))))

    def pixel(x, y):
        down, across = (image["y"] - y) / image["sizey"], (x - image["x"]) / image["sizex"]
        return pixels[int(down * pixels.shape[0]), int(across * pixels.shape[1])]

    for code in (0, 1):
        centre = large.rows.coord[large.rows.rows.codes("side") == code, :2].mean(axis=0)
        assert tuple(pixel(*centre)[:3]) == rgb(Look().colour(code))
    assert pixel(*large.rows.coord[123, :2])[3] > 90
    assert pixel(*large.rows.coord[123, :2] / 2)[3] == 0
    assert 124 in rows_drawn(figure)


def test_zooming_in_gives_exactly_the_rows_in_view(large):
    figure = plane_figure(large, (0, 1), Dressing(Groups.single(60_000), zoom=(6, 7, 0, 1)), Look())
    assert "images" not in figure["layout"]
    (left, right), (bottom, top) = (figure["layout"][axis]["range"] for axis in ("xaxis", "yaxis"))
    x, y = large.rows.coord[:, :2].T
    inside = np.flatnonzero((x >= left) & (x < right) & (y >= bottom) & (y < top))
    assert sorted(rows_drawn(figure)) == list(inside + 1)


def test_a_class_keeps_its_colour_when_another_is_absent():
    def colours(**settings):
        result = analyse(example("iris"), **settings)
        dressing = Dressing(column_colouring(result.rows, "species"))
        traces = plane_figure(result, (0, 1), dressing, Look())["data"]
        return {
            t["name"]: (t["marker"]["color"], t["marker"]["symbol"]) for t in traces if "name" in t
        }

    assert colours(exclude="1-50").items() < colours().items()


@pytest.mark.parametrize("theme", PALETTES)
def test_eleven_classes_stay_distinct(theme):
    look = Look(theme=theme)
    assert len({look.symbol(code) for code in range(11)}) == 11
    inks = [rgb(look.colour(code)) for code in range(11)]
    assert min(np.linalg.norm(np.subtract(*pair)) for pair in combinations(inks, 2)) > 50


def test_a_remote_supplementary_row_is_pointed_at_and_does_not_set_the_frame():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(50, 3)), columns=list("abc"))
    frame.iloc[7] = 500
    result = analyse(frame, sup_row="8")
    colouring = column_colouring(result.rows, "a")
    figure = plane_figure(result, (0, 1), Dressing(colouring), Look())
    (pointer,) = (t for t in figure["data"] if t.get("meta", {}).get("role") == "beyond")
    x, y = result.sup_rows.coord[0, :2]
    left, right, bottom, top = figure["layout"]["meta"]["whole"]
    assert np.abs(figure["layout"]["xaxis"]["range"]).max() < 10
    assert np.arctan2(pointer["y"][-1], pointer["x"][-1]) == pytest.approx(np.arctan2(y, x))
    assert left < x < right
    assert bottom < y < top


def test_a_long_label_takes_two_lines_and_a_question_keeps_its_subject():
    assert wrapped("Main means of transport: bicycle") == ["Main means of transport:", "bicycle"]
    asked = "On the whole, and thinking of last year, how satisfied were you with the canteen?"
    assert wrapped(asked)[-1].endswith("the canteen")
