import numpy as np
import pytest
from pytest import approx

from analytics.axes import diagonalise
from analytics.teaching.power import power_iteration


@pytest.mark.parametrize(("rows", "columns"), [(30, 2), (30, 6), (4, 7)])
@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_the_eigen_solver(rows, columns, seed):
    rng = np.random.default_rng(seed)
    matrix = np.cov(rng.normal(size=(columns, rows)))
    exact = diagonalise(matrix)
    searches = list(power_iteration(matrix, rng.normal(size=(columns, columns))))
    assert [search.estimates[-1] for search in searches] == approx(exact.eigenvalues)
    found = np.array([search.vectors[-1] for search in searches])
    assert np.abs(found @ exact.vectors) == approx(np.eye(len(found)), abs=1e-8)
    assert all((np.diff(search.estimates) > -1e-12).all() for search in searches)


def test_equal_eigenvalues_give_orthogonal_axes():
    searches = list(power_iteration(np.diag([2.0, 2, 1]), np.eye(3) + 1))
    assert [search.estimates[-1] for search in searches] == approx([2, 2, 1])
    found = np.array([search.vectors[-1] for search in searches])
    assert found @ found.T == approx(np.eye(3), abs=1e-8)


def test_a_null_matrix_has_no_axis():
    assert list(power_iteration(np.zeros((2, 2)), np.eye(2))) == []
