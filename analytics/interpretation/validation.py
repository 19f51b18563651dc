"""Cross-validated accuracy: the axes and the rule are both learned without the rows they judge."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Integers, Mask
from analytics.cache import cached
from analytics.classifier import Rule
from analytics.grouping import crosstab
from analytics.interpretation.contingency import crosses_columns
from analytics.messages import InputError
from analytics.model import Model
from analytics.pipeline import fit_again
from analytics.problem import Problem
from analytics.progress import stage
from analytics.result import Result
from analytics.rows import Rows
from analytics.table import Nominal

FOLDS = 5
# Past this many, a column names rows rather than grouping them.
MOST_CLASSES = 500


@dataclass(frozen=True, eq=False)
class Validation:
    levels: tuple[str, ...]
    # Rows of each true class (down) given each class (across).
    confusion: Integers
    # Shares of the rows' weight: correctly classified, and in the largest class.
    accuracy: float
    chance: float


def held_out(rows: Rows, codes: Integers, seed: int, folds: int = FOLDS) -> Iterator[Mask]:
    """Folds that each take their share of every class. Copies of a row stay in one fold."""
    _, first, copies = np.unique(rows.positions, return_index=True, return_inverse=True)
    shuffled = np.random.default_rng(seed).permutation(len(first))
    by_class = shuffled[np.argsort(codes[first][shuffled], kind="stable")]
    fold = np.empty(len(first), dtype=np.int8)
    fold[by_class] = np.arange(len(first)) % folds
    fold = fold[copies]
    return (fold == number for number in range(min(folds, len(first))))


def cross_validate(
    result: Result, class_: str, axis_sets: tuple[tuple[int, ...], ...]
) -> list[Validation]:
    """How well each set of axes (from 0) tells the classes apart. `()` is all of LDA's axes."""
    if crosses_columns(result):
        raise InputError("too_few_to_validate")
    if result.classifier:
        width = len(result.classifier.levels) - 1
    else:
        width = max(max(axes, default=result.k - 1) for axes in axis_sets) + 1
    return _validated(result.problem, class_, width, axis_sets)


def _classed(problem: Problem, class_: str) -> tuple[Nominal, Rows, Integers]:
    rows = problem.rows
    column = rows.table[class_].as_nominal()
    if column.missing:
        rows = rows.subset(~column.blanks()[rows.index])
    if len(rows) < 4 or len(column.levels) > MOST_CLASSES:
        raise InputError("too_few_to_validate")
    return column, rows, rows.codes(class_).astype(np.intp)


@cached
def _learned(problem: Problem, class_: str, width: int) -> list[tuple[Mask, Model, Rule]]:
    """Per fold: the rows held out, and the axes and the rule learned from the others."""
    column, rows, codes = _classed(problem, class_)
    folds = []
    for number, tested in enumerate(held_out(rows, codes, problem.settings.seed)):
        try:
            with stage(number, FOLDS):
                fold = fit_again(problem, rows.subset(~tested), width)
        except InputError as error:
            raise InputError("too_few_to_validate") from error
        learned = fold.rows.rows
        known = learned.codes(class_).astype(np.intp)
        rule = Rule.learned(fold.rows.coord, known, learned.masses, len(column.levels))
        folds.append((tested, fold.model, rule))
    return folds


@cached
def _validated(
    problem: Problem, class_: str, width: int, axis_sets: tuple[tuple[int, ...], ...]
) -> list[Validation]:
    column, rows, codes = _classed(problem, class_)
    predicted = np.empty((len(axis_sets), len(rows)), dtype=np.int16)
    for tested, model, rule in _learned(problem, class_, width):
        coord = model.coordinates(rows.subset(tested))
        k = coord.shape[1]  # a fold may lack the last axes
        for guesses, asked in zip(predicted, axis_sets, strict=True):
            axes = [axis for axis in asked or range(k) if axis < k] or [k - 1]
            guesses[tested] = rule.on_axes(axes).predict(coord[:, axes])
    return [_scored(column, codes, guesses, rows.masses) for guesses in predicted]


def _scored(column: Nominal, codes: Integers, predicted: Integers, masses: Floats) -> Validation:
    q = len(column.levels)
    confusion = crosstab(codes, predicted, (q, q)).astype(int)
    present = np.flatnonzero(confusion.sum(axis=1))
    return Validation(
        tuple(column.levels[code] for code in present),
        confusion[np.ix_(present, present)],
        float(masses @ (codes == predicted)),
        float(np.bincount(codes, masses).max()),
    )
