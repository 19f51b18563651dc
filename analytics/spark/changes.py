"""The link's changes to columns, as steps that give the same result on any batch.

The local functions run on the rows held, which checks the settings. What they would learn from the
table, such as levels and cut points, is fixed here before the step travels.
"""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from analytics.cache import cached
from analytics.messages import InputError, Notice
from analytics.method import Method
from analytics.problem import prepared_table
from analytics.roles import Roles
from analytics.settings import Fitting
from analytics.settings.base import split_parts
from analytics.settings.modalities import BinRule, Recoding, column_of
from analytics.settings.preparation import Preparation
from analytics.spark.cells import Step
from analytics.spark.census import as_modalities, distinct
from analytics.spark.route import Batch, Steps, changed
from analytics.spark.scan import total_over
from analytics.spark.table import SparkTable
from analytics.summary import SUMMED_TOGETHER
from analytics.table import Column, Nominal, Quantity, Table
from analytics.table.preparation import as_numbers, kept_rows, prepare
from analytics.table.recoding import Recoder, bin_by_default, recoders


@prepared_table.register
def _prepared_table(table: SparkTable, settings: Fitting) -> Table:
    return _recoded(_unrecoded(table, settings), settings.part(Recoding))


def _unrecoded(table: SparkTable, settings: Fitting) -> SparkTable:
    return _prepared(table, settings.part(Preparation).changed({"filter": None}))


def check_filters(source: SparkTable, settings: Fitting) -> None:
    """A filter that names no column or no level is refused before any job."""
    kept_rows(_unrecoded(source, settings), settings.part(Preparation))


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
            step = as_modalities(table, name)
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


@dataclass(frozen=True)
class _Lows:
    count: int
    lowest: float

    def __add__(self, other: _Lows) -> _Lows:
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


def _covering(table: SparkTable, rules: dict[str, BinRule | None]) -> Table:
    """These columns of the rows held, with all the table's values where each is to be a level."""

    def by_value(name: str) -> bool:
        column, rule = table[name], rules[name]
        if not isinstance(column, Quantity):
            return not isinstance(column, Nominal)
        return rule.way == "values" if rule else not Recoder.of(column).bins

    wider = distinct(table.source, table.route, [table[name] for name in filter(by_value, rules)])
    return table.excerpt().with_columns(
        Quantity(c.name, np.append(table.quantity(c.name).values, c.values))
        if isinstance(c, Quantity)
        else c
        for c in wider
    )


def _about_cuts(table: SparkTable, names: list[str]) -> list[Notice]:
    estimated = names and len(table) < table.size
    return [Notice("spark_cuts", columns=names, count=len(table))] if estimated else []


@cached
def _recoded(table: SparkTable, options: Recoding) -> SparkTable:
    rules: dict[str, BinRule | None] = dict.fromkeys(
        map(column_of, filter(None, (*options.merge, *options.order)))
    )
    rules |= {column_of(item): BinRule.parse(item) for item in options.bin}
    if not rules:
        return table
    known = {name: rule for name, rule in rules.items() if name in table}
    found = recoders(_covering(table, known), options)
    steps = tuple(found.items())
    cut = [n for n, r in steps if r.bins and (rules[n] or BinRule()).way != "cuts"]
    return replace(
        table,
        columns=changed(table.excerpt(), steps).columns,
        notices=(*table.notices, *_about_cuts(table, cut)),
        route=replace(table.route, recoding=steps),
    )


@cached
def _default_recoders(table: SparkTable, names: tuple[str, ...]) -> dict[str, Recoder]:
    covering = _covering(table, dict.fromkeys(names))
    return {name: Recoder.of(covering[name]) for name in names}


def default_bins(table: SparkTable, name: str) -> Step:
    return _default_recoders(table, (name,))[name]


def coded(table: SparkTable, roles: Roles, method: Method) -> tuple[Steps, Steps, list[Notice]]:
    """The steps that give fixed modalities to every column that the method takes as nominal.

    The second steps also bin the quantities left out, so that one pass serves any choice of them.
    """
    wanted = tuple(name for name in roles.nominals if isinstance(table[name], Quantity))
    every = tuple(column.name for column in table.quantities)
    bins: dict[str, Recoder] = {}
    notices: list[Notice] = []
    if wanted:
        bins = _default_recoders(table, every if len(every) <= SUMMED_TOGETHER else wanted)
        notices += bin_by_default(Table(table.columns), wanted).notices
        notices += _about_cuts(table, [name for name in wanted if bins[name].bins])
    steps: dict[str, Step] = {name: bins[name] for name in wanted}
    class_ = [roles.class_] if method.needs_class and roles.class_ else []
    for name in (*roles.nominals, *roles.sup_nominals, *class_):
        if name not in (*steps, *roles.sup_quantities) and not isinstance(table[name], Nominal):
            steps[name] = as_modalities(table, name)
    numbers = {*roles.quantities, *roles.sup_quantities, roles.weight}
    wider = {name: step for name, step in bins.items() if name not in numbers} | steps
    return tuple(steps.items()), tuple(wider.items()), notices
