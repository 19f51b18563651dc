"""Parallel analysis: how large the eigenvalues would be if the columns were unrelated."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from analytics.arrays import Floats, ratio
from analytics.axes import NULL
from analytics.cache import uncached
from analytics.methods import METHODS
from analytics.model import Projection
from analytics.problem import Problem
from analytics.progress import stage
from analytics.result import Result
from analytics.rows import Rows
from analytics.table import Column, Quantity, Table

DRAWS = 30
# Up to this much work, columns are really shuffled. Beyond, random matrix theory stands in,
# with a margin for data that are not Gaussian.
SHUFFLED, SHUFFLED_IN_DOUBT, NOT_GAUSSIAN = 200_000, 5_000_000, 1.05
SIMULATED_COUNTS = 20_000
# Standard deviations above the mean of the draws: about 99.5 % for the first axis, which alone
# says whether there is any structure, and 95 % for the others.
FIRST_MARGIN, MARGIN = 3.5, 1.7
# The 99.5 % point of the Tracy–Widom law of the largest eigenvalue.
TRACY_WIDOM = 2.42
# The bars of this many axes are worked out, and later ones repeat the last.
DISTINCT_BARS = 50


def distinct_rows(problem: Problem) -> Rows:
    """A row that was drawn twice says no more than one row of twice the weight."""
    rows = problem.rows
    if not problem.sample:
        return rows
    positions, copies = np.unique(rows.positions, return_inverse=True)
    if len(positions) == len(rows):
        return rows
    return Rows(rows.table, positions, np.bincount(copies, rows.weights).astype(float))


def efficiency(problem: Problem) -> float:
    """Kish's effective number of rows, over their number."""
    rows = distinct_rows(problem)
    if rows.weights is None:
        return 1.0
    return float(1 / (rows.masses @ rows.masses) / len(problem.rows))


def unrelated_spectrum(result: Result) -> Floats:
    """The eigenvalues, largest first, that remain with no covariance between columns."""
    summary, model = result.problem.summary(), result.model
    assert isinstance(model, Projection)
    m, starts = len(summary.quantities), summary.features.starts
    parts = [summary.spread.variance[summary.quantities] * model.metric[:m] ** 2]
    for start, end in zip(m + starts[:-1], m + starts[1:], strict=True):
        scale, shares = model.metric[start:end], model.centre[start:end]
        if end - start > 100:  # all the eigenvalues of a variable but the last are equal
            parts.append(np.sort(scale**2 * shares)[::-1][: np.count_nonzero(shares) - 1])
        else:
            own = np.diag(shares) - np.outer(shares, shares)
            parts.append(np.linalg.eigvalsh(own * np.outer(scale, scale)))
    spectrum = np.sort(np.concatenate(parts))[::-1]
    return np.asarray(spectrum[spectrum > NULL * spectrum[0]])


def upper_edge(spectrum: Floats, n: float) -> float:
    """What the first eigenvalue of `n` Gaussian rows with these variances seldom passes.

    This is the edge of the Marchenko–Pastur law plus a Tracy–Widom margin (El Karoui, 2007).
    """
    values, counts = np.unique((spectrum / spectrum.max()).round(3), return_counts=True)
    near = np.geomspace(1e-6, 0.5, 100)
    b = np.concatenate([near, 1 - near])
    terms = np.outer(b, values) / (1 - np.outer(b, values))
    edges = (1 + terms @ counts / n) / b
    at = int(edges.argmin())
    spread = np.cbrt(1 + terms[at] ** 3 @ counts / n) / b[at] / n ** (2 / 3)
    return float(spectrum.max() * (edges[at] + TRACY_WIDOM * spread))


def _padded(bars: Floats, length: int) -> Floats:
    return np.pad(bars, (0, max(length - len(bars), 0)), mode="edge")[:length]


def _above(draws: Floats) -> Floats:
    means, spreads = draws.mean(axis=0), draws.std(axis=0, ddof=1)
    # With rare values, a coincidence throws the odd draw far beyond the others.
    first = max(means[0] + FIRST_MARGIN * spreads[0], draws[:, 0].max() + spreads[0])
    return np.asarray(np.r_[first, (means + MARGIN * spreads)[1:]])


