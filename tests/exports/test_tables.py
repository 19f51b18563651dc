import csv
import io
import tracemalloc
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from analytics import analyse
from analytics.findings import clusters_of
from analytics.limits import LIMITS
from analytics.methods import METHODS
from analytics.settings import Settings
from dashboard.components.tables import Listing
from dashboard.exports import listings, xlsx
from dashboard.exports.delimited import csv_chunks
from dashboard.grids import Field, Grid
from dashboard.locales import Translator
from tests.exports.texts import COLUMN, TEXTS

FORMS = {"en": {}, "fr": {"sep": ";", "decimal": ","}}
AWKWARD = np.array([0.1, -0.0, 5.0, 1e-300, -1.5e22, np.nan, 1 / 3, 100.0, 2.0**53, 10.05])


def read_csv(content, lang="en"):
    return pd.read_csv(io.BytesIO(content), **FORMS[lang])


def written(grid, lang="en"):
    return b"".join(csv_chunks(grid, Translator(lang)))


def workbook(*grids):
    content = b"".join(xlsx.xlsx_chunks([Listing.of(grid) for grid in grids], "title"))
    return pd.read_excel(io.BytesIO(content), sheet_name=None, engine="openpyxl")


def awkward_grid():
    infinite = np.where(np.arange(10) == 2, -np.inf, AWKWARD)
    fields = [Field("x", AWKWARD), Field("t", list("abcdefghij")), Field("y", AWKWARD[::-1])]
    return Grid("numbers", [*fields, Field("n", np.arange(10), decimals=0), Field("i", infinite)])


@pytest.mark.parametrize("lang", FORMS)
def test_csv_gives_every_number_back(lang, monkeypatch):
    monkeypatch.setattr(listings, "BLOCK_CELLS", 15)
    grid = awkward_grid()
    frame = read_csv(written(grid, lang), lang)
    for field in grid.fields:
        np.testing.assert_array_equal(frame[field.title], field.values)


def test_workbook_gives_every_number_back(monkeypatch):
    monkeypatch.setattr(listings, "BLOCK_CELLS", 15)
    grid = awkward_grid()
    frame = workbook(grid)["numbers"]
    for field in (grid.fields[0], *grid.fields[2:4]):
        np.testing.assert_array_equal(frame[field.title].astype(float), field.values)
    assert frame["i"][2] == "−∞"


@pytest.mark.parametrize("lang", FORMS)
def test_csv_keeps_text_as_text(lang):
    texts = [*TEXTS, " =1", "\t=1", "two\nlines", "-5", ""]
    content = written(Grid("", [Field("=head", texts)]), lang).decode("utf-8-sig")
    found = [c for (c,) in csv.reader(io.StringIO(content), delimiter=FORMS[lang].get("sep", ","))]
    formulas = {"=head", "=1+1", "@SUM(A1)", "-2+3", " =1", "\t=1"}
    assert found == [f"'{text}" if text in formulas else text for text in ["=head", *texts]]


def test_workbook_keeps_text_as_text():
    texts = [*TEXTS, " lead", "bell\x07", "two\nlines", "007"]
    grid = Grid("'a/b: [c]?" * 9, [Field(TEXTS[5], texts)])
    content = b"".join(xlsx.xlsx_chunks([Listing.of(grid)] * 2, "<title>"))
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    assert len(set(book.sheet_names)) == 2
    sheet = book.get_sheet_by_index(1, load_merged_cells=False)
    assert sheet.to_python() == [[text] for text in [TEXTS[5], *texts]]
    cells = openpyxl.load_workbook(io.BytesIO(content)).active["A"]
    assert {cell.data_type for cell in cells} == {"s"}


def test_an_empty_table_keeps_its_headings():
    grid = Grid("none", [Field("name", []), Field("x", np.zeros(0))])
    assert list(read_csv(written(grid))) == list(workbook(grid)["none"]) == ["name", "x"]


def test_a_table_goes_on_in_the_next_sheets(monkeypatch):
    monkeypatch.setattr(xlsx, "SHEET_LINES", 4)
    monkeypatch.setattr(xlsx, "SHEET_FIELDS", 3)
    whole = pd.DataFrame(np.arange(50).reshape(10, 5), columns=list("abcde"))
    sheets = workbook(Grid("big", [Field(name, whole[name].to_numpy()) for name in whole]))
    assert list(sheets) == ["big", *(f"big ({i})" for i in range(2, 7))]
    pieces = list(sheets.values())
    pd.testing.assert_frame_equal(pd.concat(pieces[:3]).merge(pd.concat(pieces[3:])), whole)


def test_too_large_a_workbook_is_refused(client, monkeypatch):
    monkeypatch.setattr(LIMITS, "workbook_cells", 1000)
    answer = client.get("/result.xlsx?data=iris")
    assert answer.status_code == 413
    assert "FACTOSCOPE_MAX_WORKBOOK_CELLS" in answer.json["error"]


