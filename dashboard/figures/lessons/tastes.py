"""Lesson 10: the ratings V, and the product WH laid out beside W and under H."""

from typing import Any

import numpy as np

from analytics.arrays import Floats
from analytics.teaching.tastes import Tastes
from dashboard.figures.canvas import text_width
from dashboard.figures.lessons import shapes
from dashboard.figures.theme import Figure, Look, Trace, faded, packed

VIEWERS = 9
TOP_RATING = 10
GAP = 0.6


def film_names(study: Tastes, look: Look) -> list[str]:
    return [look.t(f"lesson.tastes.film.{film}") for film in study.films]


def _cells(values: Floats, corner: tuple[float, float], top: float, colour: str) -> Trace:
    return {
        "type": "heatmap",
        "z": packed(values),
        "x": packed(corner[0] + np.arange(values.shape[1] + 1) - 0.5),
        "y": packed(corner[1] + np.arange(values.shape[0] + 1) - 0.5),
        "zmin": 0,
        "zmax": top,
        "colorscale": [[0, faded(colour, 0.04)], [1, faded(colour, 0.7)]],
        "showscale": False,
        "hoverinfo": "skip",
        "xgap": 2,
        "ygap": 2,
    }


def _ratings(values: Floats, look: Look, colour: str) -> list[Trace]:
    viewers, films = np.nonzero(~np.isnan(values))
    numbers = {
        "type": "scatter",
        "mode": "text",
        "x": packed(films),
        "y": packed(viewers),
        "text": [look.t.number(value, 0) for value in values[viewers, films]],
        "textfont": {"size": min(look.font_size, look.width // 24)},
        "hoverinfo": "skip",
    }
    return [_cells(values, (0, 0), TOP_RATING, colour), numbers]


def _grid(
    study: Tastes, viewer: int, traces: list[Trace], left: float, look: Look, **layout: Any
) -> Figure:
    names, right = film_names(study, look), len(study.films) - 0.5
    quiet: dict[str, Any] = {"showgrid": False, "ticks": "", "zeroline": False}
    frame = {"x0": left, "x1": right, "y0": viewer - 0.5, "y1": viewer + 0.5}
    depth = 0.83 * max(text_width(name, look.font_size) for name in names) + 14
    return shapes.chart(
        look,
        traces,
        xaxis=look.axis(
            **quiet,
            range=[left - 0.1, right + 0.1],
            tickvals=list(range(len(names))),
            ticktext=names,
            tickangle=-60,
            ticklabeloverflow="allow",
        ),
        yaxis=look.axis(
            **quiet,
            range=[VIEWERS - 0.4, layout.pop("top", -0.6)],
            tickvals=list(range(VIEWERS)),
            ticktext=list(range(1, VIEWERS + 1)),
        ),
        shapes=[{"type": "rect", **frame, "line": {"color": look.palette.ink, "width": 2}}],
        margin={"l": 2.6 * look.font_size, "r": 6, "t": 6, "b": depth},
        **layout,
    )


def given(study: Tastes, viewer: int, look: Look) -> Figure:
    return _grid(
        study, viewer, _ratings(study.given[:VIEWERS], look, look.palette.accent), -0.5, look
    )


def product(study: Tastes, viewer: int, look: Look) -> Figure:
    palette, start = look.palette, -len(study.genres) - GAP
    unseen, predicted = np.isnan(study.given[:VIEWERS]), study.predicted[:VIEWERS]
    traces = [
        *_ratings(np.where(unseen, np.nan, predicted), look, palette.accent),
        *_ratings(np.where(unseen, predicted, np.nan), look, look.colour(1)),
    ]
    for k, (taste, genre) in enumerate(zip(study.tastes.T, study.genres, strict=True)):
        traces.append(_cells(taste[:VIEWERS, None], (start + k, 0), taste.max(), look.colour(2)))
        traces.append(_cells(genre[None], (0, start + k), genre.max(), look.colour(2)))
    notes = [
        shapes.note((start - 0.5, -0.5), "W", palette.ink, xanchor="left", yanchor="bottom"),
        shapes.note((-0.5, start - 0.5), "H", palette.ink, xanchor="right", yanchor="top"),
    ]
    return _grid(study, viewer, traces, start - 0.5, look, top=start - 0.6, annotations=notes)
