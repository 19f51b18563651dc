"""Lesson 3: the first axis of the three PCAs, and what each variable gives it."""

import numpy as np

from analytics.teaching.scaling import Scaling
from dashboard.figures.canvas import extent
from dashboard.figures.lessons import shapes
from dashboard.figures.theme import Figure, Look, line_trace

# A colour code and a stroke per PCA, since two axes often coincide.
STROKES = {"none": (3, "solid"), "centered": (2, "dash"), "normed": (0, "dot")}


def cloud(study: Scaling, look: Look) -> Figure:
    names = {scale: look.t(f"compare.pca.{scale}") for scale in study.axes}
    low, high = extent(study.points, np.array([[-3, -2], [8, 6]], float))
    canvas = shapes.stage(look, low.tolist(), high.tolist(), list(names.values()))
    traces = [shapes.dots(study.points, look.palette.muted, look, opacity=0.6)]
    for scale, axis in study.axes.items():
        code, dash = STROKES[scale]
        ends = shapes.across(canvas, axis.through, axis.angle)
        traces.append(
            line_trace(ends, look.colour(code), 3, dash=dash, **shapes.named(names[scale]))
        )
    traces.append(shapes.dots(np.zeros(2), look.palette.ink, look, 9, opacity=1))
    return shapes.drawing(canvas, traces, ("x1", "x2"))


def contributions(study: Scaling, look: Look) -> Figure:
    t, palette = look.t, look.palette
    names = [t(f"compare.pca.{scale}").replace(" ", "<br>") for scale in study.axes]
    shares = np.array([axis.contributions for axis in study.axes.values()]).T
    traces = [
        shapes.bars(
            names,
            values,
            colour,
            variable,
            text=[t.percent(v, 0) for v in values],
            insidetextanchor="middle",
            textposition="inside",
            textangle=0,
        )
        for values, colour, variable in zip(
            shares, (palette.accent, palette.faint), ("x1", "x2"), strict=True
        )
    ]
    return shapes.chart(
        look,
        traces,
        barmode="stack",
        xaxis=look.axis(tickangle=0),
        yaxis=look.axis(t("measure.contrib"), range=[0, 100.5]),
    )
