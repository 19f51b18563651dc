"""Lesson 10: NMF of film ratings."""

from functools import partial

from analytics.teaching.tastes import study
from dashboard.components.facts import Fact
from dashboard.figures.lessons import tastes as figures
from dashboard.pages.lessons.scene import Board, Scene, lesson


@lesson(10)
def tastes(board: Board) -> Scene:
    t, asked, say = board.view.t, board.view.asked, board.say
    found, viewer = study(asked.tastes), asked.viewer - 1
    film = found.best_unseen(viewer)
    return Scene(
        found.link,
        [board.slider("tastes", 1), board.slider("viewer", 1)],
        [
            board.panel(
                "given", partial(figures.given, found, viewer), say("given", count=figures.VIEWERS)
            ),
            board.panel("product", partial(figures.product, found, viewer)),
        ],
        [
            Fact(
                say("advice", number=asked.viewer),
                say(f"film.{found.films[film]}"),
                say("advice_note", rating=found.predicted[viewer, film]),
            ),
            Fact(
                say("error"),
                t.number(found.error, 2),
                say("error_note", error=found.error_of_means),
            ),
        ],
    )
