"""Tables too large to draw as points, and work that takes a while."""

import base64
import io
import threading

import numpy as np
import pandas as pd
from PIL import Image

from analytics import pipeline
from analytics.progress import CancelledError, advance


def test_density_turns_into_points_on_zooming_and_a_lasso_counts_every_row(visitor, tmp_path):
    random = np.random.default_rng(0)
    far = np.arange(50_000) < 20_000
    frame = pd.DataFrame(random.normal(size=(50_000, 3)) + 12 * far[:, None], columns=list("abc"))
    frame.round(3).to_csv(tmp_path / "large.csv", index=False)
    visitor.open().upload(tmp_path / "large.csv")
    assert "all 50,000 rows" in visitor.text(".slot-plane")

    visitor.choose("var", "c")
    assert sorted(visitor.traces("variables")[2]["customdata"]) == ["a", "b"]
    visitor.choose("var", "c")

    visitor.trace_out("plane", [(2, 0.2), (2.05, 0.1), (2.3, -0.2)])
    assert len(visitor.query["zoom"]) == 4
    assert not visitor.layout().get("images")
    assert 1000 < len(visitor.points()) < 20_000

    visitor.press("Reset the zoom").lasso("plane", [(0.5, -1), (3, -1), (3, 1), (0.5, 1)])
    assert "20,000" in visitor.text(".tab-body")


def test_webgl_planes_survive_twenty_switches_of_page(visitor):
    visitor.open("/?data=texture")
    for page in ("Compare", "Explore") * 10:
        visitor.press(page, "nav")
    picture = Image.open(io.BytesIO(base64.b64decode(visitor.find("#plane").screenshot_as_base64)))
    pixels = np.array(picture.convert("RGB"), dtype=int)[100:]
    assert (np.ptp(pixels, axis=2) > 60).mean() > 0.02


def endless(monkeypatch):
    """Makes the fit of the wines last until it is cancelled."""
    cancelled, pose = threading.Event(), pipeline.pose

    def slow(table, *others):
        try:
            while table.name == "wine" and not cancelled.wait(0.02):
                advance(2, 5)
        except CancelledError:
            cancelled.set()
            raise
        return pose(table, *others)

    monkeypatch.setattr(pipeline, "pose", slow)
    return cancelled


def test_slow_work_shows_progress_and_can_be_cancelled(visitor, monkeypatch):
    cancelled = endless(monkeypatch)
    visitor.open("/?data=iris").script("factoscope.change({data: 'wine', seed: 101})")
    visitor.until(lambda: visitor.find("#progress").is_displayed())
    assert visitor.find("#progress progress").get_property("value") == 0.4
    visitor.press("Cancel")
    assert cancelled.wait(10)
    assert visitor.query == {"data": "iris"}
    assert len(visitor.points()) == 150


def test_a_newer_request_stops_the_older_one_and_wins(visitor, monkeypatch):
    cancelled = endless(monkeypatch)
    visitor.open("/?data=iris").script("factoscope.change({data: 'wine', seed: 102})")
    visitor.until(lambda: visitor.find("#progress").is_displayed())
    visitor.script("factoscope.change({data: 'mammals'})")
    assert cancelled.wait(10)
    assert len(visitor.settle().points()) == 62


def test_a_slow_link_opened_directly_can_be_cancelled(visitor, monkeypatch):
    cancelled = endless(monkeypatch)
    visitor.driver.get(f"{visitor.base}/?data=wine&seed=103")
    visitor.until(lambda: visitor.find("#progress").is_displayed())
    assert len(visitor.press("Cancel").points()) == 62
    assert cancelled.is_set()
