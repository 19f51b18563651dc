"""Lesson 7: a vector turning towards an axis, and how fast."""

import numpy as np

from analytics.teaching.power import Power
from dashboard.figures.lessons import shapes
from dashboard.figures.theme import Figure, Look, faded, line_trace

# Where the three exact axes point on the page.
VIEW = np.array([[0.94, -0.2], [0.38, 0.68], [-0.42, 0.66]])
LENGTH = 4.2
STEPS = 20
SMALLEST_ANGLE = 1e-3
COLOURS = (0, 3, 2)


def cloud(study: Power, look: Look) -> Figure:
    palette, sought = look.palette, len(study.errors) - 1
    canvas = shapes.stage(look, (-4.6, -2.9), (5, 3.8))
    tips = LENGTH * study.path @ VIEW
    traces, notes = [shapes.dots(study.points @ VIEW, palette.muted, look, 5, opacity=0.45)], []
    for axis, end in enumerate(1.08 * LENGTH * VIEW):
        colour = look.colour(COLOURS[axis])
        traces.append(line_trace([-end, end], colour, 2.5 if axis == sought else 1, dash="dash"))
        name = look.t("lesson.power.axis", number=axis + 1)
        notes.append(shapes.note(end, name, colour, yshift=look.font_size, xshift=look.font_size))
    notes += [shapes.arrow(tip, faded(palette.ink, 0.25), 1.2) for tip in tips[:-1]]
    notes.append(shapes.arrow(tips[-1], palette.ink, 3))
    return shapes.bare(
        shapes.drawing(canvas, traces, ("", ""), annotations=notes, margin=dict.fromkeys("lrtb", 0))
    )


def errors(study: Power, look: Look) -> Figure:
    t, traces = look.t, []
    for axis, angles in enumerate(study.errors):
        shown = np.maximum(angles[: STEPS + 1], SMALLEST_ANGLE)
        points, colour = np.column_stack([np.arange(len(shown)), shown]), look.colour(COLOURS[axis])
        current = axis == len(study.errors) - 1
        name = shapes.named(t("lesson.power.axis", number=axis + 1))
        traces.append(line_trace(points, colour, 2.5 if current else 1, **name))
        if current:
            traces.append(shapes.dots(points, colour, look, 8, opacity=1))
    ticks = [0.01, 0.1, 1, 10, 90]
    texts = ["≈ 0°", *(t("lessons.degrees", angle=tick) for tick in ticks)]
    return shapes.chart(
        look,
        traces,
        xaxis=look.axis(t("lesson.power.iteration"), range=[-0.7, STEPS + 0.7], zeroline=False),
        yaxis=look.axis(
            type="log", range=[-3.2, 2.15], tickvals=[SMALLEST_ANGLE, *ticks], ticktext=texts
        ),
    )
