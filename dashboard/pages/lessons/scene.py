"""What a lesson gives the page: its sliders, figures and numbers for the link in hand."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from analytics.settings.teaching import Lessons
from analytics.teaching.study import Link
from dashboard.components import controls
from dashboard.components.boxes import card, graph
from dashboard.components.facts import Fact
from dashboard.figures.theme import Figure, Look
from dashboard.registry import Node
from dashboard.view import View


@dataclass
class Scene:
    link: Link
    controls: Sequence[Node]
    panels: Sequence[Node]
    facts: Sequence[Fact] = ()
    # Under the figures, in place of facts.
    footer: Node = None
    # The values that the answer quotes.
    quoted: Mapping[str, Any] = field(default_factory=dict)
    # For a step with words of its own: its text's entry, and what starts its question's.
    text: str = "text"
    topic: str = ""


@dataclass(frozen=True)
class Board:
    """A lesson's way to its words, sliders and figures."""

    name: str
    view: View

    def say(self, key: str, **values: Any) -> str:
        return self.view.t(f"lesson.{self.name}.{key}", **values)

    def slider(self, key: str, step: float, reading: str | None = None) -> Node:
        """It runs between the bounds of its key."""
        low, high = Lessons.model_fields[key].metadata
        value = getattr(self.view.asked, key)
        control = controls.slider(key, low.ge, high.le, step, value)
        return controls.field(self.say(key), control, note=reading or self.view.t.number(value))

    def shortcuts(self, key: str, options: Mapping[Any, str], **also: Any) -> Node:
        changes = {value: {key: value, **also} for value in options}
        current = getattr(self.view.asked, key)
        return controls.segmented(f"{key}-shortcuts", options, current, None, changes, "chips")

    def draw_again(self) -> Node:
        changes = {"seed": self.view.asked.next_seed}
        return controls.action(self.view.t("lessons.draw_again"), changes, "button")

    def panel(self, key: str, draw: Callable[[Look], Figure], title: str = "") -> Node:
        name, title = f"{self.name}-{key}", title or self.say(key)
        return card(title, graph(name, draw(self.view.look(name, 480, 420)), title))


# By number: the lesson's name in the catalogue, and what makes its scene.
LESSONS: dict[int, tuple[str, Callable[[Board], Scene]]] = {}


def lesson(number: int) -> Callable[[Callable[[Board], Scene]], Callable[[Board], Scene]]:
    """The function's name is the lesson's."""

    def register(make: Callable[[Board], Scene]) -> Callable[[Board], Scene]:
        LESSONS[number] = make.__name__, make
        return make

    return register
