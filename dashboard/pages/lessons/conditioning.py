"""Lesson 6: an ill-conditioned S."""

from functools import partial

from analytics.teaching.conditioning import study
from dashboard.components.facts import Fact
from dashboard.figures.lessons import conditioning as figures
from dashboard.pages.lessons.scene import Board, Scene, lesson


@lesson(6)
def conditioning(board: Board) -> Scene:
    t, asked, say = board.view.t, board.view.asked, board.say
    found = study(asked.components, asked.ridge_power)
    kept = say("components_value", count=asked.components, share=found.kept_percent)
    decimals = max(0, 1 - int(asked.ridge_power // 1))
    return Scene(
        found.link,
        [
            board.slider("components", 1, kept),
            board.slider("ridge_power", 0.25, t.number(found.ridge, decimals)),
        ],
        [
            board.panel("spectrum", partial(figures.spectrum, found, asked.components)),
            board.panel("scores", partial(figures.scores, found)),
        ],
        [
            Fact(say(name), t.percent(trial.accuracy, 0), say("note", condition=trial.condition))
            for name, trial in found.trials.items()
        ],
    )
