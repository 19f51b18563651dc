"""The bootstrap: intervals on the scree plot, clouds around the arrows, and their figures."""

import numpy as np
from dash import html

from analytics.findings.stability import Stability, stability_of
from analytics.messages import InputError
from dashboard.components.boxes import graph, later, ready
from dashboard.components.controls import field, segmented
from dashboard.components.tables import data_table
from dashboard.figures.charts import farthest
from dashboard.figures.circle import correlations
from dashboard.figures.findings.stability import (
    MOST_CLOUDS,
    cloud_traces,
    clouds_figure,
    interval_trace,
)
from dashboard.figures.theme import Look
from dashboard.grids import Field, Grid
from dashboard.registry import Drawing, Node, overlay
from dashboard.view import View
from dashboard.wording import axis_title, term

RESAMPLES = 200
CHOICES = (50, RESAMPLES, 1000)
HEIGHT = 400


def _stability(view: View) -> Stability:
    return stability_of(view.result, view.settings.bootstrap or RESAMPLES)


def _if_ready(view: View) -> Stability | None:
    """A refusal is shown once, in the tab."""
    try:
        found: Stability | None = ready(view, lambda: _stability(view))
    except InputError:
        return None
    return found


@overlay("scree/stability", when=lambda view: bool(view.settings.bootstrap))
def intervals(view: View, look: Look, drawn: Drawing) -> None:
    if found := _if_ready(view):
        bars, axis = drawn.figure["data"][0], drawn.figure["layout"]["yaxis"]
        bounds = found.percent_bounds[:, : len(bars["text"])]
        drawn.figure["data"].append(interval_trace(bounds, look))
        bars["textposition"] = "none"  # the intervals stand where the numbers did
        axis["range"] = [0, max(axis["range"][1], 1.04 * float(bounds.max()))]
        drawn.note = view.t("stability.intervals")


@overlay("circle/stability", when=lambda view: bool(view.settings.bootstrap) and len(view.axes) > 1)
def clouds(view: View, look: Look, drawn: Drawing) -> None:
    fitted = correlations(view.result).get("variables")
    if fitted and (found := _if_ready(view)) and found.correlations is not None:
        plane = list(view.axes[:2])
        around = found.correlations[:, farthest(fitted[1][:, plane], MOST_CLOUDS)][:, :, plane]
        drawn.figure["data"][:0] = cloud_traces(around, look)


def stability_panel(view: View) -> Node:
    t, count = view.t, view.settings.bootstrap or RESAMPLES
    choice = segmented("bootstrap", {n: t.number(n) for n in sorted({*CHOICES, count})}, count)
    control = field(t("stability.resamples"), choice, help=t("stability.resamples.help"))
    return [
        html.Div(control, className="toolbar screen-only"),
        later(view, "stability", lambda: _results(view)),
    ]


def _results(view: View) -> Node:
    t, result, found = view.t, view.result, _stability(view)
    said = [t(f"stability.unit.{found.unit}", count=len(found))]
    if found.failed:
        said.append(t("stability.failed", count=found.failed))
    side: list[Node] = [data_table(view, stability_grid(view, found))]
    plot = None
    if len(view.axes) > 1:
        plane, look = list(view.axes[:2]), view.look("resamples", 540, HEIGHT)
        figure = clouds_figure(found, plane, [axis_title(result, a, t) for a in plane], look)
        plot = graph("resamples", figure, t("read.view.stability"), HEIGHT)
        said.append(t("stability.aligned" if view.method.nested else "stability.matched"))
        if len(found.labels) > MOST_CLOUDS:
            said.append(t("stability.farthest", count=MOST_CLOUDS, total=len(found.labels)))
    return [html.P(" ".join(said)), html.Div([*side, plot], className="columns")]


def stability_grid(view: View, found: Stability) -> Grid:
    t, result, count = view.t, view.result, found.eigenvalues.shape[1]
    value = term(result, "eigenvalue", t, "statistic")
    share = t("statistic.percent", of_share=term(result, "of_share", t))
    fields = [Field(term(result, "axis", t), np.arange(count) + 1, decimals=0)]
    titles = [t(f"stability.{name}") for name in ("fitted", "low", "high")]
    for group, fitted, bounds, decimals in (
        (value, result.eigenvalues, found.eigenvalue_bounds, None),
        (share, result.percent, found.percent_bounds, 1),
    ):
        columns = zip(titles, (fitted[:count], *bounds), strict=True)
        fields += [Field(title, values, group, decimals) for title, values in columns]
    agreement = np.pad(found.agreement, (0, count - result.k), constant_values=np.nan)
    fields.append(Field(t("stability.agreement"), agreement, "", 2, t("stability.agreement.help")))
    return Grid(t("read.view.stability"), fields)
