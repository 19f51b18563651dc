"""A quantity's histogram, with the cut points of its classes."""

import math
from collections.abc import Sequence

import numpy as np

from analytics.table import Quantity
from analytics.table.histogram import histogram
from dashboard.figures.canvas import text_width
from dashboard.figures.charts import upright
from dashboard.figures.theme import Figure, Look, packed, plain, shortened


def histogram_figure(column: Quantity, cuts: Sequence[float], look: Look) -> Figure:
    t, palette, (edges, counts) = look.t, look.palette, histogram(column)
    middles = (edges[:-1] + edges[1:]) / 2
    tones = (palette.accent, palette.soft) if cuts else (palette.line,)
    bars = {
        "type": "bar",
        "x": packed(middles),
        "y": packed(counts),
        "width": float(0.92 * (edges[1] - edges[0])),
        "marker": {"color": [tones[i % len(tones)] for i in np.searchsorted(cuts, middles)]},
        "hovertext": [
            t("recoding.bar", low=t.number(low), high=t.number(high), count=count)
            for low, high, count in zip(edges, edges[1:], counts, strict=False)
        ],
        "hovertemplate": "%{hovertext}<extra></extra>",
    }
    shown = [cut for cut in cuts if edges[0] <= cut <= edges[-1]]
    line = {"color": palette.ink, "width": 1.2, "dash": "dot"}
    shapes = [upright("line", cut, cut, line=line) for cut in shown]
    notes, taken = [], -math.inf
    unit = (edges[-1] - edges[0]) / max(look.width - 6 * look.font_size, 1)
    for cut in shown:
        half = unit * (text_width(text := t.number(cut), look.font_size) / 2 + 4)
        if cut - half >= taken:
            place = {"x": cut, "y": 1, "yref": "paper", "yanchor": "bottom", "showarrow": False}
            notes.append({**place, "text": text})
            taken = cut + half
    figure = look.figure(
        [bars],
        xaxis=look.axis(plain(shortened(column.name, 60)), showgrid=False, zeroline=False),
        yaxis=look.axis(t("recoding.rows")),
        shapes=shapes,
        annotations=notes,
        hovermode="x",
    )
    figure["layout"]["margin"]["t"] = 2 * look.font_size
    return figure
