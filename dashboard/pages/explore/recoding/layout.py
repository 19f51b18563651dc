"""Chooses the column, and lays the tab out."""

from dash import html

from analytics.problem import prepared_table
from analytics.settings.modalities import Recoding, column_of
from analytics.table import Quantity
from dashboard.components.controls import action, field, hint, select, toggle
from dashboard.pages.explore.recoding.classes import bin_controls, cut_histogram
from dashboard.pages.explore.recoding.edits import Edits
from dashboard.pages.explore.recoding.levels import level_list
from dashboard.registry import Node, section, tab
from dashboard.view import View


def _offered(view: View) -> bool:
    """Under any method, what the link recodes can be seen and undone."""
    asked = view.asked
    wanted = bool(asked.bin or asked.merge or asked.tab == "recoding")
    return wanted or "recoding" in view.method.tabs or bool(view.result.problem.roles.nominals)


@section("recoding", order=22)
def shortcut(view: View) -> Node:
    if not _offered(view):
        return None
    return action(view.t("recoding.open"), {"tab": "recoding"}, "link recoding-shortcut")


@tab("recoding", order=16, when=_offered)
def recoding(view: View) -> Node:
    t, settings, roles = view.t, view.settings, view.result.problem.roles
    table = prepared_table(view.source, settings.changed(dict.fromkeys(Recoding.model_fields)))
    used = {*roles.active, *roles.sup_quantities, *roles.sup_nominals}
    names = [
        c.name
        for c in table.columns
        if c.name != roles.weight and (c.name in used or c.kind in ("nominal", "quantitative"))
    ]
    likely = (settings.view, *map(column_of, (*settings.bin, *settings.merge)), *roles.active)
    edits = Edits(view, next((name for name in likely if name in names), names[0]))
    original, column = table[edits.name], edits.column

    choice = select("view", names, edits.name, t, also={"merge_from": None})
    controls, parts = [field(t("recoding.column"), choice)], []
    if isinstance(original, Quantity):
        controls += bin_controls(edits, original)
        parts.append(cut_histogram(edits, original))
    elif column and (edits.item("order") or not original.as_nominal().ordinal):
        changes = edits.ordered(None if column.ordinal else ())
        switch = toggle("order", t("recoding.ordinal"), column.ordinal, changes)
        controls.append(html.Div([switch, hint(t("recoding.ordinal.help"))], className="ordinal"))
    if column:
        parts.append(level_list(edits, column, movable=not isinstance(original, Quantity)))
    return [
        html.Div(controls, className="toolbar recoding-bar"),
        None if edits.name in used else _inactive(edits),
        html.Div(parts, className="columns"),
    ]


def _inactive(edits: Edits) -> Node:
    view, name, t = edits.view, edits.name, edits.view.t
    actions = [action(t("recoding.make_sup"), {"sup": [*view.settings.sup, name]})]
    if "recoding" in view.method.tabs:
        active = [*view.result.problem.roles.active, name]
        changes = {"var": active, "omit": None, "method": view.method.name}
        actions.insert(0, action(t("recoding.make_active"), changes))
    return html.P([t("recoding.inactive", column=name), *actions], className="note inactive")
