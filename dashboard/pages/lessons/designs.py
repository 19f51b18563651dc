"""Lesson 8: three sampling designs."""

from functools import partial

from analytics.teaching.designs import study
from dashboard.components.facts import Fact
from dashboard.figures.lessons import designs as figures
from dashboard.pages.lessons.scene import Board, Scene, lesson


@lesson(8)
def designs(board: Board) -> Scene:
    t, asked, say = board.view.t, board.view.asked, board.say
    found = study(asked.pupils, asked.seed)
    errors = [
        Fact(say(name), t.number(draws.standard_error, 2), say("note"))
        for name, draws in found.designs.items()
    ]
    tilt = Fact(say("tilt"), t("lessons.degrees", angle=round(found.tilt)), say("tilt_note"))
    return Scene(
        found.link,
        [board.slider("pupils", 10, t.number(found.link["n"])), board.draw_again()],
        [
            board.panel("drawn", partial(figures.draws, found)),
            board.panel("circle", partial(figures.circle, found)),
        ],
        [*errors, tilt],
    )
