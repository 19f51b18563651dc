from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from analytics import analyse
from analytics.examples import example_path


def modalities(visitor, graph="plane"):
    return {
        name: (x, y)
        for trace in visitor.traces(graph)
        if trace["meta"].get("role") == "points"
        for name, x, y in zip(trace["customdata"] or (), trace["x"], trace["y"], strict=False)
    }


def roles(visitor, role):
    return [trace for trace in visitor.traces() if trace["meta"].get("role") == role]


def levels(visitor):
    return [line.get_attribute("data-level") for line in visitor.all(".levels tr")]


def line(level):
    return f'.levels [data-level="{level}"]'


def assert_map_of(visitor, result):
    expected, found = result.frame("modalities")[[1, 2]], modalities(visitor)
    np.testing.assert_allclose([found[label] for label in expected.index], expected, atol=1e-6)


def test_the_map_is_read_filtered_and_clicked(visitor):
    visitor.open("/?data=housing")
    assert_map_of(visitor, analyse("housing"))
    assert len(roles(visitor, "path")) == 3
    boxes = visitor.script(
        "return [...document.querySelectorAll('#plane .textpoint text')]"
        ".map(e => e.getBoundingClientRect()).map(b => [b.left, b.top, b.right, b.bottom])"
    )
    assert len(boxes) == 21
    for i, a in enumerate(boxes):
        for b in boxes[:i]:
            assert min(a[2], b[2]) - max(a[0], b[0]) < 1 or min(a[3], b[3]) - max(a[1], b[1]) < 1

    visitor.trace_out("plane", [modalities(visitor)["home=studio"]])
    assert visitor.query["pick"] == "home=studio"
    assert len(roles(visitor, "light")) == 1

    visitor.click("#fold-map summary").slide("min_cos2", 8)
    cos2 = analyse("housing").frame("modalities", "cos2")[[1, 2]].sum(axis=1)
    assert set(modalities(visitor)) == set(cos2.index[cos2 >= float(visitor.query["min_cos2"])])
    visitor.press("Show all").choose("table", "burt")
    assert_map_of(visitor, analyse("housing", table="burt"))


def test_a_quantity_is_binned_on_its_histogram(visitor):
    visitor.open("/?data=housing").press("Bin, merge or order…").choose("view", "rent")
    visitor.choose("bin_way", "widths").slide("bin_count", -1)
    assert visitor.query["bin"] == "rent:widths:3"
    visitor.choose("bin_way", "cuts").type("bin_cuts", "300 450")
    assert levels(visitor) == ["< 300", "300–449", "≥ 450"]

    visitor.click(f"{line('< 300')} .toggle")
    assert visitor.query["passive"] == "rent=< 300"
    visitor.trace_out("histogram", [(405, 3)])
    assert levels(visitor) == ["< 300", "300–399", "400–449", "≥ 450"]
    assert_map_of(visitor, analyse("housing", bin="rent:cuts:300:400:450"))
    visitor.choose("bin_way", "none")
    assert_map_of(visitor, analyse("housing"))


def test_modalities_are_merged_split_and_ordered(visitor):
    visitor.open("/?data=housing&tab=recoding&view=home")
    visitor.press("Merge…", line("house")).press("With this one", line("flat"))
    assert_map_of(visitor, analyse("housing", merge="home:flat:house"))
    visitor.click(f"{line('flat + house')} [data-move=down]")
    assert levels(visitor)[:2] == ["hall of residence", "flat + house"]
    assert len(roles(visitor, "path")) == 4
    visitor.press("Split")
    assert levels(visitor)[:3] == ["hall of residence", "flat", "house"]

    for column in ("home", "years_away", "distance", "floor_area"):
        visitor.choose("view", column).click('[data-control="order"]')
    assert roles(visitor, "path") == []


def test_the_burt_and_indicator_tables(visitor):
    visitor.open("/?data=titanic&tab=burt")
    assert visitor.text("#tab-burt tbody tr").split() == [
        *("travel_class=1st", "325", "0", "0", "0", "145", "180", "319", "6", "122", "203")
    ]
    visitor.press("Indicator table")
    assert visitor.text("#tab-burt tbody tr").split()[1:].count("1") == 4


def test_ca_shows_its_joint_map_and_its_test(visitor):
    visitor.open("/?data=caithness&tab=independence")
    assert len(modalities(visitor)) == 9
    assert "χ² = 1,240.04 with 12 degrees of freedom" in visitor.text("#tab-independence")
    visitor.press("Observed")
    assert visitor.text("#tab-independence tbody tr") == "blue eyes 326 38 241 110 3"
    visitor.trace_out("plane", [modalities(visitor)[4]])
    assert visitor.query["row"] == "4"
    assert roles(visitor, "light")[0]["x"] == [pytest.approx(modalities(visitor)[4][0])]


def test_famd_shows_rows_quantities_and_modalities(visitor):
    visitor.open("/?data=penguins&lang=fr").choose("method", "famd")
    assert len(visitor.points()) == 344
    visitor.choose("side", "links")
    assert len(visitor.traces("variables")[1]["x"]) == 7
    visitor.choose("plane", "modalities")
    assert_map_of(visitor, analyse("penguins", method="famd"))


def test_a_survey_analyst_bins_merges_samples_and_saves_the_map(visitor, tmp_path):
    frame = pd.read_csv(example_path("housing")).drop(columns="rent")
    frame.loc[::80, "home"], frame.loc[1::80, "home"] = "boat", "caravan"
    frame.to_csv(survey := tmp_path / "survey.csv", index=False)
    visitor.open("/").upload(survey).choose("method", "mca")

    visitor.press("Bin, merge or order…").choose("view", "age")
    visitor.choose("bin_way", "cuts").type("bin_cuts", "20 24")
    assert "“home=boat” and “home=caravan” are rare" in visitor.text(".notices")
    visitor.press("Merge into “boat + caravan”", ".notices")
    assert "rare" not in visitor.text(".notices")

    visitor.choose("sample", "Stratified sample").type("n", "200")
    keys = {key: visitor.query[key] for key in ("bin", "merge", "sample", "n")}
    result = analyse(survey, method="mca", **keys)
    assert result.n == 200
    assert_map_of(visitor, result)

    options = {"behavior": "allow", "downloadPath": str(tmp_path)}
    visitor.driver.execute_cdp_cmd("Browser.setDownloadBehavior", options)
    visitor.click(".slot-plane [data-save=svg]")
    (saved,) = visitor.until(lambda: list(tmp_path.glob("*.svg")))
    svg = ElementTree.parse(saved)
    texts = {"".join(text.itertext()) for text in svg.iterfind(".//{*}text")}
    assert {"boat + caravan", "age < 20", "age ≥ 24"} <= texts
    assert svg.find(".//{*}image") is None
