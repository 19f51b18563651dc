"""A sample laid over its population: shares, scree plot, and the variables' places."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from analytics.arrays import Floats
from analytics.clouds import Cloud
from analytics.interpretation.alignment import (
    by_label,
    widened,
)
from analytics.result import Result
from analytics.sampling.distributions import Distribution
from analytics.sampling.fidelity import Match
from dashboard.figures.arrows import arrow_traces, shaft_points
from dashboard.figures.canvas import Canvas, extent, legend_height
from dashboard.figures.charts import farthest, unit_circle, with_legend
from dashboard.figures.labels import Labeller
from dashboard.figures.scree import BARS
from dashboard.figures.theme import (
    Figure,
    Look,
    Trace,
    line_trace,
    packed,
    plain,
    segments,
    shortened,
)
from dashboard.wording import axis_name, level_name, term

MOST_BARS, MOST_POINTS = 40, 20


def shares_figure(shares: Distribution, labels: Sequence[str], title: str, look: Look) -> Figure:
    """Bins lie on a numeric axis. Of many modalities, the largest are shown."""
    t, palette, edges = look.t, look.palette, shares.edges
    shown = np.sort(np.argsort(-shares.population, kind="stable")[:MOST_BARS])
    if edges is None:
        places: Floats = np.arange(len(shown), dtype=float)
        names = [plain(labels[i]) for i in shown]
        ticks = [plain(shortened(labels[i], 22)) for i in shown]
        axis = look.axis(plain(title), tickvals=packed(places), ticktext=ticks, automargin=True)
    else:
        places, axis = (edges[1:] + edges[:-1]) / 2, look.axis(plain(title))
        names = [f"{t.number(a)} – {t.number(b)}" for a, b in pairwise(edges)]

    def series(name: str, values: Floats, **style: object) -> Trace:
        hover = f"<b>%{{hovertext}}</b><br>{t(name)}: %{{y:.1f}} %<extra></extra>"
        points = {"x": packed(places), "y": packed(values[shown]), "hovertext": names}
        return {"type": "bar", "name": t(name), "hovertemplate": hover, **points, **style}

    traces = [
        series("sample.population", shares.population, marker={"color": palette.line}),
        series("sample.sample", shares.drawn, marker={"color": palette.accent}),
    ]
    if not np.allclose(shares.drawn, shares.weighted):
        marker = {"color": palette.extra, "symbol": "diamond", "size": 8}
        style = {"type": "scatter", "mode": "markers", "marker": marker}
        traces.append(series("sample.weighted", shares.weighted, **style))
    return with_legend(
        look,
        traces,
        xaxis=axis | {"showgrid": False, "zeroline": False},
        yaxis=look.axis(t("sample.share_of_rows"), rangemode="tozero"),
        bargap=0.25,
    )


def screes_figure(full: Result, sampled: Result, look: Look) -> Figure:
    t, palette = look.t, look.palette

    def series(name: str, result: Result, **style: object) -> Trace:
        percent = result.percent[:BARS]
        return {
            "name": t(name),
            "x": list(range(1, len(percent) + 1)),
            "y": packed(percent),
            "hovertemplate": f"{t(name)}: %{{y:.2f}} %<extra></extra>",
            **style,
        }

    traces = [
        series("sample.population", full, type="bar", marker={"color": palette.line}),
        series("sample.sample", sampled, mode="lines+markers", line={"color": palette.accent}),
    ]
    share = t("statistic.percent", of_share=term(full, "of_share", t))
    axis = look.axis(term(full, "axis", t), showgrid=False, dtick=1)
    return with_legend(look, traces, xaxis=axis, yaxis=look.axis(share), hovermode="x")


def _places(cloud: Cloud) -> Floats | None:
    return cloud.coord if cloud.cor is None else cloud.cor


def overlaid_cloud(full: Result) -> str:
    """The cloud that explains the axes: the variables, or else the modalities."""
    variables = full.clouds.get("variables")
    return "variables" if variables and _places(variables) is not None else "modalities"


def overlay_figure(
    full: Result, sampled: Result, match: Match, axes: Sequence[int], look: Look
) -> Figure:
    """A dotted line leads from each point of the whole table to the sample's."""
    t, palette, name = look.t, look.palette, overlaid_cloud(full)
    cloud, other = full.clouds[name], sampled.clouds[name]
    moved = match.aligned(by_label(np.asarray(_places(other)), other.labels, cloud.labels, np.nan))
    before, after = (widened(np.asarray(p)[:, list(axes)], 2) for p in (_places(cloud), moved))
    shown = farthest(before, MOST_POINTS)
    before, after = before[shown], after[shown]
    labels = [level_name(cloud.labels[j], t) for j in shown]

    circle, legend = cloud.cor is not None, [t("sample.population"), t("sample.sample")]
    corners = (
        np.array([[-1, -1], [1, 1]], float) if circle else extent(before, np.nan_to_num(after))
    )
    canvas = Canvas.around(corners, look, top=legend_height(look, legend))
    traces = [line_trace(segments(before, after), palette.extra, 1, dash="dot")]
    if circle:
        traces.append(unit_circle(look))
    for tips, colour, title in zip(
        (before, after), (palette.line, palette.accent), legend, strict=True
    ):
        *shafts, heads = arrow_traces(np.nan_to_num(tips), labels, colour, shafts=circle)
        heads |= {"x": packed(tips[:, 0]), "meta": {}, "name": title, "showlegend": True}
        heads["marker"]["size"] = 9
        traces += [*shafts, heads]
    obstacles = np.vstack([before, np.nan_to_num(after)])
    labeller = Labeller(canvas, shaft_points(obstacles) if circle else obstacles)
    labeller.add(np.where(np.isnan(after), before, after), labels, outward=True)
    titles = [*(plain(axis_name(full, axis, t)) for axis in axes), ""]
    return canvas.figure(traces + labeller.traces(), titles, showlegend=True, dragmode=False)
