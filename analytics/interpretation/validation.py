"""Cross-validated accuracy: the axes and the rule are both learned without the rows they judge."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Integers, Mask
from analytics.cache import cached
from analytics.classifier import Rule
from analytics.messages import InputError
from analytics.pipeline import refit
from analytics.progress import Watch, advance, watched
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
    # Shares of the rows' weight: rightly classed, and in the largest class.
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


@cached
def cross_validate(
    result: Result, class_: str, axis_sets: tuple[tuple[int, ...], ...]
) -> list[Validation]:
    """How well each set of axes (from 0) tells the classes apart. `()` is all of LDA's axes."""
    rows = result.problem.rows
    column = rows.table[class_].as_nominal()
    if column.missing:
        rows = rows.subset(~column.blanks()[rows.index])
    codes, q = rows.codes(class_).astype(np.intp), len(column.levels)
    if len(rows) < 4 or q > MOST_CLASSES or result.table is not rows.table:
        raise InputError("too_few_to_validate")
    width = max(max(axes, default=q - 2) for axes in axis_sets) + 1
    width = max(width, 1) if result.classifier or all(axis_sets) else result.k
    predicted = np.empty((len(axis_sets), len(rows)), dtype=np.intp)
    for number, tested in enumerate(held_out(rows, codes, result.problem.settings.seed)):
        advance(number, FOLDS)
        with watched(Watch()):  # a fold's own progress would make the bar go back
            predicted[:, tested] = _predict(result, column, rows, tested, axis_sets, width)
    return [_scored(column, codes, guess, rows.masses) for guess in predicted]


def _predict(
    result: Result,
    column: Nominal,
    rows: Rows,
    tested: Mask,
    axis_sets: tuple[tuple[int, ...], ...],
    width: int,
) -> list[Integers]:
    try:
        fold = refit(result, rows.subset(~tested), width)
    except InputError as error:
        raise InputError("too_few_to_validate") from error
    learned = fold.rows.rows
    codes = learned.codes(column.name).astype(np.intp)
    rule = Rule.learned(fold.rows.coord, codes, learned.masses, len(column.levels))
    coord = fold.model.coordinates(rows.subset(tested))
    # A fold may lack the last axes.
    sets = [[a for a in axes or range(fold.k) if a < fold.k] or [fold.k - 1] for axes in axis_sets]
    return [rule.on_axes(axes).predict(coord[:, axes]) for axes in sets]


def _scored(column: Nominal, codes: Integers, predicted: Integers, masses: Floats) -> Validation:
    q = len(column.levels)
    confusion = np.bincount(codes * q + predicted, minlength=q * q).reshape(q, q)
    present = np.flatnonzero(confusion.sum(axis=1))
    return Validation(
        tuple(column.levels[code] for code in present),
        confusion[np.ix_(present, present)],
        float(masses @ (codes == predicted)),
        float(np.bincount(codes, masses).max()),
    )
