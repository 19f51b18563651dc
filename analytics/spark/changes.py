"""The link's changes to columns, as steps that give the same result on any batch.

The local functions run on the rows held, which checks the settings. What they would learn from the
table, such as levels and cut points, is fixed here before the step travels.
"""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from analytics.cache import cached
from analytics.limits import enforce
from analytics.messages import InputError, Notice
from analytics.method import Method
from analytics.problem import prepared_table
from analytics.roles import Roles
from analytics.settings import Fitting
from analytics.settings.base import split_parts
from analytics.settings.modalities import Recoding
from analytics.settings.preparation import Preparation
from analytics.spark.cells import Step
from analytics.spark.census import as_modalities
from analytics.spark.route import Batch, Route, Steps, changed
from analytics.spark.scan import total_over
from analytics.spark.table import SparkTable
from analytics.table import Column, Nominal, Quantity, Table
from analytics.table.preparation import as_numbers, prepare


@prepared_table.register
def _prepared_table(table: SparkTable, settings: Fitting) -> Table:
    options = settings.part(Preparation).changed({"filter": None})
    return _recoded(_prepared(table, options), settings.part(Recoding))


def _after(table: SparkTable, name: str, step: Step) -> SparkTable:
    route = replace(table.route, preparation=(*table.route.preparation, (name, step)))
    return replace(table, columns=changed(table.excerpt(), ((name, step),)).columns, route=route)


def _alone(options: Preparation, column: Column) -> Column:
    return prepare(Table((column,)), options).columns[0]


def _to_numbers(decimal: str, column: Column) -> Column:
    return Quantity(column.name, as_numbers(column, decimal))


@cached
def _prepared(source: SparkTable, options: Preparation) -> SparkTable:
    table, notices = source, []
    for spelled in {split_parts(spelled)[0]: spelled for spelled in options.kind}.values():
        name, kind = split_parts(spelled)
        step: Step = partial(_alone, Preparation(kind=(spelled,)))
        if kind == table[name].kind:
            continue
        if kind == "nominal":
            step = _as_nominal(table, name)
        elif kind == "quantitative":
            step = partial(_to_numbers, table.reading["decimal"])
            fields = (replace(f, gappy=True) if f.name == name else f for f in table.route.fields)
            table = replace(table, route=replace(table.route, fields=tuple(fields)))
        table = _after(table, name, step)
    for key, floor in (("log", 0), ("log1p", -1)):
        for name in dict.fromkeys(getattr(options, key)):
            _check_above(table, name, floor, options)
            table = _after(table, name, partial(_alone, Preparation.of({key: name})))
    if table is source:
        return source
    for notice in prepare(source.excerpt(), options).notices:
        # Its count is that of the rows held.
        blanked = notice.code == "words_blanked"
        notices.append(Notice("spark_words_blanked", **notice.values) if blanked else notice)
    return replace(table, notices=tuple(notices))


def _as_nominal(table: SparkTable, name: str) -> Step:
    step = as_modalities(table.source, table.route, table[name])
    enforce("modalities", len(step.levels), column=name)
    return step


@dataclass(frozen=True)
class _Lows:
    count: int
    lowest: float

    def __add__(self, other: "_Lows") -> "_Lows":
        return _Lows(self.count + other.count, min(self.lowest, other.lowest))


def _lows(name: str, floor: int, partition: int, batch: Batch) -> _Lows:
    values = batch.population.values(name)
    low = values[values <= floor]
    return _Lows(len(low), float(low.min(initial=floor)))


def _check_above(table: SparkTable, name: str, floor: int, options: Preparation) -> None:
    """Raises the local error of a logarithm, with the figures of the whole table."""
    table.quantity(name)
    lows = total_over(table.source, table.route.only([name]), partial(_lows, name, floor))
    if lows.count:
        blank = (Quantity(column.name, np.full(1, np.nan)) for column in table.columns)
        worst = Table(tuple(blank)).with_columns([Quantity(name, np.full(1, lows.lowest))])
        try:
            prepare(worst, options.changed({"kind": None}))
        except InputError as error:
            error.values["count"] = lows.count
            raise


@cached
def _recoded(table: SparkTable, options: Recoding) -> SparkTable:
    return table


def default_bins(table: SparkTable, name: str) -> Step:
    return _as_nominal(table, name)


def filtered(table: SparkTable, settings: Fitting) -> Route:
    return replace(table.route, filters=settings.filter)


def coded(table: SparkTable, roles: Roles, method: Method) -> tuple[Steps, list[Notice]]:
    """The steps that give fixed modalities to every column that the method takes as nominal."""
    steps = {
        name: default_bins(table, name)
        for name in roles.nominals
        if isinstance(table[name], Quantity)
    }
    class_ = [roles.class_] if method.needs_class and roles.class_ else []
    for name in (*roles.nominals, *roles.sup_nominals, *class_):
        if name not in (*steps, *roles.sup_quantities) and not isinstance(table[name], Nominal):
            steps[name] = _as_nominal(table, name)
    return tuple(steps.items()), []
