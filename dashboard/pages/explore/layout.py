"""Lays out Explore from what the method declares and what modules have registered."""

from collections.abc import Sequence
from functools import partial

from dash import html

from analytics.messages import InputError
from dashboard.components.boxes import card, error_box, graph, guarded, notice_bar
from dashboard.components.controls import segmented
from dashboard.components.picker import data_picker
from dashboard.figures.theme import Look
from dashboard.registry import Drawing, Node, Page, drawing, overlay, page, section, tab
from dashboard.rendering import start_over
from dashboard.view import View
from dashboard.wording import table_title

# By graph id: the key that chooses its figure, and its usual size.
SLOTS = {
    "plane": ("plane", 668, 560),
    "variables": ("side", 420, 340),
    "scree": ("chart", 420, 150),
}


def figure_choice(view: View, slot: str) -> tuple[list[str], str | None]:
    """The figures that can go in a slot, and the one that does."""
    method, offered = view.method, drawing.offered(view)
    listed: Sequence[str] = {"plane": method.planes, "variables": method.companions}.get(
        slot, method.screes
    )
    names = [name for name in listed if name in offered]
    if slot == "variables":
        names = [name for name in names if name != figure_choice(view, "plane")[1]]
    asked = getattr(view.settings, SLOTS[slot][0])
    return names, asked if asked in names else next(iter(names), None)


def draw(view: View, name: str, look: Look) -> Drawing:
    drawn = drawing[name].make(view, look)
    for key, add in overlay.offered(view).items():
        if key.startswith(f"{name}/"):
            add(view, look, drawn)
    return drawn


def _figure_card(view: View, slot: str) -> Node:
    t, (key, width, height) = view.t, SLOTS[slot]
    names, name = figure_choice(view, slot)
    if name is None:
        return None
    drawn = draw(view, name, view.look(slot, width, height))
    if slot != "plane":  # the link's zoom and lasso are those of the main figure
        for gesture in ("zoom", "lasso"):
            drawn.figure["layout"].get("meta", {}).pop(gesture, None)
    titles = {name: t(f"figure.{name}") for name in names}
    if name == "circle" and len(view.axes) == 1:
        titles[name] = t("figure.correlations")
    title = segmented(key, titles, name, style="tabs") if len(names) > 1 else titles[name]
    footer = html.Div(drawn.footer, className="card-foot", hidden=not drawn.footer)
    plot = graph(slot, drawn.figure, titles[name])
    return card(title, plot, footer, note=drawn.note, style=f"slot slot-{slot}")


def _tabs(view: View) -> Node:
    tabs = tab.offered(view)
    name = view.settings.tab if view.settings.tab in tabs else next(iter(tabs))
    titles = {name: view.t(f"tab.{name}") for name in tabs}
    bar = segmented("tab", titles, name, also={"view": None}, style="tabs")
    content = guarded(view, partial(tabs[name], view))
    body = html.Div(content, id=f"tab-{name}", className="tab-body", disable_n_clicks=True)
    return card(bar, body, style="tabbed")


@page("explore", order=30)
def explore(view: View) -> Page:
    t, title = view.t, table_title(view.source, view.t)
    try:
        notices = notice_bar(view.result.notices, t)
        figures = [guarded(view, partial(_figure_card, view, slot)) for slot in SLOTS]
        main = [
            html.Div([notices, html.Div(figures, className="figures")], className="screen"),
            _tabs(view),
        ]
        title = f"{t(f'method.{view.method.name}')} · {title}"
    except InputError as error:
        main = [error_box(error, t, start_over(view))]
    parts = [
        guarded(view, partial(make, view), quiet=True) for make in section.offered(view).values()
    ]
    return Page(main, [data_picker(view), *parts], title)
