"""How many axes to keep: what each classical rule says, and which to follow."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from scipy.special import chdtrc

from analytics.arrays import Floats, Mask
from analytics.axes import NULL
from analytics.blocks import one_blas_thread
from analytics.cache import cached, uncached
from analytics.factorisation.ranks import errors_by_rank
from analytics.interpretation.chance import column_bars, count_bars, efficiency, unrelated_spectrum
from analytics.interpretation.contingency import holds_counts
from analytics.interpretation.validation import cross_validate
from analytics.interpretation.wilks import wilks_tests
from analytics.messages import InputError
from analytics.methods import METHODS
from analytics.problem import Problem
from analytics.result import Result
from analytics.settings.axis_rules import AxisRules

# The level of the tests, and the stricter one at which any structure at all is claimed.
LEVEL, STRICT_LEVEL = 0.05, 0.003
# A longer tail would drag the elbow to the right.
ELBOW_AXES = 20
VALIDATED_AXES, VALIDATED_ROWS, VALIDATED_WORK = 15, 10_000, 10**9
# More axes must gain at least this much accuracy, however many rows attest it.
WORTHWHILE = 0.005


@dataclass(frozen=True)
class Advice:
    rule: str
    count: int
    # The figures behind it, for its wording.
    values: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class AxisCount:
    rules: tuple[Advice, ...]
    recommended: Advice
    # Whether the table holds anything beyond chance.
    structured: bool
    # The share that each axis must pass in parallel analysis, in percent.
    chance: Floats | None = None


@dataclass(frozen=True)
class _Fit:
    """A key of the cache for which keeping more axes, or reversing one, changes nothing."""

    problem: Problem
    result: Result = field(compare=False)


def count_axes(result: Result, options: AxisRules | None = None) -> AxisCount:
    """The rules that apply to this result's method. The recommendation is one of them."""
    counted = _judged(_Fit(result.problem, result))
    if not METHODS[result.method].nested:
        return counted
    options, percent = options or AxisRules(), result.percent
    rules = [Advice("elbow", elbow(percent))] if len(percent) > 2 else []
    if (short := leading(np.cumsum(percent) < options.share - 1e-9)) < len(percent):
        rules.append(Advice("share", short + 1, {"share": options.share}))
    within = leading(percent * options.condition >= percent[0] * (1 - NULL))
    rules.append(Advice("condition", within, {"bound": options.condition}))
    rules += counted.rules
    if _complete(result):
        return replace(counted, rules=tuple(rules))
    # Only the first eigenvalues of a large table are known: a rule that keeps them all may go on.
    best = counted.recommended
    rules = [advice for advice in rules if advice.count < len(percent) and advice is not best]
    best = replace(best, values={**best.values, "at_least": best.count == len(percent)})
    return replace(counted, rules=(*rules, best), recommended=best)


def _complete(result: Result) -> bool:
    return bool(result.percent.sum() > 100 - 1e-4)


def leading(passed: Mask) -> int:
    """How many pass before the first that fails."""
    return int(np.cumprod(passed).sum())


def elbow(values: Floats) -> int:
    """The axes before the point that lies farthest under the chord of the scree plot."""
    values = values[:ELBOW_AXES]
    return max(int(np.argmax(np.linspace(values[0], values[-1], len(values)) - values)), 1)


def equality_p_values(eigenvalues: Floats, n: float) -> Floats:
    """Bartlett's test that eigenvalue i and all after it are equal, for each i but the last."""
    p = len(eigenvalues)
    left = np.arange(p, 0, -1)
    means, logs = _tails(eigenvalues) / left, _tails(np.log(eigenvalues))
    statistic = (n - 1 - (2 * p + 5) / 6) * np.maximum(left * np.log(means) - logs, 0)
    return np.asarray(chdtrc(((left + 2) * (left - 1) / 2)[:-1], statistic[:-1]))


def _tails(values: Floats) -> Floats:
    return np.cumsum(values[::-1])[::-1]


def _kaiser(values: Floats, mean: float) -> Advice:
    return Advice("kaiser", leading(values > mean * (1 + NULL)))


def _parallel(result: Result, bars: Floats) -> AxisCount:
    count = leading(result.eigenvalues > bars * (1 + NULL))
    advice = Advice("parallel", count)
    return AxisCount((), advice, count > 0, bars * result.percent[0] / result.eigenvalues[0])


def _of_columns(result: Result) -> AxisCount:
    """PCA, MCA and FAMD, where chance means columns that are unrelated."""
    problem, settings = result.problem, result.problem.settings
    if not problem.roles.nominals and not problem.summary().standardising().any():
        return AxisCount((), Advice("untested", 0), False)  # uncentred, on constant columns
    power = 2 if result.method == "mca" and settings.table == "burt" else 1
    values, n = result.eigenvalues ** (1 / power), result.n * efficiency(problem)
    spectrum = unrelated_spectrum(result)
    inertia = 100 * values[0] / result.percent[0] if power == 1 else spectrum.sum()
    rules = [_kaiser(values, float(inertia) / len(spectrum))]
    if n > len(spectrum) + 2 and len(values) > 1 and _complete(result):
        differ = leading(equality_p_values(values, n) < LEVEL)
        rules.append(Advice("equality", differ + (differ == len(values) - 1)))

    bars = column_bars(result, spectrum, power)
    counted = _parallel(result, bars)
    if result.method == "pca" and settings.scale != "normed":
        # One large variance, or the mean, makes a first axis whether or not columns are related.
        normed = replace(problem, settings=settings.model_copy(update={"scale": "normed"}), width=1)
        related = _of_columns(METHODS["pca"].fit(normed)).structured
        count = related * (1 + leading(result.eigenvalues[1:] > bars[1:] * (1 + NULL)))
        advice = replace(counted.recommended, count=count)
        counted = replace(counted, recommended=advice, structured=related)
    if problem.unfilled is not None:
        # Imputation writes its own axes into the blanks, even of noise.
        unfilled = replace(problem, rows=problem.unfilled, sup_rows=None, unfilled=None, width=1)
        counted = replace(_of_columns(METHODS[result.method].fit(unfilled)), chance=None)
    rules += _accuracy(result)
    return replace(counted, rules=(*rules, counted.recommended))


