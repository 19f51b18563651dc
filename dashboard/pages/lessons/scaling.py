"""Lesson 3: general, centred and normed PCA."""

from functools import partial

from analytics.teaching.scaling import study
from dashboard.components.facts import Fact
from dashboard.figures.lessons import scaling as figures
from dashboard.pages.lessons.scene import Board, Scene, lesson


@lesson(3)
def scaling(board: Board) -> Scene:
    t, asked = board.view.t, board.view.asked
    found = study(asked.origin, asked.unit)
    return Scene(
        found.link,
        [board.slider("origin", 0.1), board.slider("unit", 0.1)],
        [
            board.panel("cloud", partial(figures.cloud, found)),
            board.panel("contributions", partial(figures.contributions, found)),
        ],
        [
            Fact(t(f"compare.pca.{scale}"), t.percent(axis.percent), board.say("note"))
            for scale, axis in found.axes.items()
        ],
    )
