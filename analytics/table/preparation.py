"""Changes that the link makes to a table. The table itself is never altered."""

import operator
import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analytics.arrays import Floats, Mask
from analytics.limits import enforce
from analytics.messages import InputError, Notice, Remedy
from analytics.settings.base import split_parts
from analytics.settings.preparation import Preparation
from analytics.table import arrow, kinds, numbers
from analytics.table.columns import MISSING_LEVEL, Column, Nominal, Quantity, Text
from analytics.table.levels import tidy
from analytics.table.table import Table

COMPARISONS = {"min": operator.ge, "max": operator.le, "above": operator.gt, "below": operator.lt}
BLANK_NAMES = frozenset({"", MISSING_LEVEL})
UNIT_AFTER_NUMBER = r"(?P<digit>\d)\s*(?P<unit>[\pL°µ][\pL°²³/.]*)$"
SORTABLE_DATE = re.compile(r"\d{4}(?:-\d\d.*|\d{4})?")


def prepare(table: Table, options: Preparation) -> Table:
    """The same rows, with the columns as the link wants them. They keep their names."""
    notices: list[Notice] = []
    wanted = dict(map(split_parts, options.kind))
    if wanted:
        table = table.with_columns([_as_kind(table, *pair, notices) for pair in wanted.items()])
    for key in ("log", "log1p"):
        if names := list(dict.fromkeys(getattr(options, key))):
            table = table.with_columns([_log(table.quantity(n), key, options) for n in names])
            notices.append(Notice(f"took_{key}", setting=key, columns=names))
    if not wanted and not notices:
        return table
    said = (n for n in (_about_others(notice, wanted) for notice in table.notices) if n)
    return Table(table.columns, table.name, (*said, *notices), table.reading, table.presets)


def _about_others(notice: Notice, changed: dict[str, str]) -> Notice | None:
    """A notice about kinds stops naming the columns whose kind the user has chosen."""
    if notice.setting != "kind":
        return notice
    if "columns" not in notice.values:
        return None if notice.values.get("column") in changed else notice
    left = [name for name in notice.values["columns"] if name not in changed]
    return Notice(notice.code, setting="kind", columns=left) if left else None


def _as_kind(table: Table, name: str, kind: str, notices: list[Notice]) -> Column:
    column = table[name]
    if kind == column.kind:
        return column
    if kind == "nominal":
        coded = column.as_nominal()
        enforce("modalities", len(coded.levels), column=name)
        return coded
    if kind == "identifier":
        return Text(name, pa.chunked_array([_cells(column)]))
    values = as_numbers(column, table.reading.get("decimal", "point"))
    lost = np.flatnonzero(np.isnan(values) & ~column.blanks())
    if np.isnan(values).all():
        raise InputError("no_numbers", column=name, value="".join(column.texts(lost[:1])))
    if len(lost):
        example = column.texts(lost[:1])[0]
        notices.append(Notice("words_blanked", column=name, count=len(lost), value=example))
    return Quantity(name, values)


def _cells(column: Column) -> pa.Array:
    if isinstance(column, Quantity):
        return kinds.as_labels(column.values)
    if isinstance(column, Text):
        return arrow.whole(column.cells)
    return arrow.strings(column.levels).take(arrow.from_numpy(column.codes, ~column.blanks()))


def as_numbers(column: Column, decimal: str = "point") -> Floats:
    """NaN where a cell is no number. A unit may follow it, if it is the same all along."""
    if isinstance(column, Quantity):
        return column.values
    cells = arrow.strings(column.modalities) if isinstance(column, Nominal) else _cells(column)
    units = pc.extract_regex(cells, UNIT_AFTER_NUMBER).drop_null()
    if len(units.field("unit").unique()) == 1 and 2 * len(units) >= len(cells) - cells.null_count:
        cells = pc.replace_substring_regex(cells, UNIT_AFTER_NUMBER, r"\1")
    parsed = numbers.parse(cells)
    grouping = numbers.COMMA_IN_DOUBT if decimal == "point" else numbers.POINT_IN_DOUBT
    values = np.where(parsed.signs & grouping, np.round(parsed.values * 1000), parsed.values)
    values[np.isinf(values)] = np.nan
    return values[column.codes] if isinstance(column, Nominal) else values


def _log(column: Quantity, key: str, options: Preparation) -> Quantity:
    floor = 0 if key == "log" else -1
    if not (count := int(np.count_nonzero(column.values <= floor))):
        return Quantity(column.name, (np.log if key == "log" else np.log1p)(column.values))
    lowest = float(np.nanmin(column.values))
    without = {key: [name for name in getattr(options, key) if name != column.name]}
    remedies = [Remedy("no_log", without)]
    if key == "log" and lowest == 0:
        remedies.insert(0, Remedy("log1p", without | {"log1p": [*options.log1p, column.name]}))
    raise InputError(
        "log_domain", remedies=remedies, column=column.name, count=count, lowest=lowest, floor=floor
    )


def kept_rows(table: Table, options: Preparation) -> Mask | None:
    """Which rows of the prepared table pass the filters; `None` for all."""
    if not options.filter:
        return None
    kept = np.ones(len(table), bool)
    for spelled in options.filter:
        name, test, *values = split_parts(spelled)
        try:
            kept &= _passes(table[name], test, values)
        except InputError as error:
            others = [other for other in options.filter if other != spelled]
            error.remedies = (Remedy("drop_filter", {"filter": others}),)
            raise
    return kept


def _passes(column: Column, test: str, values: list[str]) -> Mask:
    """A blank is not above, below or equal to anything."""
    if test == "any":
        return np.ones(len(column), bool)
    if test == "known":
        return ~column.blanks()
    if test in COMPARISONS:
        return _compared(column, test, values[0])
    named = [tidy(value) for value in dict.fromkeys(values) if value not in BLANK_NAMES]
    if isinstance(column, Quantity):
        among = np.isin(column.values, _numbers(column, named))
    elif isinstance(column, Nominal):
        among = np.isin(column.codes, _codes(column, named))
    else:
        among = arrow.to_mask(pc.is_in(column.cells, arrow.strings(named)))
    if not BLANK_NAMES.isdisjoint(values):
        among = among | column.blanks()
    return among if test == "is" else ~among


def _compared(column: Column, test: str, value: str) -> Mask:
    compare = COMPARISONS[test]
    if isinstance(column, Nominal) and column.ordinal and value in column.levels:
        return np.asarray(compare(column.codes, column.levels.index(value)) & ~column.blanks())
    if column.kind == "date":
        days = column.as_nominal()
        if not all(map(SORTABLE_DATE.fullmatch, [value, *days.levels])):
            raise InputError("filter_dates", column=column.name, value=value)
        passing = [compare(day[: len(value)], value) for day in days.levels]
        return np.array([*passing, False])[days.codes]
    values = as_numbers(column)
    if np.isnan(values).all() and not isinstance(column, Quantity):
        raise InputError("not_quantitative", column=column.name)
    return np.asarray(compare(values, _numbers(column, [value])))


def _numbers(column: Column, texts: list[str]) -> Floats:
    values = numbers.numbers_in(texts)
    if len(words := np.flatnonzero(np.isnan(values))):
        raise InputError("filter_number", column=column.name, value=texts[words[0]])
    return values


def _codes(column: Nominal, levels: list[str]) -> list[int]:
    codes = {level: code for code, level in enumerate(column.levels)}
    if unknown := [level for level in levels if level not in codes]:
        known = column.levels[:50]
        raise InputError("filter_level", column=column.name, value=unknown[0], known=known)
    return [codes[level] for level in levels]
