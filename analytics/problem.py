"""From a table and settings to what a method fits: the columns' roles and the weighted rows."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from analytics.arrays import Floats, Mask
from analytics.cache import cached
from analytics.features import BLOCK_CELLS
from analytics.messages import InputError, Notice, Remedy
from analytics.method import Method
from analytics.roles import Roles, assign_roles
from analytics.row_sets import rows_named
from analytics.rows import Rows
from analytics.sampling import Sample, draw
from analytics.settings import Fitting
from analytics.settings.analysis import Analysis
from analytics.settings.modalities import Recoding
from analytics.settings.preparation import Preparation
from analytics.settings.sampling import Sampling
from analytics.summary import Summary, summarise_columns
from analytics.table import Quantity, Table
from analytics.table.preparation import kept_rows, prepare
from analytics.table.recoding import bin_by_default, recode

IMPUTATION_AXES = 2


@dataclass(frozen=True, eq=False)
class Problem:
    settings: Fitting
    roles: Roles
    rows: Rows
    sup_rows: Rows | None
    # How many axes to project on, at most.
    width: int
    sample: Sample | None = None
    notices: tuple[Notice, ...] = ()

    def summary(self, profiles: bool = False) -> Summary:
        roles = self.roles
        active, sup = (roles.quantities, roles.nominals), (roles.sup_quantities, roles.sup_nominals)
        return summarise_columns(self.rows, *active, *sup, profiles)


# Each step is cached, so that equal settings give the very same table or rows to the next.
_prepared = cached(prepare)
_recoded = cached(recode)
_binned = cached(bin_by_default)
drawn = cached(draw)


def prepared_table(table: Table, settings: Fitting) -> Table:
    return _recoded(_prepared(table, settings.part(Preparation)), settings.part(Recoding))


@cached
def population(table: Table, options: Preparation, source: Table) -> Rows:
    """The rows of `table` that pass the filters, which see `source` before any binning."""
    return Rows.of(table, kept_rows(_prepared(source, options), options))


def pose(source: Table, settings: Fitting, method: Method, width: int) -> Problem:
    table = prepared_table(source, settings)
    roles, notices = assign_roles(table, settings.part(Analysis), method)
    if to_bin := tuple(name for name in roles.nominals if isinstance(table[name], Quantity)):
        table = _binned(table, to_bin)
    rows = population(table, settings.part(Preparation), source)
    # Sampling comes before rows are set aside, so that doing so never draws another sample.
    sample = drawn(rows, settings.part(Sampling)) if settings.sample else None
    if sample:
        rows = sample.rows
        notices += sample.notices

    missing = settings.missing or method.missing
    if method.missing == "keep" and missing != "drop":
        missing = "keep"
    gappy = tuple(name for name in roles.quantities if table[name].missing)
    rows, sup_rows, set_aside = _active_rows(
        rows,
        complete=gappy if missing == "drop" else (),
        class_=roles.class_ if method.needs_class and table[roles.class_ or ""].missing else None,
        weight=roles.weight,
        label=roles.label if settings.exclude or settings.sup_row else None,
        exclude=settings.exclude,
        sup_row=settings.sup_row,
    )
    notices += set_aside
    if gappy and missing in ("mean", "iterative"):
        cells, holed = _count_blanks(rows, gappy)
        if cells:
            notices.append(Notice(f"filled_{missing}", setting="missing", cells=cells, rows=holed))
        if missing == "iterative":
            rows = _imputed(rows, roles.quantities)
            sup_rows = sup_rows and replace(sup_rows, table=rows.table)
    return Problem(settings, roles, rows, sup_rows, width, sample, (*table.notices, *notices))


def _with_blanks(rows: Rows, names: tuple[str, ...]) -> Mask:
    holed = np.zeros(len(rows), dtype=bool)
    for name in names:
        holed |= np.isnan(rows.values(name))
    return holed


def _blanks(names: tuple[str, ...], rows: Rows) -> Floats:
    cells = sum(np.count_nonzero(np.isnan(rows.values(name))) for name in names)
    return np.array([cells, np.count_nonzero(_with_blanks(rows, names))])


@cached
def _count_blanks(rows: Rows, names: tuple[str, ...]) -> list[int]:
    """Blank cells, and rows that have some."""
    return list(rows.total(partial(_blanks, names), BLOCK_CELLS // 16).tolist())


@cached
def _imputed(rows: Rows, names: tuple[str, ...]) -> Rows:
    from analytics.table.imputation import impute

    columns = [rows.table.quantity(name) for name in names]
    filled = impute(columns, rows.index, rows.weights, IMPUTATION_AXES)
    return replace(rows, table=rows.table.with_columns(filled))


@cached
def _active_rows(
    rows: Rows,
    complete: tuple[str, ...],
    class_: str | None,
    weight: str | None,
    label: str | None,
    exclude: tuple[str, ...],
    sup_row: tuple[str, ...],
) -> tuple[Rows, Rows | None, list[Notice]]:
    """The rows that are fitted, those that are only projected, and why the others are neither."""
    table, notices = rows.table, []
    active, projected = np.ones(len(rows), dtype=bool), np.zeros(len(rows), dtype=bool)

    def set_aside(
        which: Mask, code: str, key: str, project: bool = False, **values: object
    ) -> None:
        if count := int(np.count_nonzero(which := which & active)):
            undo = [Remedy("restore_rows", {key: None})] if key in ("exclude", "sup_row") else []
            setting = "" if undo else key
            notices.append(Notice(code, setting=setting, remedies=undo, count=count, **values))
            active[which] = False
            projected[which] = project

    if exclude:
        set_aside(rows_named(table, label, exclude)[rows.index], "rows_excluded", "exclude")
    if complete:
        set_aside(_with_blanks(rows, complete), "rows_dropped", "missing")
    if sup_row:
        set_aside(rows_named(table, label, sup_row)[rows.index], "rows_projected", "sup_row", True)
    if class_:
        set_aside(table[class_].blanks()[rows.index], "rows_unclassed", "", True, column=class_)
    if weight:
        weights = rows.values(weight)
        if len(negative := weights[active & (weights < 0)]):
            lowest = float(negative.min())
            raise InputError("negative_weights", column=weight, count=len(negative), lowest=lowest)
        set_aside(~(weights > 0), "rows_weightless", "weight", True, column=weight)
        rows = rows.weighted(weights)

    if (count := int(np.count_nonzero(active))) < 2:
        remedies = [Remedy("fill_blanks", {"missing": "mean"})] if complete else []
        raise InputError("too_few_rows", count=count, total=len(table), remedies=remedies)
    sup_rows = Rows(table, rows.subset(projected).index) if projected.any() else None
    return rows if count == len(rows) else rows.subset(active), sup_rows, notices