@pytest.mark.parametrize(
    "write", [lambda one: csv_chunks(one, Translator()), lambda one: xlsx.xlsx_chunks([one], "")]
)
def test_memory_does_not_grow_with_the_table(write, monkeypatch):
    monkeypatch.setattr(listings, "BLOCK_CELLS", 2**12)

    def lines(chosen):
        return Grid("long", [Field(str(j), np.sin(chosen + j / 8)) for j in range(8)])

    def peak_and_size(length):
        tracemalloc.start()
        try:
            size = sum(map(len, write(Listing(length, lines))))
            return tracemalloc.get_traced_memory()[1], size
        finally:
            tracemalloc.stop()

    (small, _), (large, size) = peak_and_size(5_000), peak_and_size(100_000)
    assert large < 1.2 * small < size / 2


def test_a_table_comes_whole_in_the_order_on_screen(client):
    answer = client.get("/table.csv?data=iris&tab=individuals&sort=-3&page=4&lang=fr&listing=0")
    frame, coord = read_csv(answer.data, "fr"), analyse("iris").rows.coord
    assert answer.headers["Content-Disposition"] == "attachment; filename=iris-individus.csv"
    np.testing.assert_array_equal(frame.iloc[:, 2], np.sort(coord[:, 1])[::-1])
    np.testing.assert_array_equal(frame.iloc[:, 1], coord[frame["Nom"] - 1, 0])


@pytest.mark.parametrize(
    ("query", "status", "said"),
    [
        ("data=iris&tab=variables&listing=7", 404, "no such table"),
        ("data=iris&page_name=/nowhere", 404, "no such table"),
        ("data=iris&var=nothing", 400, "nothing"),
        (f"data={'0' * 32}", 404, ""),
    ],
)
def test_a_missing_table_is_explained(client, query, status, said):
    answer = client.get(f"/table.csv?{query}")
    assert answer.status_code == status
    assert said in answer.json["error"]


def test_reduced_data(client, upload, survey):
    keys = {"method": "pca", "weight": "w", "sup_row": "3", "exclude": "5", "k": 2, "flip": 2}
    query = {"data": upload(survey), "clusters": 4, **keys}
    frame = read_csv(client.get("/reduced.csv", query_string=query).data)
    result, original = analyse(survey, **keys), pd.read_csv(survey)
    assert list(frame["Row"]) == [1, 2, 4, *range(6, 61), 3]
    assert list(frame["who"]) == list(original["who"][frame["Row"] - 1])
    assert list(frame["Role"]) == ["active"] * 58 + ["supplementary"]
    np.testing.assert_array_equal(frame["Weight"][:58], original["w"].drop([2, 4]))
    coord = np.vstack([result.rows.coord, result.sup_rows.coord])
    np.testing.assert_allclose(frame[["Axis 1", "Axis 2"]], coord)
    clusters = clusters_of(result, Settings(clusters=4))
    nearest = np.linalg.norm(clusters.centres - coord[-1], axis=1).argmin()
    assert list(frame["Cluster"] - 1) == [*clusters.column.codes, nearest]


def test_reduced_data_keep_the_codes_that_join_them_to_other_tables(client, upload, survey):
    codes = [f"{i:05}" for i in range(60)]
    pd.read_csv(survey).assign(code=codes).to_csv(survey, index=False)
    answer = client.get("/reduced.csv", query_string={"data": upload(survey), "label": "who"})
    assert list(pd.read_csv(io.BytesIO(answer.data), dtype=str)["code"]) == codes


@pytest.mark.parametrize("method", METHODS)
def test_the_workbook_holds_the_result(client, upload, survey, method):
    secret = upload(survey)
    content = client.get(f"/result.xlsx?data={secret}&method={method}&k=2&clusters=2").data
    sheets = pd.read_excel(io.BytesIO(content), sheet_name=None, engine="openpyxl")
    result = analyse(survey, method=method, k=2)
    np.testing.assert_allclose(list(sheets.values())[1].iloc[:, 1], result.eigenvalues)
    rows = sheets["Individuals"]
    assert list(rows["Name"]) == result.rows.labels
    np.testing.assert_allclose(rows.iloc[:, 1:3], result.rows.coord, atol=1e-12)
    assert set(sheets["Reduced data"]["Cluster"]) == {1, 2}
    assert {"Active variables", "Reading", "Clusters"} <= set(sheets["Summary"].iloc[:, 0])
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        text = b"".join(map(archive.read, archive.namelist())).decode()
    assert secret not in text
    assert str(survey.parent) not in text
    assert "could not make" not in text


def test_a_hostile_table_makes_no_formula(client, upload, hostile):
    content = client.get(f"/result.xlsx?data={upload(hostile)}&clusters=2").data
    book = openpyxl.load_workbook(io.BytesIO(content))
    cells = [cell for sheet in book for line in sheet for cell in line]
    assert {cell.data_type for cell in cells} == {"n", "s"}
    assert {COLUMN, "=cmd", *TEXTS[:-1]} <= {cell.value for cell in cells}
