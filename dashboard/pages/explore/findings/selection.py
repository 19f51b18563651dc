"""The Inspect tab: what sets a selection of rows apart, or one row's values and neighbours."""

from dataclasses import replace

import numpy as np
from dash import html
from flask import Response

from analytics.arrays import Integers, Mask
from analytics.findings import CLUSTER, selected, selecting
from analytics.findings.description import describe_selection
from analytics.findings.lookup import asked_rows, spot_at
from analytics.findings.selection import selection_references
from analytics.interpretation.contingency import crosses_columns
from analytics.messages import InputError
from analytics.result import Result
from dashboard.components.boxes import later
from dashboard.components.controls import action, text_box
from dashboard.components.tables import Listing
from dashboard.exports.listings import rows_listing
from dashboard.exports.responses import csv_response
from dashboard.figures.colouring import Groups
from dashboard.figures.theme import Look
from dashboard.grids import Field
from dashboard.locales import Translator
from dashboard.pages.explore.dressing import dressing_of
from dashboard.pages.explore.findings.row import row_card, row_chips
from dashboard.pages.explore.findings.traits import trait_tables
from dashboard.registry import Drawing, Node, overlay, routes, tab
from dashboard.requests import requested_view
from dashboard.view import View
from dashboard.wording import axis_name, level_name

CHIPS = 20
CLEAR = selecting(light=None)


@tab("inspect", order=50)
def inspect(view: View) -> Node:
    t, settings = view.t, view.settings
    prompt = t("ask.find_name" if view.result.rows.label else "ask.find_number")
    search = text_box(
        "find", settings.find, prompt, also={"lasso": None, "pick": None, "row": None}
    )
    bar = html.Div(
        [html.Div(search, className="search"), _class_chips(view)], className="line screen-only"
    )
    return [bar, later(view, "inspect", lambda: _subject(view))]


@overlay("individuals/selection")
def reminder(view: View, look: Look, drawn: Drawing) -> None:
    """The tabs may be off the screen, so the plane says what is lit."""
    if (chosen := selected(view.result, view.settings)) is not None:
        t, count = view.t, int(np.count_nonzero(chosen))
        drawn.footer += [
            html.Span(t("ask.lit", count=count)) if count else None,
            action(t("ask.open"), {"tab": "inspect"}, "link to-tabs"),
            action(t("ask.clear"), CLEAR),
        ]


@routes.get("/selection.csv")
def download() -> Response:
    view = requested_view()
    chosen = selected(view.result, view.settings)
    if chosen is None or not chosen.any():
        raise InputError("nothing_selected")
    return csv_response(view, "selection", _listing(view.result, np.flatnonzero(chosen), view.t))


def _class_chips(view: View) -> Node:
    colouring, picked = dressing_of(view).colouring, view.settings.pick
    if not isinstance(colouring, Groups) or not colouring.column:
        return None
    chips = [html.Span(colouring.title, className="note")]
    for group in colouring.present(view.look()):
        if group.pick:
            chosen = group.pick in picked
            changes = CLEAR if chosen else selecting(pick=group.pick)
            chips.append(action(group.name, changes, "chosen" * chosen))
    return html.Div(chips, className="chips")


def _subject(view: View) -> Node:
    t, result, settings = view.t, view.result, view.settings
    chosen = selected(result, settings)
    if chosen is None:
        return html.P(t("ask.how"), className="note")
    places = np.flatnonzero(chosen)
    if not settings.lasso and not settings.pick:
        positions = asked_rows(result, settings)
        spot = spot_at(result, int(positions[0])) if len(positions) == 1 else None
        if spot:
            return [
                _actions(view, chosen, spot.name, [str(spot.row.numbers[0])]),
                *row_card(view, spot),
            ]
        if not len(places):
            key = "ask.off_axes" if len(positions) else "ask.not_found"
            return html.P(t(key, text=(settings.row or settings.find or "")[:80]))
    if not len(places):
        return html.P([t("ask.empty"), " ", action(t("ask.clear"), CLEAR)])
    share = 100 * float(result.rows.rows.masses[chosen].sum())
    title = t("ask.count", count=len(places), share=share)
    if len(settings.pick) == 1 and "=" in settings.pick[0] and not settings.lasso:
        name = settings.pick[0].replace(f"{CLUSTER}=", f"{t('colour.cluster')} ")
        title = f"{level_name(name, t)} · {title}"
    return [
        _actions(view, chosen, title, selection_references(result, settings)),
        row_chips(view, places[:CHIPS], len(places))
        if result.rows.label or len(places) <= CHIPS
        else None,
        *trait_tables(view, describe_selection(result, settings), 1),
    ]


def _actions(view: View, chosen: Mask, title: str, references: list[str]) -> Node:
    t, result, settings = view.t, view.result, view.settings
    places, crossed = np.flatnonzero(chosen), crosses_columns(result)
    if crossed:
        references = selection_references(result, settings)
    buttons = []
    if len(places):
        address = view.url("selection.csv")
        buttons.append(html.A(t("ask.download"), href=address, download="", className="button"))
    if settings.lasso:
        keep = selecting(pick=references)
        buttons.append(action(t("ask.keep"), keep, "button", title=t("ask.keep.help")))
    if len(result.rows) - len(places) >= 2:
        for key in ("sup_row", "exclude") if len(places) and not crossed else ("exclude",):
            changes = CLEAR | {key: [*getattr(settings, key), *references]}
            buttons.append(action(t(f"ask.{key}"), changes, "button"))
    buttons.append(action(t("ask.clear"), CLEAR))
    return html.Div(
        [html.H3(title), html.Div(buttons, className="line screen-only")], className="heading"
    )


def _listing(result: Result, places: Integers, t: Translator) -> Listing:
    """The rows as the file has them, between their numbers and their coordinates."""
    rows, source = result.rows.rows.subset(places), result.problem.source
    if source and not crosses_columns(result):
        rows = replace(rows, table=source)
    axes = [Field(axis_name(result, a, t), result.rows.coord[places, a]) for a in range(result.k)]
    return rows_listing(rows, [Field(t("ask.number"), rows.numbers, decimals=0)], axes)
