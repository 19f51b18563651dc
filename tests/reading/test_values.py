"""What cells and columns mean."""

import pytest


def column_of(read, written, name="v", separator=";", **options):
    lines = [
        f'{i * 7 % 5};"{cell}";{i % 3}'.replace(";", separator, 1) for i, cell in enumerate(written)
    ]
    lines = [separator.join(line.rsplit(";", 1)) for line in lines]
    table = read("\n".join([separator.join(["a", name, "b"]), *lines, ""]).encode(), **options)
    return table, table[name]


def test_decimal_commas(read, cells):
    assert cells(read("a;b / 0,435;2,87 / 1,286;4")) == {"a": [0.435, 1.286], "b": [2.87, 4]}


def test_padded_thousands(read, cells):
    table = read('town size,sales / size 1," 67,311,748 " / size 2," 1,200 "')
    assert cells(table) == {"town size": ["size 1", "size 2"], "sales": [67311748, 1200]}


def test_na_is_a_modality_among_words_unless_the_user_says_so(read):
    text = "zone,x / EUR,1 / NA,NA / APAC,3"
    table = read(text)
    assert (table["zone"].levels, table["x"].missing) == (("APAC", "EUR", "NA"), 1)
    assert read(text, na="NA")["zone"].levels == ("APAC", "EUR")


def test_late_decimal(read):
    table = read("x,y / " + "3,1 / 5,2 / " * 10_500 + "2.7,1")
    assert (len(table), table["x"].values[-1]) == (21_001, 2.7)


def test_text_stays_as_typed(read, cells):
    name = '<a href="x">%{y}</a>'
    table = read(f"{name},n / =1+1,1 / b,2 / =1+1,4")
    assert cells(table)[name] == ["=1+1", "b", "=1+1"]


@pytest.mark.parametrize(
    ("written", "values"),
    [
        (["1 234,5", "12\u202f000", "7\u00a0000,25"], [1234.5, 12000, 7000.25]),
        (["1.234,5", "2.000", "17"], [1234.5, 2000, 17]),
        (["1,234.5", "2,000", "17"], [1234.5, 2000, 17]),
        (["1.234.567", "2.500", "17"], [1234567, 2500, 17]),
        (["1'234.5", "12,34,567", "3"], [1234.5, 1234567, 3]),
        (["12 %", "7,5%", "-3 %"], [12, 7.5, -3]),
        (["$1,200.50", "-$3", "($4.25)"], [1200.5, -3, -4.25]),
        (["12,50 €", "€ 3", "4 EUR"], [12.5, 3, 4]),
        (["−2,5", "3,5-", "+4"], [-2.5, -3.5, 4]),
        (["1,5E-3", "2e2", ",5"], [0.0015, 200, 0.5]),
        (["1,5", "2.5", "3"], [1.5, 2.5, 3]),
        (["1", "NA", "n/a", "?", ".", "-", "NULL", "#N/A", " ", "5"], [1, *[None] * 8, 5]),
        (["1.5", "Inf", "-inf", "1e999", "2"], [1.5, None, None, None, 2]),
        (["1", "#DIV/0!", "#VALEUR!", "#REF!", "2"], [1, None, None, None, 2]),
        (["1.5", "12¹", "3"], [1.5, None, 3]),
        (["１２．５", "－３", "٤٢"], [12.5, -3, 42]),
        (["\u200e12\u200b", "\u20113", "1\u2007000"], [12, -3, 1000]),
        (['=""12""', "'7.5", "'3'"], [12, 7.5, 3]),
        (["1.5D+02", "2e−1", "3"], [150, 0.2, 3]),
        (["1.200,- €", "7,50 €", "- €"], [1200, 7.5, 0]),
        (["R$ 12", "US$7", "3 zł", " $ -  "], [12, 7, 3, 0]),
        (["1.5", "[x]", ".a", ": c", "-1.#IND", "k.A.", "2"], [1.5, *[None] * 5, 2]),
    ],
)
def test_spellings_of_numbers(written, values, read, cells):
    assert cells(column_of(read, written)[0])["v"] == values


