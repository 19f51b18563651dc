"""What executors merge, checked without Spark."""

import functools
import itertools
import operator

import numpy as np
import pyarrow as pa
import pytest

from analytics.moments import summarise
from analytics.rows import Rows
from analytics.spark.reservoir import OFFSET_BITS, Reservoir, keys_of
from analytics.spark.sums import Sums
from analytics.summary import features_of
from analytics.table import Nominal, Quantity, Table


@pytest.mark.parametrize("seed", range(20))
def test_sums_of_any_batches_are_those_of_the_table(seed):
    random = np.random.default_rng(seed)
    values = random.normal(size=(4, 60)) + np.array([[0], [1e6], [-5], [0]])
    values[3] = 0.1
    values[random.random(values.shape) < random.random((4, 1)) * 0.7] = np.nan
    values[1, :15] = np.nan
    levels = ("a", "b", "c", "d")
    letters = Nominal.of("letter", np.sort(random.integers(5, size=60)), levels)
    table = Table((*map(Quantity, "wxyz", values, strict=True), letters))
    rows = Rows.of(table).weighted(random.gamma(1, size=60))
    cuts = np.unique([0, 60, *random.integers(60, size=12)])
    parts = [Sums.of(rows.subset(slice(*span))) for span in itertools.pairwise(cuts)]
    merged = functools.reduce(operator.add, random.permutation(parts))

    features = features_of(rows, "wxyz", ["letter"])
    ours, expected = merged.moments_of(features, table), summarise(features, rows)
    np.testing.assert_allclose(ours.mean, expected.mean, rtol=1e-12, atol=1e-14)
    np.testing.assert_allclose(ours.comoment, expected.comoment, atol=1e-7)
    assert ours.counts.tolist() == expected.counts.tolist()
    assert np.sqrt(ours.variance[3]) < 1e-15 * 0.1  # the engine's test of a constant column


def test_a_column_whose_modalities_add_up_to_too_many_is_left_to_another_pass():
    def batch(prefix):
        names = Nominal.of("name", np.arange(60), [f"{prefix}{i}" for i in range(60)])
        return Table((Quantity("x", np.arange(60.0)), names))

    merged = Sums.of(Rows.of(batch("a"))) + Sums.of(Rows.of(batch("b")))
    table = batch("a")
    assert merged.moments_of(features_of(Rows.of(table), ["x"], ["name"]), table) is None
    assert merged.moments_of(features_of(Rows.of(table), ["x"], []), table).count == 120


def test_the_rows_held_are_those_of_lowest_key_however_they_merge():
    cells = pa.record_batch({"x": np.arange(500)})
    rows = Rows.of(Table((Quantity("x", np.zeros(500)),)))
    parts = [Reservoir.of(rows, np.ones(500), cells, p << OFFSET_BITS, 1) for p in range(20)]
    held = functools.reduce(operator.add, (part.trimmed(100) for part in parts)).trimmed(1000)
    every = np.concatenate([part.addresses for part in parts])
    assert held.count == 10_000
    assert held.addresses.tolist() == sorted(every[np.argsort(keys_of(every))[:1000]])
    assert held.cells["x"].to_pylist() == (held.addresses % (1 << OFFSET_BITS)).tolist()
    # Each partition gives 50 rows on average, with a standard deviation under 7.
    assert np.abs(np.bincount(held.addresses >> OFFSET_BITS) - 50).max() < 28
