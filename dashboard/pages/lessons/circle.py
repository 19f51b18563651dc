"""Lesson 4: reading the correlation circle."""

from functools import partial

from analytics.teaching.circle import study
from dashboard.components.facts import Fact
from dashboard.figures.lessons import circle as figures
from dashboard.pages.lessons.scene import Board, Scene, lesson

# Two pairs of arrows at the same angle: one short of the circle, one near it.
WEAK, STRONG = ("body_wt", "life_span"), ("predation", "danger")


@lesson(4)
def circle(board: Board) -> Scene:
    t, say = board.view.t, board.say
    found = study(board.view.asked.pair)
    pair, ranks = found.pair, [found.rank_of(*names) for names in (WEAK, STRONG)]
    weak, strong = (found.pairs[rank - 1] for rank in ranks)
    lengths = say("lengths_value", first=pair.lengths[0], second=pair.lengths[1])
    return Scene(
        found.link,
        [
            board.slider("pair", 1),
            board.shortcuts(
                "pair", {rank: figures.pair_name(found.pairs[rank - 1], t) for rank in ranks}
            ),
        ],
        [
            board.panel("circle", partial(figures.circle, found)),
            board.panel("pairs", partial(figures.pairs, found)),
        ],
        [
            Fact(
                say("suggested"), t.number(pair.cosine, 2), say("suggested_note", angle=pair.angle)
            ),
            Fact(say("real"), t.number(pair.correlation, 2), figures.pair_name(pair, t)),
            Fact(say("lengths"), lengths, say("lengths_note")),
        ],
        quoted={"weak": weak.correlation, "length": weak.lengths[1], "strong": strong.correlation},
    )
