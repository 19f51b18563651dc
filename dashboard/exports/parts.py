"""The tabs of Explore, made for a document. A new method's own tabs are included unasked."""

import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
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
    content: list[Node] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)
    # The titles of the subjects that were too large.
    left_out: list[str] = field(default_factory=list)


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
        "recoding": False,
    }
    every = dict.fromkeys(["reading", open_tab(view), *view.method.tabs], True) | asked
    return {name for name, used in every.items() if used}


def parts(view: View, names: Collection[str], most_cells: int) -> Iterator[Part]:
    """Those of these tabs that the view offers, each with all its subjects.

    In a method's own tab, one with more than `most_cells` is left out unless it is on screen: such
    tables are matrices, or the data themselves.
    """
    for name in (name for name in tab.offered(view) if name in names):
        is_open, title = name == open_tab(view), view.t(f"tab.{name}")
        part, seen = Part(name, title), set[str]()
        first = _made(view, name, {} if is_open else {"view": None, "sort": None})
        for value, label in _subjects(first[0], title).items():
            content, listings = _made(view, name, {"view": value, "sort": None}) if value else first
            optional = name in view.method.tabs and (value or not is_open)
            if optional and sum(map(_cells, listings)) > most_cells:
                part.left_out.append(label)
                continue
            # What stays the same from one subject to the next is given once.
            blocks = list(_blocks(content))
            fresh = [block for block in blocks if repr(block) not in seen]
            part.content.append(content if len(fresh) == len(blocks) else [html.H3(label), *fresh])
            part.listings.extend(one for one in listings if repr(headings(one)) not in seen)
            seen |= {*map(repr, fresh), *(repr(headings(one)) for one in listings)}
        yield part


def _cells(listing: Listing) -> int:
    return listing.length * len(headings(listing).fields)


def _made(view: View, name: str, changes: Mapping[str, Any]) -> tuple[Node, list[Listing]]:
    own = view.changed({"tab": name, "page": None, **changes})
    own.page_lines = LINES
    return guarded(own, partial(tab[name].make, own)), own.listings


def _blocks(content: Node) -> Iterator[Node]:
    return shown(content, lambda n: isinstance(n, html.P) or classes(n) & {"graph", "data-table"})


def _subjects(content: Node, title: str) -> dict[str | None, str]:
    """The labels of a tab's `subject_choice`: under `None` the one shown, then the others."""
    subjects: dict[str | None, str] = {None: title}
    for choice in shown(content, is_subject_choice):
        changes = [json.loads(getattr(button, "data-set")) for button in choice.children]
        # Buttons that change more than the subject start work that nobody asked for.
        if all(list(change) == ["view"] and change["view"] for change in changes):
            for change, button in zip(changes[:MOST_SUBJECTS], choice.children, strict=False):
                subjects[None if "chosen" in classes(button) else change["view"]] = button.children
    return subjects
