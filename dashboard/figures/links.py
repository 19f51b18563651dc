"""How strongly each variable is linked to the axes: η² for a nominal one, r² for a quantity."""

from collections.abc import Sequence

import numpy as np

from analytics.arrays import Floats
from analytics.result import Result
from dashboard.figures.canvas import Canvas
from dashboard.figures.charts import name_axis
from dashboard.figures.labels import Labeller
from dashboard.figures.modalities import variable_codes, variable_links
from dashboard.figures.point_labels import ink
from dashboard.figures.points import MOST_SVG
from dashboard.figures.theme import Figure, Look, clickable, line_trace, packed, plain
from dashboard.wording import axis_name

MOST_LABELS = 14
MOST_BARS = 16


def links_figure(
    result: Result, axes: Sequence[int], look: Look, light: str | None = None
) -> Figure:
    """Variables have the colours that they have on the map. A click brings one out there."""
    axes, palette, roles = list(axes[:2]), look.palette, result.problem.roles
    clouds, codes = variable_links(result).values(), variable_codes(result, axes)
    shares = np.concatenate([cloud.measures["eta2"][:, axes] for cloud in clouds])
    every = [label for cloud in clouds for label in cloud.labels]
    strongest = np.argsort(-shares.sum(axis=1), kind="stable")[:MOST_SVG]
    shares, names = shares[strongest], [every[j] for j in strongest]
    quantities = {*roles.quantities, *roles.sup_quantities}
    extra = {*roles.sup_quantities, *roles.sup_nominals}
    colours = [
        look.colour(codes[n]) if n in codes else palette.ink if n in quantities else palette.line
        for n in names
    ]
    key = "links.axis_mixed" if quantities else "links.axis"
    titles = [plain(look.t(key, axis=axis_name(result, axis, look.t))) for axis in axes]
    if len(axes) == 1:
        return _bars(shares[:MOST_BARS, 0], names[:MOST_BARS], colours, titles[0], look)

    reach = min(1.0, float(np.ceil(10 * shares.max() + 0.3)) / 10)
    canvas = Canvas.around(np.array([[0.02, 0.02], [0.98, 0.98]]) * reach, look)
    inked = list(zip(names, colours, strict=True))
    marker = {
        "size": [14 if name == light else 10 if name in codes else 7 for name in names],
        "symbol": [look.symbol(codes.get(name, 0)) for name in names],
        "color": [palette.paper if name in extra else colour for name, colour in inked],
        "opacity": 0.95,
        "line": {
            "color": [colour if name in extra else palette.paper for name, colour in inked],
            "width": [1.8 if name in extra else 1 for name in names],
        },
    }
    points = {
        "type": "scatter",
        "mode": "markers",
        "x": packed(shares[:, 0]),
        "y": packed(shares[:, 1]),
        "text": [plain(name) for name in names],
        "customdata": ["" if name == light else name for name in names],
        "marker": marker,
        "meta": clickable("light"),
        "hovertemplate": "<b>%{text}</b><br>(%{x:.3f} ; %{y:.3f})<extra></extra>",
    }
    labeller = Labeller(canvas, shares)
    lit = [i for i, name in enumerate(names) if name == light]
    others = [i for i, name in enumerate(names) if name != light]
    for some in (lit, others):
        inks = [ink(colours[i], look) for i in some]
        labeller.add(shares[some], [names[i] for i in some], inks, MOST_LABELS, bold=some is lit)
    frame = line_trace([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)], palette.line)
    figure = canvas.figure([frame, points, *labeller.traces()], titles, dragmode=False)
    ticks = np.arange(0, 1.01, 0.25 if reach > 0.6 else 0.1 if reach > 0.2 else 0.05).round(2)
    for axis in ("xaxis", "yaxis"):
        figure["layout"][axis] |= {"tickvals": ticks.tolist(), "zeroline": False, "showgrid": False}
    return figure


def _bars(shares: Floats, names: list[str], colours: list[str], title: str, look: Look) -> Figure:
    places = list(range(len(names)))
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": packed(shares),
        "y": places,
        "width": 0.6,
        "marker": {"color": colours[: len(names)]},
        "hovertext": [plain(name) for name in names],
        "hovertemplate": "<b>%{hovertext}</b><br>%{x:.3f}<extra></extra>",
    }
    return look.figure([trace], xaxis=look.axis(title, range=[0, 1]), yaxis=name_axis(names, look))
