"""Lesson 5: the ellipses of S, E and D, and the discriminant eigenvalues."""

import numpy as np

from analytics.teaching.huygens import Huygens
from dashboard.figures.canvas import extent
from dashboard.figures.lessons import shapes
from dashboard.figures.theme import Figure, Look, line_trace


def cloud(study: Huygens, look: Look) -> Figure:
    palette, middle = look.palette, study.points.mean(axis=0)[:2]
    names = [look.t(f"lesson.huygens.{part}") for part in ("total", "between", "within")]
    total, between = (
        shapes.ellipse(middle, matrix[:2, :2]) for matrix in (study.total, study.between)
    )
    low, high = extent(total, np.array([[-5, -3.8], [5, 4.2]]))
    canvas = shapes.stage(look, low.tolist(), high.tolist(), names)
    traces = [
        *shapes.class_dots(
            study.points[:, :2], study.codes, look, legend=False, size=5, opacity=0.55
        ),
        line_trace(total, palette.ink, 2.5, **shapes.named(names[0])),
        line_trace(between, palette.accent, 3, **shapes.named(names[1])),
    ]
    for code, centre in enumerate(study.centres[:, :2]):
        outline = shapes.ellipse(centre, study.within[:2, :2])
        traces.append(
            line_trace(
                outline, palette.muted, 1.8, dash="dot", **shapes.named(names[2] * (code == 0))
            )
        )
    ring = {"color": palette.paper, "width": 2}
    traces.append(shapes.dots(study.centres[:, :2], palette.accent, look, 12, opacity=1, line=ring))
    return shapes.drawing(canvas, traces, ("x1", "x2"))


def spectrum(study: Huygens, look: Look) -> Figure:
    t = look.t
    axes = [t("lesson.power.axis", number=i + 1) for i in range(len(study.eigenvalues))]
    texts = [t.number(value, 2 if value else 0) for value in study.eigenvalues]
    trace = shapes.bars(
        axes, study.eigenvalues, look.palette.accent, text=texts, textposition="outside"
    )
    return shapes.chart(
        look,
        [trace],
        xaxis=look.axis(),
        yaxis=look.axis(t("lesson.huygens.eigenvalue"), range=[0, 1.1]),
    )
