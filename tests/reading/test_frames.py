import numpy as np
import pandas as pd
import pytest

from analytics.table.frames import from_frame


@pytest.mark.parametrize("width", [3, 300])
def test_floats_are_not_copied(width):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(20, width)))
    table = from_frame(frame)
    assert np.shares_memory(table["2"].values, frame[2].to_numpy())


def test_kinds_and_values(cells, notices):
    frame = pd.DataFrame(
        {
            "x": [1, 2, 3, 4],
            "y": [0.5, np.inf, np.nan, 2],
            "n": pd.array([5, None, 7, 1], "Int64"),
            "loose": np.array([1.5, None, 3, 4], dtype=object),
            "user_id": [17, 4, 9, 30],
            "size": pd.Categorical(["S", "L", None, "S"], ["S", "M", "L"], ordered=True),
            "ok": [True, False, True, True],
            "zone": ["EUR", "NA", None, "eur"],
            "when": pd.date_range("2024-01-01", periods=4),
            "nothing": [None] * 4,
        },
        index=list("abcd"),
    )
    table = from_frame(frame)
    kinds = "identifier " + "quantitative " * 4 + "identifier " + "nominal " * 3 + "date empty"
    assert [column.kind for column in table.columns] == kinds.split()
    found = cells(table)
    assert found["name"] == list("abcd")
    assert (found["y"], found["n"]) == ([0.5, None, None, 2], [5, None, 7, 1])
    assert (table["size"].levels, found["size"]) == (("S", "L"), ["S", "L", None, "S"])
    assert (len(table["zone"].levels), table["y"].missing, table["x"].missing) == (2, 2, 0)
    assert notices(table)["infinities"].values["columns"] == ["y"]
    assert np.isinf(frame["y"]).any()


def test_repeated_and_nested_names():
    frame = pd.DataFrame([[1.5, 2, 3], [4, 0.5, 1]], columns=[("a", 1), ("a", 1), ("b", "")])
    assert [column.name for column in from_frame(frame).columns] == ["a 1", "a 1 (2)", "b"]
