"""The list of lessons, and the screen that each one fills."""

from dash import html

from dashboard.components.boxes import card
from dashboard.components.controls import AFRESH, action, attributes
from dashboard.components.facts import fact_row
from dashboard.pages.lessons.scene import LESSONS, Board, Scene
from dashboard.registry import Node, Page, page
from dashboard.view import View


def _link(
    view: View, number: int | None, content: Node, style: str, label: str | None = None
) -> Node:
    """Starts afresh, so that the link a teacher sends holds the lesson and nothing else."""
    href = f"{view.prefix}lessons" + (f"?lesson={number}" if number else "")
    changes = {**AFRESH, "lesson": number}
    marks = attributes(data_set=changes, data_page="/lessons", aria_label=label)
    return html.A(content, href=href, className=style, **marks)


def _index(view: View) -> Page:
    t = view.t
    entries = [
        _link(
            view,
            number,
            [
                html.Span(number, className="lesson-number"),
                html.H2(t(f"lesson.{name}.title")),
                html.P(t(f"lesson.{name}.summary"), className="note"),
            ],
            "card",
        )
        for number, (name, _) in sorted(LESSONS.items())
    ]
    head = [html.H1(t("nav.lessons")), html.P(t("lessons.lead"), className="note")]
    return Page(html.Div([*head, html.Div(entries)], className="lesson-index"))


def _heading(board: Board, number: int, scene: Scene) -> Node:
    view, t = board.view, board.view.t
    previous, next = (
        _link(view, other, sign, "button", t(f"lessons.{name}")) if other in LESSONS else None
        for name, sign, other in (("previous", "‹", number - 1), ("next", "›", number + 1))
    )
    place = _link(view, None, t("lessons.number", number=number, count=len(LESSONS)), "link")
    steps = html.Nav([previous, place, next], **attributes(aria_label=t("nav.lessons")))
    explore = action(t("lessons.explore"), {**AFRESH, **scene.link}, "button", page="/")
    return html.Header([html.H1(board.say("title")), explore, steps])


def _question(board: Board, scene: Scene) -> Node:
    t, shown = board.view.t, board.view.asked.answer
    label = t("lessons.hide_answer" if shown else "lessons.show_answer")
    answer = board.say(f"{scene.topic}answer", **scene.quoted) if shown else None
    content = [
        html.H2(board.say(f"{scene.topic}question")),
        html.P(answer, className="answer", role="status"),
        action(label, {"answer": not shown}, **attributes(aria_expanded=shown)),
    ]
    return html.Div(content, className="question")


@page("lessons", order=50)
def lessons(view: View) -> Page:
    if (number := view.asked.lesson) is None:
        return _index(view)
    name, make = LESSONS[number]
    board = Board(name, view)
    scene = make(board)
    side = [
        html.P(board.say(scene.text), className="lesson-text"),
        html.Div(scene.controls, className="lesson-controls"),
        _question(board, scene),
    ]
    parts = [
        _heading(board, number, scene),
        card(None, *side, style="lesson-side"),
        html.Div(scene.panels, className="lesson-figures"),
        card(None, scene.footer or fact_row(scene.facts), style="lesson-facts"),
    ]
    main = html.Div(parts, id=f"lesson-{name}", className="lesson", disable_n_clicks=True)
    return Page(main, title=board.say("title"))
