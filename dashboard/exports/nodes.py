"""Dash components as static HTML, without their controls, links or settings."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from dash import dcc, html
from dash.development.base_component import Component
from markupsafe import Markup, escape

from dashboard.figures.theme import Figure
from dashboard.registry import Node

CONTROLS = frozenset({"screen-only", "field", "download", "button", "icon", "hint"})
# A button that sets one of these keys is a name in a sentence; any other is a command.
NAMING_KEYS = ("light", "row", "pick", "predict")
AS_SPAN = frozenset({"a", "button"})
DROPPED = frozenset({"label", "input", "textarea", "img", "script", "iframe", "dialog"})
ATTRIBUTES = {"className": "class", "colSpan": "colspan", "rowSpan": "rowspan", "scope": "scope"}
ATTRIBUTES |= {name: name for name in ("title", "role", "aria-label", "aria-sort")}


def classes(node: Node) -> set[str]:
    return set((getattr(node, "className", None) or "").split())


def is_subject_choice(node: Node) -> bool:
    return getattr(node, "data-control", None) == "view" and "chips" in classes(node)


def shown(node: Node, wanted: Callable[[Node], object]) -> Iterator[Node]:
    """The outermost components or texts that are `wanted`, outside any control."""
    if isinstance(node, list | tuple):
        for child in node:
            yield from shown(child, wanted)
    elif wanted(node) and (is_subject_choice(node) or not _is_control(node)):
        yield node
    elif not _is_control(node) and isinstance(node, Component):
        yield from shown(getattr(node, "children", None), wanted)


def sentences(node: Node) -> list[str]:
    """The text of each paragraph, and of each heading that has one under it."""
    found = list(shown(node, lambda n: isinstance(n, html.H3 | html.P)))
    kept = [n for n, after in pairwise([*found, None]) if html.P in (type(n), type(after))]
    texts = ("".join(shown(n, lambda part: isinstance(part, str))).strip() for n in kept)
    return list(filter(None, texts))


def _is_control(node: Node) -> bool:
    tag = type(node).__name__.lower()
    if getattr(node, "hidden", False) or hasattr(node, "data-control") or tag in DROPPED:
        return True
    changes = json.loads(getattr(node, "data-set", "{}"))
    is_name = "sorter" in classes(node) or any(map(changes.get, NAMING_KEYS))
    return bool(CONTROLS & classes(node)) or (tag == "button" and not is_name)


def static_html(node: Node, plot: Callable[[Figure], Markup]) -> Markup:
    """`plot` gives what stands for a graph."""
    if isinstance(node, list | tuple):
        return Markup().join(static_html(child, plot) for child in node)
    if not isinstance(node, Component):
        return escape("" if node is None or isinstance(node, bool) else node)
    props, tag = vars(node), type(node).__name__.lower()
    if isinstance(node, dcc.Graph):
        return plot(props["figure"])
    if is_subject_choice(node):
        titles = [html.H3(b.children) for b in props["children"] if "chosen" in classes(b)]
        return static_html(titles, plot)
    if _is_control(node):
        return Markup()
    if tag == "br":
        return Markup("<br>")
    marks = {name: props[prop] for prop, name in ATTRIBUTES.items() if props.get(prop)}
    if style := props.get("style"):
        marks["style"] = ";".join(_css(*rule) for rule in style.items() if rule[1] is not None)
    if tag == "details":
        marks["open"] = ""
    return Markup("<{0}{1}>{2}</{0}>").format(
        "span" if tag in AS_SPAN else tag,
        Markup().join(Markup(' {}="{}"').format(*mark) for mark in marks.items()),
        static_html(props.get("children"), plot),
    )


def _css(name: str, value: object) -> str:
    """As React writes it."""
    length = isinstance(value, int | float) and re.search("(?i)width|height|left|top", name)
    return f"{re.sub('[A-Z]', lambda m: f'-{m[0].lower()}', name)}:{value}{'px' if length else ''}"
