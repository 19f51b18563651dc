"""Each file holds the same table as its clean twin."""

import pytest

ROWS = "Ada,1.5,10 / Bob,2.5,30 / Cy,4,20 / Di,0.5,70"
CLEAN = {"name": ["Ada", "Bob", "Cy", "Di"], "x": [1.5, 2.5, 4, 0.5], "y": [10, 30, 20, 70]}
TABLE = f"name,x,y / {ROWS}"
LINES = TABLE.split(" / ")
BARS = " / ".join(
    f"| {line.replace(',', ' | ')} |" for line in [LINES[0], "---,---,---", *LINES[1:]]
)

TWINS = {
    "title": (f"Our survey /  / {TABLE}", "titles_skipped"),
    "padded titles": (f"Our survey,, / Spring 2024,, / {TABLE}", "titles_skipped"),
    "title with commas": (f"Heights, weights, ages /  / {TABLE}", "titles_skipped"),
    "export details": (f"Source,Insee / Year,2020 /  / {TABLE}", "titles_skipped"),
    "details, no gap": (f"Exported:,2024-01-02, / Rows:,4, / {TABLE}", "titles_skipped"),
    "comments": (f"# made by a, b, c / # on Monday / {TABLE}", "titles_skipped"),
    "separator line": (f"sep=, / {TABLE}", "titles_skipped"),
    "code fence": (f"```csv / {TABLE} / ```", "notes_dropped"),
    "units": (f"name,x,y / ,(m),(kg) / {ROWS}", "header_rows"),
    "bare units": (f"name,x,y / ,cm,cm / {ROWS}", "header_rows"),
    "dashes for units": (f"name,x,y / ,-,- / {ROWS}", "header_rows"),
    "long labels": (f"name,x,y / Your name,How tall?,How old? / {ROWS}", "header_rows"),
    "groups above": (f"Who,Measures, / {TABLE}", "titles_skipped"),
    "total": (f"{TABLE} / Total,8.5,130", "totals_dropped"),
    "total and mean": (f"{TABLE} /  / TOTAL,8.5,130 / Moyenne,2.125,32.5", "totals_dropped"),
    "overall rate": (f"{TABLE} / Ensemble,2.2,33", "totals_dropped"),
    "sum by another name": (f"{TABLE} / France,8.5,130", "sums_dropped"),
    "sum with no label": (f"{TABLE} / ,8.5,130", "sums_dropped"),
    "sum first": (f"name,x,y / France,8.5,130 / {ROWS}", "sums_dropped"),
    "sum sorted in": (TABLE.replace("Cy", "Country,8.5,130 / Cy"), "sums_dropped"),
    "notes": (f"{TABLE} /  / Source : Insee, recensement, 2020, provisoire", "notes_dropped"),
    "padded notes": (f"{TABLE} / Note: rounded,, / * estimate,,", "notes_dropped"),
    "details below": (f"{TABLE} /  / Exported,2024-01-02", "notes_dropped"),
    "total, then notes": (f"{TABLE} / Total,8.5,130 /  / See the annex", "totals_dropped"),
    "header again": (TABLE.replace("Cy", "name,x,y / Cy"), "header_repeated"),
    "section title": (TABLE.replace("Cy", "Second wave / Cy"), "notes_among_rows"),
    "blank rows": (TABLE.replace("Cy", " / ,, /    / Cy") + " / ,, / ,,", None),
    "blank columns": (" / ".join(f",{line},," for line in LINES), None),
    "separator after rows": (f"name,x,y / {ROWS.replace(' /', ', /')},", None),
    "separator after header": (f"name,x,y, / {ROWS}", None),
    "spaces": (TABLE.replace(",", " , ").replace("Bob", '"Bob"').replace('" ,', '",'), None),
    "bars": (BARS, None),
    "aligned": (" / ".join("{:6}{:>5}{:>4}".format(*line.split(",")) for line in LINES), None),
    "runs of tabs": (TABLE.replace(",", "\t").replace("Cy\t", "Cy\t\t"), None),
    "wrapped lines": ('"name,""x"",""y""" / "' + ROWS.replace(" / ", '" / "') + '"', None),
    "column numbers": (f"name,x,y / (1),(2),(3) / {ROWS}", "header_rows"),
    "bare column numbers": (f"name,x,y / 1,2,3 / {ROWS}", "header_rows"),
    "logger's first line": (f"TOA5,hill,CR300,v2,Hourly / {TABLE}", "titles_skipped"),
    "short rule": (f"name,x,y / ----,-,- / {ROWS}", None),
    "German total": (f"{TABLE} / Insgesamt,2.2,33", "totals_dropped"),
    "summary": (f"{TABLE} / Mean,2.1,32 / SD,1.5,26 / Min,0.5,10 / Max,4,70", "totals_dropped"),
    "size below": (f"{TABLE} /  / [4 rows x 3 columns]".replace(",", " "), "notes_dropped"),
    "two files": ("\ufeff" + TABLE.replace("Cy", "\ufeffname,x,y / Cy"), "header_repeated"),
    "header and units again": (
        f"name,x,y / ,m,kg / {ROWS.replace('Cy', 'name,x,y / ,m,kg / Cy')}", "header_repeated"
    ),
    "long sentences": ("Heights of the four of us / Taken on a Monday / "
                       + TABLE.replace(",", " "), "titles_skipped"),
    "old Mac": (TABLE.replace(" / ", "\r"), None),
}  # fmt: skip


