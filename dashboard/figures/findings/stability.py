"""Where the variables' points fall in the resamples."""

from collections.abc import Sequence

import numpy as np

from analytics.arrays import Floats
from analytics.findings.stability import Stability
from dashboard.figures.canvas import Canvas, extent
from dashboard.figures.charts import farthest
from dashboard.figures.labels import Labeller
from dashboard.figures.theme import Figure, Look, Trace, packed, plain
from dashboard.wording import level_name

# Only the points farthest from the origin get a cloud, and a cloud has at most so many dots.
MOST_CLOUDS = 30
MOST_DOTS = 3000


def cloud_traces(clouds: Floats, look: Look) -> list[Trace]:
    """`clouds` is resamples × points × 2."""
    marker = {"size": 3, "opacity": 0.35}
    return [
        {
            "type": "scatter",
            "mode": "markers",
            "x": packed(x),
            "y": packed(y),
            "marker": marker | {"color": look.colour(number)},
            "hoverinfo": "skip",
            "showlegend": False,
            "meta": {"role": "resamples"},
        }
        for number, (x, y) in enumerate(clouds[: MOST_DOTS // clouds.shape[1]].transpose(1, 2, 0))
    ]


def clouds_figure(
    stability: Stability, plane: Sequence[int], titles: Sequence[str], look: Look
) -> Figure:
    chosen = farthest(stability.points[:, plane], MOST_CLOUDS)
    points, clouds = stability.points[chosen][:, plane], stability.clouds[:, chosen][:, :, plane]
    names = [level_name(stability.labels[j], look.t) for j in chosen]
    canvas = Canvas.around(extent(points, *np.nanpercentile(clouds, [1, 99], axis=0)), look)
    colours = [look.colour(number) for number in range(len(names))]
    fitted = {
        "type": "scatter",
        "mode": "markers",
        "x": packed(points[:, 0]),
        "y": packed(points[:, 1]),
        "marker": {"size": 8, "color": colours, "line": {"color": look.palette.ink, "width": 1}},
        "text": [plain(name) for name in names],
        "hovertemplate": "<b>%{text}</b><br>(%{x:.3f} ; %{y:.3f})<extra></extra>",
    }
    labeller = Labeller(canvas, points)
    labeller.add(points, names, outward=True)
    traces = [*cloud_traces(clouds, look), fitted, *labeller.traces()]
    return canvas.figure(traces, [plain(title) for title in titles])


def interval_trace(bounds: Floats, look: Look) -> Trace:
    """Over bars at x = 1, 2, … `bounds` holds the lower ends, then the upper ones."""
    low, high = bounds
    whisker = {"array": packed((high - low) / 2), "color": look.palette.ink, "thickness": 1.2}
    return {
        "type": "scatter",
        "mode": "markers",
        "x": packed(np.arange(len(low)) + 1),
        "y": packed((low + high) / 2),
        "marker": {"opacity": 0},
        "error_y": whisker | {"width": 3},
        "hoverinfo": "skip",
        "showlegend": False,
        "meta": {"role": "intervals"},
    }
