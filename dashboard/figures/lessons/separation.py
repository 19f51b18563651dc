"""Lesson 1: two classes, three axes, and the projection on one of them."""

import numpy as np

from analytics.teaching.separation import Separation
from analytics.teaching.simulations import direction
from dashboard.figures.lessons import shapes
from dashboard.figures.theme import Figure, Look, faded, line_trace, segments

REACH = 8
RUG = 0.07


def cloud(study: Separation, look: Look) -> Figure:
    t, palette = look.t, look.palette
    canvas = shapes.stage(look, (-6, -4.2), (6, 4.2), shapes.class_names(study.codes, look))
    feet = np.outer(study.scores, direction(study.axes["hand"].angle))
    traces = [
        line_trace(segments(study.points, feet), faded(palette.line, 0.3), 0.7),
        *shapes.class_dots(study.points, study.codes, look),
    ]
    notes = []
    for name in ("pca", "lda"):
        angle = study.axes[name].angle
        traces.append(
            line_trace(shapes.across(canvas, np.zeros(2), angle), palette.muted, 1.5, dash="dash")
        )
        notes.append(shapes.line_note(canvas, angle, t(f"method.{name}"), palette.muted))
    angle = study.axes["hand"].angle
    traces.append(line_trace(shapes.across(canvas, np.zeros(2), angle), palette.ink, 2.5))
    traces += shapes.class_dots(feet, study.codes, look, legend=False, size=4)
    notes.append(shapes.line_note(canvas, angle + 180, t("lesson.separation.hand"), palette.ink))
    return shapes.drawing(canvas, traces, ("x1", "x2"), annotations=notes)


def projected(study: Separation, look: Look) -> Figure:
    curves = shapes.class_curves(study.scores, study.codes, REACH)
    top = max(0.4, *(float(curve[:, 1].max()) for curve in curves))
    depths = -RUG * top * (study.codes + np.random.default_rng(0).uniform(0.3, 1, len(study.codes)))
    rug = np.column_stack([study.scores, depths])
    traces = [shapes.filled(curve, look.colour(code)) for code, curve in enumerate(curves)]
    return shapes.chart(
        look,
        traces + shapes.class_dots(rug, study.codes, look, legend=False, size=4),
        xaxis=look.axis(look.t("lesson.separation.score"), range=[-REACH, REACH]),
        yaxis=look.axis(visible=False, range=[-2.3 * RUG * top, 1.05 * top]),
        margin={"l": 12, "r": 12, "t": 8, "b": 3 * look.font_size + 8},
    )
