"""The tabs of Explore, made for a document. A new method's own tabs are included unasked."""

import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from dash import html

from analytics.findings import CLUSTER, selected
from dashboard.components.boxes import guarded
from dashboard.components.tables import Listing
from dashboard.exports.listings import headings
from dashboard.exports.nodes import classes, is_subject_choice, shown
from dashboard.registry import Node, tab
from dashboard.view import View

# Lines of a table in the report.
LINES = 100
# The tabs that only list the result's numbers.
NUMBERS = frozenset({"eigenvalues", "variables", "individuals"})
# A tab with more subjects than this has one per axis or per cluster; only the first are taken.
MOST_SUBJECTS = 30


@dataclass(frozen=True)
class Part:
    tab: str
    title: str
    content: Node
    listings: list[Listing]


def shows_clusters(view: View) -> bool:
    asked = view.settings
    picked = any(name.startswith(f"{CLUSTER}=") for name in asked.pick)
    return bool(asked.clusters or asked.tab == "clusters" or asked.color == CLUSTER or picked)


def open_tab(view: View) -> str:
    tabs = tab.offered(view)
    return view.settings.tab if view.settings.tab in tabs else next(iter(tabs))


def tabs_in_use(view: View) -> set[str]:
    """The reading, the method's own tabs, and those of the questions that the link asks."""
    settings = view.settings
    asked = {
        "clusters": shows_clusters(view),
        "inspect": selected(view.result, settings) is not None,
        "new": bool(settings.new),
        "code": False,
    }
    every = dict.fromkeys(["reading", open_tab(view), *view.method.tabs], True) | asked
    return {name for name, used in every.items() if used}


def parts(view: View, names: Collection[str]) -> Iterator[Part]:
    """Those of these tabs that the view offers, each with all its subjects."""
    for name in (name for name in tab.offered(view) if name in names):
        as_shown = {} if name == open_tab(view) else {"view": None, "sort": None}
        content, listings = _made(view, name, as_shown)
        contents, seen = [content], set(map(repr, _blocks(content)))
        for value, label in _other_subjects(content).items():
            other, more = _made(view, name, {"view": value, "sort": None})
            # What stays the same from one subject to the next is given once.
            blocks = list(_blocks(other))
            fresh = [block for block in blocks if repr(block) not in seen]
            contents += [other] if len(fresh) == len(blocks) else [html.H3(label), *fresh]
            listings += more
        tables = {repr(headings(listing)): listing for listing in listings}
        yield Part(name, view.t(f"tab.{name}"), contents, list(tables.values()))


def _made(view: View, name: str, changes: Mapping[str, Any]) -> tuple[Node, list[Listing]]:
    own = view.changed({"tab": name, "page": None, **changes})
    own.page_lines = LINES
    return guarded(own, partial(tab[name].make, own)), own.listings


def _blocks(content: Node) -> Iterator[Node]:
    return shown(content, lambda n: isinstance(n, html.P) or classes(n) & {"graph", "data-table"})


def _other_subjects(content: Node) -> dict[str, Node]:
    """The choices of a plain `subject_choice` that are not shown, with their labels."""
    for choice in shown(content, is_subject_choice):
        changes = [json.loads(getattr(button, "data-set")) for button in choice.children]
        if all(list(change) == ["view"] and change["view"] for change in changes):
            pairs = list(zip(changes, choice.children, strict=True))[:MOST_SUBJECTS]
            return {c["view"]: b.children for c, b in pairs if "chosen" not in classes(b)}
    return {}
