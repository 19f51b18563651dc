"""What the lessons draw with."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from analytics.arrays import Floats, Integers
from analytics.teaching.simulations import direction
from dashboard.figures.canvas import Canvas, legend_height, text_width
from dashboard.figures.charts import with_legend
from dashboard.figures.distributions import smoothed
from dashboard.figures.theme import Figure, Look, Trace, faded, line_trace, packed

type Note = dict[str, Any]


def stage(
    look: Look, low: Sequence[float], high: Sequence[float], legend: Sequence[str] = ()
) -> Canvas:
    """A frame that the lesson chooses, so that it holds still while the points move."""
    return Canvas.around(np.array([low, high]), look, top=legend_height(look, legend))


def drawing(canvas: Canvas, traces: list[Trace], titles: Sequence[str], **layout: Any) -> Figure:
    legend = any(trace["showlegend"] for trace in traces)
    return canvas.figure(traces, titles, dragmode=False, showlegend=legend, **layout)


def bare(figure: Figure) -> Figure:
    """For a view whose coordinates mean nothing."""
    for axis in ("xaxis", "yaxis"):
        figure["layout"].setdefault(axis, {})["visible"] = False
    return figure


def named(name: str) -> dict[str, Any]:
    """The options that put a trace in the legend."""
    return {"name": name, "showlegend": bool(name)}


def dots(
    points: Floats, colour: Any, look: Look, size: float = 6, name: str = "", **marker: Any
) -> Trace:
    x, y = np.reshape(points, (-1, 2)).T
    style = {"color": colour, "size": size * (1.25 if look.large else 1), "opacity": 0.85, **marker}
    trace = {"type": "scatter", "mode": "markers", "hoverinfo": "skip", "marker": style}
    return {**trace, "x": packed(x), "y": packed(y), **named(name)}


def class_names(codes: Integers, look: Look) -> list[str]:
    return [look.t("lessons.class", name=letter) for letter in "ABCDE"[: codes.max() + 1]]


def class_dots(
    points: Floats, codes: Integers, look: Look, legend: bool = True, **marker: Any
) -> list[Trace]:
    return [
        dots(
            points[codes == code],
            look.colour(code),
            look,
            name=name * legend,
            symbol=look.symbol(code),
            **marker,
        )
        for code, name in enumerate(class_names(codes, look))
    ]


def class_curves(values: Floats, codes: Integers, reach: float) -> list[Floats]:
    """Each class's density between −reach and reach, as the points of a closed outline."""
    edges = np.linspace(-reach, reach, 241)
    x = np.r_[-reach, (edges[1:] + edges[:-1]) / 2, reach]
    groups = [values[codes == code] for code in np.unique(codes)]
    densities = [smoothed(group, np.full(len(group), 1 / len(group)), edges) for group in groups]
    return [np.column_stack([x, np.pad(density, 1)]) for density in densities]


def filled(
    outline: Floats, colour: str, opacity: float = 0.22, width: float = 2, **options: Any
) -> Trace:
    return line_trace(
        outline, colour, width, fill="toself", fillcolor=faded(colour, opacity), **options
    )


def across(canvas: Canvas, through: Floats, degrees: float) -> Floats:
    """The ends of a line that crosses the whole canvas."""
    reach = np.linalg.norm(canvas.high - canvas.low) * direction(degrees)
    return np.array([through - reach, through + reach])


def ellipse(centre: Floats, covariance: Floats) -> Floats:
    """Two standard deviations in every direction. A singular covariance gives a segment."""
    variances, directions = np.linalg.eigh(covariance)
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.asarray(centre + 2 * circle * np.sqrt(variances.clip(0)) @ directions.T)


def note(at: Any, text: str, colour: str, **options: Any) -> Note:
    place = {"x": float(at[0]), "y": float(at[1]), "showarrow": False}
    return {**place, "text": text, "font": {"color": colour, "weight": 600}, **options}


def line_note(canvas: Canvas, degrees: float, text: str, colour: str) -> Note:
    """Names a line through the origin, where it leaves the canvas."""
    size, unit = canvas.look.font_size, direction(degrees)
    inset = np.array([text_width(text, size) / 2 + 8, size]) * canvas.unit
    room = np.where(unit > 0, canvas.high, -canvas.low) - inset
    reach = (room / np.maximum(np.abs(unit), 1e-9)).min()
    return note(reach * unit, text, colour, bgcolor=canvas.look.palette.paper)


def arrow(tip: Floats, colour: str, width: float = 2) -> Note:
    tail = {"ax": 0, "ay": 0, "axref": "x", "ayref": "y", "showarrow": True, "arrowhead": 2}
    return note(tip, "", colour, arrowcolor=colour, arrowwidth=width, **tail)


def chart(look: Look, traces: list[Trace], **layout: Any) -> Figure:
    """A figure without equal scales, with room above it for the legend."""
    figure = with_legend(look, traces, **layout)
    figure["layout"]["meta"] = {"size": [look.width, look.height]}
    figure["layout"]["legend"]["traceorder"] = "normal"
    return figure


def bars(x: Any, y: Any, colour: Any, name: str = "", **options: Any) -> Trace:
    trace = {"type": "bar", "hoverinfo": "skip", "cliponaxis": False, "marker": {"color": colour}}
    return {**trace, "x": packed(x), "y": packed(y), **named(name), **options}
