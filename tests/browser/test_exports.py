import io
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from analytics import analyse
from tests.exports.texts import COLUMN, TEXTS, hostile_file

SVG = "{http://www.w3.org/2000/svg}"
DRAWN = """
const plot = document.querySelector('.slot-plane .js-plotly-plot');
return plot._fullData.filter(trace => trace.customdata && trace.meta?.role === undefined)
  .flatMap(trace => Array.from(trace.customdata, (row, i) => [row, trace.x[i], trace.y[i]]));
"""


@pytest.fixture
def download(visitor, tmp_path):
    """Clicks, and gives the file that comes."""
    (folder := tmp_path / "downloads").mkdir()
    behaviour = {"behavior": "allow", "downloadPath": str(folder)}
    visitor.driver.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)

    def click(selector):
        before = set(folder.iterdir())

        def arrived():
            new = set(folder.iterdir()) - before
            return [path for path in new if path.suffix != ".crdownload" and path.name[0] != "."]

        visitor.click(selector)
        return visitor.until(arrived)[0]

    return click


def assert_report_shows(visitor, result):
    drawn = {row: place for row, *place in visitor.script(DRAWN)}
    found = [drawn[number] for number in result.rows.rows.numbers]
    np.testing.assert_allclose(found, result.rows.coord[:, :2], atol=1e-4)


def texts_of(drawing):
    return ["".join(text.itertext()) for text in drawing.iter(f"{SVG}text")]


def markers_of(drawing):
    layer = next(g for g in drawing.iter(f"{SVG}g") if "scatterlayer" in g.get("class", ""))
    return [path for path in layer.iter(f"{SVG}path") if "point" in path.get("class", "").split()]


def french_file(folder):
    """Shops of three sorts, as a French spreadsheet saves them. Two are far from the rest."""
    random = np.random.default_rng(5)
    sorts = np.array([[60, 20, 8, 30], [35, 45, 9, 12], [40, 22, 20, 45]])
    values = sorts[np.arange(60) % 3] + random.normal(size=(60, 4)) * 2
    values[10] += [300, 0, 90, 0]
    values[31] += [0, 250, 0, 280]
    frame = pd.DataFrame(values.round(1), columns=["Marge", "Coût", "Délai", "Fréquentation"])
    frame.iloc[[4, 17, 40], 1] = np.nan
    frame.insert(0, "Code", [f"{1000 + 13 * i:05}" for i in range(60)])
    text = "Résultats des magasins en 2025;;;;\r\n" + frame.to_csv(
        sep=";", decimal=",", index=False
    )
    (path := folder / "magasins.csv").write_bytes(text.encode("cp1252"))
    return path


def test_from_a_french_file_to_a_colleague(visitor, newcomer, download, tmp_path):
    visitor.open().upload(path := french_file(tmp_path))
    assert visitor.text('[data-control="method"] .chosen') == "PCA"
    assert "3 missing cells" in visitor.text(".notices")
    assert len(visitor.points()) == 60

    for outlier in (11, 32):
        visitor.trace_out("plane", [visitor.points()[outlier]])
        assert f"{1000 + 13 * (outlier - 1):05}" in visitor.text("#tab-inspect")
        visitor.press("Exclude")
    assert set(visitor.points()) == set(range(1, 61)) - {11, 32}

    visitor.choose("tab", "clusters").press("Colour the plane by cluster")
    groups = [set(t["customdata"]) for t in visitor.traces() if t["meta"].get("click") == "row"]
    assert [len({row % 3 for row in group}) for group in groups] == [1, 1, 1]

    visitor.click("#export summary")
    report = download('#export a[href*="report.html"]')
    secret = visitor.query["data"]
    assert report.name == "magasins-report.html"
    assert secret not in report.read_text(encoding="utf-8")

    link = visitor.click("#share").find("#share-dialog textarea").get_property("value")
    colleague = newcomer().open(link)
    assert colleague.points() == visitor.points()
    assert colleague.text("#tab-clusters") == visitor.text("#tab-clusters")
    assert colleague.open(f"/data?data={secret}").all("[data-delete]") == []
    deletion = "fetch(arguments[0], {method: 'DELETE'}).then(r => arguments[1](r.status))"
    assert colleague.driver.execute_async_script(deletion, f"/datasets/{secret}") == 403
    assert ["403" in error for error in colleague.console_errors()] == [True]
    assert len(colleague.open(link).points()) == 58

    colleague.open(report.as_uri())
    assert_report_shows(colleague, analyse(path, exclude=["11", "32"]))
    assert "Cluster 3" in colleague.text()
    assert "01130, 01403" in colleague.text(".preparation")


