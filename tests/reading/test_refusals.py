"""Bad files get a message that names the cause, and no row is lost in silence."""

import contextlib
import gzip
import random

import pytest

from analytics.limits import LIMITS
from analytics.messages import InputError, LimitError


def rows(count):
    return "".join(f"{i % 7}.5,{i % 3},r{i % 4}\n" for i in range(count))


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "empty_file"),
        (b"\xef\xbb\xbf\r\n \r\n", "empty_file"),
        (b",,\n,,\n", "empty_file"),
        ("a,b,c", "header_only"),
        ("a;b;c / ;; / ", "header_only"),
        ("a,b,c / 1,2,3", "one_row"),
        ("1,2,3", "one_row"),
        ("a / 1 / 2 / 3", "one_column"),
        ("a / 1,5 / 2,5 / 3,5", "one_column"),
        ("name / Ada King / Bob Ray / Cy Young", "one_column"),
        ("a, / 1, / 2,", "one_column"),
        (random.Random(0).randbytes(5000), "binary_file"),
        (b"\x89PNG\r\n\x1a\n" + bytes(200), "binary_file"),
        ("%PDF-1.7 / 1 0 obj / 2 0 obj", "binary_file"),
        ('[{"a": 1, "b": 2}, / {"a": 3, "b": 4}]', "other_format"),
        ("<!DOCTYPE html> / <html>", "other_format"),
        (f"a,b,c\n{rows(20)}3.5,1".encode(), "truncated_file"),
        (f"a,b,c\n{rows(20)}3.".encode(), "truncated_file"),
        (b"c,a,b\nx,1,2\ny,3,4\nz,5,1\nPar", "truncated_file"),
        (f'a,b,c\n{rows(20)}3.5,1,"r'.encode(), "open_quote"),
        (f'a,b,c\n{rows(20)}3.5,1,"r\n{rows(20)}'.encode(), "open_quote"),
        (f'a,b,c\n{rows(400)}1,1,"r\n{rows(2)}1,1,"s\n{rows(400)}'.encode(), "open_quote"),
        (gzip.compress(rows(2000).encode())[:-20], "damaged_file"),
        (b"PK\x03\x04" + bytes(100), "damaged_file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100), "damaged_file"),
        (b"PAR1\x15\x04" + bytes(100), "damaged_file"),
        (b"$FL2@(#) SPSS" + bytes(30), "damaged_file"),
        (b"<stata_dta><header>", "damaged_file"),
        (f"é,b,c\n{rows(20_000)}".encode() + b"1,1,\xe9\n", "wrong_encoding"),
        ("a,b / 1,5,2,5 / 3,5,4,5 / 1,5,7,5", "long_row"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_file(content, code, refusal):
    assert refusal(content).code == code


def test_last_row_with_a_field_too_many(refusal, read, notices, small_blocks):
    text = f"a,b,c\n{rows(499)}1,2,r1,4\n".encode()
    error = refusal(text)
    assert (error.code, error.values["line"]) == ("long_row", 501)
    table = read(text, **error.remedies[0].changes)
    assert (len(table), notices(table)["rows_skipped"].values["lines"]) == (499, ["501"])


def test_a_short_row_is_padded_only_if_asked_or_usual(refusal, read):
    text = f"a,b,c\n{rows(9)}1,2\n{rows(9)}".encode()
    assert refusal(text).values["line"] == 11
    assert read(text, ragged="pad")["c"].missing == 1
    assert read("a,b,c / 1,2 / 1,2,3 / 4,5 / 4,4 / 7,8,9")["c"].missing == 3


@pytest.mark.parametrize(
    ("limit", "bound", "content"),
    [
        ("file_mb", 1, b"1,2\n" * 300_000),
        ("file_mb", 1, gzip.compress(b"1,2\n" * 300_000)),
        ("columns", 2, b"a,b,c\n1,2,3\n4,5,6\n"),
        ("cells", 50, f"a,b,c\n{rows(20)}".encode()),
        ("cell_characters", 100, f"a,b,c\n{rows(400)}1,1,{'x' * 101}\n{rows(99)}".encode()),
        ("cell_characters", 100_000, f"a,b,c\n1,1,{'x' * 200_000}\n{rows(9)}".encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_limit_is_named(limit, bound, content, refusal, monkeypatch):
    monkeypatch.setattr(LIMITS, limit, bound)
    error = refusal(content)
    assert isinstance(error, LimitError)
    assert error.values["variable"] == f"FACTOSCOPE_MAX_{limit.upper()}"


@pytest.mark.parametrize("seed", range(4))
def test_scrambled_text_is_read_or_refused_but_never_crashes(seed, read):
    draw = random.Random(seed)
    pieces = [
        *',,,;;\t "\n\n\n',
        "\r\n",
        "1",
        "2.5",
        "3,5",
        "2020",
        "a",
        "é",
        "NA",
        "Total",
        "# ",
        "-",
    ]
    options = [{}, {}, {"transpose": True}, {"header": 0}, {"header": 2}, {"header_rows": 2}]
    options += [{"ragged": "skip"}, {"ragged": "pad"}, {"separator": "space"}]
    tables = 0
    for _ in range(60):
        text = "".join(draw.choices(pieces, k=draw.randrange(8)))
        cut = draw.randrange(60)
        text = f"x,y,z\n{rows(5)}"[:cut] + text + f"x,y,z\n{rows(5)}"[cut + draw.randrange(9) :]
        with contextlib.suppress(InputError):
            table = read(text.encode(), **draw.choice(options))
            assert {len(column) for column in table.columns} == {len(table)}
            tables += 1
    assert tables
