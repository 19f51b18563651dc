"""The rows on three axes."""

from collections.abc import Sequence

import numpy as np

from analytics.result import Result
from dashboard.figures.colouring import Colouring
from dashboard.figures.points import MOST_POINTS, legend_layout, point_traces
from dashboard.figures.theme import Figure, Look, plain
from dashboard.wording import axis_title

# Axis 1 runs to the right and axis 2 away, as near to the plane's reading as three axes allow.
CAMERA = {"eye": {"x": 0.9, "y": -1.9, "z": 1.1}}


def space_figure(result: Result, axes: Sequence[int], colouring: Colouring, look: Look) -> Figure:
    """A large table is thinned to `meta.rows` rows, which the caller must say."""
    count = len(result.rows)
    chosen = np.sort(np.random.default_rng(0).choice(count, min(count, MOST_POINTS), replace=False))
    scene = {
        f"{letter}axis": {
            "title": {"text": plain(axis_title(result, axis, look.t))},
            "gridcolor": look.palette.faint,
            "zerolinecolor": look.palette.line,
            "tickfont": {"color": look.palette.muted, "size": look.font_size - 2},
            "showspikes": False,
        }
        for letter, axis in zip("xyz", axes, strict=True)
    }
    traces = point_traces(result.rows, axes, chosen, colouring, look)
    for trace in traces:
        del trace["meta"]["click"]  # letting go of a rotation counts as a click
    return look.figure(
        traces,
        scene={
            **scene,
            "aspectmode": "data",
            "camera": CAMERA,
            "dragmode": "turntable",
            "uirevision": True,
        },
        margin={"l": 0, "r": 0, "t": 30, "b": 0},
        meta={"rows": len(chosen)},
        **legend_layout(colouring, look),
    )
