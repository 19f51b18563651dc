"""Spark draws the very rows that the local designs draw, with the same weights."""

import numpy as np
import pytest

from analytics import InputError, analyse
from tests.spark.helpers import HELD, assert_same, said


@pytest.mark.parametrize(
    "design",
    [
        {"sample": "simple", "n": 101},
        {"sample": "simple", "n": 500, "seed": 4, "filter": "rent:min:-1", "weight": "w"},
        {"sample": "bernoulli", "rate": 0.1},
        {"sample": "stratified", "n": 90, "strata": ["heating", "tenure"], "allocation": "equal"},
        {"sample": "stratified", "n": 120, "strata": "floor", "allocation": "neyman"},
        {"sample": "stratified", "rate": 0.05, "one_pass": True, "strata": "heating"}
        | {"stratum_rate": "solar:0.3"},
        {"sample": "cluster", "n": 12, "cluster": "street"},
        {"sample": "cluster", "n": 30, "cluster": "name", "filter": "heating:is:wood"},
    ],
    ids=str,
)
def test_designs(remote, local, design):
    ours, expected = (analyse(table, method="pca", **design) for table in (remote, local))
    assert_same(ours, expected)
    drawn, every = ours.problem.sample, expected.problem.sample
    assert drawn.rows.count == len(every.rows)
    assert len(drawn.rows) == min(HELD, len(every.rows))
    places = np.searchsorted(every.rows.numbers, drawn.rows.numbers)
    assert every.rows.numbers[places].tolist() == drawn.rows.numbers.tolist()
    np.testing.assert_allclose(drawn.weights, every.weights[places])
    assert all(said(ours)[notice.code] == notice.values for notice in every.notices)


def test_an_impossible_size_gives_the_range_of_the_whole_table(remote):
    with pytest.raises(InputError, match="sample_size") as error:
        analyse(remote, sample="simple", n=5000)
    assert error.value.values["high"] == 1200
