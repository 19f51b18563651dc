"""A map of named points in coloured series: modalities, or the rows and columns of a CA."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from analytics.arrays import Floats, Integers, Mask, ratio
from analytics.clouds import Cloud
from analytics.result import Result
from analytics.settings.modalities import ModalityMap
from dashboard.figures.canvas import Canvas, extent, legend_height
from dashboard.figures.labels import Labeller
from dashboard.figures.points import MOST_SVG
from dashboard.figures.theme import (
    Figure,
    Look,
    Trace,
    faded,
    line_trace,
    packed,
    plain,
    rgb,
    shortened,
)
from dashboard.wording import axis_title

SMALLEST, EVEN, LARGEST = 7, 11, 17
# A figure has one label for this many square pixels, at most.
ROOM_PER_LABEL = 7000
# Up to this many points, no label may cover one.
KEPT_CLEAR = 120
# In pixels: a shorter step of a path has no arrowhead.
SHORTEST_ARROW = 34
DIMMED = 0.22
FAR = 2
# Shapes cover different areas for one nominal size.
SHAPE_SIZES = {"square": 0.88, "diamond": 0.85, "triangle": 1.2, "star": 0.95}


@dataclass(frozen=True, eq=False)
class Series:
    """Some points of a cloud, drawn alike. Texts are worded, but not yet escaped."""

    name: str
    colour: str
    symbol: str
    cloud: Cloud
    # Positions in the cloud, and for each its label on the map and the value that a click writes.
    places: Integers
    texts: Sequence[str]
    picks: Sequence[object]
    click: Mapping[str, Any] = field(default_factory=dict)
    # What a click on its entry in the legend changes in the link.
    legend: Mapping[str, Any] = field(default_factory=dict)
    # Runs of positions in the cloud, each joined by a line.
    paths: Sequence[Integers] = ()
    supplementary: bool = False
    dimmed: bool = False


@dataclass(frozen=True, eq=False)
class _Placed:
    series: Series
    points: Floats
    cos2: Floats
    contrib: Floats | None
    # Which points are drawn and labelled first.
    importance: Floats
    passing: Mask
    sizes: Floats
    drawn: Mask


def plane_contributions(result: Result, cloud: Cloud, axes: Sequence[int]) -> Floats | None:
    """Each point's share of the inertia of `axes` together, in percent."""
    inertia = result.eigenvalues[list(axes)]
    return None if cloud.contrib is None else cloud.contrib[:, list(axes)] @ inertia / inertia.sum()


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
    left_out: int = 0,
) -> Figure:
    """With one axis, each series has a line of its own. `title_of` words a cloud's label.

    `left_out` counts points that the caller has already thinned away.
    """
    axes, style = list(axes[:2]), style or ModalityMap()
    placed = _sized([_place(result, axes, one, style) for one in series], style, look)
    names = [shortened(one.name, 22) for one in series if one.name]
    top = legend_height(look, names)
    top = top if top <= look.height // 5 else 0
    if len(axes) == 1:
        placed, canvas = _on_lines(placed, look, top)
    else:
        canvas = Canvas.around(_frame([p.points for p in placed], placed), look, zoom, top=top)
    placed = _thinned(placed, canvas, light)

    paths = [(p, line) for p in placed if style.paths for line in _lines(p)]
    traces = [trace for p, line in paths for trace in _path_traces(line, p.series, canvas)]
    traces += [_faint_trace(p, look, title_of) for p in placed if (p.drawn & ~p.passing).any()]
    traces += [_marker_trace(p, axes, look, title_of) for p in placed]
    along = [np.linspace(line[:-1], line[1:], 40).reshape(-1, 2) for _, line in paths]
    along += [np.linspace(canvas.low * way, canvas.high * way, 40) for way in np.eye(2)]
    labeller = Labeller(canvas, *(p.points[p.drawn & p.passing] for p in placed), *along)
    traces += _label(placed, labeller, light, labels)

    titles = [plain(axis_title(result, axis, look.t)) for axis in axes]
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "itemsizing": "constant"}
    figure = canvas.figure(traces, [*titles, ""], showlegend=top > 0, legend=legend)
    layout = figure["layout"]
    passing = sum(int(p.passing.sum()) for p in placed)
    drawn = sum(int((p.passing & p.drawn).sum()) for p in placed)
    layout["meta"] |= {"points": sum(len(p.points) for p in placed), "passing": passing}
    layout["meta"]["left_out"] = left_out
    layout["meta"]["beyond"] = sum(int((~canvas.holds(*p.points.T)).sum()) for p in placed)
    layout["meta"] |= {"drawn": drawn, "paths": bool(paths), "zoom": len(axes) == 2}
    layout["meta"]["hollow"] = any(one.supplementary for one in series)
    if len(axes) == 1:
        heights = [float(p.points[0, 1]) for p in placed]
        layout["yaxis"] |= {"tickvals": heights, "showticklabels": False, "zeroline": False}
        layout["dragmode"] = False
    return figure


