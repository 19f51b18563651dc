"""The Data page, and bad files, in Chromium."""

import gzip
import io
import math

import pytest
import xlsxwriter
from selenium.webdriver.support.select import Select

from tests.browser.driving import Visitor

TOWNS = """Enquête sur les villes;;;;

ville;code;zone;revenu;part
Pau;01;sud;1 200,5;12 %
Dax;02;Sud;900;15 %
Apt;2A;sud;secret;9 %
Gap;05;est;2 400;30 %
Bar;55;est;1 800;-99
Lens;62;nord;700;4 %
Total;;;7 000,5;
""".encode("cp1252")
ROWS = b"a,b,c\n" + b"".join(b"%d,%d,%d\n" % (i % 7, i % 5, i * i % 11) for i in range(40))
BAD_FILES = {
    "empty": b"",
    "no rows of data": b"a,b,c\n",
    "only one row": b"a,b,c\n1,2,3\n",
    "only one column": b"a\n1\n2\n3\n",
    "binary": bytes(range(256)) * 8,
    "looks truncated": ROWS + b"1,2",
    "truncated, damaged": gzip.compress(ROWS)[:-12],
}


@pytest.fixture
def send(tmp_path):
    def send(visitor, content, name="towns.csv"):
        (tmp_path / name).write_bytes(content)
        return visitor.upload(tmp_path / name)

    return send


def preview(visitor):
    rows = visitor.script(
        "return [...document.querySelectorAll('#preview tr')]"
        ".map(row => [...row.children].map(cell => cell.textContent))"
    )
    return {name: cells for name, *cells in zip(*rows, strict=True)}


def choice(visitor, subject, column):
    return Select(visitor.find(f'select[data-subject="{subject}"][data-column="{column}"]'))


def pick(visitor, subject, column, value):
    choice(visitor, subject, column).select_by_value(value)
    return visitor.settle()


def test_shows_how_a_file_was_read_and_lets_it_be_changed(visitor, send):
    send(visitor.open("/data"), TOWNS)
    shown = preview(visitor)
    assert shown["code"] == ["01", "02", "2A", "05", "55", "62"]
    assert shown["revenu"] == ["1,200.5", "900.0", "", "2,400.0", "1,800.0", "700.0"]
    assert "Windows-1252 (detected)" in visitor.text("#panel")
    assert "16.7 %" in visitor.text("#columns")
    assert [image.get_property("complete") for image in visitor.all("#columns img")] == [True] * 3

    assert preview(visitor.type("na", "-99"))["part"][4] == ""
    assert preview(visitor.press("Keep as data"))["ville"][-1] == "Total"
    assert "V1" in preview(visitor.type("header", "0"))
    visitor.type("header", "")
    visitor.choose("separator", "Vertical bar")
    assert "only one column" in visitor.text(".error")
    visitor.choose("separator", "Semicolon")
    assert preview(visitor)["ville"][0] == "Pau"
    assert "Pau" in preview(visitor.click('[data-control="transpose"]'))


def test_choice_of_sheet(visitor, send):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        for name in ("First", "Second"):
            sheet = book.add_worksheet(name)
            for i, row in enumerate([[name, "y"], [1.5, 2], [3, 1], [2, 9]]):
                sheet.write_row(i, 0, row)
    send(visitor.open("/data"), content.getvalue(), "book.xlsx")
    assert preview(visitor.choose("sheet", "Second"))["Second"] == ["1.5", "3.0", "2.0"]


def test_preparation_is_in_the_link_and_reaches_the_analysis(visitor, send, newcomer):
    send(visitor.open("/data"), TOWNS)
    pick(visitor, "transform", "revenu", "log")
    assert float(preview(visitor)["revenu"][1]) == pytest.approx(math.log(900))
    pick(visitor, "kind", "code", "quantitative")
    pick(visitor, "role", "code", "sup")
    visitor.choose("filter", "zone").choose("filter-0-not", "nord")
    visitor.choose("filter", "part").type("filter-1-min", "0")
    visitor.choose("missing", "Estimate by iterative PCA")
    assert preview(visitor)["ville"] == ["Pau", "Dax", "Apt", "Gap"]
    assert visitor.query | {"data": ""} == {
        "data": "",
        "log": "revenu",
        "kind": "code:quantitative",
        "sup": "code",
        "filter": ["zone:not:nord", "part:min:0"],
        "missing": "iterative",
    }
    other = newcomer().open(visitor.link)
    assert preview(other) == preview(visitor)
    assert choice(other, "role", "code").first_selected_option.text == "supplementary"
    assert other.all("[data-delete]") == []
    assert len(other.press("Analyse this table").points()) == 4


def test_roles_go_back_and_forth(visitor):
    visitor.open("/data?data=iris")
    column = visitor.find('select[data-subject="role"]').get_attribute("data-column")
    for role in ("unused", "weight", "sup", "label", "active"):
        pick(visitor, "role", column, role)
        assert choice(visitor, "role", column).first_selected_option.get_attribute("value") == role
        assert visitor.all(".error") == []
    visitor.driver.back()
    assert choice(visitor.settle(), "role", column).first_selected_option.text == "row names"


def test_pages_and_heat_map(visitor, send):
    names = ['<a href="x">%{y}</a>', *(f"v{j}" for j in range(24))]
    lines = [",".join(str(i * (j + 1) % 31 + 0.5) for j in range(25)) for i in range(30)]
    send(visitor.open("/data"), "\n".join([",".join(names), *lines]).encode())
    assert preview(visitor.click('#preview [aria-label="Next page"]'))["Row"][0] == "13"
    assert names[0] in preview(visitor)
    assert visitor.all("#correlations a") == []
    tick = visitor.find("#correlations .ytick text").get_attribute("textContent")
    assert tick.startswith('<a href="x">%{y}')
    matrix = visitor.script(
        "return document.querySelector('#correlations .js-plotly-plot').data[0].z"
    )
    assert [row[i] for i, row in enumerate(matrix)] == [1] * 25
    visitor.click('#columns [aria-label="Next page"]')
    assert visitor.text("#columns tbody th") == "v19"


def test_bad_files_get_a_message_and_the_view_survives(visitor, send):
    send(visitor.open("/"), ROWS, "good.csv")
    link, points = visitor.link, visitor.points()
    for words, content in BAD_FILES.items():
        send(visitor, content, "bad.csv")
        assert words in visitor.text("#toast")
        assert (visitor.link, visitor.points()) == (link, points)
    # The browser logs each refusal's status, and nothing else.
    assert all("status of 400" in error for error in visitor.console_errors())


def test_a_ragged_file_can_be_sent_again_without_its_bad_row(visitor, send):
    send(visitor.open("/"), ROWS + b"1,2,3,4\n")
    assert "Line 42" in visitor.text("#toast")
    visitor.console_errors()
    visitor.press("Skip such rows", "#toast")
    assert len(visitor.points()) == 40


def test_upload_and_delete_under_a_prefix(chromium, serve, tmp_path, send):
    with serve(tmp_path / "data", prefix="/stats/tool/") as address:
        visitor = Visitor(chromium, address)
        try:
            send(visitor.open("/data"), TOWNS)
            link = visitor.link
            assert link.startswith(f"{address}data?data=")
            assert all(url.startswith((address, "data:")) for url in visitor.requests())
            visitor.click("[data-delete]").press("Delete", "#toast")
            visitor.until(lambda: not visitor.all("[data-delete]"))
            assert "There is no data named" in visitor.open(link).text(".error")
            assert visitor.console_errors() == []
        finally:
            chromium.get("about:blank")
    assert list(tmp_path.glob("data/*/*")) == []
