"""Which rows each design draws, and what it refuses."""

import numpy as np
import pandas as pd
import pytest

from analytics import InputError, analyse
from analytics.rows import Rows
from analytics.sampling import draw, lottery, plan
from analytics.sampling.allocation import allocate
from analytics.settings.sampling import Sampling
from analytics.table import Nominal, Quantity, Table
from dashboard.locales import LANGUAGES, Translator

FROZEN = [8, 37, 66, 67, 72]


def strata(*counts):
    codes = np.repeat(np.arange(len(counts)), counts)
    group = Nominal.of("g", codes, list("abcdefgh"[: len(counts)]))
    return Rows.of(Table((group, Quantity("x", np.arange(len(codes)) + 0.5))))


def drawn(rows, **options):
    return draw(rows, Sampling.of(options))


def sizes(sample):
    return sample.tally(sample.design.strata).tolist()


@pytest.mark.parametrize("allocation", ["proportional", "equal", "neyman"])
def test_strata_of_50_49_and_1_are_all_among_10_rows(allocation):
    sample = drawn(strata(50, 49, 1), sample="stratified", n=10, allocation=allocation)
    assert sizes(sample) == [5, 4, 1]
    assert sample.weights.sum() == pytest.approx(100)


def test_a_rate_is_rounded_up_as_it_was_typed():
    assert sizes(drawn(strata(100, 101, 3), sample="stratified", rate=0.07)) == [7, 8, 1]
    assert len(drawn(strata(100), sample="simple", rate=0.07).rows) == 7


def test_typed_rates_override_the_common_one():
    sample = drawn(strata(100, 40, 5), sample="stratified", rate=0.1, stratum_rate=["c:1", "b:.5"])
    assert sizes(sample) == [10, 20, 5]
    assert np.unique(sample.weights).tolist() == [1, 2, 10]


def test_neyman_follows_size_times_spread(population):
    sample = drawn(population, sample="stratified", n=300, allocation="neyman", neyman="y")
    groups = pd.Series(population.values("y")).groupby(population.codes("region"))
    claims = groups.size() * groups.std()
    assert sizes(sample) == pytest.approx((300 * claims / claims.sum()).tolist(), abs=0.67)


def test_an_allocation_is_exact_and_within_bounds_whatever_the_claims():
    random = np.random.default_rng(0)
    for _ in range(500):
        counts = random.integers(1, random.choice([3, 50, 10**9]), random.integers(1, 9))
        claims = counts * random.choice([0, 1, 1e-4, 7.3], len(counts))
        n = int(random.choice([len(counts), counts.sum(), random.integers(counts.sum()) + 1]))
        n = max(n, len(counts))
        given = allocate(n, counts, claims)
        assert given.sum() == n
        assert ((given >= 1) & (given <= counts)).all()


def test_crossed_strata_have_a_stratum_of_blanks():
    frame = pd.DataFrame({"a": ["u", "u", "v", None] * 6, "b": [1, 2, 2] * 8, "x": np.arange(24.0)})
    sample = analyse(frame, sample="stratified", strata=["a", "b"], rate=0.5).problem.sample
    found = dict(zip(sample.design.strata.levels, sizes(sample), strict=True))
    halves = frame.fillna("(missing)").astype(str).groupby(["a", "b"]).size() / 2
    assert found == halves.to_dict()


def test_a_quantity_is_cut_for_strata_and_stays_a_quantity(population):
    result = analyse(population.table, method="pca", sample="stratified", strata="y", n=200)
    counts = result.problem.sample.design.strata.counts
    assert 2 <= len(counts) <= 10
    assert np.ptp(counts) < 20
    assert "y" in result.clouds["variables"].labels
    assert "strata_cut" in [notice.code for notice in result.notices]


def test_clusters_are_whole(population):
    sample = drawn(population, sample="cluster", n=7)
    villages = np.unique(sample.rows.codes("village"))
    assert len(villages) == 7
    assert len(sample.rows) == np.isin(population.codes("village"), villages).sum()


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"sample": "simple", "n": 6}, [0.2] * 3),
        ({"sample": "simple", "n": 45, "replace": True}, [1.5] * 3),
        ({"sample": "bernoulli", "rate": 0.25}, [0.25] * 3),
        ({"sample": "stratified", "rate": 0.25}, [5 / 18, 3 / 9, 1 / 3]),
        ({"sample": "stratified", "n": 6, "allocation": "equal"}, [2 / 18, 2 / 9, 2 / 3]),
        (
            {"sample": "stratified", "rate": 0.2, "stratum_rate": "c:.9", "one_pass": 1},
            [0.2, 0.2, 0.9],
        ),
        ({"sample": "cluster", "n": 1}, [1 / 3] * 3),
    ],
)
def test_each_row_is_drawn_as_often_as_its_weight_says(options, expected):
    design, draws = plan(strata(18, 9, 3), Sampling.of(options)), 2000
    expected, seen = np.repeat(expected, [18, 9, 3]), np.zeros(30)
    for seed in range(draws):
        sample = design.draw(seed)
        seen += np.bincount(sample.chosen, minlength=30)
        assert np.allclose(sample.weights, 1 / expected[sample.chosen])
    variance = expected * (1 - (1 / 30 if design.replace else expected))
    assert (abs(seen / draws - expected) < 4 * np.sqrt(variance / draws)).all()


