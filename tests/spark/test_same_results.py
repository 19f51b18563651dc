"""On a real Spark, every method gives the local engine's numbers."""

import numpy as np
import pytest

from analytics import InputError, analyse
from analytics.settings.base import join_parts
from analytics.spark import from_spark
from tests.spark.helpers import CUTS, HELD, ROWS, assert_same, jobs_run, said

NUMBERS = ["income", "rent", "area", "a.b `c`"]
WORDS = ["class", "heating", "tenure"]
METHODS = {
    "pca": {"var": NUMBERS, "sup": ["value", "heating"]},
    "lda": {"var": NUMBERS, "sup": "tenure"},
    "mca": {"var": WORDS, "sup": "income"},
    "ca": {"var": ["n0", "n1", "n2"], "sup": "heating"},
    "famd": {"var": NUMBERS + WORDS},
}


def test_the_partitions_are_as_awkward_as_claimed(partitioned, remote):
    assert partitioned.rdd.glom().map(len).collect() == np.diff(CUTS).tolist()
    assert (len(remote), remote.size) == (HELD, ROWS)


@pytest.mark.parametrize("weight", [None, "w"])
@pytest.mark.parametrize("method", METHODS)
def test_five_methods_with_blanks_and_weights(remote, local, method, weight):
    settings = {"method": method, "weight": weight, **METHODS[method]}
    ours, expected = analyse(remote, **settings), analyse(local, **settings)
    assert_same(ours, expected)
    assert said(ours)["spark_exact"]["count"] == HELD
    for code, values in said(expected).items():
        if code == "filled_mean":
            assert said(ours)["spark_filled"]["cells"] == values["cells"]
        else:
            assert said(ours)[code] == values


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"method": "pca", "scale": "none", "var": ["income", "rent"]},
        {"method": "mca", "table": "burt", "var": WORDS},
        {"method": "mca", "var": ["street", "class"], "k": 2},
        {"method": "mca", "var": ["floor", "n0", "rent"], "bin": "rent:cuts:-1:0:2"}
        | {"merge": "n0:3:4:5", "order": "heating:oil:gas", "sup": "heating"},
        {"method": "ca", "var": ["class", "heating"], "weight": "w"},
        {"method": "lda", "class": "floor", "var": NUMBERS, "missing": "mean"},
        {"method": "famd", "kind": "floor:nominal", "log": "value", "missing": "drop"},
        {"method": "pca", "filter": ["heating:not:gas", "rent:min:-1"], "log1p": "n0"},
        {"method": "pca", "exclude": ["3", "390-410", "home 1000"], "sup_row": ["1200", "home 5"]},
    ],
    ids=str,
)
def test_other_settings_apply_to_all_rows(remote, local, settings):
    assert_same(analyse(remote, **settings), analyse(local, **settings))


def test_a_spark_dataframe_is_analysed_and_its_sums_are_kept(spark, partitioned, local):
    assert_same(analyse(partitioned, method="pca"), analyse(local, method="pca"))
    before = jobs_run(spark)
    for settings in (
        {"method": "pca", "var": ["rent", "area"], "scale": "centered"},
        {"method": "pca", "var": NUMBERS, "sup": "tenure", "k": 4, "x": 3, "flip": 1},
        {"method": "pca", "k": 9},
        {"method": "mca", "var": WORDS},
        {"method": "famd", "var": ["income", "heating", "class"]},
    ):
        assert_same(analyse(partitioned, **settings), analyse(local, **settings))
    assert jobs_run(spark) == before
    analyse(partitioned, method="pca", filter="rent:min:0")
    assert jobs_run(spark) > before


def test_quantities_are_cut_where_the_rows_held_say_and_counted_on_all(spark, remote, local):
    ours = analyse(remote, method="mca", var=["income", "rent", "floor"])
    assert said(ours)["spark_cuts"] == {"columns": ["income", "rent"], "count": HELD}
    cuts = [
        join_parts(name, "cuts", *ours.table[name].recoder.bins.cuts) for name in ("income", "rent")
    ]
    assert_same(ours, analyse(local, method="mca", var=["income", "rent", "floor"], bin=cuts))
    before = jobs_run(spark)
    assert analyse(remote, method="mca", var=["n0", "value", "heating"]).n == ROWS
    assert jobs_run(spark) == before


def test_many_partitions_merge_in_a_tree(spark, partitioned, local):
    settings = {"method": "famd", "var": NUMBERS + WORDS}
    ours = analyse(from_spark(partitioned.repartition(18), held=HELD), **settings)
    np.testing.assert_allclose(ours.eigenvalues, analyse(local, **settings).eigenvalues, rtol=1e-9)
    assert (ours.n, len(ours.rows)) == (ROWS, HELD)


def test_nmf_is_fitted_on_the_rows_held_and_says_so(remote, frame):
    settings = {"method": "nmf", "var": ["n0", "n1", "n2", "value"], "k": 2}
    ours = analyse(remote, **settings)
    assert said(ours)["spark_sampled"] == {"count": HELD, "total": ROWS}
    alone = analyse(frame.iloc[ours.rows.rows.numbers - 1], **settings)
    np.testing.assert_allclose(ours.rows.coord, alone.rows.coord)


@pytest.mark.parametrize(
    "settings",
    [
        {"weight": "rent"},
        {"log": "income"},
        {"method": "ca", "var": ["n0", "n1", "rent"]},
        {"exclude": "home 5000"},
        {"filter": "rent:min:1000"},
        {"filter": "heating:is:coal"},
    ],
    ids=str,
)
def test_refusals_give_the_figures_of_the_whole_table(remote, local, settings):
    with pytest.raises(InputError) as expected:
        analyse(local, **settings)
    with pytest.raises(InputError) as ours:
        analyse(remote, **settings)
    assert (ours.value.code, ours.value.values) == (expected.value.code, expected.value.values)


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"missing": "iterative"}, "spark_iterative"),
        ({"sample": "simple", "replace": True}, "spark_replace"),
        ({"exclude": "@abc"}, "spark_lasso"),
    ],
)
def test_what_spark_cannot_do_is_refused(remote, settings, code):
    with pytest.raises(InputError, match=code):
        analyse(remote, **settings)
