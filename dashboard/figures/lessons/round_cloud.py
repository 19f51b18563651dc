"""Lesson 2: the first axes and the eigenvalues of successive draws."""

import numpy as np

from analytics.teaching.round_cloud import RoundCloud
from dashboard.figures.lessons import shapes
from dashboard.figures.theme import Figure, Look, faded, line_trace, segments


def cloud(study: RoundCloud, look: Look) -> Figure:
    palette = look.palette
    names = [look.t(f"lesson.round_cloud.{key}") for key in ("this_draw", "earlier")]
    canvas = shapes.stage(look, (-3.4, -3.2), (3.4, 3.2), names)
    ends = np.array([shapes.across(canvas, np.zeros(2), angle) for angle in study.angles])
    ends[-1] += study.points.mean(axis=0)
    traces = [
        line_trace(
            segments(ends[:-1, 0], ends[:-1, 1]),
            faded(palette.muted, 0.45),
            **shapes.named(names[1]),
        ),
        shapes.dots(study.points, look.colour(0), look, 6 if len(study.points) < 500 else 3.5),
        line_trace(ends[-1], palette.extra, 3.5, **shapes.named(names[0])),
    ]
    return shapes.drawing(canvas, traces, ("x1", "x2"))


def spectrum(study: RoundCloud, look: Look) -> Figure:
    draws = np.arange(len(study.angles)) + 1
    first, second = (np.column_stack([draws, values]) for values in study.eigenvalues.T)
    sizes = np.where(draws == draws[-1], 12, 7).tolist()
    traces = [
        line_trace([[0, 1], [len(draws) + 1, 1]], look.palette.muted, dash="dash"),
        line_trace(segments(first, second), look.palette.line),
        shapes.dots(first, look.palette.extra, look, name="λ₁"),
        shapes.dots(second, look.palette.muted, look, name="λ₂", symbol="square"),
    ]
    for trace in traces[2:]:
        trace["marker"] |= {"size": sizes, "line": {"width": 0}}
    return shapes.chart(
        look,
        traces,
        xaxis=look.axis(
            look.t("lesson.round_cloud.draw"), showgrid=False, zeroline=False, showticklabels=False
        ),
        yaxis=look.axis(look.t("statistic.eigenvalue"), range=[0, max(2, 1.1 * first[:, 1].max())]),
    )
