"""Lesson 2: when PCA has nothing to say."""

from functools import partial

from analytics.teaching.round_cloud import study
from dashboard.components.facts import Fact
from dashboard.figures.lessons import round_cloud as figures
from dashboard.pages.lessons.scene import Board, Scene, lesson


@lesson(2)
def round_cloud(board: Board) -> Scene:
    t, asked, say = board.view.t, board.view.asked, board.say
    found = study(asked.points, asked.elongation, asked.seed)
    first, second = found.eigenvalues[-1]
    return Scene(
        found.link,
        [
            board.draw_again(),
            board.slider("points", 20),
            board.slider("elongation", 0.05, t("lessons.times", factor=asked.elongation)),
        ],
        [
            board.panel("cloud", partial(figures.cloud, found)),
            board.panel(
                "spectrum",
                partial(figures.spectrum, found),
                say("spectrum", count=len(found.angles)),
            ),
        ],
        [
            Fact(say("first"), t.number(first, 2)),
            Fact(say("second"), t.number(second, 2)),
            Fact(say("jump"), t("lessons.degrees", angle=round(found.jump)), say("jump_note")),
        ],
    )