def _place(result: Result, axes: list[int], series: Series, style: ModalityMap) -> _Placed:
    cloud, places = series.cloud, series.places
    assert cloud.coord is not None and cloud.cos2 is not None
    points, cos2 = cloud.coord[places][:, axes], cloud.cos2[places][:, axes].sum(axis=1)
    contrib = plane_contributions(result, cloud, axes)
    contrib = None if contrib is None else contrib[places]
    passing = cos2 >= style.min_cos2 - 1e-12
    if contrib is not None:
        passing &= contrib >= style.min_contrib
    # A supplementary point ranks as it would if it contributed.
    masses = np.full(len(places), 1 / len(cloud)) if cloud.masses is None else cloud.masses[places]
    importance = masses * (points**2).sum(axis=1)
    areas = {"count": masses, "contrib": contrib}.get(style.point_size)
    sizes = np.zeros(len(places)) if areas is None or series.supplementary else areas
    return _Placed(series, points, cos2, contrib, importance, passing, sizes, passing | True)


def _sized(placed: list[_Placed], style: ModalityMap, look: Look) -> list[_Placed]:
    """Areas become diameters. Points shrink as they crowd the figure."""
    largest, count = max(p.sizes.max() for p in placed), sum(len(p.sizes) for p in placed)
    zoom = float(np.clip(np.sqrt(look.width * look.height / count) / 70, 0.8, 1))

    def diameters(p: _Placed) -> Floats:
        if style.point_size == "equal" or p.series.supplementary:
            return np.full(len(p.sizes), EVEN * zoom)
        shares = ratio(p.sizes, largest)
        return np.asarray(zoom * np.sqrt(SMALLEST**2 + (LARGEST**2 - SMALLEST**2) * shares))

    return [replace(p, sizes=diameters(p)) for p in placed]


def _frame(clouds: list[Floats], placed: list[_Placed]) -> Floats:
    """A rare modality made passive can lie so far out that showing it would crush the rest."""
    active = extent(*(c for c, p in zip(clouds, placed, strict=True) if not p.series.supplementary))
    reach = FAR * np.abs(active).max() or np.inf
    return extent(*(cloud[np.abs(cloud).max(axis=1) <= reach] for cloud in clouds))


def _on_lines(placed: list[_Placed], look: Look, top: int) -> tuple[list[_Placed], Canvas]:
    flat = [np.column_stack([p.points, np.zeros(len(p.points))]) for p in placed]
    canvas = Canvas.around(_frame(flat, placed) * 1.15, look, top=top)
    heights = np.linspace(canvas.high[1], canvas.low[1], 2 * len(placed) + 1)[1::2]
    lifted = (points + np.array([0, y]) for points, y in zip(flat, heights, strict=True))
    return [replace(p, points=points) for p, points in zip(placed, lifted, strict=True)], canvas


def _lit(placed: _Placed, light: str | None) -> Mask:
    labels = placed.series.cloud.labels
    return np.array([labels[j] == light for j in placed.series.places.tolist()], dtype=bool)


def _thinned(placed: list[_Placed], canvas: Canvas, light: str | None) -> list[_Placed]:
    """Of thousands of points, only the most important in view are drawn."""
    if sum(len(p.points) for p in placed) <= MOST_SVG:
        return placed
    ranks = [
        np.where(_lit(p, light), np.inf, p.importance) * p.passing.clip(min=1e-9)
        - ~canvas.holds(*p.points.T) * 1e300
        for p in placed
    ]
    drawn = np.zeros(sum(map(len, ranks)), dtype=bool)
    drawn[np.argsort(-np.concatenate(ranks), kind="stable")[:MOST_SVG]] = True
    parts = np.split(drawn, np.cumsum([len(rank) for rank in ranks])[:-1])
    return [replace(p, drawn=part) for p, part in zip(placed, parts, strict=True)]


