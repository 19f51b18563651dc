"""Lesson 7: power iteration with deflation."""

from functools import partial

from analytics.teaching.power import study
from dashboard.components.facts import Fact
from dashboard.figures.lessons import power as figures
from dashboard.pages.lessons.scene import Board, Scene, lesson


@lesson(7)
def power(board: Board) -> Scene:
    t, asked, say = board.view.t, board.view.asked, board.say
    found = study(asked.sought, asked.iteration)
    title = say("deflated", count=asked.sought - 1) if asked.sought > 1 else say("cloud")
    first, second = found.eigenvalues[1:] / found.eigenvalues[:-1]
    return Scene(
        found.link,
        [board.slider("iteration", 1), board.slider("sought", 1)],
        [
            board.panel("cloud", partial(figures.cloud, found), title),
            board.panel("errors", partial(figures.errors, found)),
        ],
        [
            Fact(say("errors"), t("lessons.degrees", angle=t.number(found.error, 2))),
            Fact(say("estimate"), t.number(found.estimate, 4)),
            Fact(say("exact"), t.number(found.eigenvalues[asked.sought - 1], 4)),
        ],
        quoted={"first": first, "second": second},
    )
