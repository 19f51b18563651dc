"""The correlation circle; with a single axis, the correlations as bars."""

from collections.abc import Sequence

import numpy as np

from analytics.arrays import Floats
from analytics.result import Result
from dashboard.figures.arrows import arrow_traces, shaft_points
from dashboard.figures.canvas import Canvas
from dashboard.figures.charts import farthest, name_axis, unit_circle
from dashboard.figures.labels import Labeller
from dashboard.figures.theme import Figure, Look, clickable, faded, line_trace, plain
from dashboard.wording import axis_title

MOST_ARROWS = 150
MOST_POINTS = 2000
MOST_LABELS = 24
MOST_BARS = 16


def correlations(result: Result) -> dict[str, tuple[Sequence[str], Floats]]:
    """The names and correlations of the active quantities, and of the supplementary ones."""
    clouds = {name: result.clouds.get(name) for name in ("variables", "sup_variables")}
    return {name: (c.labels, c.cor) for name, c in clouds.items() if c and c.cor is not None}


def circle_figure(
    result: Result, axes: Sequence[int], look: Look, light: str | None = None
) -> Figure:
    """`light` names a variable to bring out."""
    if len(axes) == 1:
        return _bars(result, axes[0], look)
    palette, plane = look.palette, list(axes[:2])
    canvas = Canvas.around(np.array([[-0.97, -0.97], [0.97, 0.97]]), look)
    traces = [unit_circle(look)]
    drawn = {}
    for cloud, (labels, cor) in correlations(result).items():
        longest = farthest(cor[:, plane], MOST_POINTS)
        drawn[cloud] = tips, names = cor[longest][:, plane], [labels[j] for j in longest]
        active = cloud == "variables"
        colour = palette.accent if active else palette.extra
        traces += arrow_traces(tips, names, colour, not active, len(tips) <= MOST_ARROWS)

    labeller = Labeller(canvas, *(shaft_points(tips[:MOST_ARROWS]) for tips, _ in drawn.values()))
    for cloud, (tips, names) in drawn.items():
        if light in names:
            lit = tips[[place := names.index(light)]]
            drawn[cloud] = np.delete(tips, place, axis=0), names[:place] + names[place + 1 :]
            halo = line_trace([(0, 0), lit[0]], faded(palette.classes[1], 0.6), 8)
            traces.insert(0, halo | {"meta": {"role": "light"}})
            labeller.add(lit, [light or ""], outward=True, bold=True)
    for cloud, (tips, names) in reversed(drawn.items()):
        extra = cloud != "variables"
        ink = palette.extra if extra else palette.ink
        labeller.add(tips, names, ink, MOST_LABELS, outward=True, italic=extra)
    figure = canvas.figure(
        traces + labeller.traces(), [plain(axis_title(result, a, look.t)) for a in plane]
    )
    for axis in ("xaxis", "yaxis"):
        figure["layout"][axis]["tickvals"] = [-1, -0.5, 0, 0.5, 1]
    return figure


def _bars(result: Result, axis: int, look: Look) -> Figure:
    bars = [
        (float(value), name, look.palette.accent if cloud == "variables" else look.palette.extra)
        for cloud, (labels, cor) in correlations(result).items()
        for name, value in zip(labels, cor[:, axis], strict=True)
    ]
    strongest = sorted(sorted(bars, key=lambda bar: -abs(bar[0]))[:MOST_BARS], reverse=True)
    values, names, colours = zip(*strongest, strict=True)
    places = list(range(len(names)))
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": values,
        "y": places,
        "width": 0.6,
        "marker": {"color": colours},
        "hovertext": [plain(name) for name in names],
        "customdata": names,
        "meta": clickable("color"),
        "hovertemplate": "<b>%{hovertext}</b><br>%{x:.3f}<extra></extra>",
    }
    return look.figure(
        [trace],
        xaxis=look.axis(plain(axis_title(result, axis, look.t)), range=[-1, 1]),
        yaxis=name_axis(names, look),
    )
