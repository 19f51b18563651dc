"""A column's modalities, each with its count and what can be done to it."""

import numpy as np
from dash import html

from analytics.interpretation.rarity import RARE_BELOW, level_counts
from analytics.table import Nominal
from dashboard.components.controls import action, attributes
from dashboard.pages.explore.recoding.edits import Edits
from dashboard.registry import Node
from dashboard.wording import level_name

PAGE_LEVELS = 20
# Each arrow carries a whole order, so a longer list is ordered in the link only.
MOST_ORDERED = 60


def level_list(edits: Edits, column: Nominal, movable: bool) -> Node:
    view, t = edits.view, edits.view.t
    counts, shares = level_counts(view.result.problem.rows, column.name)
    count = len(column.levels) + bool(counts[-1])
    page = min(view.asked.page, -(-count // PAGE_LEVELS))
    codes = range((page - 1) * PAGE_LEVELS, min(page * PAGE_LEVELS, count))
    chosen = next((m for m in column.modalities if edits.label(m) == view.asked.merge_from), None)
    lines = []
    for code in codes:
        level, share = column.modalities[code], float(shares[code])
        name = html.Span(level_name(level, t), title=" + ".join(edits.members[level][:50]))
        rare = html.Span(t("recoding.rare"), className="rare") if 0 < share < RARE_BELOW else None
        bar = html.Span(className="bar", style={"width": f"{100 * share / np.max(shares):.1f}%"})
        cells = [
            html.Td(_arrows(edits, column, code)) if movable and count <= MOST_ORDERED else None,
            html.Th([name, rare], scope="row"),
            html.Td(bar, className="share"),
            html.Td(t.number(counts[code]), className="number"),
            html.Td(t.percent(100 * share), className="number note"),
            html.Td(_merging(edits, level, chosen) if count > 1 else _split(edits, level)),
            html.Td(_passive(edits, level)),
        ]
        state = "chosen" if level == chosen else ""
        if edits.label(level) in view.settings.passive:
            state += " passive"
        lines.append(html.Tr(cells, className=state, **attributes(data_level=level)))
    table = html.Table(html.Tbody(lines), **attributes(aria_label=t("figure.modalities")))
    foot = []
    if count > PAGE_LEVELS:
        foot = [
            action(t("table.previous"), {"page": page - 1}, "button small", disabled=page == 1),
            action(
                t("table.next"), {"page": page + 1}, "button small", disabled=codes.stop == count
            ),
            html.Span(t("table.range", first=codes.start + 1, last=codes.stop, total=count)),
        ]
    if chosen:
        foot.append(html.Span(t("recoding.merging", level=level_name(chosen, t)), role="status"))
    parts = [html.Div(table, className="scroller"), html.Div(foot, className="table-foot")]
    return html.Div(parts, className="levels")


def _arrows(edits: Edits, column: Nominal, code: int) -> list[Node]:
    t, levels, buttons = edits.view.t, column.levels, []
    for way, sign, other in (("up", "↑", code - 1), ("down", "↓", code + 1)):
        possible = code < len(levels) and 0 <= other < len(levels)
        order = list(levels)
        if possible:
            order[code], order[other] = order[other], order[code]
        label = t(f"recoding.{way}", level=level_name(column.modalities[code], t))
        marks = attributes(aria_label=label, data_move=way)
        changes = edits.ordered(order) if possible else {}
        buttons.append(action(sign, changes, "move", title=label, disabled=not possible, **marks))
    return buttons


def _split(edits: Edits, level: str) -> Node:
    merged = len(edits.members[level]) > 1
    return action(edits.view.t("recoding.split"), edits.split(level)) if merged else None


def _merging(edits: Edits, level: str, chosen: str | None) -> Node:
    """A first click chooses a modality, and a second the one that it joins."""
    t = edits.view.t
    if chosen is None:
        start = action(
            t("recoding.merge"),
            {"merge_from": edits.label(level), "view": edits.name, "page": edits.view.asked.page},
        )
        return [start, _split(edits, level)]
    if level == chosen:
        return action(t("recoding.cancel"), {"merge_from": None})
    return action(t("recoding.join"), edits.merged(chosen, level), "button small")


def _passive(edits: Edits, level: str) -> Node:
    view = edits.view
    if "recoding" not in view.method.tabs or edits.name not in view.result.problem.roles.nominals:
        return None
    marks = attributes(aria_checked=edits.label(level) in view.settings.passive)
    return action(
        view.t("recoding.passive"), edits.passive(level), "toggle", role="switch", **marks
    )
