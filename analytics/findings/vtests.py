"""v-tests: how far a group is from a random draw of as many rows, as a normal deviate."""

import numpy as np
from scipy.special import gammaln, ndtri, ndtri_exp, xlogy

from analytics.arrays import Floats, ratio

LEVEL = 0.05
# Past this variance, the hypergeometric tail is as good as normal, and long to add up.
EXACT_VARIANCE = 2500


def threshold(tests: int = 1) -> float:
    """The |v| that any of so many tests passes by chance once in twenty (Bonferroni)."""
    return float(-ndtri(LEVEL / 2 / max(tests, 1)))


def of_mean(gap: Floats, variance: Floats, share: Floats, count: Floats) -> Floats:
    """For a group that holds `share` of `count` rows, and whose mean is `gap` above theirs."""
    rest = np.where(share < 1 - 1e-12, 1 - share, 0)
    return gap * np.sqrt(ratio(np.maximum(count - 1, 0) * share, variance * rest))


def of_counts(table: Floats) -> Floats:
    """For each cell of groups × modalities, from its hypergeometric mid-p value."""
    table = np.round(table)
    n = table.sum()
    drawn, marked = np.broadcast_arrays(table.sum(axis=1, keepdims=True), table.sum(axis=0))
    cells = np.array([table, drawn - table, marked - table, n - drawn - marked + table])
    margins = [drawn * marked, drawn * (n - marked), (n - drawn) * marked]
    expected = ratio(np.array([*margins, (n - drawn) * (n - marked)]), n)
    size = np.sqrt(2 * np.maximum(xlogy(cells, ratio(cells, expected)).sum(axis=0), 0))

    variance = ratio(expected[0] * expected[3], n)
    exact = (variance > 0) & (variance < EXACT_VARIANCE) & (n < 1e10)
    # A deficit is an excess of the rows that lack the modality.
    excess = np.where(table >= expected[0], cells, cells[[1, 0, 3, 2]])[:, exact]
    size[exact] = np.abs(ndtri_exp(_log_upper_tail(*excess)))
    return np.asarray(np.sign(table - expected[0]) * size)


def _log_upper_tail(a: Floats, b: Floats, c: Floats, d: Floats) -> Floats:
    """ln(P(X > a) + P(X = a) / 2) in the table (a b / c d). In logarithms, nothing underflows."""
    margins, cells = np.array([a + b, c + d, a + c, b + d]), np.array([a, b, c, d, a + b + c + d])
    log_point = gammaln(margins + 1).sum(axis=0) - gammaln(cells + 1).sum(axis=0)
    term, total, step = np.ones(len(a)), np.full(len(a), 0.5), 0
    while (term > 1e-13 * total).any():
        term *= (b - step) * (c - step) / ((a + step + 1) * (d + step + 1))
        total += term
        step += 1
    return np.asarray(log_point + np.log(total))
