"""Products with the indicator table Z, worked out from category codes.

Variables with few modalities are bundled into one joint code, so that one count or one look-up
per row serves several variables.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np
import scipy  # its submodules load on first use, which PCA never makes

from analytics.arrays import Floats, Integers
from analytics.features import Features
from analytics.rows import Rows

JOINT_CODES = 256
# With fewer rows, the tables of joint codes are emptier than Z itself.
BUNDLED_ROWS = 10_000
# Above this share of ones, BLAS on a dense block beats a sparse product.
DENSE_SHARE = 0.05


@dataclass(frozen=True)
class Bundle:
    codes: Integers
    modalities: slice
    # Joint codes × modalities: which modalities each joint code stands for.
    members: scipy.sparse.csr_array


def _ones_at(columns: Integers, width: int) -> scipy.sparse.csr_array:
    count, each = columns.shape
    starts = np.arange(0, count * each + 1, each)
    return scipy.sparse.csr_array((np.ones(columns.size), columns.ravel(), starts), (count, width))


@lru_cache(256)
def _members(widths: tuple[int, ...]) -> scipy.sparse.csr_array:
    codes = np.indices(widths).reshape(len(widths), -1).T
    return _ones_at(codes + np.cumsum([0, *widths[:-1]]), sum(widths))


def _bundles(rows: Rows, features: Features) -> Iterator[Bundle]:
    names, widths, starts = features.nominals, features.widths, features.starts
    first = 0
    while first < len(names):
        end, codes = first + 1, rows.codes(names[first])
        while end < len(names) and math.prod(widths[first : end + 1]) <= JOINT_CODES:
            codes = codes * np.uint8(widths[end]) + rows.codes(names[end])
            end += 1
        members = _members(widths[first:end])
        yield Bundle(codes.astype(np.intp), slice(starts[first], starts[end]), members)
        first = end


def indicator(rows: Rows, features: Features) -> scipy.sparse.csr_array:
    codes = np.column_stack([rows.codes(name) for name in features.nominals])
    return _ones_at(codes + features.starts[:-1], sum(features.widths))


def write_indicators(rows: Rows, features: Features, out: Floats) -> Floats:
    """Writes Zᵀ in `out`, and returns the number of rows in each modality."""
    for name, start, width in zip(
        features.nominals, features.starts, features.widths, strict=False
    ):
        codes = rows.codes(name)
        out[start : start + width] = codes == np.arange(width, dtype=codes.dtype)[:, None]
    return np.asarray(out.sum(axis=1))


def burt(rows: Rows, features: Features, weights: Floats | None) -> tuple[Floats, Floats]:
    """Zᵀ diag(weights) Z, and the number of rows in each modality."""
    size = sum(features.widths)
    if len(rows) < BUNDLED_ROWS:
        z = indicator(rows, features)
        counts = z.sum(axis=0)
        if len(features.nominals) > DENSE_SHARE * size:
            z = z.toarray()
        product = z.T @ (z if weights is None else z * weights[:, None])
        return (product.toarray() if scipy.sparse.issparse(product) else product), counts

    table, counts = np.empty((size, size)), np.empty(size)
    bundles = list(_bundles(rows, features))
    for one in bundles:
        rows_per_code = np.bincount(one.codes, minlength=one.members.shape[0])
        mass = (
            rows_per_code
            if weights is None
            else np.bincount(one.codes, weights, len(rows_per_code))
        )
        counts[one.modalities] = rows_per_code @ one.members
        within = one.members.T @ (one.members * mass[:, None])
        table[one.modalities, one.modalities] = within.toarray()
    for one, other in combinations(bundles, 2):
        height, width = one.members.shape[0], other.members.shape[0]
        joint = np.bincount(one.codes * width + other.codes, weights, height * width)
        crossed = one.members.T @ joint.reshape(height, width) @ other.members
        table[one.modalities, other.modalities] = crossed
        table[other.modalities, one.modalities] = crossed.T
    return table, counts


def add_modality_terms(rows: Rows, features: Features, terms: Floats, out: Floats) -> None:
    """Adds (Z · terms)ᵀ to `out`."""
    for bundle in _bundles(rows, features):
        per_code = np.ascontiguousarray((bundle.members @ terms[bundle.modalities]).T)
        for line, values in zip(out, per_code, strict=True):
            line += values.take(bundle.codes, mode="clip")  # "clip" skips the bounds check
