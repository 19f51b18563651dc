"""Lesson 4: the mammals' circle with two arrows picked out, and every pair's promise and truth."""

import numpy as np

from analytics.teaching.circle import GROUPS, Circle, Pair
from dashboard.figures.arrows import shaft_points
from dashboard.figures.charts import unit_circle
from dashboard.figures.labels import Labeller
from dashboard.figures.lessons import shapes
from dashboard.figures.theme import Figure, Look, clickable, faded, line_trace
from dashboard.locales import Translator
from dashboard.wording import axis_title

COLOURS = {"sleep": 0, "danger": 3, "size": 2}


def pair_name(pair: Pair, t: Translator) -> str:
    first, second = (t(f"lesson.circle.name.{name}") for name in pair.names)
    return t("lesson.circle.pair_names", first=first, second=second)


def circle(study: Circle, look: Look) -> Figure:
    t, legend = look.t, {group: look.t(f"lesson.circle.group.{group}") for group in GROUPS}
    canvas = shapes.stage(look, (-0.95, -0.93), (0.95, 0.93), list(legend.values()))
    inks = {name: look.colour(COLOURS[group]) for group, names in GROUPS.items() for name in names}
    chosen = list(study.pair.names)
    others = [name for name in study.arrows if name not in chosen]
    wedge = np.array([[0, 0], *(study.arrows[name] for name in chosen)])
    traces = [unit_circle(look), shapes.filled(wedge, look.palette.ink, 0.1, width=0)]
    traces += [
        line_trace([np.nan, np.nan], look.colour(COLOURS[group]), 3, **shapes.named(name))
        for group, name in legend.items()
    ]
    labeller, arrows = Labeller(canvas, shaft_points(np.array(list(study.arrows.values())))), []
    for names, bold in ((chosen, True), (others, False)):
        tips, colours = (
            np.array([study.arrows[name] for name in names]),
            [inks[name] for name in names],
        )
        labels = [t(f"lesson.circle.name.{name}") for name in names]
        labeller.add(tips, labels, colours, outward=True, bold=bold)
        arrows += [
            shapes.arrow(tip, colour, 3) if bold else shapes.arrow(tip, faded(colour, 0.6), 1.4)
            for tip, colour in zip(tips, colours, strict=True)
        ]
    titles = [axis_title(study.result, axis, t) for axis in (0, 1)]
    return shapes.drawing(canvas, traces + labeller.traces(), titles, annotations=arrows)


def pairs(study: Circle, look: Look) -> Figure:
    t, palette = look.t, look.palette
    points = np.array([[pair.cosine, pair.correlation] for pair in study.pairs])
    every = shapes.dots(points, palette.muted, look, 7, opacity=0.6) | {
        "hoverinfo": "text",
        "hovertext": [pair_name(pair, t) for pair in study.pairs],
        "customdata": list(range(1, len(points) + 1)),
        "meta": clickable("pair"),
    }
    suggested, real = study.pair.cosine, study.pair.correlation
    traces = [
        line_trace([[-1, -1], [1, 1]], palette.line, dash="dash"),
        every,
        line_trace([[suggested, suggested], [suggested, real]], palette.accent, 2),
        shapes.dots(np.array([suggested, real]), palette.accent, look, 13, opacity=1),
    ]
    scale = {"range": [-1.1, 1.1], "dtick": 0.5}
    return shapes.chart(
        look,
        traces,
        xaxis=look.axis(t("lesson.circle.suggested"), **scale),
        yaxis=look.axis(t("lesson.circle.real"), **scale),
    )
