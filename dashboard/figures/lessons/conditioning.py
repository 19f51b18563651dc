"""Lesson 6: where the variance is, where the classes are, and three ways to classify."""

from typing import Any

import numpy as np

from analytics.teaching.conditioning import Conditioning
from dashboard.figures.lessons import shapes
from dashboard.figures.theme import Figure, Look, line_trace

LANE = 1.35


def spectrum(study: Conditioning, kept: int, look: Look) -> Figure:
    t, palette = look.t, look.palette
    ranks = np.arange(len(study.eigenvalues)) + 1
    colours = np.where(ranks <= kept, palette.accent, palette.faint).tolist()
    ridge = [[0.4, study.ridge], [len(ranks) + 0.6, study.ridge]]
    traces = [
        shapes.bars(ranks, study.eigenvalues, colours, t("lesson.conditioning.kept")),
        line_trace(
            ridge,
            palette.extra,
            2,
            dash="dash",
            **shapes.named(t("lesson.conditioning.ridge_power")),
        ),
        shapes.bars(ranks, study.between_percent, colours, yaxis="y2"),
    ]
    variance: dict[str, Any] = {
        "type": "log",
        "range": [-5.2, 2.2],
        "dtick": 2,
        "domain": [0.42, 1],
    }
    corner = {
        "xref": "paper",
        "yref": "paper",
        "xanchor": "right",
        "yanchor": "top",
        "bgcolor": palette.paper,
    }
    notes = [
        shapes.note((1, top), t(f"lesson.conditioning.{key}"), palette.ink, **corner)
        for key, top in (("variance", 1), ("between", 0.35))
    ]
    return shapes.chart(
        look,
        traces,
        xaxis=look.axis(
            t("lesson.conditioning.component"),
            anchor="y2",
            tickvals=[1, 5, 10, 20, 30],
            range=[0.4, len(ranks) + 0.6],
        ),
        yaxis=look.axis(**variance),
        yaxis2=look.axis(range=[0, 100], dtick=50, domain=[0, 0.35]),
        annotations=notes,
    )


def scores(study: Conditioning, look: Look) -> Figure:
    names = shapes.class_names(study.new_codes, look)
    traces, notes = [], []
    for lane, (key, trial) in enumerate(study.trials.items()):
        standard = (trial.scores - trial.scores.mean()) / trial.scores.std()
        curves = shapes.class_curves(standard, study.new_codes, 3.5)
        for code, curve in enumerate(curves):
            legend = shapes.named(names[code] * (lane == 0))
            traces.append(shapes.filled(curve - [0, LANE * lane], look.colour(code), **legend))
        title = look.t(f"lesson.conditioning.{key}")
        notes.append(
            shapes.note((-3.5, 1.05 - LANE * lane), title, look.palette.ink, xanchor="left")
        )
    figure = shapes.chart(
        look,
        traces,
        annotations=notes,
        xaxis={"range": [-3.5, 3.5]},
        yaxis={"range": [-2 * LANE - 0.05, 1.25]},
        margin=dict.fromkeys("lrtb", 10),
    )
    return shapes.bare(figure)