def test_the_report_opens_with_the_server_stopped(visitor, serve, download, tmp_path):
    with serve(tmp_path / "data") as visitor.base:
        visitor.open(f"{visitor.base}?data=mammals&theme=dark").click("#export summary")
        report = download('#export a[href*="report.html"]')
        visitor.driver.get("about:blank")
    visitor.open(report.as_uri())
    assert visitor.requests() == []
    assert_report_shows(visitor, analyse("mammals"))
    assert len(visitor.all(".js-plotly-plot")) == 3
    assert re.search(r"Axis 1 .* opposes .*danger.* to .*total_sleep", visitor.text())
    assert visitor.all("[data-title*=Share i], [data-title*=cloud i]") == []
    assert download(".slot-plane [data-save=svg]").suffix == ".svg"

    visitor.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    try:
        overflow = """
        const edge = document.querySelector('main').getBoundingClientRect().right;
        return [...document.querySelectorAll('table, .graph, pre')]
          .filter(box => box.getBoundingClientRect().right > edge + 1).length"""
        assert visitor.script(overflow) == 0
        printed = "return [...document.querySelectorAll('.for-paper td.number')].length"
        assert visitor.script(printed) == len(visitor.all(".for-screen td.number")) > 1000
    finally:
        visitor.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})


def test_the_report_runs_under_the_servers_policy(visitor):
    """WebGL is what the policy is likeliest to break."""
    visitor.open("/report.html?data=texture")
    assert_report_shows(visitor, analyse("texture"))
    assert visitor.all(".slot-plane canvas")


def test_text_stays_text_in_the_report_and_the_svg(visitor, download, tmp_path):
    visitor.open().upload(hostile_file(tmp_path))
    drawing = ElementTree.parse(download(".slot-variables [data-save=svg]")).getroot()
    assert COLUMN in texts_of(drawing)
    assert not list(drawing.iter(f"{SVG}a"))
    visitor.open(f"/report.html?data={visitor.query['data']}")
    assert all(text in visitor.find("main").get_property("textContent") for text in TEXTS)
    assert visitor.script("return window.ran") is None
    assert visitor.all("main a[href], main img") == []


@pytest.mark.parametrize(
    ("link", "points", "title"),
    [("data=texture", 5500, "Axis 2 (9.1"), ("data=iris&z=3", 150, "Axis 3 (3.7")],
)
def test_webgl_is_saved_as_vectors(visitor, download, link, points, title):
    visitor.open(f"/?{link}")
    drawing = ElementTree.parse(download(".slot-plane [data-save=svg]")).getroot()
    assert not list(drawing.iter(f"{SVG}image"))
    assert len(markers_of(drawing)) == points
    assert any(text.startswith(title) for text in texts_of(drawing))


def test_a_heatmap_is_saved_as_vectors(visitor, download):
    assert visitor.open("/?data=films&tab=predictions&view=beside").all(".hm image")
    drawing = ElementTree.parse(download(".graph:has(.hm) [data-save=svg]")).getroot()
    assert not list(drawing.iter(f"{SVG}image"))
    assert len([rect for rect in drawing.iter(f"{SVG}rect") if rect.get("fill")]) > 100


def test_any_page_saves_a_png(visitor, download):
    visitor.open("/compare?data=iris")
    picture = Image.open(
        io.BytesIO(download(".graph:has(#plane-right) [data-save=png]").read_bytes())
    )
    assert picture.width == pytest.approx(3 * visitor.find("#plane-right").size["width"], abs=3)
    assert np.asarray(picture.convert("HSV"))[..., 1].max() > 200  # the classes' colours


def test_the_menu_and_the_code_follow_the_link(visitor, download):
    visitor.open("/?data=iris&lang=fr").choose("scale", "centered").choose("tab", "code")
    assert 'scale="centered"' in visitor.text("pre.code")
    saved = download(".code-tools a").read_text(encoding="utf-8")
    assert saved.strip() == visitor.find("pre.code").get_property("textContent").strip()
    assert visitor.press("Copier").all(".code-tools .done")
    assert "scale.unit = FALSE" in visitor.choose("view", "r").text("pre.code")

    visitor.click("#export summary")
    reduced = pd.read_csv(download('#export a[href*="reduced"]'), sep=";", decimal=",")
    np.testing.assert_allclose(reduced["Axe 1"], analyse("iris", scale="centered").rows.coord[:, 0])
    assert not visitor.find("#export").get_property("open")


def test_a_refusal_is_shown(visitor, monkeypatch):
    monkeypatch.setattr("analytics.limits.LIMITS.workbook_cells", 10)
    visitor.open("/?data=iris").click("#export summary").click('#export a[href*="xlsx"]')
    assert "download the tables as CSV" in visitor.text("#toast")
    assert all("413" in error for error in visitor.console_errors())
