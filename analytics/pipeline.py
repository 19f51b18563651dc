"""Table and settings in, Result out. Each step is cached on the settings that it depends on."""

import math
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

import numpy as np

from analytics.blocks import one_blas_thread
from analytics.cache import cached, uncached
from analytics.factorisation.naming import component_names
from analytics.messages import InputError, Notice
from analytics.method import Method
from analytics.methods import METHODS
from analytics.problem import Problem, pose, prepared_table
from analytics.result import Result
from analytics.roles import suited_method
from analytics.rows import Rows
from analytics.settings import Fitting, Settings
from analytics.settings.analysis import Analysis
from analytics.table import Table

# Rows are projected on this many axes at a time, so that most changes of k read no row.
AXES_STEP = 5
NARROW = 500


def with_presets[F: Fitting](table: Table, settings: F) -> F:
    """An example's own choices, wherever the settings say nothing."""
    given = settings.model_dump(exclude_defaults=True)
    fields = {field.alias or name for name, field in type(settings).model_fields.items()}
    presets = {k: v for k, v in table.presets.items() if k in fields and k not in given}
    return settings.changed(presets) if presets else settings


def method_of(table: Table, settings: Fitting) -> Method:
    settings = with_presets(table, settings)
    name = settings.method or suited_method(
        prepared_table(table, settings), settings.part(Analysis)
    )
    if name not in METHODS:
        raise InputError("setting_choice", key="method", value=name, allowed=", ".join(METHODS))
    return METHODS[name]


def result_of(table: Table, settings: Settings) -> Result:
    settings = with_presets(table, settings)
    method = method_of(table, settings)
    k = settings.k or max(method.default_axes, settings.x, settings.y, settings.z or 0)
    width = AXES_STEP * math.ceil(k / AXES_STEP) if method.nested else k
    fitting = settings.part(Fitting).model_copy(update={"method": method.name})
    result = _fitted(table, fitting, width)
    kept = _kept(result, k, settings.flip if method.nested else (), settings.k is not None)
    names = () if method.nested else settings.name
    return _named(kept, names) if names else kept


@cached
def _named(result: Result, names: tuple[str, ...]) -> Result:
    return replace(result, axis_names=component_names(result, names))


def _threads_for(table: Table) -> AbstractContextManager[None]:
    """On small matrices, BLAS's threads only spin, and take the cores from other requests."""
    return one_blas_thread() if len(table.columns) <= NARROW else nullcontext()


@cached
def _fitted(table: Table, settings: Fitting, width: int) -> Result:
    method = method_of(table, settings)
    with _threads_for(table):
        return method.fit(pose(table, settings, method, width))


@cached
def _kept(result: Result, k: int, flip: tuple[int, ...], asked: bool) -> Result:
    signs = np.array([-1.0 if axis in flip else 1.0 for axis in range(1, min(k, result.k) + 1)])
    kept = result.turned(signs)
    if asked and k > result.k:
        return replace(kept, notices=(*kept.notices, Notice("fewer_axes", k=k, count=result.k)))
    return kept


def refit(result: Result, rows: Rows, width: int | None = None) -> Result:
    """The same analysis of other rows, such as a fold or a resample. Axes may come reversed."""
    return fit_again(result.problem, rows, width or result.k)


def fit_again(problem: Problem, rows: Rows, width: int) -> Result:
    with uncached(), _threads_for(rows.table):
        return METHODS[problem.roles.method].fit(
            replace(problem, rows=rows, sup_rows=None, width=width, unfilled=None)
        )
