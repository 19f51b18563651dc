"""Rows that add up others are left out, and no other row is."""

import numpy as np
import pytest

from analytics.table import Quantity
from analytics.table.reading.totals import summing_rows

RANDOM = np.random.default_rng(0)
TOWNS = RANDOM.integers(50, 9000, size=(12, 3))
REGIONS = {"North": TOWNS[:5], "Isle": TOWNS[5:6], "East": TOWNS[6:8], "South": TOWNS[8:]}


def line(label, values):
    return ",".join([label, *map(str, values)])


def found(cells):
    return summing_rows([Quantity(str(j), c) for j, c in enumerate(np.array(cells, float).T)])


@pytest.mark.parametrize("sums_first", [False, True])
def test_subtotals_and_their_total(sums_first, read, cells, notices):
    rows = []
    for name, towns in REGIONS.items():
        rows += [line(f"{name} {i}", town) for i, town in enumerate(towns)]
        rows.append(line(name, towns.sum(axis=0)))
    rows.append(line("Country", TOWNS.sum(axis=0)))
    rows = rows[::-1] if sums_first else rows
    text = " / ".join(["place,a,b,c", *rows])

    table = read(text)
    assert sorted(cells(table)["a"]) == sorted(TOWNS[:, 0])
    assert set(notices(table)["sums_dropped"].values["rows"]) == {*REGIONS, "Country"}
    assert len(read(text, footer="keep")) == len(rows)


@pytest.mark.parametrize("place", [0, 3, 4990, 5000])
def test_a_total_near_an_end_of_a_long_file(place, read, cells, small_blocks):
    values = np.random.default_rng(1).integers(1, 99, size=(5000, 2))
    rows = [line("x", row) for row in values]
    rows[2500], values[2500, 1] = f"x,{values[2500, 0]},", 0
    rows.insert(place, line("", values.sum(axis=0)))
    assert cells(read(" / ".join(["k,a,b", ",,", *rows])))["a"] == values[:, 0].tolist()


def test_rates_beside_counts_need_not_add_up():
    rates = np.linspace(2, 9, len(TOWNS))
    for rate in (5.5, np.nan):
        assert found([[*TOWNS.sum(axis=0), rate], *np.column_stack([TOWNS, rates])]) == [0]


def test_a_series_that_doubles_holds_no_total():
    sizes = 2.0 ** np.arange(25)
    cells = np.column_stack([sizes, 8 * sizes, np.sqrt(sizes)])
    assert found(cells) == found(cells[::-1]) == []


def test_a_repeated_huge_row_is_no_total():
    assert found([*TOWNS[:5], [1e12] * 3, *TOWNS[5:], [1e12] * 3]) == []


def test_small_whole_numbers_do_not_add_up_by_chance():
    random = np.random.default_rng(2)
    for _ in range(500):
        cells = random.poisson(random.uniform(0.2, 3), random.integers([5, 2], [30, 6]))
        assert found(np.where(random.random(cells.shape) < 0.2, np.nan, cells)) == []