def _lines(placed: _Placed) -> list[Floats]:
    """A path of which the filter leaves no point is not drawn."""
    series = placed.series
    runs = [np.searchsorted(series.places, path) for path in series.paths if len(path) > 1]
    return [placed.points[run] for run in runs if (placed.passing & placed.drawn)[run].any()]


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


def _points_trace(placed: _Placed, some: Integers, title_of: Callable[[str], str]) -> Trace:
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


def _faint_trace(placed: _Placed, look: Look, title_of: Callable[[str], str]) -> Trace:
    trace = _points_trace(placed, np.flatnonzero(placed.drawn & ~placed.passing), title_of)
    trace["meta"]["role"] = "faint"
    return trace | {"marker": {"color": look.palette.line, "size": 4, "opacity": 0.7}}


def _marker_trace(
    placed: _Placed, axes: list[int], look: Look, title_of: Callable[[str], str]
) -> Trace:
    series, some = placed.series, np.flatnonzero(placed.drawn & placed.passing)
    some = some[np.argsort(-placed.sizes[some], kind="stable")]  # small points stay on top
    trace, paper = _points_trace(placed, some, title_of), look.palette.paper
    shape = SHAPE_SIZES.get(series.symbol.partition("-")[0], 1)
    fill, edge = (paper, series.colour) if series.supplementary else (series.colour, paper)
    trace["meta"] |= {"role": "points", "legend": dict(series.legend)}
    return trace | {
        **({} if len(some) else {"x": [None], "y": [None]}),  # keeps the series in the legend
        "name": plain(shortened(series.name, 22)),
        "showlegend": bool(series.name),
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


def _details(placed: _Placed, i: int, axes: int, look: Look) -> str:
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


def ink(colour: str, look: Look) -> str:
    """A series' colour, drawn towards that of text until it reads well."""
    if colour == look.palette.line:
        return look.palette.muted
    mixed = 0.66 * np.array(rgb(colour)) + 0.34 * np.array(rgb(look.palette.ink))
    return f"#{bytes(mixed.astype(np.uint8)).hex()}"


def _label(
    placed: list[_Placed], labeller: Labeller, light: str | None, most: int | None
) -> list[Trace]:
    """The lit point first, in a ring; then the others by importance."""
    canvas, look = labeller.canvas, labeller.canvas.look
    owners = [p.series for p in placed for _ in p.points]
    texts = [text for p in placed for text in p.series.texts]
    points = np.concatenate([p.points for p in placed])
    radii = np.concatenate([p.sizes for p in placed]) / 2
    shown = np.concatenate([p.drawn & p.passing for p in placed]) & canvas.holds(*points.T)
    lit = np.concatenate([_lit(p, light) for p in placed])
    if shown.sum() <= KEPT_CLEAR:
        centres, reach = canvas.pixels(points[shown]), 0.8 * radii[shown, None]
        labeller.boxes = np.hstack([centres - reach, centres + reach])

    rings = []
    for i in np.flatnonzero(lit).tolist():
        centre, reach = canvas.pixels(points[i]), radii[i] + 5
        labeller.boxes = np.vstack([labeller.boxes, [*(centre - reach), *(centre + reach)]])
        marker = {"symbol": "circle-open", "size": 2 * reach, "color": look.palette.ink}
        ring = line_trace(points[i], look.palette.ink, mode="markers", meta={"role": "light"})
        rings.append(ring | {"marker": marker | {"line": {"width": 2}}})
        labeller.add(points[[i]], [texts[i]], bold=True)

    importance = np.concatenate([p.importance for p in placed])
    order = [i for i in np.argsort(-importance, kind="stable").tolist() if shown[i] and not lit[i]]
    order = [i for i in order if not owners[i].dimmed]
    room = int(canvas.size.prod() / ROOM_PER_LABEL * (12 / look.font_size) ** 2)
    if most is None:
        most = len(order) if len(order) <= 1.6 * room else room
    inks = {one: ink(one.colour, look) for one in set(owners)}
    for extra in (False, True):
        some = [i for i in order[:most] if owners[i].supplementary == extra]
        colours = [inks[owners[i]] for i in some]
        labeller.add(points[some], [texts[i] for i in some], colours, italic=extra)
    return [*rings, *labeller.traces()]
