"""The controls that keep some rows and not others."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from dash import html

from analytics.messages import InputError
from analytics.problem import population
from analytics.rows import Rows
from analytics.settings.base import join_parts, split_parts
from analytics.settings.modalities import Recoding, column_of
from analytics.settings.preparation import Preparation
from analytics.table import Column, Nominal, Quantity
from analytics.table.numbers import numbers_in
from dashboard.components.controls import (
    MOST_OPTIONS,
    action,
    attributes,
    field,
    number_box,
    select,
    text_box,
    toggle,
)
from dashboard.registry import Node
from dashboard.view import View


def kept(view: View) -> Rows:
    return population(view.table, view.settings.part(Preparation), view.source)


def filter_controls(view: View) -> Node:
    t, items = view.t, view.settings.filter
    filtered = dict.fromkeys(map(column_of, items))
    free = [c.name for c in view.source.columns if c.name not in filtered and c.kind != "empty"]
    changes = {name: {"filter": [*items, join_parts(name, "any")]} for name in free[:MOST_OPTIONS]}
    adder = select("filter", free, None, t, t("data.filter.add"), changes=changes)
    editors = [_editor(view, name, position) for position, name in enumerate(filtered)]
    return field(t("data.filter"), *editors, adder, help=t("data.filter.help"))


def _editor(view: View, name: str, position: int) -> Node:
    t, items = view.t, view.settings.filter
    tests = {test: values for column, test, *values in map(split_parts, items) if column == name}
    others = [item for item in items if column_of(item) != name]
    remove = action("✕", {"filter": others}, **attributes(aria_label=t("remedy.drop_filter")))
    content = [html.Div([html.Span(name, title=name), remove], className="filter-head")]
    # A filter that is in error can still be removed.
    with suppress(InputError):
        # Filters see a column before it is binned or merged.
        column = view.changed(dict.fromkeys(Recoding.model_fields)).table[name]
        content += _controls(view, column, tests, f"filter-{position}")
    return html.Div(content, className="filter", role="group", **attributes(aria_label=name))


def _controls(view: View, column: Column, tests: dict[str, list[str]], id: str) -> list[Node]:
    t, name = view.t, column.name
    items = [item for item in view.settings.filter if split_parts(item) != [name, "any"]]

    def edits(test: str) -> dict[str, Any]:
        prefix = f"{join_parts(name, test)}:"
        return {"key": "filter", "entry": {"prefix": prefix, "replaces": prefix, "items": items}}

    def bound(test: str) -> Node:
        typed = tests.get(test, [""])[0]
        if isinstance(column, Quantity):
            value = float(numbers_in([typed])[0])
            box = number_box(f"{id}-{test}", None if np.isnan(value) else value, t, **edits(test))
        else:
            box = text_box(f"{id}-{test}", typed, **edits(test))
        return field(t(f"data.filter.{test}"), box)

    def among(test: str) -> Node:
        chosen, unset = tests.get(test, []), t(f"data.filter.{test}.unset")
        options = {level: level for level in [*levels, *chosen]}
        control = select(f"{id}-{test}", options, chosen, t, unset, **edits(test))
        return field(t(f"data.filter.{test}"), control)

    levels = _levels(column)
    controls = []
    ordered = column.kind in ("quantitative", "date")
    if ordered or not tests.keys().isdisjoint(("min", "max", "above", "below")):
        low, high = (
            ("above" if "above" in tests else "min"),
            ("below" if "below" in tests else "max"),
        )
        controls.append(html.Div([bound(low), bound(high)], className="pair"))
    if levels or "is" in tests or "not" in tests:
        controls += [among("is"), among("not")]
    if column.missing or "known" in tests:
        known = join_parts(name, "known")
        turned = [item for item in items if item != known] if "known" in tests else [*items, known]
        controls.append(
            toggle(f"{id}-known", t("data.filter.known"), "known" in tests, {"filter": turned})
        )
    return controls


def _levels(column: Column) -> Sequence[str]:
    if isinstance(column, Nominal) or (isinstance(column, Quantity) and column.discrete):
        return column.as_nominal().levels[:MOST_OPTIONS]
    if isinstance(column, Quantity):
        return ()
    return sorted(set(filter(None, column.texts(slice(50 * MOST_OPTIONS)))))[:MOST_OPTIONS]
