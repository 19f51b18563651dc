"""Drawing again and again: the spread of results under each design, and at each size."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats
from analytics.cache import cached
from analytics.messages import InputError, LimitError, Remedy
from analytics.methods import METHODS
from analytics.progress import advance, stage
from analytics.result import Result
from analytics.sampling.design import Design, Sample, plan
from analytics.sampling.estimates import Target, estimate, true_means
from analytics.sampling.fidelity import Reference
from analytics.sampling.groups import clusters_of, default_cluster
from analytics.settings.sampling import SEEDS

COMPARED = ("simple", "stratified", "cluster")
FEWEST_DRAWS, MOST_DRAWS = 20, 200
# About this many cells are read by all the draws of one design; more if the link asks.
BUDGET, ASKED_BUDGET = 2 * 10**7, 2 * 10**9
EIGENVALUES = 3
SIZES, SMALLEST, LARGEST = 10, 10, 100_000
# A size is enough when this share of the draws lie within this many degrees of the whole table.
MOST, CLOSE = 0.9, 5.0


@dataclass(frozen=True, eq=False)
class Repeated:
    """One line per draw. NaN stands where a draw gives no estimate, or no such axis."""

    design: Design
    rows: Floats
    means: Floats
    # Whether the 95 % interval held the population's value, as 0 or 1.
    covered: Floats
    eigenvalues: Floats


@dataclass(frozen=True, eq=False)
class Curve:
    """Per size: the rows expected, and the angle that half and `MOST` of the draws stay under."""

    rows: Floats
    median: Floats
    high: Floats
    draws: int

    @property
    def enough(self) -> int | None:
        """The size from which on most draws are close, read between the two sizes around it."""
        if not len(far := np.flatnonzero(self.high > CLOSE)):
            return round(float(self.rows[0]))
        if far[-1] == len(self.rows) - 1:
            return None
        around = [far[-1] + 1, far[-1]]
        size = np.exp(np.interp(CLOSE, self.high[around], np.log(self.rows[around])))
        step = 10 ** max(int(np.log10(size)) - 1, 0)
        return int(min(step * math.ceil(size / step), round(self.rows[around[0]])))


def count_draws(full: Result, design: Design, asked: int | None) -> int:
    """It depends on sizes and not on a clock, so that a link shows the same everywhere."""
    n, m = design.expected_rows, len(full.problem.roles.active)
    cells = len(design.population) / 5 + n * m * (1 + min(n, m) / 50)
    usual, most = BUDGET / cells // 10 * 10, max(int(ASKED_BUDGET / cells), MOST_DRAWS)
    if not METHODS[full.method].nested:  # an iterative fit is slow however few the rows
        usual, most = FEWEST_DRAWS, MOST_DRAWS
    if asked and asked > most:
        remedy = Remedy("fewer_resamples", {"draws": most})
        raise LimitError("too_many_draws", count=asked, most=most, remedies=[remedy])
    return asked or int(np.clip(usual, FEWEST_DRAWS, MOST_DRAWS))


def resized(design: Design, kind: str, rows: float) -> Design:
    """A design of this kind, on the same strata or clusters, that draws about so many rows."""
    population, options, n = design.population, design.options, min(rows, len(design.population))
    if kind == "cluster":
        clusters = clusters_of(population, options.cluster or default_cluster(population.table))
        n = rows * len(clusters) / len(population)
        n = min(max(n, 1), len(clusters))
    changes = {"sample": kind, "n": round(n), "rate": None, "stratum_rate": None}
    if kind != options.sample:
        changes |= {"replace": None, "one_pass": None}
    return plan(population, options.changed(changes))


@cached
def rivals(design: Design) -> tuple[list[Design], dict[str, InputError]]:
    """This design among the usual ones of its size; and why some cannot be drawn."""
    designs, refused = [], {}
    own = None if design.replace else design.options.sample
    for kind in COMPARED:
        try:
            designs.append(design if kind == own else resized(design, kind, design.expected_rows))
        except InputError as error:
            refused[kind] = error
    return designs if own in COMPARED else [design, *designs], refused


def _draws(designs: Sequence[Design], draws: int) -> Iterator[tuple[int, int, Sample]]:
    for i, design in enumerate(designs):
        for j in range(draws):
            advance(i * draws + j, len(designs) * draws)
            # The first draw is the one on show; no other seed of a link repeats the rest.
            yield i, j, design.draw(design.options.seed + j * SEEDS)


def _analyses(
    reference: Reference, designs: Sequence[Design], draws: int
) -> Iterator[tuple[int, int, Result]]:
    """Those of the draws that can be analysed."""
    for i, j, sample in _draws(designs, draws):
        try:
            with stage(i * draws + j, len(designs) * draws):
                result = reference.refit(sample)
        except InputError:
            continue
        yield i, j, result


@cached
def _eigenvalues(reference: Reference, design: Design, draws: int) -> Floats:
    designs, axes = rivals(design)[0], min(EIGENVALUES, len(reference.full.eigenvalues))
    eigenvalues = np.full((len(designs), draws, axes), np.nan)
    for i, j, result in _analyses(reference, designs, draws):
        eigenvalues[i, j, : len(result.eigenvalues)] = result.eigenvalues[:axes]
    return eigenvalues


@cached
def repeat(reference: Reference, design: Design, target: Target, draws: int) -> list[Repeated]:
    """The same draws serve every target, so that following another one fits nothing again."""
    designs, eigenvalues = rivals(design)[0], _eigenvalues(reference, design, draws)
    truth = true_means(design.population, (target,))[0]
    rows, means, covered = np.full((3, len(designs), draws), np.nan)
    for i, j, sample in _draws(designs, draws):
        found = estimate(sample, target)
        rows[i, j], means[i, j] = len(sample.rows), found.mean
        if not np.isnan(found.margin):
            covered[i, j] = found.covers(truth)
    parts = zip(designs, rows, means, covered, eigenvalues, strict=True)
    return [Repeated(*each) for each in parts]


@cached
def fidelity_curve(
    reference: Reference, design: Design, axes: tuple[int, ...], draws: int
) -> Curve:
    """The angle to the whole table's `axes` by size. A draw with no result counts as 90°."""
    largest = min(0.9 * len(design.population), LARGEST)
    by_size: dict[float, Design] = {}
    count = SIZES if METHODS[reference.full.method].nested else SIZES // 2
    for rows in np.geomspace(min(SMALLEST, largest / 2), largest, count):
        with suppress(InputError):  # fewer rows than strata
            other = resized(design, design.options.sample or "simple", float(f"{rows:.2g}"))
            by_size[round(other.expected_rows, 6)] = other
    designs = list(by_size.values()) or [design]
    angles = np.full((len(designs), draws), 90.0)
    for i, j, result in _analyses(reference, designs, draws):
        angles[i, j] = reference.match(result).angle(axes)
    median, high = np.quantile(angles, [0.5, MOST], axis=1)
    return Curve(np.array([d.expected_rows for d in designs]), median, high, draws)