@pytest.mark.parametrize("form", TWINS)
def test_twin(form, read, cells, notices):
    text, code = TWINS[form]
    table = read(text)
    assert cells(table) == CLEAN
    assert code in notices(table) if code else not table.notices


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("1,1 / 2,3 / 3,2 / 4,4", ["V1", "V2"], 4),
        (ROWS, ["V1", "V2", "V3"], 4),
        ("1.5,oops,3,2 / 2.5,3,1,7 / 3,2,8,1 / 4,4,0,2", ["V1", "V2", "V3", "V4"], 4),
        ("a,,,,5 / b,1,2,3,4 / c,4,2,6,1 / d,3,9,1,1", ["V1", "V2", "V3", "V4", "V5"], 4),
        ("y,n,y / n,n,y / y,y,n / y,n,n / n,y,y", ["V1", "V2", "V3"], 5),
        ("arm,leg / long,short / short,short / long,short / long,long", ["arm", "leg"], 4),
        ("tea,pub / tea,no pub / no tea,pub / tea,pub / no tea,pub / tea,pub", ["tea", "pub"], 5),
        (f"name,2019,2020 / {ROWS}", ["name", "2019", "2020"], 4),
        ("2019,2020,2021 / 5,3,8 / 1,9,4 / 7,7,2", ["2019", "2020", "2021"], 3),
        ("a,1990,2001 / b,1985,1999 / c,1970,2010", ["V1", "V2", "V3"], 3),
        ("0,1,2 / 0.5,0.1,0.3 / 0.2,0.9,0.4 / 1.5,0.3,0.8", ["0", "1", "2"], 3),
        ("m,400,402,404 / 5,.1,.3,.2 / 7,.5,.2,.4 / 6,.3,.3,.1", ["m", "400", "402", "404"], 3),
        (f"name,2024-01-01,2024-02-01 / {ROWS}", ["name", "2024-01-01", "2024-02-01"], 4),
        (f",1,2 / {ROWS}", ["V1", "1", "2"], 4),
        (f"x,y / {ROWS}", ["V1", "x", "y"], 4),
        (f"name,x,x / {ROWS}", ["name", "x", "x (2)"], 4),
        ("x,x (2),x,,V4 / 1,2,3,4,5 / 3,1,2,9,9", ["x", "x (2)", "x (3)", "V4 (2)", "V4"], 2),
        ("#,x,y / 1,5,6 / 2,7,1", ["#", "x", "y"], 2),
        ("# x y / 1.5 2 / 2.5 7 / 3 1", ["x", "y"], 3),
        ("n,NA,z / 1,5,6 / 2,7,1", ["n", "NA", "z"], 2),
        (
            ",Men,,Women, / town,2019,2020,2019,2020 / A,1,2,3,5 / B,5,1,2,2 / C,3,3,9,1",
            ["town", "Men 2019", "Men 2020", "Women 2019", "Women 2020"],
            3,
        ),
        (
            "id,Pets,,Age / ,Cat,Dog, / 7,Cat,,31 / 9,,Dog,45 / 4,Cat,Dog,22 / 3,Cat,Dog,20",
            ["id", "Pets Cat", "Pets Dog", "Age"],
            4,
        ),
        (f"{TABLE} / Total,9.5,5".replace("9.5", "0.1"), ["name", "x", "y"], 5),
        (f"name,x,All / {ROWS} / All,2.1,32", ["name", "x", "All"], 4),
        (f"TIME,2019,2020 / GEO,, / {ROWS}", ["TIME", "2019", "2020"], 4),
        (f"{TABLE} / Max,3,25", ["name", "x", "y"], 5),
        (f"{TABLE} / Min,1,15 / Max,3,25", ["name", "x", "y"], 6),
        ("a,b,c / 1,2,3 / 4,1,2 / 2,2,5", ["a", "b", "c"], 3),
        (f"name,x,y / ,%,1000 / {ROWS}", ["name", "x", "y"], 4),
        (f",2019,2020 / {ROWS.replace('Cy', ',2019,2020 / Cy')}", ["V1", "2019", "2020"], 4),
        ("a,u,1 / " * 6 + "b,v,0 / " * 5 + "b,v,1", ["V1", "V2", "V3"], 12),
        (f"{TABLE} / Eve,,", ["name", "x", "y"], 5),
        ("town,x,y / Pau,secret,secret / Dax,1,2 / Apt,3,5 / Gap,2,2", ["town", "x", "y"], 4),
        ("sex,n,m / M,1,2 / F,2,2 / Total,3,4 / M,5,1 / F,1,1 / Total,6,2", ["sex", "n", "m"], 6),
    ],
)  # fmt: skip
def test_names_and_rows(text, names, rows, read):
    table = read(text)
    assert ([column.name for column in table.columns], len(table)) == (names, rows)


