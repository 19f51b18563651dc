"""Cards, graphs, messages, and parts that fail or come late without holding up the page."""

import logging
import zlib
from collections.abc import Callable, Sequence
from typing import Any

from dash import dcc, html

from analytics.cache import NotCachedError, only_cached
from analytics.messages import InputError, Notice, Remedy
from analytics.progress import CancelledError
from dashboard.components.controls import action, attributes
from dashboard.figures.theme import Figure
from dashboard.locales import Translator
from dashboard.registry import Node
from dashboard.view import View

logger = logging.getLogger("factoscope")
# Also for exported pages: without `showSendToCloud`, a button sends the data to Plotly.
GRAPH_CONFIG = {"displaylogo": False, "showSendToCloud": False, "showTips": False}
OPEN_NOTICES = 3
# These seldom call for a change, so they are the first to be folded away.
ROUTINE = frozenset(
    {"titles_skipped", "notes_dropped", "header_rows", "percentages", "spellings_merged"}
    | {"read_as_row_numbers", "read_as_codes", "read_as_dates", "duplicate_names"}
)


def card(title: Node, *content: Node, note: Node = None, style: str = "", **extra: Any) -> Node:
    heading = html.H2(title) if isinstance(title, str) else title
    head = html.Header([heading, html.Div(note, className="note")]) if title else None
    return html.Section([head, *content], className=f"card {style}".strip(), **extra)


def graph(id: str, figure: Figure, description: str, height: int | None = None) -> Node:
    """Without `height`, it fills its card, whose CSS must give it one."""
    layout = figure["layout"]
    linked = layout.get("meta", {})
    if "scene" in layout:
        buttons = ["tableRotation", "pan3d", "resetCameraDefault3d"]
    elif "lasso" in linked:
        buttons = ["zoom2d", "pan2d", "lasso2d"]
    else:
        buttons = []
    config: Any = GRAPH_CONFIG | figure.get("config", {})
    config |= {"modeBarButtons": [buttons], "displayModeBar": False}
    if buttons:
        config |= {
            "displayModeBar": True,
            "doubleClick": False if linked.get("zoom") else "reset",
        }
    plot = dcc.Graph(id=id, figure=figure, config=config, responsive=True)
    style = {"height": height, "flex": "none"} if height else None
    marks = attributes(aria_label=description)
    return html.Div(plot, className="graph", role="figure", style=style, **marks)


def _remedies(remedies: Sequence[Remedy], t: Translator) -> list[Node]:
    return [
        action(t(f"remedy.{remedy.code}", **remedy.values), remedy.changes) for remedy in remedies
    ]


def notice_bar(notices: Sequence[Notice], t: Translator) -> Node:
    """What was decided for the user, each with the way to change it."""
    lines: list[Node] = []
    for notice in sorted(notices, key=lambda notice: notice.code in ROUTINE):
        line = [t.message(notice), *_remedies(notice.remedies, t)]
        if notice.setting:
            marks = attributes(data_reveal=notice.setting)
            line.append(html.Button(t("notice_bar.change"), className="link", **marks))
        lines.append(html.P(line))
    if len(lines) > OPEN_NOTICES:
        shown, others = lines[: OPEN_NOTICES - 1], lines[OPEN_NOTICES - 1 :]
        lines = [
            *shown,
            html.Details([html.Summary(t("notice_bar.more", count=len(others))), *others]),
        ]
    return html.Div(lines, className="notices", role="status", hidden=not lines)


def error_box(error: InputError, t: Translator, *more: Node) -> Node:
    line = [t.message(error), *_remedies(error.remedies, t), *more]
    return html.Div(html.P(line), className="error", role="alert")


def guarded(view: View, make: Callable[[], Node], quiet: bool = False) -> Node:
    """`make()`, or the error in its place. `quiet` is for errors that the page shows elsewhere."""
    try:
        return make()
    except InputError as error:
        return None if quiet else error_box(error, view.t)
    except CancelledError, NotCachedError:
        raise
    except Exception:
        logger.exception(
            "Could not make part of %s?%s", view.path, view.asked.changed({"data": None}).query()
        )
        return error_box(InputError("unexpected"), view.t)


def ready(view: View, work: Callable[[], Any]) -> Any:
    """`work()`, or `None` if a `@cached` step in it has yet to run. The page is then sent
    without it, and asked for again."""
    if view.patient:
        return work()
    try:
        with only_cached():
            return work()
    except NotCachedError:
        view.unfinished = True
        return None


def later(view: View, name: str, make: Callable[[], Node], inline: bool = False) -> Node:
    """A slow part. Until it is `ready`, the browser dims what was there."""
    done = ready(view, lambda: [guarded(view, make)])
    waiting = html.Span(view.t("progress.working"), className="note")
    return (html.Span if inline else html.Div)(
        waiting if done is None else done[0],
        id=f"later-{name}-{zlib.crc32(str(view.asked.data).encode())}",
        className="later pending" if done is None else "later",
        disable_n_clicks=True,
    )
