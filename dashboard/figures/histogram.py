"""A quantity's histogram, with the cut points of its classes."""

import math
from collections.abc import Sequence

import numpy as np

from analytics.arrays import Floats, Integers
from analytics.cache import cached
from analytics.table import Quantity
from analytics.table.binning import all_whole, known_values
from dashboard.figures.canvas import text_width
from dashboard.figures.theme import Figure, Look, packed, plain, shortened

MOST_BARS = 60
# Values this many times the central range beyond it are left off the histogram.
FAR = 2


@cached
def histogram(column: Quantity) -> tuple[Floats, Integers]:
    """Round edges, and the counts between them. As a class does, a bar includes its lower edge."""
    values = known_values(column)
    if not len(values):
        return np.array([0.0, 1.0]), np.array([0])
    inner = values[[len(values) // 100, -1 - len(values) // 100]]
    if reach := FAR * float(inner[1] - inner[0]):
        values = values[(values >= inner[0] - reach) & (values <= inner[1] + reach)]
    low, high = float(values[0]), float(values[-1])
    wanted = (high - low or 1) / min(MOST_BARS, 10 + 2 * math.sqrt(len(values)))
    wanted = max(wanted, 1 if all_whole(values) else 1e-12 * max(abs(low), abs(high), 1e-200))
    power = math.floor(math.log10(wanted))
    step = next(m for m in (1, 2, 5, 10) if m * 10.0**power >= wanted)
    first, last = (math.floor(end / (step * 10.0**power)) for end in (low, high))
    edges = np.array([float(f"{i * step}e{power}") for i in range(first - 1, last + 3)])
    edges = edges[
        np.searchsorted(edges, low, "right") - 1 : np.searchsorted(edges, high, "right") + 1
    ]
    return edges, np.diff(np.searchsorted(values, edges))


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
    shapes = [
        {"type": "line", "x0": cut, "x1": cut, "yref": "paper", "y0": 0, "y1": 1, "line": line}
        for cut in shown
    ]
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
