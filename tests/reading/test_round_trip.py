"""Random tables, written in random ordinary forms, are read back equal."""

import csv
import gzip
import io
import random

import pytest

NAMES = [
    "taille",
    "poids net",
    "Âge",
    "x1",
    "prix, TTC",
    "débit",
    "score",
    "Surface (m2)",
    "pH",
    "y",
]
LEVELS = [
    ["nord", "sud", "est"],
    ["très bien", "assez bien", "l'été"],
    ["a, b", "c; d", 'dit "oui"'],
    ["yes", "no"],
]


def random_table(draw):
    size = draw.choice([6, 15, 40, 400])
    table = {}
    if draw.random() < 0.6:
        table["nom"] = [f"{draw.choice(['Léa', 'Le Mans ', 'r'])}{i}" for i in range(size)]
    for j, name in enumerate(draw.sample(NAMES, draw.randint(2, 7))):
        if j and draw.random() < 0.3:
            levels = draw.choice(LEVELS)
            column = [levels[i % len(levels)] for i in draw.sample(range(size), size)]
        else:
            scale, digits = draw.choice([1, 50, 1e4, 1e6]), draw.choice([0, 1, 2, 4])
            column = [round(draw.gauss(scale, scale), digits) + 0.0 for _ in range(size)]
            # One value that leaves no doubt about the marks.
            column[draw.randrange(size)] = 0.25 if digits else 1234567.0
        if j and draw.random() < 0.4:
            for i in draw.sample(range(size), size // 6):
                column[i] = None if column[i] not in (0.25, 1234567.0) else column[i]
        table[name] = column
    return table


def written(table, draw):
    separator = draw.choice(",,;;\t|")
    decimal = draw.choice(".,") if separator != "," or draw.random() < 0.2 else "."
    grouping = draw.choice(["", "", "", " ", "\u00a0", "." if decimal == "," else ","])
    blank = draw.choice(["", "", "NA", "n/a", "#N/A", "?"])

    def cell(value, numeric):
        if value is None:
            return blank if numeric else ""
        if not numeric:
            return value
        text = f"{value:,.4f}".rstrip("0").rstrip(".")
        text += "0" if text[-4:-3] == "." else ""
        return text.translate({ord(","): grouping, ord("."): decimal})

    numeric = [any(isinstance(value, float) for value in column) for column in table.values()]
    rows = [list(map(cell, row, numeric, strict=True)) for row in zip(*table.values(), strict=True)]
    padding = [""] * (len(table) - 1) * (draw.random() < 0.5)
    if draw.random() < 0.2:
        rows.insert(draw.randrange(1, len(rows)), [])
    if draw.random() < 0.15:
        rows.insert(0, ["(kg)" if is_numeric else "" for is_numeric in numeric])
    rows.insert(0, list(table))
    if draw.random() < 0.3:
        rows[:0] = [["Résultats de l'enquête 2024", *padding], []]
    if draw.random() < 0.2 and "nom" in table:
        sums = [
            sum(filter(None, c)) if n else None
            for c, n in zip(table.values(), numeric, strict=True)
        ]
        rows.append(["Total", *map(cell, sums[1:], numeric[1:], strict=True)])
    if draw.random() < 0.3:
        rows += [[], ["Source : Insee", *padding]]
    if draw.random() < 0.15:
        rows = [[*row, ""] if row else row for row in rows]
    text = io.StringIO()
    quoting = draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    ending = draw.choice(["\n", "\r\n"])
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=ending).writerows(rows)
    content = text.getvalue().removesuffix(draw.choice(["", ending]))
    encoded = content.encode(draw.choice(["utf-8", "utf-8-sig", "cp1252", "utf-16"]))
    return gzip.compress(encoded) if draw.random() < 0.1 else encoded


@pytest.mark.parametrize("seed", range(150))
def test_round_trip(seed, read, cells, small_blocks):
    draw = random.Random(seed)
    table = random_table(draw)
    assert cells(read(written(table, draw))) == table
