"""The one eigen-solver: metric, rank cut, and the direction of axes."""

from dataclasses import dataclass, replace

import numpy as np

from analytics.arrays import Floats
from analytics.factored import Factored
from analytics.messages import InputError
from analytics.progress import advance
from analytics.summary import LARGE, Spread

# An eigenvalue under this share of the largest is null.
NULL = 1e-9
# The iterative solver gives at least this many axes, so that the scree plot has a shape.
ITERATED_AXES = 10


@dataclass(frozen=True, eq=False)
class Axes:
    # Those that are not null, largest first; only the first ones of a large table.
    eigenvalues: Floats
    # One unit column per eigenvalue, or at least for those wanted.
    vectors: Floats
    inertia: float

    @property
    def percent(self) -> Floats:
        return 100 * self.eigenvalues / self.inertia


def _ordered(eigenvalues: Floats, vectors: Floats, inertia: float) -> Axes:
    """Takes ascending eigenvalues, cuts the null ones, and turns each axis the textbook's way."""
    kept = np.flatnonzero(eigenvalues > NULL * eigenvalues.max())[::-1]
    vectors = vectors[:, kept] / np.linalg.norm(vectors[:, kept], axis=0)
    sums = vectors.sum(axis=0)
    first = vectors[(np.abs(vectors) > NULL).argmax(axis=0), np.arange(len(kept))]
    return Axes(
        eigenvalues[kept], vectors * np.sign(np.where(abs(sums) > NULL, sums, first)), inertia
    )


def diagonalise(matrix: Floats) -> Axes:
    return _ordered(*np.linalg.eigh(matrix), float(np.trace(matrix)))


def diagonalise_product(lines: Floats, wanted: int | None = None) -> Axes:
    """The axes of lines · linesᵀ, solved on the smaller side. Vectors may stop at `wanted`."""
    if lines.shape[0] <= lines.shape[1]:
        return diagonalise(lines @ lines.T)
    dual = diagonalise(lines.T @ lines)
    values, vectors = dual.eigenvalues[:wanted][::-1], dual.vectors[:, :wanted][:, ::-1]
    return replace(dual, vectors=_ordered(values, lines @ vectors, dual.inertia).vectors)


def principal_axes(spread: Spread, scale: Floats, wanted: int | None, centred: bool = True) -> Axes:
    """The axes of the features times `scale`. `wanted=None` asks for all, however large."""
    mean = np.zeros_like(scale) if centred else scale * spread.mean
    inertia = float(spread.variance @ scale**2 + mean @ mean)
    if not inertia > 0:
        raise InputError("no_variation")
    fitted = np.flatnonzero(scale)
    if wanted is not None and min(len(fitted), spread.count) > max(LARGE, 2 * wanted):
        return _iterate(spread, scale, mean, max(wanted, ITERATED_AXES), inertia)
    if isinstance(spread, Factored) and not spread.offset.any():
        lines = spread.lines * scale[:, None]
        return diagonalise_product(lines if centred else np.column_stack([lines, mean]), wanted)
    matrix = spread.covariance(fitted, fitted) * np.outer(scale[fitted], scale[fitted])
    axes = diagonalise(matrix + np.outer(mean[fitted], mean[fitted]))
    vectors = np.zeros((len(scale), len(axes.eigenvalues)))
    vectors[fitted] = axes.vectors
    return Axes(axes.eigenvalues, vectors, inertia)


def _iterate(spread: Spread, scale: Floats, mean: Floats, wanted: int, inertia: float) -> Axes:
    from scipy.sparse.linalg import LinearOperator, eigsh

    products = 0

    def multiply(vector: Floats) -> Floats:
        nonlocal products
        products += 1
        advance(products, products + 10 * wanted)  # the number of steps is not known ahead
        scaled = spread.covariance_with((scale * vector.ravel())[:, None])[:, 0]
        return np.asarray(scale * scaled + mean * (mean @ vector.ravel()))

    operator = LinearOperator((len(scale), len(scale)), multiply, dtype=float)
    start = np.random.default_rng(0).normal(size=len(scale))
    eigenvalues, vectors = eigsh(operator, wanted, which="LA", v0=start, tol=1e-10)
    return _ordered(eigenvalues, vectors, inertia)
