"""Lesson 5: Huygens' relation."""

from functools import partial

from dash import html

from analytics.arrays import Floats
from analytics.teaching.huygens import study
from dashboard.figures.lessons import huygens as figures
from dashboard.pages.lessons.scene import Board, Scene, lesson
from dashboard.registry import Node


def _matrix(board: Board, part: str, values: Floats) -> Node:
    lines = [html.Tr([html.Td(board.view.t.number(v, 2)) for v in line]) for line in values]
    return html.Table([html.Caption(board.say(part)), html.Tbody(lines)], className=part)


@lesson(5)
def huygens(board: Board) -> Scene:
    asked = board.view.asked
    found = study(asked.class_count, asked.spacing)
    equation = [
        _matrix(board, "total", found.total),
        html.Span("="),
        _matrix(board, "between", found.between),
        html.Span("+"),
        _matrix(board, "within", found.within),
    ]
    return Scene(
        found.link,
        [board.slider("class_count", 1), board.slider("spacing", 0.1)],
        [
            board.panel("cloud", partial(figures.cloud, found)),
            board.panel(
                "spectrum",
                partial(figures.spectrum, found),
                board.say("spectrum", count=found.axes),
            ),
        ],
        footer=html.Div(equation, className="equation"),
    )
