"""Where pages and the parts of the Explore page announce themselves.

Every module under `dashboard.pages` is imported at start-up, so a decorator is all it takes.
"""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from flask import Blueprint

from analytics.messages import InputError
from dashboard.figures.theme import Figure, Look
from dashboard.view import View

# A Dash component, text, `None`, or a list of those.
type Node = Any


@dataclass
class Page:
    main: Node
    # The side panel's content; a page without one takes the whole width.
    panel: Node = None
    title: str = ""


@dataclass
class Drawing:
    figure: Figure
    # Beside the title, and under the figure.
    note: Node = None
    footer: list[Node] = field(default_factory=list)


@dataclass(frozen=True)
class Entry[F: Callable[..., Any]]:
    make: F
    order: int
    when: Callable[[View], bool]

    def applies(self, view: View) -> bool:
        try:
            return self.when(view)
        except InputError:
            return False


class Registry[F: Callable[..., Any]](dict[str, Entry[F]]):
    def __call__(
        self, name: str, order: int = 50, when: Callable[[View], bool] = lambda view: True
    ) -> Callable[[F], F]:
        def register(make: F) -> F:
            self[name] = Entry(make, order, when)
            return make

        return register

    def offered(self, view: View) -> dict[str, F]:
        entries = sorted(self.items(), key=lambda item: item[1].order)
        return {name: entry.make for name, entry in entries if entry.applies(view)}


# By name: `explore` is served at `/`, and any other at `/NAME`. The menu says `nav.NAME`.
page: Registry[Callable[[View], Page]] = Registry()
# Explore's figures, which a method lists by name. The title is `figure.NAME`.
drawing: Registry[Callable[[View, Look], Drawing]] = Registry()
# Additions to the drawing FIGURE, named `FIGURE/anything`. They alter the drawing in place.
overlay: Registry[Callable[[View, Look, Drawing], None]] = Registry()
# Under the figures. The title is `tab.NAME`.
tab: Registry[Callable[[View], Node]] = Registry()
# The control of a key that a method lists in `options`.
option: Registry[Callable[[View], Node]] = Registry()
# Parts of Explore's side panel.
section: Registry[Callable[[View], Node]] = Registry()
# Beside the Share button.
toolbar: Registry[Callable[[View], Node]] = Registry()
# Downloads and the like.
routes = Blueprint("routes", __name__)


@cache
def discover() -> None:
    from dashboard import pages

    for module in pkgutil.walk_packages(pages.__path__, f"{pages.__name__}."):
        importlib.import_module(module.name)
