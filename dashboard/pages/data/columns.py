"""One line a column: its kind, role, blanks and distribution, and the ways to change them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from dash import html

from analytics.messages import InputError
from analytics.roles import Roles
from analytics.settings.base import join_parts
from analytics.settings.modalities import apart_from, column_of
from analytics.settings.preparation import KINDS
from analytics.table import Column, Nominal, Quantity, Text
from analytics.table.overview import Distribution, distributions
from dashboard.components.boxes import card, later
from dashboard.components.controls import Changes, action, attributes, hint, select
from dashboard.figures.columns import bars_image
from dashboard.figures.theme import shortened
from dashboard.locales import Translator
from dashboard.pages.data.filters import kept
from dashboard.pages.explore.panel import roles_of
from dashboard.registry import Node
from dashboard.view import View

SHOWN = 20
MOST_BARS = 24
HEADINGS = ("column", "kind", "role", "transform", "missing", "distribution")
# Roles that one column holds at a time, each set by the key of that name.
SINGLE_ROLES = ("class", "weight", "label")


def first_shown(view: View) -> int:
    """The link's `view` names the first column listed."""
    names = [column.name for column in view.table.columns]
    return names.index(view.settings.view) if view.settings.view in names else 0


def columns_card(view: View) -> Node:
    t, columns, first = view.t, view.table.columns, first_shown(view)
    shown = columns[first : first + SHOWN]

    def listing() -> Node:
        spreads = distributions(kept(view), tuple(column.name for column in shown))
        roles = None
        usual: tuple[str, ...] = ()
        with suppress(InputError):
            roles = roles_of(view)
            usual = roles_of(view, var=None, omit=None, sup=None, weight=None).active
        lines = [_line(view, *pair, roles, usual) for pair in zip(shown, spreads, strict=True)]
        head = [_heading(name, t) for name in HEADINGS]
        table = html.Table([html.Thead(html.Tr(head)), html.Tbody(lines)])
        return html.Div(html.Div(table, className="scroller"), className="data-table")

    pager = _pager(view, first) if len(columns) > SHOWN else None
    content = later(view, "columns", listing)
    return card(t("data.columns"), content, pager, id="columns", **attributes(data_control="kind"))


def _heading(name: str, t: Translator) -> Node:
    explained = hint(t(f"data.{name}.help")) if t.has(f"data.{name}.help") else None
    return html.Th([t(f"data.{name}"), explained], scope="col", colSpan=1 + (name == HEADINGS[-1]))


def _pager(view: View, first: int) -> Node:
    t, names = view.t, [column.name for column in view.table.columns]
    steps = {"previous": ("‹", max(first - SHOWN, 0)), "next": ("›", first + SHOWN)}
    buttons = [
        action(
            sign,
            {"view": names[target] if 0 < target < len(names) else None},
            "button small",
            disabled=target == first or target >= len(names),
            **attributes(aria_label=t(f"table.{name}")),
        )
        for name, (sign, target) in steps.items()
    ]
    place = t("table.range", first=first + 1, last=min(first + SHOWN, len(names)), total=len(names))
    finder = select("first_column", names, None, t, t("data.go_to"), key="view")
    marks = attributes(aria_label=t("data.go_to"))
    return html.Div(
        [*buttons, html.Span(place), html.Div(finder, role="group", **marks)],
        className="table-foot",
    )


def _line(
    view: View, column: Column, spread: Distribution, roles: Roles | None, usual: tuple[str, ...]
) -> Node:
    t, total = view.t, len(kept(view))
    share = 100 * spread.missing / max(total, 1)
    blanks = html.Span(
        t.percent(max(share, 0.1)) if spread.missing else "–",
        title=t("data.blank_count", count=spread.missing),
        className="blanks",
        style={"--share": f"{share:.1f}%"} if spread.missing else None,
    )
    cells = [
        _kind_choice(view, column),
        _role_choice(view, column, roles, usual) if roles else None,
        _transform_choice(view, column),
        blanks,
        _picture(view, column, spread),
    ]
    gist = _gist(column, spread, t)
    return html.Tr(
        [
            html.Th(column.name, className="text", scope="row", title=column.name),
            *map(html.Td, cells),
            html.Td(gist, className="text note", title=gist),
        ]
    )


def _choice(
    view: View, subject: str, name: str, options: Mapping[str, Changes], current: str, words: str
) -> Node:
    """A native list (assets/data.js), since a page of Dash's own would be slow to draw."""
    items = [
        html.Option(view.t(f"{words}.{value}"), value=value, **attributes(data_changes=changes))
        for value, changes in options.items()
    ]
    label = view.t("data.choice", subject=view.t(f"data.{subject}"), column=name)
    marks = attributes(
        aria_label=label, data_current=current, data_subject=subject, data_column=name
    )
    return html.Select(items, disabled=len(items) < 2, **marks)


