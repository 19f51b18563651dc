"""Lesson 1: variance against separation."""

from functools import partial

from analytics.teaching.separation import study
from dashboard.components.facts import Fact
from dashboard.figures.lessons import separation as figures
from dashboard.pages.lessons.scene import Board, Scene, lesson


@lesson(1)
def separation(board: Board) -> Scene:
    t, asked, say = board.view.t, board.view.asked, board.say
    found = study(asked.angle, asked.gap)
    hand, pca, lda = found.axes.values()
    variances = say("both", pca=t.number(pca.variance, 2), lda=t.number(lda.variance, 2))
    shares = say(
        "both", pca=t.percent(pca.between_percent, 0), lda=t.percent(lda.between_percent, 0)
    )
    return Scene(
        found.link,
        [
            board.slider("angle", 1, t("lessons.degrees", angle=asked.angle)),
            board.shortcuts(
                "angle", {round(pca.angle): say("on_pca"), round(lda.angle): say("on_lda")}
            ),
            board.slider("gap", 0.1),
        ],
        [
            board.panel("cloud", partial(figures.cloud, found)),
            board.panel("projected", partial(figures.projected, found)),
        ],
        [
            Fact(say("variance"), t.number(hand.variance, 2), variances),
            Fact(say("between"), t.percent(hand.between_percent, 0), shares),
        ],
        quoted={"kept": found.kept_percent, "pca": pca.between_percent, "lda": lda.between_percent},
    )
