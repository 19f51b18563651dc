"""Puts the Data page together. Its controls stay usable when the file cannot be read."""

from functools import partial

from dash import html

from analytics.messages import InputError, Notice
from analytics.roles import assign_roles
from analytics.rows import Excerpt
from analytics.settings.analysis import Analysis
from analytics.table.overview import correlations
from dashboard.components.boxes import card, graph, guarded, later, notice_bar
from dashboard.components.controls import action, hint
from dashboard.components.facts import Fact, fact_row
from dashboard.components.picker import data_picker
from dashboard.figures.columns import correlation_figure
from dashboard.pages.data.columns import columns_card, first_shown
from dashboard.pages.data.filters import filter_controls, kept
from dashboard.pages.data.own_uploads import upload_list
from dashboard.pages.data.preview import preview_card
from dashboard.pages.data.reading import reading_controls
from dashboard.pages.explore.panel import missing_choice
from dashboard.registry import Node, Page, page
from dashboard.view import View
from dashboard.wording import table_title

MOST_CORRELATED = 50


@page("data", order=10)
def data(view: View) -> Page:
    controls = (data_picker, filter_controls, _blanks, reading_controls, upload_list)
    panel = [guarded(view, partial(make, view), quiet=True) for make in controls]
    return Page(guarded(view, partial(_content, view)), panel)


def _blanks(view: View) -> Node:
    return missing_choice(view) if view.table.quantities else None


def _content(view: View) -> Node:
    table = view.table.at_hand() if isinstance(view.table, Excerpt) else view.table
    return [
        notice_bar([*table.notices, *_set_aside(view)], view.t),
        _summary(view),
        preview_card(view),
        columns_card(view),
        _correlations(view),
    ]


def _set_aside(view: View) -> list[Notice]:
    """Why some columns are not active."""
    try:
        return assign_roles(view.table, view.settings.part(Analysis), view.method)[1]
    except InputError:
        return []


def _summary(view: View) -> Node:
    t, table, rows = view.t, view.table, kept(view)
    blanks = sum(column.missing for column in table.columns)
    others = len(table.columns) - len(table.quantities) - len(table.nominals)
    filtered = t("data.filtered", total=len(table)) if view.settings.filter else ""
    share = t("data.blanks.note", share=100 * blanks / len(table) / len(table.columns))
    facts = [
        Fact(t("data.rows"), t.number(len(rows)), filtered),
        Fact(t("data.quantities"), t.number(len(table.quantities))),
        Fact(t("data.nominals"), t.number(len(table.nominals))),
        Fact(t("data.others"), t.number(others), help=t("data.others.help")),
        Fact(t("data.blanks"), t.number(blanks), share if blanks else ""),
    ]
    onward = action(t("data.analyse"), {"view": None}, "button primary", page="/")
    body = html.Div([fact_row(facts), onward], className="data-summary")
    return card(table_title(table, t), body)


def _correlations(view: View) -> Node:
    t, table = view.t, view.table
    names = [column.name for column in table.quantities]
    if len(names) < 2 or len(kept(view)) < 3:
        return None
    note = None
    if len(names) > MOST_CORRELATED:
        # A wide table shows those from the columns listed above.
        before = sum(c.kind == "quantitative" for c in table.columns[: first_shown(view)])
        start = min(before, len(names) - MOST_CORRELATED)
        note = t(
            "data.some_correlations", count=MOST_CORRELATED, total=len(names), first=names[start]
        )
        names = names[start : start + MOST_CORRELATED]

    def heat_map() -> Node:
        matrix = correlations(kept(view), tuple(names))
        figure = correlation_figure(names, matrix, view.look("correlations"))
        height = min(260 + 30 * len(names), 840)
        plot = graph("correlations", figure, t("data.correlations"), height)
        return html.Div(plot, style={"maxWidth": height + 140, "margin": "auto"})

    title = html.H2([t("data.correlations"), hint(t("data.correlations.help"))])
    return card(title, later(view, "correlations", heat_map), note=note)
