import pickle

import numpy as np
import pandas as pd
import pytest

from analytics import InputError, analyse
from analytics.examples import example
from analytics.settings import Settings
from analytics.settings.modalities import BinRule, Recoding
from analytics.table import Quantity, Table
from analytics.table.binning import Bins
from analytics.table.recoding import bin_by_default, recode


def table_of(values):
    return Table((Quantity("x", np.asarray(values, dtype=float)),))


def binned(values, rule):
    return recode(table_of(values), Recoding(bin=(f"x:{rule}",)))["x"]


def counts(column):
    return np.bincount(column.codes, minlength=len(column.modalities)).tolist()


def valleys(values):
    return Bins.of(Quantity("x", np.asarray(values, float)), BinRule.parse("x:valleys")).cuts


@pytest.mark.parametrize("classes", [2, 4, 7, 50])
def test_quantiles_hold_like_counts_in_any_row_order(classes):
    values = np.random.default_rng(classes).lognormal(size=20_000)
    column = binned(values, f"quantiles:{classes}")
    assert counts(column)[:-1] == pytest.approx([20_000 / classes] * classes, rel=0.025)
    assert column.ordinal
    assert binned(values[::-1], f"quantiles:{classes}").levels == column.levels


@pytest.mark.parametrize("seed", range(20))
def test_ties_stay_together_and_leave_no_class_empty(seed):
    random = np.random.default_rng(seed)
    values = np.round(random.exponential(3, 200) * (random.random(200) < random.uniform(0.1, 1)))
    column = binned(values, "quantiles:5")
    assert len(column.levels) >= 2
    assert min(counts(column)[:-1]) > 0
    assert pd.Series(column.codes).groupby(values).nunique().max() == 1


@pytest.mark.parametrize("cuts", [[-1, 0.5], np.arange(-2, 2, 0.125).tolist()])
def test_typed_cuts_agree_with_pandas(cuts):
    values = np.random.default_rng(0).normal(size=500).round(1)
    values[::50] = np.nan
    expected = pd.cut(values, [-np.inf, *cuts, np.inf], right=False).codes
    column = binned(values, "cuts:" + ":".join(map(str, reversed(cuts))))
    assert column.codes.tolist() == np.where(expected < 0, len(cuts) + 1, expected).tolist()


def test_classes_are_named_by_what_they_hold():
    assert binned([17, 18, 29, 30, 31], "cuts:18:30:31").levels == ("< 18", "18–29", "30", "≥ 31")
    assert binned([-3.5, 0.2], "cuts:-2:1.5").levels == ("< −2", "−2 – 1.5", "≥ 1.5")
    assert binned([0.5, 100], "widths:4").levels == ("< 25.4", "25.4–50.2", "50.2–75", "≥ 75")


@pytest.mark.parametrize("typed", ["1.5 3", "1,5 ; 3", "3, 1.5", "1.5:3:3", "1.5,3"])
def test_cuts_are_read_as_people_type_them(typed):
    assert BinRule.parse(f"x:cuts:{typed}").cuts == (1.5, 3)


def test_several_commas_separate_cuts_and_a_lone_one_is_a_decimal_mark():
    assert BinRule.parse("x:cuts:30,45,60").cuts == (30, 45, 60)
    assert BinRule.parse("x:cuts:30,45").cuts == (30.45,)


@pytest.mark.parametrize("way", ["quantiles:4", "widths:4", "valleys"])
@pytest.mark.parametrize(("scale", "offset"), [(1e-200, 0), (1e-3, 1e9), (1.7e308, 0)])
def test_scale_and_offset_do_not_matter(way, scale, offset):
    values = np.r_[np.linspace(-1, -0.4, 100), np.linspace(0.4, 1, 100)]
    column = binned(values * scale + offset, way)
    assert counts(column) == pytest.approx(counts(binned(values, way)), abs=2)
    assert len(set(column.levels)) == len(column.levels)


def test_valleys_separate_known_groups():
    (cut,) = valleys(example("iris").quantities[2].values)
    assert 1.9 < cut <= 3  # setosa's longest petal, and versicolor's shortest
    random = np.random.default_rng(0)
    mixture = np.r_[random.normal(0, 1, 700), random.normal(6, 1, 700), random.normal(12, 1, 700)]
    assert valleys([*mixture, 1e9]) == pytest.approx((3, 9), abs=0.6)


@pytest.mark.parametrize("law", ["normal", "uniform", "exponential"])
def test_chance_and_rounding_seldom_dig_a_valley(law):
    draws = [getattr(np.random.default_rng(n), law)(size=n) for n in range(100, 5000, 100)]
    assert sum(bool(valleys(values)) for values in draws) <= 3
    assert sum(bool(valleys(np.floor(8 * values))) for values in draws) <= 3


def test_without_a_valley_the_quartiles_serve_and_it_is_said():
    table = recode(table_of(np.linspace(0, 1, 400)), Recoding(bin=("x:valleys",)))
    assert [notice.code for notice in table.notices] == ["no_valley"]
    assert counts(table["x"]) == pytest.approx([100, 100, 100, 100, 0], abs=2)


def test_by_default_only_many_values_are_cut():
    table = Table((Quantity("mark", np.arange(200.0) % 11), Quantity("age", np.arange(200.0))))
    cut = bin_by_default(table, ("mark", "age"))
    assert cut["mark"].levels == tuple(map(str, range(11)))
    assert cut["age"].levels == ("< 50", "50–99", "100–149", "≥ 150")
    assert [(n.code, n.values) for n in cut.notices] == [("binned", {"columns": ["age"]})]


@pytest.mark.parametrize("values", [[5, 5, np.nan], [np.nan] * 3])
def test_a_column_with_nothing_to_cut_keeps_its_values(values):
    assert binned(values, "quantiles:4").texts(slice(None)) == table_of(values)["x"].texts(
        slice(None)
    )


def test_the_same_cuts_apply_to_other_rows():
    recoder = pickle.loads(pickle.dumps(binned(np.arange(100), "quantiles:4").recoder))
    other = recoder(Quantity("x", np.array([-7, 1e6, np.nan])))
    assert other.levels == ("< 25", "25–49", "50–74", "≥ 75")
    assert other.codes.tolist() == [0, 3, 4]


def test_binning_one_quantity_keeps_the_others_in_an_mca():
    first = example("iris").quantities[0].name
    before, after = (analyse("iris", method="mca", bin=b) for b in ([], [f"{first}:widths:3"]))
    assert set(after.problem.roles.active) == set(before.problem.roles.active)


@pytest.mark.parametrize(
    ("item", "code"),
    [
        ("", "bad_bin"),
        ("x", "bad_bin"),
        ("x\n:deciles", "bad_bin"),
        ("x:quantiles:1", "bin_count"),
        ("x:widths:51", "bin_count"),
        ("x:widths:2.5", "bin_count"),
        ("x:cuts", "bad_cuts"),
        ("x:cuts:1:old", "bad_cuts"),
        ("x:cuts:inf", "bad_cuts"),
    ],
)
def test_a_bad_rule_is_refused(item, code):
    with pytest.raises(InputError) as refusal:
        Settings.of({"bin": item})
    assert refusal.value.code == code
