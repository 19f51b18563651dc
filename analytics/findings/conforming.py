"""A second table's column, prepared and coded as its namesake was for the fit."""

import numpy as np

from analytics.arrays import Floats
from analytics.messages import InputError, Notice
from analytics.problem import Problem
from analytics.settings.preparation import Preparation
from analytics.table import Column, Nominal, Quantity, Table
from analytics.table.preparation import as_numbers, prepare
from analytics.table.recoding import Recoded, members_of


def conformed(problem: Problem, table: Table, name: str, notices: list[Notice]) -> Column:
    """A nominal gets the fitted modalities as its levels, that of blanks included, so that its own
    blank code stands for what the fit never saw. An absent column is all blank."""
    fitted = problem.rows.table[name]
    if name in problem.roles.quantities:
        absent = np.broadcast_to(np.nan, len(table))
        return Quantity(name, _numbers(problem, table, name, notices) if name in table else absent)
    fitted = fitted.as_nominal()
    unseen = len(fitted.modalities)
    if name not in table:
        return Nominal.of(name, np.full(len(table), unseen), fitted.modalities)
    given = _recoded(problem, table, fitted, notices)
    place = {level: code for code, level in enumerate(fitted.modalities)}
    codes = np.take([place.get(level, unseen) for level in given.modalities], given.codes)
    seen = np.bincount(problem.rows.codes(name), minlength=unseen + 1) > 0
    active = name in problem.roles.active
    seen[unseen - 1] |= not active  # a blank class is no news
    if len(strange := np.flatnonzero(~seen[codes])):
        levels = [given.modalities[code] for code in np.unique(given.codes[strange]).tolist()]
        code = "new_unseen" if active else "new_unseen_class"
        notices.append(Notice(code, column=name, levels=levels, count=len(strange)))
        codes[strange] = unseen
    return Nominal.of(name, codes, fitted.modalities)


def _numbers(problem: Problem, table: Table, name: str, notices: list[Notice]) -> Floats:
    column, settings = table[name], problem.settings
    values = as_numbers(column, table.reading.get("decimal", "point"))
    if len(words := np.flatnonzero(np.isnan(values) & ~column.blanks())):
        example = column.texts(words[:1])[0]
        if np.isnan(values).all():
            raise InputError("new_not_numbers", column=name, value=example)
        notices.append(Notice("words_blanked", column=name, count=len(words), value=example))
    logs = {key: [name] for key in ("log", "log1p") if name in getattr(settings, key)}
    try:
        return prepare(Table((Quantity(name, values),)), Preparation.of(logs)).quantity(name).values
    except InputError as error:
        raise InputError("new_log_domain", **error.values) from None


def _recoded(problem: Problem, table: Table, fitted: Nominal, notices: list[Notice]) -> Nominal:
    """Under the first table's cut points, merges and spellings, never ones found on the second."""
    name = fitted.name
    if isinstance(fitted, Recoded) and fitted.recoder.numeric:
        return fitted.recoder(Quantity(name, _numbers(problem, table, name, notices)))
    known = [level for members in members_of(fitted).values() for level in members]
    spelled = {level.casefold(): level for level in known} | {level: level for level in known}
    given = table[name].as_nominal()
    levels = (spelled.get(level) or spelled.get(level.casefold(), level) for level in given.levels)
    given = Nominal(name, given.codes, tuple(levels))
    return fitted.recoder(given) if isinstance(fitted, Recoded) else given
