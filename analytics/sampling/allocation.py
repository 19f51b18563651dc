"""How much to draw, and in which strata. It depends on counts and spreads alone."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from analytics.arrays import Floats, Integers
from analytics.messages import InputError, Remedy
from analytics.settings.base import split_parts
from analytics.settings.sampling import Sampling, parse_stratum_rate

# Quotas are compared to this many decimals, so that rounding errors never decide a tie.
DECIMALS = 6
# A stratum without spread weighs this little: it grows only once the others are exhausted.
NO_SPREAD = 1e-9
# With replacement, a sample may be this many times as large as its population.
MOST_COPIES = 10


def default_size(rows: int) -> int:
    return min(rows, max(2, min(math.ceil(rows / 2), max(100, math.ceil(rows / 10)))))


def default_rate(rows: int) -> float:
    return round(default_size(rows) / rows, 2)


def at_rate(count: int, rate: float) -> int:
    """⌈rate · count⌉, with the rate as typed: in binary, 0.07 × 100 is above 7."""
    return math.ceil(Fraction(str(rate)) * count)


def _checked(code: str, n: int, low: int, high: int, **values: object) -> int:
    if not low <= n <= high:
        remedy = Remedy("nearest_size", {"n": min(max(n, low), high), "rate": None})
        raise InputError(code, n=n, low=low, high=high, remedies=[remedy], **values)
    return n


def simple_size(total: int, options: Sampling) -> float:
    """The rows of a simple sample, or those expected of a Bernoulli one."""
    bernoulli, rate = options.sample == "bernoulli", by_rate(options) and options.rate
    n = at_rate(total, rate) if rate else options.n or default_size(total)
    most = MOST_COPIES * total if options.replace and not bernoulli else total
    _checked("sample_size", n, 2, most, total=total)
    return float(rate * total if rate and bernoulli else n)


def cluster_size(count: int, total: int, options: Sampling, name: str) -> int:
    """How many to draw of the `count` clusters of the column `name`, which hold `total` rows."""
    rate = by_rate(options) and options.rate
    usual = min(count, max(2, math.ceil(count * default_size(total) / total)))
    n = at_rate(count, rate) if rate else options.n or usual
    return _checked("cluster_count", n, 1, count, column=name)


def allocate(n: int, counts: Integers, claims: Floats) -> Integers:
    """Shares n in proportion to `claims`, giving each stratum between 1 row and all its rows."""
    claims = np.maximum(claims / (claims.max() or 1), NO_SPREAD * counts / counts.max())

    def quotas(factor: float) -> Floats:
        return np.asarray(np.clip(factor * claims, 1, counts))

    # The total is linear in the factor between the points where a stratum meets a bound.
    bends = np.sort(np.concatenate([1 / claims, counts / claims]))
    after = bisect_left(bends, float(n), 1, len(bends) - 1, key=lambda f: float(quotas(f).sum()))
    low, high = quotas(bends[after - 1]), quotas(bends[after])
    exact = low + (high - low) * (n - low.sum()) / (high.sum() - low.sum() or 1)

    sizes: Integers = np.floor(exact.round(DECIMALS)).astype(np.int64)
    by_remainder = np.argsort((sizes - exact).round(DECIMALS), kind="stable")
    sizes[by_remainder[: n - sizes.sum()]] += 1
    return sizes


def stratum_sizes(
    counts: Integers,
    options: Sampling,
    spreads: Floats | None = None,
    levels: Sequence[tuple[str, ...]] = (),
) -> Floats:
    """The rows to draw in each stratum: exact numbers, or expected ones under `one_pass`.

    `spreads` are the strata's standard deviations, needed when `needs_spreads(options)`.
    `levels` name the strata, and are needed with `stratum_rate`.
    """
    total, strata = int(counts.sum()), len(counts)
    if by_rate(options):
        rates = _rates(options, total, levels) if options.stratum_rate else [options.rate or 1]
        if options.one_pass:
            return np.asarray(counts * np.array(rates, dtype=float))
        pairs = zip(counts.tolist(), np.broadcast_to(rates, strata).tolist(), strict=True)
        return np.array([at_rate(count, rate) for count, rate in pairs], dtype=float)

    n = options.n or min(total, max(default_size(total), 2 * strata))
    _checked("stratified_size", n, max(strata, 2), total, strata=strata)
    claims = np.ones(strata) if options.allocation == "equal" else counts.astype(float)
    if needs_spreads(options):
        claims = claims * np.asarray(spreads)
    return allocate(n, counts, claims).astype(float)


def by_rate(options: Sampling) -> bool:
    """Whether the size is given as rates, and not as a number to share."""
    typed = options.sample == "stratified" and bool(options.stratum_rate)
    if options.n and (options.rate or typed):
        keep_n = Remedy("keep_size", {"rate": None, "stratum_rate": None})
        raise InputError("size_and_rate", remedies=[keep_n, Remedy("keep_rate", {"n": None})])
    return typed or options.rate is not None


def needs_spreads(options: Sampling) -> bool:
    return options.allocation == "neyman" and not by_rate(options)


def _rates(options: Sampling, total: int, levels: Sequence[tuple[str, ...]]) -> list[float]:
    typed, known = dict(map(parse_stratum_rate, options.stratum_rate)), set(levels)
    if unknown := [stratum for stratum in typed if stratum not in known]:
        kept = [value for value in options.stratum_rate if tuple(split_parts(value)[:-1]) in known]
        raise InputError(
            "unknown_stratum",
            stratum=":".join(unknown[0]),
            known=[":".join(stratum) for stratum in levels],
            remedies=[Remedy("forget_rates", {"stratum_rate": kept})],
        )
    return [typed.get(stratum, options.rate or default_rate(total)) for stratum in levels]