def _without(view: View, name: str, *keys: str) -> dict[str, Any]:
    """The changes that take a column out of these list keys."""
    lists = {key: getattr(view.settings, key) for key in keys}
    return {key: [n for n in names if n != name] for key, names in lists.items() if name in names}


def _kind_choice(view: View, column: Column) -> Node:
    name, settings = column.name, view.settings
    if name not in view.source:
        return view.t(f"kind.{column.kind}")
    read = view.source[name].kind
    others = apart_from(settings.kind, name)
    # What suited the former kind would now be an error.
    undone = _without(view, name, "log", "log1p", "var")
    for key in ("filter", "bin", "merge", "order"):
        if name in map(column_of, items := getattr(settings, key)):
            undone[key] = apart_from(items, name)
    if settings.weight == name:
        undone["weight"] = None
    options = {
        kind: undone | {"kind": others if kind == read else [*others, join_parts(name, kind)]}
        for kind in ([read] if read == "empty" else [*KINDS, read])
    }
    return _choice(view, "kind", name, options, column.kind, "kind")


def _transform_choice(view: View, column: Column) -> Node:
    if not isinstance(column, Quantity):
        return None
    name, settings = column.name, view.settings
    plain = _without(view, name, "log", "log1p")
    options = {"none": plain} | {
        key: plain | {key: list(dict.fromkeys([*getattr(settings, key), name]))}
        for key in ("log", "log1p")
    }
    return _choice(view, "transform", name, options, next(iter(plain), "none"), "data.transform")


def _role_choice(view: View, column: Column, roles: Roles, usual: tuple[str, ...]) -> Node:
    name, settings = column.name, view.settings
    holders = dict(zip(SINGLE_ROLES, (roles.class_, roles.weight, roles.label), strict=True))
    held = [role for role, holder in holders.items() if holder == name]
    is_active, is_sup = name in roles.active, name in settings.sup
    current = next(iter([*["active"] * is_active, *held, *["sup"] * is_sup]), "unused")

    # An empty `class` or `label` says "none"; without the key, the column would be chosen again.
    freed = _without(view, name, "sup", "omit") | {r: None if r == "weight" else "" for r in held}
    inactive = freed | _without(view, name, "var")
    if name in usual and not settings.var:
        inactive["omit"] = list(dict.fromkeys([*settings.omit, name]))
    options: dict[str, Changes] = {}
    if is_active or column.kind in {*view.method.takes, "quantitative"}:
        listed = settings.var or name not in usual
        options["active"] = freed | ({"var": [*roles.active, name]} if listed else {})
    if not isinstance(column, Text):
        options["sup"] = freed | _without(view, name, "var") | {"sup": [*settings.sup, name]}
    if isinstance(column, Nominal) or (isinstance(column, Quantity) and column.discrete):
        options["class"] = inactive | {"class": name, "color": None}
    if isinstance(column, Quantity):
        options["weight"] = freed | _without(view, name, "var") | {"weight": name}
    if column.kind != "empty":
        options["label"] = inactive | {"label": name}
    options["unused"] = inactive
    return _choice(view, "role", name, options | {current: {}}, current, "data.role")


def _picture(view: View, column: Column, spread: Distribution) -> Node:
    if not spread.counts.any():
        return None
    counts, nominal = spread.counts, isinstance(column, Nominal)
    if isinstance(column, Nominal) and (not column.ordinal or len(counts) > MOST_BARS):
        counts = np.sort(counts)[::-1][:MOST_BARS]
    source = bars_image(counts, nominal, view.look())
    return html.Img(src=source, alt=view.t("data.bars" if nominal else "data.histogram"))


def _gist(column: Column, spread: Distribution, t: Translator) -> str:
    if isinstance(column, Text):
        examples = list(filter(None, column.texts(slice(50))))[:4]
        return ", ".join(map(shortened, examples)) + "…" * bool(examples)
    if not spread.counts.any():
        return ""
    if isinstance(column, Quantity):
        return t("data.range", lowest=spread.lowest, highest=spread.highest, mean=spread.mean)
    present = int(np.count_nonzero(spread.counts))
    commonest = np.argsort(-spread.counts, kind="stable")[: min(present, 4)]
    counted = [f"{shortened(column.levels[i])} ({t.number(spread.counts[i])})" for i in commonest]
    return t("data.levels", count=present, levels=", ".join(counted) + "…" * (present > 4))
