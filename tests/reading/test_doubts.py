"""What is truly ambiguous is read as it stands, with a notice that names the cause."""

import pytest

ROWS = "Ada,1.5,10 / Bob,2.5,30 / Cy,4,20 / Di,0.5,70"
TABLE = f"name,x,y / {ROWS}"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (f"{TABLE} / name,y,x / Eve,40,2.5 / Flo,50,1", "second_header"),
        ("x,y / 1 kg,3 / 2.5 kg,1 / 7 kg,2 / 4 kg,8", "numbers_with_unit"),
        ("town,pop,x / Pau,77,130,1.5 / Dax,21,344,2.5 / Apt,11,425,3", "header_short"),
        ("seen,x / " + " / ".join(f"{45300 + i * i},{i % 3}" for i in range(12)), "day_counts"),
        ("c,x / a,1 / NULL,2 / a,4 / b,3", "marker_kept"),
    ],
)
def test_doubt_is_named(text, code, read, notices):
    assert code in notices(read(text))


@pytest.mark.parametrize(
    "text",
    [
        f"{TABLE} / Eve,2,99",
        "x,y / 6 months,3 / 9 months,1 / 6 months,2 / 9 months,8",
        "x,y / 1,5,6 / 2,7,1 / 3,2,2",
    ],
)
def test_no_doubt(text, read):
    assert not read(text).notices


@pytest.mark.parametrize("code", ["-999", "9999", "-9", "99.9"])
def test_code_for_a_blank(code, read, notices, small_blocks):
    text = f"name,x,y / {f'{ROWS} / ' * 50}Eve,{code},25"
    changes = notices(read(text))["missing_code"].remedies[0].changes
    table = read(text, **changes)
    assert (table["x"].missing, table.notices) == (1, ())


def test_headings_among_the_rows(read, notices):
    table = read(f"name,x,y / Women,, / {ROWS.replace('Bob', 'Men,, / Bob')}")
    assert notices(table)["bare_rows"].remedies[0].changes == {"exclude": ["1", "3"]}
