"""The error of NMF by number of components, on the cells it fits and on cells hidden from it."""

from dataclasses import dataclass, replace

import numpy as np

from analytics.arrays import Floats
from analytics.blocks import one_blas_thread
from analytics.cache import cached
from analytics.factorisation.descent import Factors, Objective, descend
from analytics.factorisation.quality import assess
from analytics.factorisation.solver import singular_start
from analytics.factorisation.survey import Survey, survey_of
from analytics.progress import stage
from analytics.result import Result

# Ranks are tried up to this one, then while the hidden cells gain, and around the one kept.
FIRST_RANKS, MOST_RANKS = 6, 20
# One known cell in ten is hidden at a time, until this many have been.
FOLDS, MOST_FOLDS, ENOUGH_HIDDEN = 10, 5, 400
FEWEST_CELLS = 40
SAMPLED_CELLS, FEWEST_ROWS = 120_000, 1000
# One more component must take this share off the error on hidden cells.
WORTHWHILE = 0.01
# The error settles long before W and H do.
QUICK = 2e-3, 60


@dataclass(frozen=True, eq=False)
class RankErrors:
    ranks: tuple[int, ...]
    # ‖V − WH‖ / ‖V‖ per rank. `held_out` is NaN where the table is too small to hide cells.
    fitted: Floats
    held_out: Floats
    # The rows used: a seeded sample of a large table.
    rows: int

    @property
    def best(self) -> int:
        """The lowest rank that predicts hidden cells nearly as well as any."""
        near = self.held_out <= (1 + WORTHWHILE) * self.held_out.min() + 1e-3
        return self.ranks[int(near.argmax())]


def _sample_size(columns: Survey) -> int:
    return min(len(columns.rows), max(SAMPLED_CELLS // len(columns.names), FEWEST_ROWS))


def _quick_fit(objective: Objective, rank: int, seed: int) -> Factors:
    return descend(objective, singular_start(objective.cells, rank, seed), *QUICK)


@cached
@one_blas_thread()
def _errors(columns: Survey, seed: int, rank: int) -> tuple[float, float]:
    random, rows = np.random.default_rng(seed), columns.rows
    chosen = np.sort(random.choice(len(rows), _sample_size(columns), replace=False))
    objective = columns.objective(rows.subset(chosen))
    objective = replace(objective, on_h=objective.on_h.over(len(rows) / len(chosen)))
    cells = objective.cells
    if not objective.total:
        return np.nan, np.nan
    fitted = assess(cells, _quick_fit(objective, rank, seed)).error

    known = np.ones(cells.values.shape, bool) if cells.known is None else cells.known
    if (count := int(known.sum())) < FEWEST_CELLS:
        return fitted, np.nan
    # Copies of a row hide the same cells, or one would give the other's away.
    _, copies = np.unique(rows.positions[chosen], return_inverse=True)
    fold = random.integers(FOLDS, size=known.shape, dtype=np.int8)[:, copies]
    residual = total = 0.0
    ends = np.add.outer(columns.ends, columns.source.shifts)[..., None] / columns.unit
    for number in range(min(MOST_FOLDS, 1 + ENOUGH_HIDDEN * FOLDS // count)):
        shown = known & (fold != number)
        shown |= known & ~(shown.any(axis=0) & shown.any(axis=1, keepdims=True))
        training = replace(objective, cells=cells.keeping(shown))
        if training.total:
            factors = _quick_fit(training, rank, seed)
            guesses = np.clip(factors.h.T @ factors.w, *ends)
            hidden = known & ~shown
            residual += float(cells.weigh((guesses - cells.values) ** 2 * hidden).sum())
            total += float(cells.weigh(cells.values**2 * hidden).sum())
    return fitted, float(np.sqrt(residual / total)) if total else np.nan


def errors_by_rank(result: Result) -> RankErrors:
    """Every rank has the result's own penalty."""
    problem, columns = result.problem, survey_of(result.problem, result.statistics["alpha"])
    highest = min(len(columns.names), len(columns.rows))
    errors: dict[int, tuple[float, float]] = {}

    def measure(rank: int) -> None:
        with stage(len(errors), max(FIRST_RANKS, len(errors)) + 2):
            errors[rank] = _errors(columns, problem.settings.seed, rank)

    def gathered() -> RankErrors:
        ranks = tuple(sorted(errors))
        fitted, held_out = np.array([errors[rank] for rank in ranks]).T
        return RankErrors(ranks, fitted, held_out, _sample_size(columns))

    for rank in range(1, min(highest, MOST_RANKS) + 1):
        measure(rank)
        if rank >= max(FIRST_RANKS, gathered().best + 2, min(result.k + 1, MOST_RANKS)):
            break
    measure(result.k)
    if _sample_size(columns) == len(columns.rows):
        errors[result.k] = result.statistics["relative_error"], errors[result.k][1]
    return gathered()
