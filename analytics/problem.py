"""From a table and settings to what a method fits: the columns' roles and the weighted rows."""

from dataclasses import dataclass, replace
from functools import partial, singledispatch

import numpy as np

from analytics.arrays import Floats
from analytics.cache import cached
from analytics.features import BLOCK_CELLS
from analytics.messages import Notice
from analytics.method import Method
from analytics.roles import Roles, assign_roles
from analytics.rows import Rows
from analytics.sampling import Sample, draw
from analytics.settings import Fitting
from analytics.settings.analysis import Analysis
from analytics.settings.modalities import Recoding
from analytics.settings.preparation import Preparation
from analytics.settings.sampling import Sampling
from analytics.sifting import Sieve, with_blanks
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
    # The table as it was read.
    source: Table | None = None
    # The rows before iterative PCA filled their blanks, if it did.
    unfilled: Rows | None = None

    def summary(self, profiles: bool = False) -> Summary:
        roles = self.roles
        active, sup = (roles.quantities, roles.nominals), (roles.sup_quantities, roles.sup_nominals)
        return summarise_columns(self.rows, *active, *sup, profiles)


# Each step is cached, so that equal settings give the very same table or rows to the next.
_prepared = cached(prepare)
_recoded = cached(recode)
_binned = cached(bin_by_default)
drawn = cached(draw)


@singledispatch
def prepared_table(table: Table, settings: Fitting) -> Table:
    return _recoded(_prepared(table, settings.part(Preparation)), settings.part(Recoding))


@cached
def population(table: Table, options: Preparation, source: Table) -> Rows:
    """The rows of `table` that pass the filters, which see `source` before any binning."""
    return Rows.of(table, kept_rows(_prepared(source, options), options))


@singledispatch
def pose(source: Table, settings: Fitting, method: Method, width: int) -> Problem:
    table = prepared_table(source, settings)
    roles, notices = assign_roles(table, settings.part(Analysis), method)
    rows = population(table, settings.part(Preparation), source)
    # Sampling comes first, so that neither the method nor a row set aside draws another sample.
    sample = drawn(rows, settings.part(Sampling)) if settings.sample else None
    if sample:
        rows = sample.rows
        notices += sample.notices
    if to_bin := tuple(name for name in roles.nominals if isinstance(table[name], Quantity)):
        table = _binned(table, to_bin)
        rows = _moved(rows, table)

    missing = treatment_of_blanks(settings, method)
    gappy = tuple(name for name in roles.quantities if table[name].missing)
    unclassed = method.needs_class and table[roles.class_ or ""].missing > 0
    sieve = sieve_of(settings, roles, gappy if missing == "drop" else (), unclassed)
    rows, sup_rows, set_aside = _sifted(rows, sieve, source)
    notices += set_aside
    unfilled = None
    if gappy and missing in ("mean", "iterative"):
        cells, holed = _count_blanks(rows, gappy)
        if cells:
            notices.append(Notice(f"filled_{missing}", setting="missing", cells=cells, rows=holed))
        if missing == "iterative":
            unfilled, rows = rows, _imputed(rows, roles.quantities)
            sup_rows = sup_rows and replace(sup_rows, table=rows.table)
    said = (*table.notices, *notices)
    return Problem(settings, roles, rows, sup_rows, width, sample, said, source, unfilled)


def treatment_of_blanks(settings: Fitting, method: Method) -> str:
    missing = settings.missing or method.missing
    return "keep" if method.missing == "keep" and missing != "drop" else missing


def sieve_of(settings: Fitting, roles: Roles, complete: tuple[str, ...], unclassed: bool) -> Sieve:
    """It names only what matters, so that other choices of columns share its rows."""
    label = roles.label if settings.exclude or settings.sup_row else None
    class_ = roles.class_ if unclassed else None
    return Sieve(complete, class_, roles.weight, label, settings.exclude, settings.sup_row)


@cached
def _moved(rows: Rows, table: Table) -> Rows:
    return replace(rows, table=table)


@cached
def _sifted(rows: Rows, sieve: Sieve, source: Table) -> tuple[Rows, Rows | None, list[Notice]]:
    active, projected, tally = sieve.sift(rows, source)
    return active, projected, sieve.notices(tally, len(rows.table))


def _blanks(names: tuple[str, ...], rows: Rows) -> Floats:
    cells = sum(np.count_nonzero(np.isnan(rows.values(name))) for name in names)
    return np.array([cells, np.count_nonzero(with_blanks(rows, names))])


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
