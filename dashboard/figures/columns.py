"""The Data page's pictures: a column's bars, and the heat map of correlations."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

import numpy as np

from analytics.arrays import Floats, Integers
from dashboard.figures.theme import Figure, Look, plain, shortened

BARS_WIDTH, BARS_HEIGHT = 144, 26
NEGATIVE, POSITIVE = "#d55e00", "#0072b2"
# Coefficients are written in the cells up to this many variables.
WRITTEN = 14


def bars_image(counts: Integers, apart: bool, look: Look) -> str:
    """An SVG as a data address: dozens of them cost the browser less than one plotly figure."""
    step = BARS_WIDTH / max(len(counts), 4 if apart else 1)
    gap = min(3, step / 4) if apart else 0.6
    # A bar that is not empty stays visible, so that a lone outlier shows.
    heights = np.where(counts > 0, np.maximum(1.5, BARS_HEIGHT * counts / counts.max(initial=1)), 0)
    bars = "".join(
        f"M{i * step:.1f} {BARS_HEIGHT}v-{height:.1f}h{step - gap:.1f}v{height:.1f}z"
        for i, height in enumerate(heights.tolist())
    )
    colour = look.colour(1) if apart else look.palette.accent
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {BARS_WIDTH} {BARS_HEIGHT}">'
        f'<path d="{bars}" fill="{colour}"/></svg>'
    )
    return f"data:image/svg+xml,{quote(svg, safe=' /:=')}"


def correlation_figure(names: Sequence[str], matrix: Floats, look: Look) -> Figure:
    count, palette = len(names), look.palette
    labels = [plain(shortened(name, 60)) for name in names]
    trace = {
        "type": "heatmap",
        "z": [[None if np.isnan(r) else round(r, 4) for r in row] for row in matrix.tolist()],
        "text": [[f"{row}<br>{column}" for column in labels] for row in labels],
        "hovertemplate": "%{text}<br><b>r = %{z:.3f}</b><extra></extra>",
        "hoverongaps": False,
        "zmin": -1,
        "zmax": 1,
        "colorscale": [[0, NEGATIVE], [0.5, palette.grid], [1, POSITIVE]],
        "colorbar": {"thickness": 10, "len": 0.7, "outlinewidth": 0, "tickvals": [-1, 0, 1]},
        "xgap": 1,
        "ygap": 1,
    }
    if count <= WRITTEN:
        trace |= {"texttemplate": "%{z:.2f}"}
    ticks: dict[str, Any] = {
        "tickvals": list(range(count)),
        "ticktext": [
            plain(shortened(look.called(name), max(18, look.width // 32))) for name in names
        ],
        "showgrid": False,
        "zeroline": False,
        "automargin": True,
        "constrain": "domain",
        "fixedrange": True,
    }
    return look.figure(
        [trace],
        xaxis=look.axis(tickangle=-45 if count <= 25 else -90, **ticks),
        yaxis=look.axis(autorange="reversed", scaleanchor="x", **ticks),
    )
