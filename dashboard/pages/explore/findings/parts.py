"""What the findings' tabs share."""

from collections.abc import Sequence

from dash import html

from dashboard.components.controls import action
from dashboard.registry import Node
from dashboard.sentences import Part
from dashboard.view import View


def spoken(parts: Sequence[Part], view: View) -> list[Node]:
    """A second click on a lit name puts it out."""
    nodes: list[Node] = []
    for part in parts:
        if part.changes is None:
            text = part.text
            if text.startswith((",", ".")) and nodes and isinstance(nodes[-1], html.Button):
                # A line could otherwise break between a button and its punctuation.
                nodes[-1], text = html.Span([nodes[-1], text[0]], className="unbroken"), text[1:]
            nodes.append(html.Strong(text) if part.kind == "strong" else text)
            continue
        key = "light" if part.changes.get("light") else "row"
        lit = part.changes.get(key) and part.changes[key] == getattr(view.asked, key)
        changes = dict.fromkeys(part.changes) if lit else part.changes
        nodes.append(action(part.text, changes, f"link {part.kind}{' lit' * bool(lit)}"))
    return nodes