def test_aligned_text_with_spaces_and_blanks_in_cells(read, cells):
    lines = [
        "town             area   pop",
        "New York        783.8   8.3",
        "Pau                     0.1",
        "Rio de Janeiro   1221   6.7",
        "Dax              19.7  0.02",
    ]
    assert cells(read(" / ".join(lines))) == {
        "town": ["New York", "Pau", "Rio de Janeiro", "Dax"],
        "area": [783.8, None, 1221, 19.7],
        "pop": [8.3, 0.1, 6.7, 0.02],
    }


def test_aligned_text_with_spaces_in_numbers(read, cells):
    table = read("town     pop    x / Pau   77 130  1,5 / Dax   21 044  2,5 / Apt   11 425  0,5")
    assert cells(table)["pop"] == [77130, 21044, 11425]


def test_semicolons_after_each_line(read, cells):
    assert cells(read(" / ".join(f"{line};;" for line in LINES), separator="comma")) == CLEAN


def lines(row, count=30):
    return " / ".join(
        row.format(i=i, x=i * 37 % 101 / 2 + 0.5, k=i * 7 % 5 + 1, c="ab"[i % 2])
        for i in range(count)
    )


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('"a" "b" / ' + lines('"{i}" {k},5 {k},25'), "V1 a b"),
        ('"a" "t" / ' + lines('"{i}" {x} "say \\"{c}\\" now"'), "V1 a t"),
        (lines('{x}   8   307.0   {k}\t"model {i}"'), "V1 V2 V3 V4 V5"),
        ("@relation r / @attribute c {a,b} / @data / " + lines("{x},{c}"), "V1 V2"),
        ("u,geo\\t\t2019 \t2020  / " + lines("PC,G{i}\t{x} \t{k} "), "u,geo\\t 2019 2020"),
        ("when,c,k / " + lines("2024/01/0{k} 10:00:00 AM GMT+1,{c};z,{k}"), "when c k"),
        ("user,1,2,3,4 / " + lines("u{i},{k},2,1,{k}"), "user 1 2 3 4"),
        ("user,10,33,47,22 / " + lines("u{i},{k},2,1,{k}"), "user 10 33 47 22"),
        ("name,,,score / " + lines("n{i},{x},{k},{x}"), "name V2 V3 score"),
        (",mean,sd / region,, / " + lines("r{i},{x},{k}"), "region mean sd"),
        ("GEO,N / Geography,Estimate / " + lines("US{i},{x}"), "GEO N"),
        ("Title,a,b / CDID,AB,CD / Unit,m,% / Release,2024-01-02,2024-01-02 / Notes,, / "
         + lines("19{k}0,{x},{k}"), "Title a b"),
        ("Price,a,b / Ticker,Z,Z / Date,, / " + lines("2024-01-0{k},{x},{k}"), "Price a b"),
        ("r,1,2,3,4,5,6,7,9 / " + lines("r,{x},1,{k},2,1,{k},2,{x}", 29),
         " ".join(f"V{j}" for j in range(1, 10))),
        ("Hill station / A day without measure is marked by  ---. / a     b     c     d     e / "
         + lines("{k}     {k}     {c}     {k}     {x}"), "a b c d e"),
        ("arm,leg /  / " + lines("{c},z{k} / "), "arm leg"),
        ("size,x,y / " + lines("{c},{x},{k}", 29) + " / Moyenne,3,5", "size x y"),
        ("type,x,y / " + lines("Source,{x},{k}", 29) + " / Source,,", "type x y"),
        (lines("Key {i}: some, text", 70) + " / a;b;c / " + lines("{k},5;{k};{k},25"), "a b c"),
    ],
    ids=lambda value: value[:20],
)  # fmt: skip
def test_forms_of_other_programs(text, names, read):
    table = read(text)
    assert ([column.name for column in table.columns], len(table)) == (names.split(), 30)


def test_each_choice_can_be_overruled(read, cells):
    assert len(read(f"{TABLE} / Total,8.5,130", footer="keep")) == 5
    assert len(read(f"name,x,y / ,cm,cm / {ROWS}", header_rows=1)) == 5
    assert len(read(TABLE, header=0)) == 5
    assert list(cells(read(ROWS, header=1))) == ["Ada", "1.5", "10"]
    assert cells(read(f"a,b,c / 1,2,3 / {TABLE}", header=3)) == CLEAN
    assert cells(read("a;b,c / 1;2,5 / 3;4,7", separator="comma"))["c"] == [5, 7]


def test_transposed_table(read, cells):
    turned = "Our survey /  / name,Ada,Bob,Cy,Di / x,1.5,2.5,4,0.5 / y,10,30,20,70"
    assert cells(read(turned, transpose=True)) == CLEAN


def test_reading_tells_each_choice(read):
    table = read("Enquête\n\nnom;x\nZoé;1,5\nLéo;2\n".encode("cp1252"))
    assert table.reading == {
        "format": "text",
        "encoding": "cp1252",
        "separator": "semicolon",
        "header": 3,
        "header_rows": 1,
        "decimal": "comma",
    }