@pytest.mark.parametrize(
    ("separator", "written", "first", "code"),
    [
        (";", ["1,234", "2,500"], 1.234, "mark_as_decimal"),
        (",", ["1,234", "2,500"], 1234, "mark_as_thousands"),
        ("\t", ["1,234", "850"], 1234, "mark_as_thousands"),
        ("\t", ["1.234", "850"], 1234, "mark_as_thousands"),
        (";", ["1.234", "2"], 1.234, "mark_as_decimal"),
        (";", ["1.234", "2.500"], 1.234, "mark_as_decimal"),
    ],
)
def test_a_mark_in_doubt_is_named_and_its_remedy_works(
    separator, written, first, code, read, notices
):
    table, column = column_of(read, written, separator=separator)
    assert column.values[0] == first
    changes = notices(table)[code].remedies[0].changes
    table, column = column_of(read, written, separator=separator, **changes)
    assert ({first, column.values[0]}, table.notices) == ({1.234, 1234}, ())


def test_other_columns_settle_a_mark(read, cells):
    assert cells(read("a\tb / 1,234\t0,5 / 850\t1,25"))["a"] == [1.234, 850]
    assert cells(read("a;b / 1.234;0,5 / 850;1,25"))["a"] == [1234, 850]


@pytest.mark.parametrize(("usual", "late"), [("0,5", "1.234"), ("0.5", "1,234")])
def test_thousands_far_down_a_column_of_decimals(usual, late, read, small_blocks):
    assert column_of(read, [usual] * 600 + [late, usual])[1].values[600] == 1234


def test_stray_word_is_reported_with_its_line(read, notices, small_blocks):
    rows = [f'{i}.5,"a\nb"' if i == 3 else f"{i}.5,c" for i in range(900)]
    rows[700] = "about 7,c"
    table = read("Title /  / x,y / " + " / ".join(rows))
    assert (table["x"].kind, table["x"].missing) == ("quantitative", 1)
    assert notices(table)["stray_word"].values["line"] == 705


def test_users_markers(read, cells):
    table = read("x,y / 1.5,a / -999.0,? / 2,a / refused,b", na=["-999", "?", "refused"])
    assert cells(table) == {"x": [1.5, None, 2, None], "y": ["a", None, "a", "b"]}
    assert not table.notices


MANY = [str(i * 37 % 101) for i in range(400)]
SERIALS = [str(5000 + i * 370 % 1010) for i in range(20)]


@pytest.mark.parametrize(
    ("name", "written", "kind"),
    [
        ("v", ["01", "02", "10", "11"], "identifier"),
        ("v", ["1", "2A", "2B", "10", "11", "12", "13", "14", "15", "16", "17"], "identifier"),
        ("v", [*MANY[:8] * 50, "07"], "nominal"),
        ("v", ["0", "1", "2", "3+"] * 3 + ["1"] * 9, "nominal"),
        ("v", ["1", "2", "3", "4", "5"] * 4 + ["no idea"] * 2, "quantitative"),
        ("v", ["withheld"] * 350 + MANY, "quantitative"),
        ("v", [""] * 350 + ["yes", "no"] * 5, "nominal"),
        ("v", ["1", "2"] * 200 + ["red", "green", "blue", "grey"] * 100, "nominal"),
        ("v", ["0.5", "01.5", "3"], "quantitative"),
        ("v", ["TRUE", "FALSE", "TRUE"], "nominal"),
        ("v", ["NA", "", "NA"], "empty"),
        ("v", ["12345678901234567", "12345678901234568"] * 2, "nominal"),
        ("customer_id", ["17", "4", "250", "9"], "identifier"),
        ("RespondentID", ["17", "4", "250", "9"], "identifier"),
        ("Code postal", ["75001", "75001", "64000", "64000"], "nominal"),
        ("lines of code", ["17", "4", "250", "9"], "quantitative"),
        ("no. of rooms", ["7", "4", "2", "9"], "quantitative"),
        ("index", ["101", "98", "101", "103"], "quantitative"),
        ("obs", ["1", "2", "3", "4"], "identifier"),
        ("x", ["1", "2", "3", "4"], "quantitative"),
        ("Année", ["2019", "2020", "2019"], "date"),
        ("v", ["6 b", "5 c", "6 c"] * 3, "nominal"),
        ("v", ["1", "2", "3*", "2"] * 3, "quantitative"),
        ("EPCI", ["200067254", "246400337"] * 3, "nominal"),
        ("Jahr", ["2019", "2020", "2019"], "date"),
        ("month", ["202311", "202312", "202401"], "date"),
        ("time", ["1700000000", "1700000060", "1700000090"], "date"),
        ("time", ["1700", "950", "2100"], "quantitative"),
        ("PLZ", ["80331", "80331", "10115", "10115"], "nominal"),
        ("Kundennummer", ["17", "4", "250", "9"], "identifier"),
        ("Subject", ["308", "309", "330"] * 5, "nominal"),
        ("schoolid", ["308", "309", "330"] * 5, "nominal"),
        ("Student number", SERIALS, "identifier"),
        ("Number of students", SERIALS, "quantitative"),
        ("paid", SERIALS, "quantitative"),
        ("t", [str(i) for i in range(1, 31)], "identifier"),
        ("weight", ["1900", "2010", "1850"], "quantitative"),
        ("v", ["20240131", "20240201", "20231225", "20240630"], "date"),
        ("birth date", ["45306", "45325", "45372"], "date"),
        ("v", ["2024-01-31", "2024-02-01 10:30", "NA"], "date"),
        ("v", ["31/01/2024", "01/02/24", "3.4.2024"], "date"),
        ("v", ["31 janv. 2024", "Feb 3, 2024", "2024-Q1"], "date"),
        ("v", ["March", "May", "March"], "nominal"),
        ("v", ["10-19", "20-29", "10-19"], "nominal"),
    ],
)
def test_kinds(name, written, kind, read, small_blocks):
    assert column_of(read, written, name)[1].kind == kind


