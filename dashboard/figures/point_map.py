"""A map of named points in coloured series: modalities, or the rows and columns of a CA."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from analytics.arrays import Floats, Integers, ratio
from analytics.clouds import RowCloud
from analytics.result import Result
from analytics.settings.modalities import ModalityMap
from dashboard.figures.canvas import Canvas, extent, legend_height
from dashboard.figures.colouring import Groups
from dashboard.figures.density import density_image
from dashboard.figures.labels import Labeller
from dashboard.figures.point_labels import label_traces
from dashboard.figures.point_series import EVEN, Placed, Series, place, sized, thinned
from dashboard.figures.theme import (
    Figure,
    Look,
    Trace,
    faded,
    line_trace,
    packed,
    plain,
    shortened,
)
from dashboard.wording import axis_title

# In pixels: a shorter step of a path has no arrowhead.
SHORTEST_ARROW = 34
DIMMED = 0.22
FAR = 2
# Shapes cover different areas for one nominal size.
SHAPE_SIZES = {"square": 0.88, "diamond": 0.85, "triangle": 1.2, "star": 0.95}


def map_figure(
    result: Result,
    axes: Sequence[int],
    look: Look,
    series: Sequence[Series],
    title_of: Callable[[str], str],
    style: ModalityMap | None = None,
    zoom: Sequence[float] = (),
    light: str | None = None,
    labels: int | None = None,
    crowd: RowCloud | None = None,
) -> Figure:
    """With one axis, each series has a line of its own. `title_of` words a cloud's label.

    `crowd` are rows too many to be points, whose density is drawn behind the series.
    """
    axes, style = list(axes[:2]), style or ModalityMap()
    placed = sized([place(result, axes, one, style) for one in series], style, look)
    names = [shortened(one.name) for one in series if one.name]
    top = legend_height(look, names)
    top = top if top <= look.height // 5 else 0
    images = []
    if len(axes) == 1:
        placed, canvas = _on_lines(placed, look, top)
    else:
        corners = _frame([p.points for p in placed], placed)
        behind = crowd.coord[:, axes] if crowd else np.empty((0, 2))
        canvas = Canvas.around(extent(corners, behind), look, zoom, top=top)
        if crowd:
            image = density_image(
                behind[:, 0], behind[:, 1], Groups.single(len(crowd)), None, canvas
            )
            images.append(image | {"opacity": 0.5, "layer": "below"})
    placed = thinned(placed, canvas, light)

    paths = [(p, line) for p in placed if style.paths for line in _lines(p)]
    traces = [trace for p, line in paths for trace in _path_traces(line, p.series, canvas)]
    traces += [_faint_trace(p, look, title_of) for p in placed if not p.shown.all()]
    greys_first = sorted(placed, key=lambda p: not p.series.minor)
    traces += [_marker_trace(p, axes, look, title_of) for p in greys_first]
    along = [np.linspace(line[:-1], line[1:], 40).reshape(-1, 2) for _, line in paths]
    along += [np.linspace(canvas.low * way, canvas.high * way, 40) for way in np.eye(2)]
    labeller = Labeller(canvas, *(p.points[p.shown] for p in placed), *along)
    traces += label_traces(placed, labeller, light, labels)

    titles = [plain(axis_title(result, axis, look.t)) for axis in axes]
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "itemsizing": "constant"}
    figure = canvas.figure(traces, [*titles, ""], showlegend=top > 0, legend=legend, images=images)
    layout = figure["layout"]
    # What a caption may need to say.
    layout["meta"] |= {
        "zoom": len(axes) == 2,
        "points": sum(len(p.points) for p in placed),
        "passing": sum(int(p.passing.sum()) for p in placed),
        "shown": sum(int(p.shown.sum()) for p in placed),
        "beyond": sum(int((~canvas.holds(*p.points.T)).sum()) for p in placed),
        "crowd": len(crowd) if crowd else 0,
        "paths": bool(paths),
        "hollow": any(one.supplementary for one in series),
    }
    if len(axes) == 1:
        heights = [float(p.points[0, 1]) for p in placed]
        layout["yaxis"] |= {"tickvals": heights, "showticklabels": False, "zeroline": False}
        layout["dragmode"] = False
    return figure


def _frame(clouds: list[Floats], placed: list[Placed]) -> Floats:
    """A rare modality made passive can lie so far out that showing it would crush the rest."""
    active = extent(*(c for c, p in zip(clouds, placed, strict=True) if not p.series.supplementary))
    reach = FAR * np.abs(active).max() or np.inf
    return extent(*(cloud[np.abs(cloud).max(axis=1) <= reach] for cloud in clouds))


def _on_lines(placed: list[Placed], look: Look, top: int) -> tuple[list[Placed], Canvas]:
    flat = [np.column_stack([p.points, np.zeros(len(p.points))]) for p in placed]
    canvas = Canvas.around(_frame(flat, placed) * 1.15, look, top=top)
    heights = np.linspace(canvas.high[1], canvas.low[1], 2 * len(placed) + 1)[1::2]
    lifted = (points + np.array([0, y]) for points, y in zip(flat, heights, strict=True))
    return [replace(p, points=points) for p, points in zip(placed, lifted, strict=True)], canvas


def _lines(placed: Placed) -> list[Floats]:
    """A path of which the filter leaves no point is not drawn."""
    series = placed.series
    runs = [np.searchsorted(series.places, path) for path in series.paths if len(path) > 1]
    return [placed.points[run] for run in runs if placed.shown[run].any()]


def _path_traces(line: Floats, series: Series, canvas: Canvas) -> list[Trace]:
    """The line, with an arrowhead half-way along each step."""
    opacity = DIMMED if series.dimmed else 1
    dash = "dot" if series.supplementary else "solid"
    stroke = line_trace(line, faded(series.colour, 0.55 * opacity), 1.6, dash=dash)
    steps = np.diff(line, axis=0)
    lengths = np.hypot(*steps.T)
    long = lengths > SHORTEST_ARROW * canvas.unit
    tips = (line[:-1] + steps * (0.5 + ratio(4 * canvas.unit, lengths))[:, None])[long]
    angles = packed(np.degrees(np.arctan2(*steps[long].T)))
    marker = {"symbol": "arrow", "angle": angles, "size": 10, "color": series.colour}
    heads = line_trace(tips, series.colour, mode="markers", marker=marker, opacity=0.75 * opacity)
    return [stroke | {"meta": {"role": "path"}}, heads]


def _points_trace(placed: Placed, some: Integers, title_of: Callable[[str], str]) -> Trace:
    series = placed.series
    return {
        "type": "scatter",
        "mode": "markers",
        "x": packed(placed.points[some, 0]),
        "y": packed(placed.points[some, 1]),
        "text": [plain(title_of(series.cloud.labels[j])) for j in series.places[some].tolist()],
        "customdata": [series.picks[i] for i in some.tolist()],
        "meta": dict(series.click),
        "hovertemplate": "<b>%{text}</b><extra></extra>",
        "showlegend": False,
    }


def _faint_trace(placed: Placed, look: Look, title_of: Callable[[str], str]) -> Trace:
    trace = _points_trace(placed, np.flatnonzero(~placed.shown), title_of)
    trace["meta"]["role"] = "faint"
    return trace | {"marker": {"color": look.palette.line, "size": 4, "opacity": 0.7}}


def _marker_trace(
    placed: Placed, axes: list[int], look: Look, title_of: Callable[[str], str]
) -> Trace:
    series, some = placed.series, np.flatnonzero(placed.shown)
    some = some[np.argsort(-placed.sizes[some], kind="stable")]  # small points stay on top
    trace, paper = _points_trace(placed, some, title_of), look.palette.paper
    shape = SHAPE_SIZES.get(series.symbol.partition("-")[0], 1)
    fill, edge = (paper, series.colour) if series.supplementary else (series.colour, paper)
    trace["meta"] |= {"role": "points", "legend": dict(series.legend)}
    return trace | {
        **({} if len(some) else {"x": [None], "y": [None]}),  # keeps the series in the legend
        "name": plain(shortened(series.name)),
        "showlegend": bool(series.name),
        "legendrank": 1000 + series.minor,
        "opacity": DIMMED if series.dimmed else 1,
        "marker": {
            "symbol": series.symbol,
            "size": packed((shape * placed.sizes[some]).round(1)) if len(some) else EVEN,
            "color": fill,
            "opacity": 0.95,
            "line": {"color": edge, "width": 1.8 if series.supplementary else 1},
        },
        "hovertext": [_details(placed, i, len(axes), look) for i in some.tolist()],
        "hovertemplate": "<b>%{text}</b><br>%{hovertext}<extra></extra>",
    }


def _details(placed: Placed, i: int, axes: int, look: Look) -> str:
    t, cloud, j = look.t, placed.series.cloud, placed.series.places[i]
    lines = ["({})".format(" ; ".join(t.number(x, 3) for x in placed.points[i, :axes]))]
    if cloud.counts is not None and cloud.masses is not None:
        lines.append(t("map.hover.rows", count=cloud.counts[j], share=100 * cloud.masses[j]))
    elif cloud.masses is not None and not placed.series.supplementary:
        lines.append(t("map.hover.mass", share=100 * cloud.masses[j]))
    lines.append(t("map.hover.cos2", value=placed.cos2[i]))
    if placed.contrib is not None:
        lines.append(t("map.hover.contrib", share=placed.contrib[i]))
    return "<br>".join(lines)
