"""A sample's axes against the whole table's, once and over repeated draws."""

import numpy as np
import pytest
from scipy.linalg import subspace_angles

from analytics import InputError, analyse
from analytics.examples import example
from analytics.sampling import plan
from analytics.sampling.estimates import Target
from analytics.sampling.fidelity import Reference
from analytics.sampling.repetition import CLOSE, count_draws, fidelity_curve, repeat, rivals
from analytics.settings.sampling import Sampling

METHODS = ["pca", "lda", "mca", "ca", "famd", "nmf"]


def test_the_angle_is_that_between_the_eigenvectors():
    full, sampled = analyse("wine"), analyse("wine", sample="simple", n=40)

    def plane(result):
        values = [result.problem.rows.values(name) for name in result.problem.roles.quantities]
        return np.linalg.eigh(np.corrcoef(values))[1][:, -2:]

    expected = np.degrees(subspace_angles(plane(full), plane(sampled)).max())
    assert Reference(full).match(sampled).angle([0, 1]) == pytest.approx(expected)


@pytest.mark.parametrize("method", METHODS)
def test_a_census_has_the_tables_axes_and_a_sample_does_not(method):
    table, keys = example("penguins"), {"method": method, "k": 2}
    reference = Reference(analyse(table, **keys))
    census, few = (analyse(table, **keys, sample="simple", n=n) for n in (344, 30))
    assert reference.match(census).angle([0, 1]) < 1e-3
    assert 0.01 < reference.match(few).angle([0, 1]) <= 90


def test_reversed_axes_are_aligned():
    full, turned = analyse("wine"), analyse("wine", flip=2)
    aligned = Reference(full).match(turned).aligned(turned.clouds["variables"].coord)
    assert aligned == pytest.approx(full.clouds["variables"].coord)


def test_a_refit_sets_aside_and_weighs_rows_as_the_analysis_does(population):
    table = population.table
    keys = {"method": "pca", "missing": "drop", "exclude": [str(i) for i in range(1, 300)]}
    sampled = analyse(table, **keys, sample="stratified", n=90, allocation="equal")
    again = Reference(analyse(table, **keys)).refit(sampled.problem.sample)
    assert again.n == sampled.n < 90
    assert again.eigenvalues == pytest.approx(sampled.eigenvalues)


def test_repeated_draws_rank_the_designs_at_equal_size(population):
    reference = Reference(analyse(population.table, method="pca"))
    design = plan(population, Sampling(sample="simple", n=200))
    simple, stratified, cluster = repeat(reference, design, Target("y"), 120)
    assert stratified.means.std() < simple.means.std() < cluster.means.std() / 1.5
    for each in (simple, stratified, cluster):
        assert each.rows.mean() == pytest.approx(200, rel=0.03)
        assert each.eigenvalues.mean(axis=0) == pytest.approx(
            reference.full.eigenvalues[:3], rel=0.1
        )


def test_a_design_that_cannot_be_drawn_is_explained(population):
    designs, refused = rivals(plan(population, Sampling(sample="bernoulli", n=2)))
    assert [design.options.sample for design in designs] == ["bernoulli", "simple", "cluster"]
    assert refused["stratified"].code == "stratified_size"


def test_the_angle_falls_as_rows_are_added(population):
    reference = Reference(analyse(population.table, method="pca"))
    curve = fidelity_curve(reference, plan(population, Sampling(sample="simple")), (0,), 20)
    assert curve.median[0] > 3 * curve.median[5] > 9 * curve.median[-1]
    assert (curve.high[curve.rows >= curve.enough] <= CLOSE).all()
    assert curve.high[curve.rows < curve.enough][-1] > CLOSE


def test_more_draws_than_a_slow_analysis_affords_are_refused(population):
    design = plan(population, Sampling(sample="simple", n=200))
    assert count_draws(analyse("iris"), design, 2000) == 2000
    with pytest.raises(InputError, match="too_many_draws") as refusal:
        count_draws(analyse("iris", method="nmf", k=1), design, 2000)
    assert refusal.value.remedies[0].changes == {"draws": 200}
