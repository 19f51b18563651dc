"""Estimates and their standard errors, against textbook formulas and seeded simulations."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from analytics.sampling import plan
from analytics.sampling.distributions import distribution
from analytics.sampling.estimates import Target, estimate, lonely_strata, true_means
from analytics.settings.sampling import Sampling

DESIGNS = {
    "simple": {"sample": "simple", "n": 600},
    "with replacement": {"sample": "simple", "n": 600, "replace": True},
    "bernoulli": {"sample": "bernoulli", "rate": 0.3},
    "proportional": {"sample": "stratified", "n": 200},
    "equal": {"sample": "stratified", "n": 150, "allocation": "equal"},
    "neyman": {"sample": "stratified", "n": 200, "allocation": "neyman", "neyman": "y"},
    "one pass": {"sample": "stratified", "rate": 0.1, "stratum_rate": "isles:.8", "one_pass": True},
    "cluster": {"sample": "cluster", "n": 50},
}
Y, DRAWS = Target("y"), 1000


def sample_of(population, **options):
    return plan(population, Sampling.of(options)).draw(0)


@pytest.mark.parametrize("name", DESIGNS)
def test_means_are_unbiased_and_intervals_cover(population, name):
    design = plan(population, Sampling.of(DESIGNS[name]))
    samples = [design.draw(seed) for seed in range(DRAWS)]
    targets = (Y, Target("gappy"))
    for target, truth in zip(targets, true_means(population, targets), strict=True):
        found = [estimate(sample, target) for sample in samples]
        means = np.array([each.mean for each in found])
        assert abs(means.mean() - truth) < 3.5 * means.std() / np.sqrt(DRAWS)
        assert np.mean([each.error**2 for each in found]) == pytest.approx(means.var(), rel=0.15)
        assert np.mean([each.covers(truth) for each in found]) == pytest.approx(0.95, abs=0.022)


def test_a_simple_sample_has_students_interval_and_no_design_effect(population):
    sample = sample_of(population, sample="simple", n=20)
    found, values = estimate(sample, Y), sample.rows.values("y")
    assert found.error == pytest.approx(stats.sem(values) * np.sqrt(1 - 20 / 2000))
    assert found.margin == pytest.approx(stats.t.ppf(0.975, 19) * found.error)
    assert found.design_effect == pytest.approx(1)
    assert estimate(sample, Target("gappy")).design_effect == pytest.approx(1)


def test_a_stratified_error_is_the_textbooks(population):
    sample = sample_of(population, **DESIGNS["equal"])
    groups = pd.Series(sample.rows.values("y")).groupby(sample.rows.codes("region"))
    counts, found = np.array([1400, 500, 100]), estimate(sample, Y)
    assert found.mean == pytest.approx(groups.mean() @ counts / 2000)
    variance = ((counts / 2000) ** 2 * (1 - 50 / counts) * groups.var() / 50).sum()
    assert found.error**2 == pytest.approx(variance)


def test_strata_help_and_clusters_hurt(population):
    assert estimate(sample_of(population, **DESIGNS["proportional"]), Y).design_effect < 0.8
    assert estimate(sample_of(population, **DESIGNS["cluster"]), Y).design_effect > 2.5


def test_a_census_and_a_stratums_share_have_no_error(population):
    assert estimate(sample_of(population, sample="simple", n=2000), Y).error == 0
    share = estimate(sample_of(population, **DESIGNS["equal"]), Target("region", "isles"))
    assert (share.mean, share.error) == (pytest.approx(5), 0)


def test_what_a_sample_cannot_tell_is_not_given_as_zero(population):
    assert np.isnan(estimate(sample_of(population, sample="cluster", n=1), Y).error)
    one_each = sample_of(population, sample="stratified", n=3)
    assert lonely_strata(one_each) == 3
    assert estimate(one_each, Y).error > 0


def test_weights_restore_the_populations_distribution(population):
    sample = sample_of(population, **DESIGNS["equal"])
    shares = distribution(sample, "region")
    assert shares.drawn == pytest.approx([100 / 3] * 3)
    assert shares.weighted == pytest.approx([70, 25, 5])
    bins, values = distribution(sample, "gappy"), population.values("gappy")
    counts = np.histogram(values[~np.isnan(values)], bins.edges)[0]
    assert bins.population == pytest.approx(100 * counts / counts.sum())