def _shuffles(rows: Rows, names: tuple[str, ...], seed: int) -> Iterator[Rows]:
    random, n = np.random.default_rng(seed), len(rows)
    columns = [rows.table[name] for name in names]
    cells = [
        random.permutation(rows.values(c.name) if isinstance(c, Quantity) else rows.codes(c.name))
        for c in columns
    ]

    def shuffled(column: Column, values: Any) -> Column:
        # A long column that is already shuffled need only be rotated, which is far quicker.
        values = np.roll(values, random.integers(n)) if n > 500 else random.permutation(values)
        if isinstance(column, Quantity):
            return Quantity(column.name, values)
        return replace(column.as_nominal(), codes=values)

    for _ in range(DRAWS):
        yield Rows(
            Table(tuple(map(shuffled, columns, cells, strict=True))), slice(0, n), rows.weights
        )


def _shuffled_bars(problem: Problem, length: int) -> Floats:
    roles = replace(problem.roles, sup_quantities=(), sup_nominals=())
    draws = []
    shuffles = _shuffles(distinct_rows(problem), roles.active, problem.settings.seed)
    for draw, rows in enumerate(shuffles):
        with uncached(), stage(draw, DRAWS):
            fitted = METHODS[roles.method].fit(Problem(problem.settings, roles, rows, None, 1))
        draws.append(_padded(fitted.eigenvalues, length))
    return _above(np.array(draws))


def _theoretical_bars(result: Result, spectrum: Floats) -> Floats:
    problem, length = result.problem, len(result.eigenvalues)
    n = result.n * efficiency(problem)
    # Eigenvalue j is at most the first of what is left without the j − 1 largest variances.
    first = range(min(length, len(spectrum), DISTINCT_BARS))
    bars = NOT_GAUSSIAN * np.array([upper_edge(spectrum[j:], max(n - 1, 1)) for j in first])
    if (rows := distinct_rows(problem)).weights is not None:  # a heavy row makes an axis
        bars += max(float(rows.masses.max()) - 1 / n, 0) * spectrum.sum()
    if result.method == "pca" and problem.settings.scale == "none":
        mean = problem.summary().spread.mean[: len(problem.roles.quantities)]
        bars = np.r_[bars[0] + mean @ mean, bars]
    return _padded(bars, length)


def column_bars(result: Result, spectrum: Floats, power: int) -> Floats:
    """For PCA, MCA and FAMD, the value that each eigenvalue must pass.

    `power` is 2 for the Burt table, whose eigenvalues are squares.
    """
    problem, n, p = result.problem, result.n, len(spectrum)
    # In cells read: a column has a fixed cost, and so have the products and the eigen-solver.
    work = (n + 1000) * len(problem.roles.active) + min(n, p) * p * (n + 10 * min(n, p)) // 100
    if n == len(problem.rows) and work <= SHUFFLED:
        return _shuffled_bars(problem, len(result.eigenvalues))
    bars = _theoretical_bars(result, spectrum)
    # Two outliers that fall in one row lift an eigenvalue by up to one variance.
    doubtful = 0 < result.eigenvalues[0] ** (1 / power) - bars[0] < spectrum[0]
    if n == len(problem.rows) and work <= SHUFFLED_IN_DOUBT and doubtful:
        return _shuffled_bars(problem, len(bars))
    return bars**power


def count_bars(result: Result, total: float) -> Floats:
    """The same for CA, where `total` counts fall in rows and columns independently."""
    length, down = len(result.eigenvalues), result.rows.rows.masses
    across = result.clouds["variables"].masses
    assert across is not None
    if len(down) * len(across) > SIMULATED_COUNTS or total > 1e15:
        sizes = [
            (len(across) - 1 - j, len(down) - 1 - j) for j in range(min(length, DISTINCT_BARS))
        ]
        bars = [n * upper_edge(np.ones(p), n) / total for p, n in sizes if min(p, n) > 0]
        return _padded(NOT_GAUSSIAN * np.array(bars), length)
    random = np.random.default_rng(result.problem.settings.seed)
    totals = np.maximum(np.round(total * down), 1).astype(int)
    tables = random.multinomial(totals, across / across.sum(), (DRAWS, len(down))) / totals.sum()
    expected = tables.sum(axis=2, keepdims=True) * tables.sum(axis=1, keepdims=True)
    firsts = np.linalg.svd(ratio(tables - expected, np.sqrt(expected)), compute_uv=False)[:, :1]
    # An axis takes nothing from the next, as it does in PCA, so each must pass the first of noise.
    return _above(np.repeat(firsts**2, length, axis=1))
