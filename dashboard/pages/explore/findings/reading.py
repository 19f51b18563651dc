"""The Reading tab: the axes in words, and on request their contributions and their stability."""

from dash import html

from analytics.findings.contributions import contributors
from dashboard.components.boxes import graph, later
from dashboard.components.controls import Changes, segmented
from dashboard.figures.findings.contributions import contributions_figure
from dashboard.pages.explore.findings.parts import spoken
from dashboard.pages.explore.findings.stability import RESAMPLES, stability_panel
from dashboard.reading import paragraphs
from dashboard.registry import Node, tab
from dashboard.view import View
from dashboard.wording import axis_name

BAR_HEIGHT = 20


@tab("reading", order=10)
def reading(view: View) -> Node:
    t, settings = view.t, view.settings

    def prose() -> Node:
        written = paragraphs(view.result, view.axes, t)
        return html.Div([html.P(spoken(parts, view)) for parts in written], className="prose")

    titles = {name: t(f"read.view.{name}") for name in ("columns", "rows", "stability")}
    shown = (
        settings.view if settings.view in titles else "stability" if settings.bootstrap else None
    )
    changes: dict[str, Changes] = {
        name: {"view": None if name == shown else name} for name in titles
    }
    changes["stability"] = {"view": None, "bootstrap": None}
    if shown != "stability":
        changes["stability"] = {"view": "stability", "bootstrap": settings.bootstrap or RESAMPLES}
    more = None
    if shown == "stability":
        more = stability_panel(view)
    elif shown:
        more = later(view, "contributions", lambda: _contributions(view, shown == "rows"))
    choice = segmented("view", titles, shown, changes=changes, style="chips")
    return [later(view, "reading", prose), choice, more]


def _contributions(view: View, of_rows: bool) -> Node:
    t, result, charts = view.t, view.result, []
    measure = "cor" if result.classifier and not of_rows else "contrib"
    for slot, axis in enumerate(view.axes):
        found, name = contributors(result, axis, of_rows), f"contributions-{slot}"
        title = t(f"read.bars.{measure}", axis=axis_name(result, axis, t))
        height = BAR_HEIGHT * len(found.points) + 70
        charts.append(
            graph(name, contributions_figure(found, title, view.look(name)), title, height)
        )
    return [html.Div(charts, className="columns"), html.P(t("read.bars.help"), className="help")]
