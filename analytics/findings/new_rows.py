"""The rows of a second table, placed on the fitted axes and, after LDA, classified."""

from dataclasses import dataclass, replace

import numpy as np

from analytics.arrays import Floats, Integers, Mask
from analytics.cache import cached
from analytics.clouds import RowCloud
from analytics.findings.conforming import conformed
from analytics.grouping import crosstab
from analytics.interpretation.contingency import count_columns, crosses_columns
from analytics.limits import enforce
from analytics.messages import InputError, Notice, Remedy
from analytics.methods import METHODS
from analytics.model import Model, Projection
from analytics.result import Matrix, Result
from analytics.roles import Roles
from analytics.rows import Rows
from analytics.table import Nominal, Quantity, Table

FILL = Remedy("fill_new", {"new_fill": True})


@dataclass(frozen=True, eq=False)
class NewRows:
    cloud: RowCloud
    notices: tuple[Notice, ...]
    # After LDA: rows × classes, in the order of `classes`.
    classes: tuple[str, ...] = ()
    posteriors: Floats | None = None
    # If the table has the class column: rows of each true class (down) given each class (across).
    confusion: Matrix | None = None

    @property
    def predicted(self) -> Nominal | None:
        if self.posteriors is None:
            return None
        return Nominal.of("predicted", self.posteriors.argmax(axis=1), self.classes)


@cached
def project(result: Result, table: Table, fill: bool = False) -> NewRows:
    """`table` is as it was read. With `fill`, what it lacks stands at the fitted rows' mean."""
    roles = result.problem.roles
    absent = [name for name in roles.active if name not in table]
    if len(absent) == len(roles.active):
        known = [column.name for column in table.columns]
        raise InputError("new_unrelated", columns=absent, known=known)
    if absent and (crosses_columns(result) or not fill):
        raise InputError(
            "new_lacks", columns=absent, remedies=[FILL] * (not crosses_columns(result))
        )
    notices = [Notice("new_filled_columns", columns=absent)] if absent else []
    if crosses_columns(result):
        rows, label = _crossed(result, table, notices), result.rows.label
    else:
        columns = [conformed(result.problem, table, name, notices) for name in roles.active]
        label = _label(table, roles)
        rows = Rows.of(Table((*columns, table[label]) if label else tuple(columns)))
        rows = _placeable(result, rows, absent, fill, notices)
    model = _open_to_unseen(result.model)
    cloud = RowCloud(rows, model.coordinates(rows), model, label, None, result.rows.stretch)
    if not (classifier := result.classifier):
        return NewRows(cloud, tuple(notices))
    placed = NewRows(cloud, tuple(notices), tuple(classifier.levels), classifier.posteriors(rows))
    if roles.class_ not in table:
        return placed
    truth = conformed(result.problem, table, roles.class_ or "", notices).as_nominal()
    return replace(placed, notices=tuple(notices), confusion=_confusion(placed, truth))


def _label(table: Table, roles: Roles) -> str | None:
    """The first table's column of names, or else the second's own."""
    others = [c for c in table.columns if c.name not in (*roles.active, roles.class_)]
    if any(column.name == roles.label for column in others):
        return roles.label
    naming = [c for c in others if c.kind == "identifier"]
    naming += [c for c in others if isinstance(c, Nominal) and len(c.levels) == len(table) > 1]
    return naming[0].name if naming else None


def _placeable(
    result: Result, rows: Rows, absent: list[str], fill: bool, notices: list[Notice]
) -> Rows:
    """Incomplete rows meet the fate that they would have met in the fitted table."""
    problem, method = result.problem, METHODS[result.method]
    given = [name for name in problem.roles.quantities if name not in absent]
    blanks: Integers = np.zeros(len(rows), dtype=int)
    for name in given:
        if rows.table[name].missing:
            blanks += rows.table[name].blanks()
    kept: Mask = blanks < len(given) + len(problem.roles.nominals)
    drops = (problem.settings.missing or method.missing) == "drop" and not fill
    if drops and (count := int(np.count_nonzero(kept & (blanks > 0)))):
        notices.append(Notice("new_dropped", count=count, remedies=[FILL]))
    elif method.missing != "keep" and (cells := int(blanks[kept].sum())):
        notices.append(Notice("new_filled_cells", cells=cells))
    if counted := count_columns(result):
        for name in counted:
            if (rows.values(name) < 0).any():
                raise InputError("new_negative", column=name, lowest=np.nanmin(rows.values(name)))
        kept &= np.any([rows.values(name) > 0 for name in counted], axis=0)
    if empty := int(np.count_nonzero(~kept)):
        notices.append(Notice("new_empty", count=empty))
    if drops:
        kept &= blanks == 0
    if not kept.any():
        raise InputError("new_none_left", remedies=[FILL] * drops)
    return rows if kept.all() else rows.subset(kept)


def _open_to_unseen(model: Model) -> Model:
    """Gives each nominal one more modality, which moves a row as the average modality does."""
    if not isinstance(model, Projection) or not model.features.nominals:
        return model
    features = model.features
    starts = len(features.quantities) + features.starts
    average = np.add.reduceat(model.centre[:, None] * model.matrix, starts[:-1])
    return Projection(
        replace(features, widths=tuple(width + 1 for width in features.widths)),
        np.insert(model.centre, starts[1:], 0),
        np.insert(model.matrix, starts[1:], average, axis=0),
        np.insert(model.metric, starts[1:], 0),
    )


def _crossed(result: Result, table: Table, notices: list[Notice]) -> Rows:
    """The new table's own crossing. Its rows may be modalities that the first table lacks."""
    first, second = result.problem.roles.nominals
    down = table[first]
    if isinstance(down, Quantity):
        down = conformed(result.problem, table, first, notices)
    down = down.as_nominal()
    enforce("modalities", len(down.levels), column=first)
    across = conformed(result.problem, table, second, notices).as_nominal()
    counts = crosstab(down.codes, across.codes, (len(down.modalities), len(across.modalities)))
    by_label = dict(zip((f"{second}={level}" for level in across.levels), counts.T, strict=False))
    columns = [Quantity(name, by_label[name]) for name in count_columns(result)]
    names = [f"{first}={level}" for level in down.modalities]
    crossing = Table((Nominal.of(first, np.arange(len(names)), names), *columns))
    kept = np.any([column.values > 0 for column in columns], axis=0)
    if not kept.any():
        raise InputError("new_none_left")
    return Rows.of(crossing, kept)


def _confusion(placed: NewRows, truth: Nominal) -> Matrix | None:
    classes, predicted = placed.classes, placed.predicted
    assert predicted
    shape = len(truth.modalities), len(classes)
    counts = crosstab(truth.codes[placed.cloud.rows.index], predicted.codes, shape)
    counts = counts[[truth.levels.index(level) for level in classes]]
    return Matrix(classes, classes, counts) if counts.any() else None
