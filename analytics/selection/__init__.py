"""Variable selection: a ranking, and an honest score for each number of variables kept."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Integers
from analytics.cache import cached
from analytics.interpretation.validation import FOLDS
from analytics.messages import InputError, Notice, Remedy
from analytics.pipeline import result_of
from analytics.problem import Problem
from analytics.progress import stage
from analytics.roles import Roles
from analytics.rows import Rows
from analytics.sampling import plan
from analytics.selection import filters, wrappers
from analytics.selection.candidates import Candidates
from analytics.selection.ranking import Ranking
from analytics.selection.scoring import Scores, accuracies, inertias
from analytics.settings import Settings
from analytics.settings.sampling import Sampling
from analytics.settings.selection import ALL_COLUMNS
from analytics.table import Quantity, Table

# Each takes the candidates, how many variables to rank at least, and a seed.
CRITERIA: dict[str, Callable[[Candidates, int, int], Ranking]] = {
    "variance": filters.variance,
    "chi2": filters.chi2,
    "anova": filters.anova,
    "information": filters.information,
    "mrmr": filters.mrmr,
    "forward": wrappers.forward,
    "wilks": wrappers.wilks,
    "l1": wrappers.l1,
}
USUAL_KEEP, DEPTH_STEP = 5, 20
MOST_CLASSES = 100
# Larger tables are ranked on a sample, which has no fewer rows than `FEWEST_ROWS`.
MOST_ROWS, MOST_CELLS, FEWEST_ROWS = 10_000, 10**7, 500
# These criteria try every feature at every step.
SEARCHES, SEARCHED_FEATURES = ("forward", "mrmr"), 2000


@dataclass(frozen=True, eq=False)
class Ranked:
    criterion: str
    class_: str | None
    # Best first, and the criterion's value for each; out of `candidates` variables.
    names: tuple[str, ...]
    merits: Floats
    candidates: int
    rows: int
    scores: Scores
    # Folds × `names`: each variable's rank, from 0, when a fold is left out.
    fold_ranks: Integers | None
    notices: tuple[Notice, ...]

    def kept(self, asked: int | None) -> int:
        """The default ignores the scores: the best point of a noisy curve would flatter."""
        return min(asked or min(USUAL_KEEP, (self.candidates + 1) // 2), len(self.names))


def default_criterion(roles: Roles) -> str:
    if not roles.class_:
        return "variance"
    return "mrmr" if set(roles.nominals) - {roles.class_} else "wilks"


def rank_variables(table: Table, settings: Settings) -> Ranked:
    """Ranks the active variables, or those that they were selected from."""
    if settings.among and settings.var:
        settings = settings.changed({"var": [n for n in settings.among if n != ALL_COLUMNS]})
    depth = DEPTH_STEP * -(-(settings.keep or 1) // DEPTH_STEP)
    return _ranked(result_of(table, settings).problem, settings.select, depth)


@cached
def _ranked(problem: Problem, asked: str | None, depth: int) -> Ranked:
    roles, seed, class_ = problem.roles, problem.settings.seed, problem.roles.class_
    names = tuple(name for name in roles.active if name != class_)
    if len(names) < 2:
        raise InputError("nothing_to_select")
    criterion = asked or default_criterion(roles)
    if not class_ and criterion != "variance":
        raise InputError(
            "selection_needs_class", remedies=[Remedy("by_variance", {"select": None})]
        )

    rows = _classed(problem.rows, class_) if class_ else problem.rows
    rows, notices = _manageable(rows, names, class_, criterion, seed)
    data, depth = Candidates.of(rows, names, class_), min(depth, len(names))
    if not data.deviation.any():
        raise InputError("no_variation")

    def rank(some: Candidates) -> Ranking:
        constant = np.bincount(some.owners, some.deviation) == 0
        return CRITERIA[criterion](some, depth, seed).ending_with(constant)

    with stage(0, FOLDS + 1):
        ranking = rank(data)
    scores = accuracies(data, rank, depth, seed) if class_ else inertias(data, ranking, depth)
    best, fold_ranks = ranking.variables[:depth], None
    if scores.folds is not None:
        same = scores.folds[:, :, None] == best
        fold_ranks = np.where(same.any(axis=1), same.argmax(axis=1), depth)
    ordered, merits = tuple(names[j] for j in best), ranking.scores[:depth]
    return Ranked(
        criterion, class_, ordered, merits, len(names), len(rows), scores, fold_ranks, notices
    )


def _classed(rows: Rows, class_: str) -> Rows:
    rows = rows.subset(~rows.table[class_].blanks()[rows.index])
    count, distinct = len(np.unique(rows.codes(class_))), len(np.unique(rows.positions))
    if not 2 <= count <= min(MOST_CLASSES, distinct / 2) or distinct < 2 * FOLDS:
        raise InputError(
            "selection_classes",
            column=class_,
            count=count,
            rows=distinct,
            high=MOST_CLASSES,
            fewest=2 * FOLDS,
            remedies=[Remedy("by_variance", {"select": None, "class": ""})],
        )
    return rows


def _manageable(
    rows: Rows, names: tuple[str, ...], class_: str | None, criterion: str, seed: int
) -> tuple[Rows, tuple[Notice, ...]]:
    columns = (rows.table[name] for name in names)
    width = sum(1 if isinstance(c, Quantity) else len(c.as_nominal().levels) for c in columns)
    widest = MOST_CELLS // min(len(rows), FEWEST_ROWS)
    if width > widest:
        raise InputError("too_wide_to_select", count=width, limit=widest)
    if criterion in SEARCHES and width > SEARCHED_FEATURES:
        remedies = [Remedy("by_wilks", {"select": "wilks"})]
        raise InputError(
            "too_wide_to_search", count=width, limit=SEARCHED_FEATURES, remedies=remedies
        )
    cells = MOST_CELLS // 20 if criterion in (*SEARCHES, "l1") else MOST_CELLS
    if len(rows) <= (most := int(np.clip(cells // width, FEWEST_ROWS, MOST_ROWS))):
        return rows, ()
    options = Sampling(sample="stratified" if class_ else "simple", strata=(class_ or "",), n=most)
    sample = plan(rows, options).draw(seed)
    return sample.rows, (Notice("selection_sampled", count=most, total=len(rows)),)
