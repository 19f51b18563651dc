"""Lesson 11: what a linear method cannot do."""

from functools import partial

from analytics.teaching.rolled_sheet import study
from dashboard.components.facts import Fact
from dashboard.figures.lessons import rolled_sheet as figures
from dashboard.pages.lessons.scene import Board, Scene, lesson


@lesson(11)
def rolled_sheet(board: Board) -> Scene:
    t, asked, say = board.view.t, board.view.asked, board.say
    found = study(asked.turns, asked.neighbours)
    return Scene(
        found.link,
        [board.slider("turns", 0.1), board.slider("neighbours", 2)],
        [
            board.panel("cloud", partial(figures.cloud, found)),
            board.panel("maps", partial(figures.maps, found)),
        ],
        [
            Fact(say(name), t.percent(flat.true_neighbours, 0), say("note"))
            for name, flat in found.maps.items()
        ],
    )
