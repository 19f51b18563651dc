"""Parts that several figures have."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from analytics.arrays import Floats, Integers
from dashboard.figures.canvas import legend_height
from dashboard.figures.theme import Figure, Look, Trace, line_trace, plain, shortened


def with_legend(look: Look, traces: list[Trace], **layout: Any) -> Figure:
    """A figure with room above it for the traces that have a name and are not left out."""
    names = [trace["name"] for trace in traces if trace.get("name") and trace.get("showlegend", 1)]
    figure = look.figure(traces, showlegend=bool(names), **layout)
    figure["layout"]["margin"]["t"] += legend_height(look, names)
    return figure


def name_axis(names: Sequence[str], look: Look, length: int = 20) -> dict[str, Any]:
    """The vertical axis of horizontal bars at 0, 1, 2…, the first on top."""
    return look.axis(
        tickvals=list(range(len(names))),
        ticktext=[plain(shortened(look.called(name), length)) for name in names],
        range=[len(names) - 0.5, -0.5],
        automargin=True,
        showgrid=False,
        zeroline=False,
    )


def upright(kind: str, left: float, right: float, **style: Any) -> dict[str, Any]:
    """A `line` or a `rect` as tall as the figure."""
    return {"type": kind, "x0": left, "x1": right, "yref": "paper", "y0": 0, "y1": 1, **style}


def unit_circle(look: Look) -> Trace:
    angles = np.linspace(0, 2 * np.pi, 121)
    return line_trace(np.column_stack([np.cos(angles), np.sin(angles)]), look.palette.line)


def farthest(points: Floats, most: int) -> Integers:
    """The places of the points of a plane that lie farthest from its origin."""
    return np.argsort(-np.hypot(*points.T), kind="stable")[:most]
