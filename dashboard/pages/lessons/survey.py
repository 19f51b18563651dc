"""Lesson 9: from a survey to a map, in five steps."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from dash import html

from analytics.arrays import Floats
from analytics.teaching.survey import Survey, binning, study
from dashboard.components.boxes import card
from dashboard.components.controls import field
from dashboard.components.facts import Fact
from dashboard.figures.lessons import survey as figures
from dashboard.pages.lessons.scene import Board, Scene, lesson
from dashboard.registry import Node


def _crossing(board: Board, found: Survey, names: Sequence[str], values: Floats) -> Node:
    """A table with a column per modality, in which a cell's shade is its size."""
    t, modalities = board.view.t, found.before.modalities
    questions = [question for question, _ in modalities]
    spans = [
        html.Th(board.say(f"name.{question}"), colSpan=questions.count(question))
        for question in found.answers
    ]
    levels = [
        html.Th(html.Span(figures.answer_name(level, t)), scope="col") for _, level in modalities
    ]
    lines = [
        html.Tr(
            [
                html.Th(name, scope="row"),
                *(html.Td(t.number(v), style={"--share": f"{v / values.max():.0%}"}) for v in line),
            ]
        )
        for name, line in zip(names, values, strict=True)
    ]
    head = html.Thead(
        [html.Tr([html.Th(), *spans]), html.Tr([html.Th(), *levels], className="levels")]
    )
    return html.Table([head, html.Tbody(lines)], className="lesson-table")


def _sizes(board: Board, found: Survey) -> list[Fact]:
    counts = {
        "people": found.before.result.n,
        "questions": len(found.answers),
        "modalities": len(found.before.modalities),
    }
    return [Fact(board.say(name), board.view.t.number(count)) for name, count in counts.items()]


def _indicator(board: Board) -> Scene:
    t, say, found = board.view.t, board.say, study(merged=False)
    numbers = [str(row + 1) for row in range(len(found.indicator))]
    head = html.Tr([html.Th(), *(html.Th(say(f"name.{q}"), scope="col") for q in found.answers)])
    lines = [
        html.Tr([html.Th(number, scope="row"), *(html.Td(figures.answer_name(a, t)) for a in row)])
        for number, *row in zip(numbers, *found.answers.values(), strict=True)
    ]
    answers = html.Table([html.Thead(head), html.Tbody(lines)], className="lesson-table answers")
    table = _crossing(board, found, numbers, found.indicator)
    panels = [card(say("answers"), answers), card(say("stage.1"), table)]
    return Scene(found.link, [], panels, _sizes(board, found), topic="coding_")


def _burt(board: Board) -> Scene:
    found = study(merged=False)
    names = [figures.answer_name(level, board.view.t) for _, level in found.before.modalities]
    panel = card(board.say("stage.2"), _crossing(board, found, names, found.before.burt))
    return Scene({**found.link, "tab": "burt"}, [], [panel], _sizes(board, found), topic="coding_")


def _map(merged: bool, board: Board) -> Scene:
    t, say, found = board.view.t, board.say, study(merged)
    now, before = found.shown.result.eigenvalues, found.before.result.eigenvalues

    def fact(label: str, value: str, former: str) -> Fact:
        return Fact(label, value, say("was", value=former) if merged else "")

    facts = [
        fact(say("eigenvalue", number=i + 1), t.number(now[i], 3), t.number(before[i], 3))
        for i in (0, 1)
    ]
    panels = [
        board.panel("map", partial(figures.modality_map, found)),
        board.panel("profiles", partial(figures.profiles, found)),
    ]
    return Scene(
        found.link, [], panels, [*facts, fact(say("axes"), str(len(now)), str(len(before)))]
    )


def _bins(board: Board) -> Scene:
    t, say, found = board.view.t, board.say, binning(board.view.asked.age_bins)
    r = found.correlation
    return Scene(
        found.link,
        [board.slider("age_bins", 1)],
        [board.panel("scatter", partial(figures.scatter, found))],
        [
            Fact(say("by_line"), t.percent(100 * r**2, 0), say("by_line_note", r=r)),
            Fact(say("by_bins"), t.percent(100 * found.eta2, 0), say("by_bins_note")),
        ],
        topic="bins_",
    )


STAGES: list[Callable[[Board], Scene]] = [
    _indicator,
    _burt,
    partial(_map, False),
    partial(_map, True),
    _bins,
]


@lesson(9)
def survey(board: Board) -> Scene:
    stage = board.view.asked.stage
    scene = STAGES[stage - 1](board)
    names = {n: f"{n}. {board.say(f'stage.{n}')}" for n in range(1, len(STAGES) + 1)}
    step = field(board.say("stage"), board.shortcuts("stage", names, answer=None))
    return replace(scene, controls=[step, *scene.controls], text=f"text.{stage}")