def _of_counts(result: Result) -> AxisCount:
    """CA, where chance means rows independent of columns."""
    values, height, width = result.eigenvalues, len(result.rows), len(result.clouds["variables"])
    inertia = 100 * values[0] / result.percent[0]
    kaiser = _kaiser(values, inertia / (min(height, width) - 1))
    if not holds_counts(result):
        return AxisCount((kaiser,), Advice("untested", 0), False)
    total = result.statistics["chi2"] / inertia * efficiency(result.problem)
    # Malinvaud's χ² on the inertia that the first axes leave.
    before = np.arange(min(len(values), height - 1, width - 1))
    left = np.maximum(inertia - np.cumsum(values) + values, 0)[before]
    p_values = chdtrc((height - 1 - before) * (width - 1 - before), total * left)
    counted = _parallel(result, count_bars(result, total))
    nullity = Advice("nullity", leading(p_values < LEVEL))
    if not counted.structured and p_values[0] < STRICT_LEVEL / 3 and total > 5 * height * width:
        # An association spread over many axes lifts none of them far.
        return AxisCount((kaiser, nullity, counted.recommended), nullity, True, counted.chance)
    return replace(counted, rules=(kaiser, nullity, counted.recommended))


def _of_classes(result: Result) -> AxisCount:
    """LDA, where chance means classes with the same mean."""
    n, rank = int(result.n * efficiency(result.problem)), result.statistics["rank"]
    classes, structured = len(result.clouds["classes"]), False
    rules = [_kaiser(result.percent, 100 / len(result.percent))] if len(result.percent) > 1 else []
    if "wilks" in result.statistics and n > rank + classes:
        p_values = wilks_tests(result.eigenvalues, n, rank, classes)["rao_p"]
        rules.append(Advice("nullity", leading(p_values < LEVEL)))
        structured = bool(p_values[0] < STRICT_LEVEL)
    for advice in _accuracy(result):
        structured = structured or advice.count > 0
        # Rare classes may differ, and yet never be the most probable.
        rules.insert(len(rules) if advice.count or not structured else 0, advice)
    if not rules or rules[-1].rule == "kaiser":
        # Too few rows to judge by: nothing is claimed.
        return AxisCount(tuple(rules), Advice("untested", 0), False)
    return AxisCount(tuple(rules), rules[-1] if structured else Advice("separation", 0), structured)


def _accuracy(result: Result) -> list[Advice]:
    """The fewest axes within one standard error of the best accuracy; none if that is chance."""
    problem, class_, m = (
        result.problem,
        result.problem.roles.class_,
        len(result.problem.roles.active),
    )
    n = min(len(problem.rows), VALIDATED_ROWS)
    if not class_ or class_ in problem.roles.active or n * m * min(n, m) > VALIDATED_WORK:
        return []
    random = np.random.default_rng(problem.settings.seed)
    rows = problem.rows.subset(np.sort(random.choice(len(problem.rows), n, replace=False)))
    roles = replace(problem.roles, sup_quantities=(), sup_nominals=())
    some = replace(result, problem=replace(problem, rows=rows, roles=roles))
    counts = range(1, min(len(result.eigenvalues), VALIDATED_AXES) + 1)
    try:
        with uncached():
            scores = cross_validate(some, class_, tuple(tuple(range(count)) for count in counts))
    except InputError:
        return []
    accuracies, chance = np.array([score.accuracy for score in scores]), scores[0].chance
    best, tested = accuracies.max(), scores[0].confusion.sum() * efficiency(some.problem)
    slack = max(np.sqrt(max(best * (1 - best), 0) / tested), WORTHWHILE)
    count = int(np.argmax(accuracies >= best - slack)) + 1
    values = {"accuracy": 100 * accuracies[count - 1], "chance": 100 * chance, "column": class_}
    values |= {"rows": n, "sampled": n < result.n, "tried": len(counts)}
    beats_chance = best - chance > 3.3 * np.sqrt(max(chance * (1 - chance), 0) / tested) + NULL
    return [Advice("accuracy", count if beats_chance else 0, values)]


def _of_ranks(result: Result) -> AxisCount:
    """NMF, whose first component is there even in noise: it is the columns' means."""
    errors = errors_by_rank(result)
    if np.isnan(errors.held_out).any():
        return AxisCount((), Advice("untested", 1), False)
    error = errors.held_out[errors.ranks.index(errors.best)]
    values = {"error": 100 * error, "rows": errors.rows, "sampled": errors.rows < result.n}
    advice = Advice("held_out", errors.best, values)
    return AxisCount((advice,), advice, errors.best > 1)


@cached
@one_blas_thread()
def _judged(fit: _Fit) -> AxisCount:
    result = fit.result
    judge = {"ca": _of_counts, "lda": _of_classes, "nmf": _of_ranks}.get(result.method, _of_columns)
    return judge(result)