@pytest.mark.parametrize("margin", [lottery.MARGIN, 0])
def test_the_lowest_tickets_win_even_when_the_short_cut_misses(margin, monkeypatch):
    monkeypatch.setattr(lottery, "MARGIN", margin)
    codes = np.random.default_rng(0).integers(3, size=20_000)
    wanted = np.array([1, 3000, np.count_nonzero(codes == 2)])
    ranks = pd.Series(lottery.tickets(len(codes), 4)).groupby(codes).rank(method="first")
    chosen = lottery.exactly(codes, np.bincount(codes), wanted, 4)
    assert chosen.tolist() == np.flatnonzero(ranks <= wanted[codes]).tolist()


def test_tickets_can_be_read_from_any_row():
    whole = lottery.tickets(20, 3)
    for start, count in [(0, 5), (3, 4), (3, 5), (8, 12)]:
        assert lottery.tickets(count, 3, start).tolist() == whole[start : start + count].tolist()


def test_a_seed_keeps_its_rows():
    """Links that were shared rely on it."""
    assert drawn(strata(100), sample="simple", n=5).chosen.tolist() == FROZEN
    assert drawn(strata(100), sample="simple", n=5, seed=1).chosen.tolist() != FROZEN


def test_a_table_simulated_with_the_same_seed_is_sampled_fairly():
    codes = np.random.default_rng(0).integers(2, size=10_000)
    rows = Rows.of(Table((Nominal.of("g", codes, "ab"),)))
    assert drawn(rows, sample="simple", n=1000).rows.codes("g").mean() == pytest.approx(
        0.5, abs=0.06
    )


def test_weights_keep_an_oversampled_stratum_from_bending_the_axes(population):
    keys = {"method": "pca", "var": ["x", "y", "z"], "scale": "centered"}
    design = {"sample": "stratified", "rate": 0.1, "stratum_rate": "isles:1"}
    truth = analyse(population.table, **keys).eigenvalues[0]
    weighted = analyse(population.table, **keys, **design)
    bent = analyse(population.table, **keys, **design, design_weights=False)
    assert weighted.eigenvalues[0] == pytest.approx(truth, rel=0.15)
    assert bent.eigenvalues[0] > 1.5 * truth
    assert "weights_ignored" in [notice.code for notice in bent.notices]


def test_v_tests_count_the_rows_drawn_and_not_their_weights(population):
    keys = {"sample": "stratified", "n": 60, "allocation": "equal"}
    result = analyse(population.table, method="pca", sup="region", **keys)
    north, axis = result.rows.rows.codes("region") == 0, result.rows.coord[:, 0]
    (a, c), (_, b) = np.cov(north, axis, aweights=result.problem.sample.weights)
    assert result.n == 60
    assert result.clouds["sup_modalities"].vtest[0, 0] == pytest.approx(c * np.sqrt(59 / a / b))


@pytest.mark.parametrize("method", ["pca", "lda", "mca", "ca", "famd", "nmf"])
@pytest.mark.parametrize("design", ["simple", "bernoulli", "stratified", "cluster"])
def test_every_design_serves_every_method_with_no_other_setting(method, design):
    result = analyse("penguins", method=method, sample=design)
    assert 2 < result.n < 344
    assert np.isfinite(result.rows.coord).all()
    for lang in LANGUAGES:
        assert "344" in " ".join(map(Translator(lang).message, result.notices))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"sample": "simple", "n": 101}, "from 2 to 100"),
        ({"sample": "bernoulli", "n": 101}, "from 2 to 100"),
        ({"sample": "simple", "n": 10**9, "replace": True}, "from 2 to 1,000"),
        ({"sample": "bernoulli", "rate": 1.5}, "above 0 and at most at 1"),
        ({"sample": "stratified", "n": 2}, "from 3 to 100"),
        ({"sample": "stratified", "strata": "id"}, "from 1 to 99"),
        ({"sample": "stratified", "stratum_rate": "a:2"}, "above 0 and at most 1"),
        ({"sample": "stratified", "stratum_rate": "z:1"}, "“a”, “b” and “c”"),
        ({"sample": "cluster", "n": 4}, "from 1 to 3"),
        ({"sample": "simple", "n": 4, "rate": 0.5}, "Keep one"),
    ],
)
def test_an_impossible_request_gives_the_range_and_remedies_that_work(options, words):
    names = Nominal.of("id", np.arange(100), [f"r{i}" for i in range(100)])
    rows = Rows.of(strata(50, 49, 1).table.with_columns([names]))
    with pytest.raises(InputError) as refusal:
        drawn(rows, **options)
    assert words in Translator("en").message(refusal.value)
    for remedy in refusal.value.remedies:
        assert len(drawn(rows, **options | remedy.changes).rows) >= 2
