"""Lesson 11: a rolled sheet and its two flat maps, coloured along the sheet."""

from typing import Any

import numpy as np

from analytics.arrays import Floats
from analytics.teaching.rolled_sheet import RolledSheet
from dashboard.figures.lessons import shapes
from dashboard.figures.theme import Figure, Look, Trace, packed

# Where x1, x2 and x3 point on the page: the roll is seen almost end on.
VIEW = np.array([[1, 0], [0.22, 0.13], [0, 1]])


def _sheet(points: Floats, positions: Floats, look: Look, size: float, **marker: Any) -> Trace:
    centred = points - (points.min(axis=0) + points.max(axis=0)) / 2
    return shapes.dots(centred, packed(positions), look, size, colorscale=look.scale(), **marker)


def cloud(study: RolledSheet, look: Look) -> Figure:
    far_first = np.argsort(-study.points[:, 1])
    trace = _sheet(
        study.points[far_first] @ VIEW,
        study.positions[far_first],
        look,
        7,
        opacity=1,
        line={"color": look.palette.paper, "width": 0.5},
    )
    return shapes.bare(
        shapes.chart(look, [trace], yaxis={"scaleanchor": "x"}, margin=dict.fromkeys("lrtb", 10))
    )


def maps(study: RolledSheet, look: Look) -> Figure:
    traces, notes, axes = [], [], {}
    shuffled = np.random.default_rng(0).permutation(len(study.points))
    for (name, flat), suffix, top in zip(study.maps.items(), ("", "2"), (1, 0.48), strict=True):
        x, y = f"x{suffix}", f"y{suffix}"
        traces.append(
            _sheet(flat.coord[shuffled], study.positions[shuffled], look, 5)
            | {"xaxis": x, "yaxis": y}
        )
        axes[f"xaxis{suffix}"] = {"visible": False, "anchor": y}
        axes[f"yaxis{suffix}"] = {
            "visible": False,
            "scaleanchor": x,
            "domain": [top - 0.48, top - 0.05],
        }
        place = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "top"}
        notes.append(
            shapes.note((0, top), look.t(f"lesson.rolled_sheet.{name}"), look.palette.ink, **place)
        )
    return shapes.chart(look, traces, annotations=notes, margin=dict.fromkeys("lrtb", 10), **axes)
