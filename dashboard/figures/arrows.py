"""Variables as arrows from the origin."""

from collections.abc import Sequence

import numpy as np

from analytics.arrays import Floats
from dashboard.figures.theme import Trace, clickable, line_trace, packed, plain, segments

SHAFT_POINTS = 60


def arrow_traces(
    tips: Floats, names: Sequence[str], colour: str, dashed: bool = False, shafts: bool = True
) -> list[Trace]:
    """A click on a tip colours the plane by its variable."""
    x, y = tips.T
    angles = np.degrees(np.arctan2(x, y))
    marker = {"symbol": "arrow", "angle": packed(angles), "size": 9} if shafts else {"size": 4}
    heads = {
        "type": "scatter",
        "mode": "markers",
        "x": packed(x),
        "y": packed(y),
        "marker": {**marker, "color": colour},
        "text": [plain(name) for name in names],
        "customdata": list(names),
        "meta": clickable("color"),
        "hovertemplate": "<b>%{text}</b><br>(%{x:.3f} ; %{y:.3f})<extra></extra>",
        "showlegend": False,
    }
    if not shafts:
        return [heads]
    width = 1.4 if len(tips) <= 20 else 0.8
    return [
        line_trace(segments(0.0, tips), colour, width, dash="dot" if dashed else "solid"),
        heads,
    ]


def shaft_points(tips: Floats) -> Floats:
    """Points along the arrows, for labels to keep clear of."""
    return (np.linspace(0, 1, SHAFT_POINTS)[:, None, None] * tips).reshape(-1, 2)
