import numpy as np
import pandas as pd
import pytest

from analytics import InputError, analyse
from analytics.examples import example_path
from analytics.examples.simulate_housing import survey
from analytics.interpretation.rarity import pooled
from analytics.settings.base import join_parts
from analytics.settings.modalities import Recoding
from analytics.table import Nominal, Table
from analytics.table.recoding import recode


@pytest.fixture(scope="module")
def housing():
    return pd.read_csv(example_path("housing"))


def recoded(levels, **keys):
    column = Nominal.of("x", [*range(len(levels)), -1], levels)
    return recode(Table((column,)), Recoding.of(keys))["x"]


def rare_notice(result):
    return next((n for n in result.notices if n.code == "rare_modalities"), None)


def test_the_housing_file_is_what_its_script_simulates(housing):
    assert housing.to_dict("list") == {name: list(values) for name, values in survey().items()}


def test_housing_opens_on_an_mca_with_three_ordered_variables():
    result = analyse("housing")
    assert (result.method, result.notices) == ("mca", ())
    ordered = {c.name: c.levels[0] for c in result.table.nominals if c.ordinal}
    assert ordered == {
        "years_away": "under 1 year",
        "distance": "on campus",
        "floor_area": "under 15 m²",
    }
    assert not any(c.ordinal for c in analyse("housing", order="").table.nominals)


def test_merging_equals_editing_the_file(housing):
    merged = analyse(housing, method="mca", merge="home:house:flat")
    edited = analyse(
        housing.replace({"flat": "flat + house", "house": "flat + house"}), method="mca"
    )
    pd.testing.assert_frame_equal(merged.frame("modalities"), edited.frame("modalities"))


def test_ordering_moves_no_point(housing):
    plain = analyse(housing, method="mca").frame("modalities")
    ordered = analyse(housing, method="mca", order="home:studio:house").frame("modalities")
    assert [label for label in ordered.index if label.startswith("home=")][:3] == [
        "home=studio",
        "home=house",
        "home=flat",
    ]
    pd.testing.assert_frame_equal(ordered.loc[plain.index], plain)


def test_merges_that_share_a_modality_join():
    column = recoded("abcd", merge=["x:d:b", "x:b:a"])
    assert column.texts(slice(None)) == ["a + b + d", "a + b + d", "c", "a + b + d", ""]


def test_neighbours_merge_into_a_range():
    assert recoded("abcd", order="x:d:c:b", merge="x:b:c:d").levels == ("d … b", "a")
    result = analyse("housing", bin="age:cuts:20:22:25", merge="age:22–24:20–21")
    assert result.table["age"].levels == ("< 20", "20–24", "≥ 25")


def test_blanks_can_join_a_modality():
    column = recoded(["yes", "unsure"], merge="x:unsure:(missing)")
    assert (column.codes.tolist(), column.missing) == ([0, 1, 1], 0)


def test_odd_names_survive_and_never_collide():
    levels = ["10:30", 'say "a"', '10:30 + say "a"']
    assert len(set(recoded(levels, merge=join_parts("x", *levels[:2])).levels)) == 2


def test_a_modality_of_new_rows_comes_after_the_known_ones():
    other = recoded("abc", merge="x:a:c").recoder(Nominal.of("x", [0, 1, -1], ["c", "z"]))
    assert (other.levels, other.codes.tolist()) == (("a + c", "b", "z"), [0, 2, 3])


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"merge": "home:flat:igloo"}, "unknown_level"),
        ({"order": "home:igloo"}, "unknown_level"),
        ({"bin": "home:quantiles:3"}, "bin_needs_numbers"),
        ({"bin": "height:quantiles:3"}, "unknown_column"),
    ],
)
def test_a_refusal_comes_with_a_remedy_that_works(keys, code):
    with pytest.raises(InputError) as refusal:
        analyse("housing", **keys)
    assert refusal.value.code == code
    assert analyse("housing", **keys | refusal.value.remedies[-1].changes).n == 400


@pytest.mark.parametrize("method", ["mca", "famd"])
@pytest.mark.parametrize("remedy", ["merge_rare", "make_passive"])
def test_either_remedy_settles_rare_modalities(housing, method, remedy):
    frame = housing.copy()
    frame.loc[:2, "home"] = ["boat", "van", "van"]
    keys = {"method": method, "bin": "age:cuts:20:24:30:32", "merge": "home:flat:house"}
    notice = rare_notice(analyse(frame, **keys))
    assert notice.values["modalities"] == ["home=boat", "home=van", "age=30–31", "age=≥ 32"]
    after = analyse(frame, **keys | next(r for r in notice.remedies if r.code == remedy).changes)
    assert rare_notice(after) is None
    assert "home=flat + house" in after.clouds["modalities"].labels


def test_rare_levels_pool_with_the_smallest_or_with_a_neighbour():
    shares = {"a": 0.5, "b": 0.01, "c": 0.3, "d": 0.19}
    assert pooled(shares, ordinal=False) == [["b", "d"]]
    assert pooled(shares, ordinal=True) == [["b", "c"]]
    assert pooled({"a": 0.3, "b": 0.01, "c": 0.69}, ordinal=True) == [["a", "b"]]
    assert pooled({"a": 0.99, "b": 0.01}, ordinal=False) == []
    assert pooled({"a": 0.5, "b": 0.49, "(missing)": 0.01}, ordinal=False) == []


@pytest.mark.parametrize("ordinal", [False, True])
def test_pooling_leaves_nothing_rare(ordinal):
    for seed in range(200):
        values = np.random.default_rng(seed).dirichlet([0.6] * 15)
        shares = dict(zip("abcdefghijklmno", values, strict=True))
        groups = pooled(shares, ordinal)
        assert all(sum(shares.pop(level) for level in group) >= 0.02 for group in groups)
        assert min(shares.values()) >= 0.02
        assert not ordinal or all("".join(group) in "abcdefghijklmno" for group in groups)
