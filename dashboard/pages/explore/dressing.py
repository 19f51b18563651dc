"""From the link's display keys to how the rows are drawn."""

from dataclasses import replace

import numpy as np

from analytics.cache import cached
from analytics.clouds import RowCloud
from analytics.findings import clusters_of, selected
from analytics.messages import InputError, Remedy
from analytics.roles import groups_rows
from analytics.table import Nominal, Quantity
from dashboard.figures.colouring import Colouring, Groups, Shades
from dashboard.figures.plane import Dressing
from dashboard.view import View

# Whole numbers with more values than this are shades rather than groups.
DISCRETE_GROUPS = 12


def colour_measures(view: View) -> list[str]:
    measures = view.result.rows.cloud(slice(0, 1)).measures
    return [*(f"({name})" for name in ("cos2", "contrib") if name in measures), "(cluster)"]


def colour_choice(view: View) -> str:
    """What colours the rows: the link's choice, or else the class; "" for nothing."""
    result, class_ = view.result, view.result.problem.roles.class_
    choice = view.asked.color
    if choice is None:
        choice = class_ if view.method.needs_class else view.settings.color or class_
        return choice if choice and choice in result.table else ""
    if choice in result.table or choice in colour_measures(view):
        return choice
    if choice and choice not in view.table and choice not in ("(cos2)", "(contrib)"):
        remedies = [Remedy("default_colour", {"color": None})]
        raise InputError("unknown_colour", column=choice, remedies=remedies)
    return ""


@cached
def column_colouring(rows: RowCloud, name: str, grouped: bool = False) -> Colouring:
    column = rows.rows.table[name]
    if isinstance(column, Quantity) and not grouped:
        few = groups_rows(column) and len(column.as_nominal().levels) <= DISCRETE_GROUPS
        if not few:
            return Shades(name, rows.rows.values(name))
    return Groups.of(column.as_nominal(), rows.rows.codes(name))


@cached
def _measure(rows: RowCloud, measure: str, axes: tuple[int, ...], title: str) -> Colouring:
    values = rows.on_axes(measure, axes)
    return Groups.single(len(rows)) if values is None else Shades(title, values)


@cached
def _clusters(column: Nominal, title: str) -> Groups:
    return Groups.of(column, column.codes, title)


_uniform = cached(Groups.single)


def dressing_of(view: View) -> Dressing:
    t, result, settings, choice = view.t, view.result, view.settings, colour_choice(view)
    rows, extra, of_extra = result.rows, result.sup_rows, None
    colouring: Colouring
    if choice in result.table:
        is_class = choice == result.problem.roles.class_
        colouring = column_colouring(rows, choice, is_class)
        if (
            extra
            and isinstance(colouring, Groups)
            and colouring.neutral == len(colouring.levels) - 1
        ):
            codes = extra.rows.codes(choice)
            if is_class and result.classifier:  # a blank class takes its predicted colour
                predicted = result.classifier.rule.predict(
                    result.classifier.model.coordinates(extra.rows)
                )
                known = [colouring.levels.index(level) for level in result.classifier.levels]
                codes = np.where(codes == colouring.neutral, np.take(known, predicted), codes)
            if None not in colouring.levels:
                of_extra = replace(colouring, codes=codes)
    elif choice == "(cluster)":
        colouring = _clusters(clusters_of(result, settings).column, t("colour.cluster"))
    elif choice:
        colouring = _measure(rows, choice[1:-1], view.axes, t(f"colour.{choice[1:-1]}"))
    else:
        colouring = _uniform(len(rows))
    lit = selected(result, settings)
    return Dressing(
        colouring, of_extra, lit, settings.labels, settings.ellipses, settings.biplot, settings.zoom
    )
