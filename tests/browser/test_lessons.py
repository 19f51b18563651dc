from urllib.parse import urlencode

import numpy as np
import pytest
import segno

from analytics import analyse
from analytics.teaching import lesson_table

OVERFLOW = """
const page = document.documentElement;
return [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight];
"""


def facts(visitor):
    return [e.text.replace("\u00a0", " ") for e in visitor.all(".fact-row .value")]


def drawn(visitor):
    return [visitor.traces(graph.get_attribute("id")) for graph in visitor.all(".dash-graph")]


@pytest.mark.parametrize(
    ("link", "control", "steps", "value", "data", "method"),
    [
        ("lesson=1", "gap", 2, "2.2", "lesson-parallel:2.2", "PCA"),
        ("lesson=2", "points", 1, "120", "lesson-ball:120:1:0", "PCA"),
        ("lesson=3", "unit", 2, "1.2", "lesson-shifted:5:1.2", "PCA"),
        ("lesson=4", "pair", 1, "5", "mammals", "PCA"),
        ("lesson=5", "class_count", -1, "2", "lesson-classes:2:2.5", "LDA"),
        ("lesson=6", "components", 1, "5", "lesson-redundant", "LDA"),
        ("lesson=7", "iteration", 2, "4", "lesson-ellipsoid", "PCA"),
        ("lesson=8", "pupils", -2, "40", "lesson-schools", "PCA"),
        ("lesson=9&stage=5", "age_bins", 1, "5", "lesson-survey", "MCA"),
        ("lesson=10", "tastes", -1, "2", "lesson-ratings", "NMF"),
        ("lesson=11", "turns", -1, "1.4", "lesson-roll:1.4", "PCA"),
    ],
)
def test_a_slider_moves_the_lesson_and_its_data_open_in_explore(
    visitor, link, control, steps, value, data, method
):
    visitor.resize(1280, 720)
    visitor.open(f"/lessons?{link}&lang=fr&present=yes")
    assert visitor.script(OVERFLOW) == [0, 0]
    figures, numbers = drawn(visitor), visitor.text(".lesson-facts")
    visitor.slide(control, steps)
    assert visitor.query[control] == value
    assert drawn(visitor) != figures
    assert visitor.text(".lesson-facts") != numbers

    assert not visitor.text(".answer")
    assert visitor.press("Voir la réponse").text(".answer")
    assert visitor.script(OVERFLOW) == [0, 0]
    visitor.resize(360, 740)
    assert visitor.choose("lang", "en").script(OVERFLOW)[0] == 0

    visitor.press("Open in Explore")
    assert visitor.query["data"] == data
    assert visitor.driver.title.startswith(method)
    assert visitor.traces("plane")
    assert not visitor.all("main .error")


def test_the_hand_turned_axis_reaches_both_marked_axes(visitor):
    visitor.open("/lessons?lesson=1").press("PCA's axis")
    assert facts(visitor) == ["6.25", "0 %"]
    assert facts(visitor.press("LDA's axis")) == ["1.16", "86 %"]
    assert facts(visitor.slide("angle", 10))[1] == "74 %"  # cos²10° / (1.16 cos²10° + 6.25 sin²10°)


def test_a_new_draw_is_the_one_that_explore_opens(visitor):
    visitor.open("/lessons?lesson=2").press("Draw again")
    result = analyse(lesson_table("lesson-ball:100:1:1"), scale="centered")
    assert facts(visitor)[:2] == [f"{value:.2f}" for value in result.eigenvalues]
    points = visitor.press("Open in Explore").points()
    np.testing.assert_allclose([points[i + 1] for i in range(100)], result.rows.coord, atol=1e-4)


def test_the_survey_goes_from_answers_to_a_merged_map(visitor):
    visitor.open("/lessons?lesson=9")
    assert visitor.text(".lesson-table:not(.answers) tbody tr").split()[1:].count("1") == 3
    assert "193" in visitor.press("2. Burt table").text(".lesson-table")
    assert facts(visitor.press("3. Map"))[2] == "6"
    assert facts(visitor.press("4. Merging"))[2] == "5"
    assert "bus + tram" in visitor.text("#survey-map")
    assert "bus + tram" in visitor.press("Open in Explore").text("#plane")


def test_the_list_leads_to_lessons_whose_links_hold_nothing_else(visitor):
    visitor.open("/?data=wine&scale=centered&theme=dark").press("Lessons")
    assert len(visitor.all(".lesson-index a")) == 11
    visitor.click(".lesson-index a").slide("angle", 1).click('[aria-label="Next"]')
    assert visitor.query == {"lesson": "2", "theme": "dark"}
    visitor.driver.back()
    assert visitor.settle().query["angle"] == "71"


def test_story_a_teacher_compares_in_french_and_sends_a_lesson_to_a_phone(newcomer):
    teacher = newcomer("fr")
    teacher.resize(1280, 720)
    teacher.open().press("Comparer").choose("data", "Iris")
    assert teacher.text(".half-left header").startswith("ACP normée")
    assert teacher.text(".half-right header").startswith("AFD")
    assert "Axe 1 (73,0 %)" in teacher.text("#plane-left")

    teacher.choose("data", "Textures").click(".icon-present")
    assert not teacher.find("#panel").is_displayed()
    assert "Axe 1 (75,7 %)" in teacher.text("#plane-left")
    assert "Axe 1 (45,9 %)" in teacher.text("#plane-right")
    bridge = teacher.find(".bridge").rect
    assert bridge["y"] + bridge["height"] <= 720

    teacher.press("Leçons").click(".lesson-index a").press("Axe de l’AFD").click("#share")
    code = teacher.find("#share-dialog img")
    teacher.until(lambda: code.get_property("naturalWidth"))
    scanned = teacher.link.removesuffix("&present=yes")
    assert code.get_attribute("src").endswith(urlencode({"link": scanned}))
    assert segno.make(scanned).version <= 6  # coarse enough to scan from the back row

    student = newcomer("fr")
    student.resize(390, 800)
    student.open(scanned)
    assert student.text("h1") == "Variance ou séparation"
    assert facts(student) == facts(teacher) == ["1,16", "86 %"]
    assert student.script(OVERFLOW)[0] == 0
    assert facts(student.press("Axe de l’ACP")) == ["6,25", "0 %"]
