"""Files are known by their content; none of these has an extension."""

import datetime
import gzip
import io
import subprocess
import sys
import zipfile

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import pytest
import xlsxwriter

from analytics.limits import LIMITS

CSV = "name,x\nZoé,1.234\nLéo,2.5\nAda,\nBob,4\n"
CLEAN = {"name": ["Zoé", "Léo", "Ada", "Bob"], "x": [1.234, 2.5, None, 4]}
ROWS = [["name", "x"], *map(list, zip(*CLEAN.values(), strict=True))]


def workbook(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for i, row in enumerate(rows):
                sheet.write_row(i + 1, 1, row)
    return content.getvalue()


def zipped(**members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def ods(rows):
    def cell(value):
        if isinstance(value, str):
            text = f"<text:p>{value}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        kind = "" if value is None else f'office:value-type="float" office:value="{value}"'
        return f"<table:table-cell {kind}/>"

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    sheet = f'<table:table table:name="S">{body}</table:table>'
    return zipped(
        **{
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{sheet}</office:document-content>",
        }
    )


def parquet(table):
    content = io.BytesIO()
    pq.write_table(table, content)
    return content.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *(CSV.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        CSV.replace(",", "\t").replace("\n", "\r\n").encode(),
        gzip.compress(CSV.encode()),
        zipped(only=CSV),
        workbook(Notes=[["Read me first"]], Data=[["Title"], [], *ROWS]),
        ods(ROWS),
        parquet(pa.table(CLEAN)),
    ],
    ids=["utf-8", "bom", "utf-16", "cp1252", "pasted", "gzip", "zip", "xlsx", "ods", "parquet"],
)
def test_same_table(content, read, cells):
    assert cells(read(content)) == CLEAN


def test_first_accent_far_down(read):
    text = "a,b\n" + "1,x\n" * 40_000 + "2,é\n"
    for encoding in ("utf-8", "cp1252"):
        assert read(text.encode(encoding))["b"].levels == ("é", "x")


def test_chosen_encoding(read):
    table = read("город,x\nМосква,1\nТверь,2\n".encode("cp1251"), encoding="cp1251")
    assert table["город"].levels == ("Москва", "Тверь")


def test_choice_of_sheet(read, refusal, cells, notices):
    content = workbook(First=ROWS, Second=[["a", "b"], [1, 5], [3, 2]])
    assert notices(read(content))["sheet_chosen"].values["sheet"] == "First"
    assert cells(read(content, sheet="Second")) == {"a": [1, 3], "b": [5, 2]}
    assert refusal(content, sheet="Third").values["known"] == ["First", "Second"]


def test_a_list_of_contents_is_passed_over(read):
    contents = [["Sheet", "Holds"], ["T1", "Towns"], ["T2", "Regions"]]
    data = [["a", "b"], *([i % 5, i % 3] for i in range(12))]
    assert read(workbook(Contents=contents, T1=data)).reading["sheet"] == "T1"
    assert read(workbook(Contents=contents, T1=[["Soon"]])).reading["sheet"] == "Contents"


def test_cells_merged_down_a_column(read, cells, notices):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        sheet.merge_range("B3:B5", "north")
        sheet.write_column("B6", ["south", None])
        sheet.write("B2", "zone")
        sheet.write_column("C2", ["x", 1.5, 4, 2, 8, 3])
    table = read(content.getvalue())
    assert cells(table)["zone"] == ["north", "north", "north", "south", None]
    assert notices(table)["merged_cells"].values["lines"] == ["3"]


def test_cells_of_a_sheet(read, cells, notices):
    day = datetime.date(2024, 1, 31)
    rows = [["when", "ok", "typed", 2020], [day, True, "1,234", 1.5], [day, False, "0,5", "oops"]]
    table = read(workbook(S=[*rows, [day, True, 2.125, 3]]))
    assert cells(table) == {
        "when": ["2024-01-31"] * 3,
        "ok": ["TRUE", "FALSE", "TRUE"],
        "typed": [1.234, 0.5, 2.125],
        "2020": [1.5, None, 3],
    }
    assert notices(table)["stray_word"].values["line"] == 4


def test_archives_past_their_limits(refusal, monkeypatch):
    assert refusal(zipped(a=CSV, b=CSV)).code == "several_files"
    monkeypatch.setattr(LIMITS, "file_mb", 1)
    assert refusal(zipped(**{"xl/workbook.xml": " " * 2**21})).code == "limit_file_mb"


def test_a_stray_cell_far_away(refusal):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["a", "b"])
        sheet.write(1_000_000, 16_000, "x")
    assert refusal(content.getvalue()).code == "limit_sheet_cells"


def test_parquet_types(read, cells, notices):
    frame = pd.DataFrame(
        {
            "size": pd.Categorical(["small", "large", None], ["small", "large"], ordered=True),
            "n": pd.array([7, None, 2], "Int32"),
            "long": [2**60, 2**60 + 1, 2**60 + 2],
            "when": pd.to_datetime(["2024-01-31", "2024-02-01", None]),
            "tags": [[1], [], [2]],
        },
        index=["a", "b", "c"],
    )
    table = read(parquet(pa.Table.from_pandas(frame)))
    assert (table["size"].levels, table["size"].ordinal) == (("small", "large"), True)
    assert cells(table)["n"] == [7, None, 2]
    assert cells(table)["long"][2] == str(2**60 + 2)
    assert (table.columns[0].kind, table["when"].kind) == ("identifier", "date")
    assert notices(table)["nested_columns"].values["columns"] == ["tags"]


@pytest.mark.parametrize("write", [pyreadstat.write_sav, pyreadstat.write_dta])
def test_value_labels(write, tmp_path, read, cells, notices, monkeypatch):
    monkeypatch.setattr("analytics.table.reading.typed.STATISTICAL_BATCH_CELLS", 6)
    frame = pd.DataFrame(
        {"view": [3, 1, None, 2, 1], "age": [31, 99, 45, 27, 60], "who": list("aabbé")}
    )
    labels = {"view": {1: "never", 2: "at times", 3: "always"}, "age": {99: "refused"}}
    write(frame, tmp_path / "survey", variable_value_labels=labels)
    table = read((tmp_path / "survey").read_bytes(), na="99")
    assert cells(table) == {
        "view": ["always", "never", None, "at times", "never"],
        "age": [31, None, 45, 27, 60],
        "who": list("aabbé"),
    }
    assert table["view"].levels == ("never", "at times", "always")
    assert notices(table)["partly_labelled"].values["columns"] == ["age"]


def test_reading_text_does_not_import_pandas(tmp_path):
    (tmp_path / "f").write_text("T\n\na;b;c\n01;1 200,5;x\n2A;oops;X\n03;2;y\n04;3;y\n")
    script = (
        "import sys, pathlib; from analytics.table.reading import read_table;"
        "read_table(pathlib.Path(sys.argv[1])); sys.exit('pandas' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "f"]).returncode == 0
