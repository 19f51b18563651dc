"""Languages, projectors, phones, keyboards, and text that looks like markup."""

import numpy as np
import pandas as pd
import pytest
from selenium.webdriver import ActionChains, Keys

PAGES = ["/", "/data", "/sample", "/compare", "/lessons"]
MARKUP = '<a href="x">%{y}</a>'
LABEL_BOXES = """
return [...document.querySelectorAll('#plane .textpoint text')].map(label => {
  const box = label.getBoundingClientRect();
  return [box.left, box.top + 1, box.right, box.bottom - 1];
});
"""
UNNAMED = """
return [...document.querySelectorAll('#app :is(button, a, input, textarea, [role=slider])')]
  .filter(e => e.checkVisibility() && !e.closest('[aria-hidden=true], .js-plotly-plot'))
  .filter(e => !(e.ariaLabel || e.textContent.trim() || e.labels?.length || e.title))
  .map(e => e.outerHTML);
"""


def test_the_language_follows_the_browser_and_switches_without_losing_the_view(newcomer):
    pupil = newcomer("fr").open("/?data=iris&method=lda")
    assert "Cercle des corrélations" in pupil.text()
    assert pupil.layout()["xaxis"]["title"]["text"] == "Axe 1 (99,1\u00a0%)"
    before = pupil.points()
    pupil.choose("lang", "en")
    assert pupil.layout()["xaxis"]["title"]["text"] == "Axis 1 (99.1\u00a0%)"
    assert pupil.points() == before


def test_presentation_mode_fits_a_projector_in_the_dark(visitor):
    visitor.resize(1280, 720)
    visitor.open("/?data=iris").click(".icon-present").click(".icon-theme")
    assert not visitor.find("#panel").is_displayed()
    assert visitor.layout()["font"]["size"] == 16
    assert visitor.layout()["paper_bgcolor"] == "#1b2029"
    assert (
        visitor.script("return document.querySelector('.figures').getBoundingClientRect().bottom")
        <= 720
    )


@pytest.mark.parametrize("page", PAGES)
def test_every_page_fits_a_phone_and_names_its_controls(visitor, page):
    visitor.resize(375, 740)
    visitor.open(f"{page}?lang=fr")
    for switch in visitor.all(".panel-switch"):
        visitor.click(switch)
    assert visitor.script("return document.documentElement.scrollWidth <= innerWidth")
    visitor.script("document.querySelectorAll('.fold').forEach(fold => fold.open = true)")
    ActionChains(visitor.driver).send_keys(Keys.TAB).perform()
    assert visitor.script(UNNAMED) == []


def test_the_keyboard_alone_changes_the_method(visitor):
    visitor.open("/?data=iris")
    for _ in range(30):
        ActionChains(visitor.driver).send_keys(Keys.TAB).perform()
        if visitor.driver.switch_to.active_element.text == "LDA":
            break
    ActionChains(visitor.driver).send_keys(Keys.ENTER).perform()
    assert visitor.settle().query["method"] == "lda"
    assert visitor.driver.switch_to.active_element.text == "LDA"


def test_planes_have_equal_scales_and_labels_do_not_overlap(visitor, tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 4)), columns=list("abcd"))
    frame.insert(0, "name", [f"Observation {i:03}" for i in range(200)])
    frame.to_csv(tmp_path / "named.csv", index=False)
    visitor.open().upload(tmp_path / "named.csv").choose("labels", "300")
    for graph in ("plane", "variables"):
        axes = f"document.querySelector('#{graph} .js-plotly-plot')._fullLayout"
        across, up = visitor.script(f"return [{axes}.xaxis._m, -{axes}.yaxis._m]")
        assert across == pytest.approx(up, rel=1e-3)
    boxes = np.array(visitor.script(LABEL_BOXES))
    apart = (boxes[:, None, :2] >= boxes[:, 2:]).any(axis=2)
    assert len(boxes) > 30
    assert (apart | apart.T | np.eye(len(boxes), dtype=bool)).all()
    farthest = max(visitor.points().items(), key=lambda item: np.hypot(*item[1]))[0]
    assert frame.name[farthest - 1] in visitor.text("#plane")


def test_users_text_is_shown_as_typed(visitor, tmp_path):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.uniform(size=(20, 3)), columns=[MARKUP, "<b>b</b>", "c"])
    frame["<i>kind</i>"] = ["=1+1", "<b>&amp;</b>"] * 10
    frame.to_csv(tmp_path / "markup.csv", index=False)
    visitor.open().upload(tmp_path / "markup.csv")
    assert MARKUP in visitor.text("#variables")
    assert "<b>&amp;</b>" in visitor.text("#plane .legend")

    x, y = visitor.choose("color", MARKUP).points()[1]
    hover = "Plotly.Fx.hover(document.querySelector('#plane .js-plotly-plot'), arguments[0])"
    visitor.script(hover, {"xval": x, "yval": y})
    assert MARKUP in visitor.until(lambda: visitor.text("#plane .hoverlayer"))

    for method in ("lda", "mca", "famd", "nmf"):
        visitor.choose("method", method)
        assert not visitor.all('main a[href="x"], main a[*|href="x"], main b, main i')
    assert MARKUP in visitor.choose("tab", "variables").text(".tab-body")