def test_codes_keep_their_zeros(read, cells):
    assert cells(column_of(read, [*MANY, "01234"])[0])["v"][-1] == "01234"


def test_row_numbers_are_no_quantity(read, notices):
    table = read("k,x,y / " + " / ".join(f"{i},{i * 7 % 11},{i % 2}" for i in range(1, 30)))
    assert table["k"].kind == "identifier"
    assert notices(table)["read_as_row_numbers"].values["columns"] == ["k"]
    assert table["x"].discrete


def test_many_distinct_texts_are_an_identifier(read, cells, small_blocks, monkeypatch):
    monkeypatch.setattr("analytics.limits.LIMITS.modalities", 20)
    table, column = column_of(read, [f" r{i} " for i in range(500)])
    assert (column.kind, cells(table)["v"]) == ("identifier", [f"r{i}" for i in range(500)])


def test_spellings_of_a_modality(read, notices):
    written = ["Été", "été", "E\u0301te\u0301", " Été ", "Été", "week 10", "week  2", "week 2"]
    table, column = column_of(read, written)
    assert column.levels == ("Été", "week 2", "week 10")
    assert notices(table)["spellings_merged"].values["count"] == 2
    assert len(column_of(read, ["AA", "Aa", "aa"] * 2, spellings="keep")[1].levels) == 3


@pytest.mark.parametrize(
    ("name", "numbers", "kind"),
    [
        ("X", [i for i in range(1, 40) if i % 9], "identifier"),
        ("", [*range(15), *range(20)], "identifier"),
        ("k", [100 + i * 7 % 30 for i in range(30)], "identifier"),
        ("price", [840_000 + i * 7919 % 1000 for i in range(30)], "quantitative"),
        ("rank", [1 + i * 7 % 30 for i in range(30)], "quantitative"),
        ("age", [*range(18, 33)] * 2, "quantitative"),
        ("dose", [i * i for i in range(30)], "quantitative"),
    ],
)
def test_row_numbers_once_filtered_stacked_or_sorted(name, numbers, kind, read):
    table = read(f"{name},x,y / " + " / ".join(f"{n},{n % 7}.5,{n % 3}" for n in numbers))
    assert table.columns[0].kind == kind


def test_long_numbers_that_open_a_file_without_header_are_keys(read):
    table = read(" / ".join(f"{840_000 + i % 29 * 7919},{i % 7}.5,{i % 3}" for i in range(30)))
    assert table["V1"].kind == "identifier"


def test_flags_are_taken_off_numbers(read, cells, notices):
    table, _ = column_of(read, ["1.5 p", "2 be", "0.3**", "4 (r)", "1,200.5[12]", "6"])
    assert cells(table)["v"] == [1.5, 2, 0.3, 4, 1200.5, 6]
    assert list(notices(table)) == ["flags_dropped"]
    assert column_of(read, ["1a", "1b", "2(a)", "2 m"] * 2)[1].kind == "nominal"
