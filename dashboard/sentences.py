"""Sentences in parts, so that a page can make their names clickable and a report can mark them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from dashboard.locales import Translator

MARK = "\0"


@dataclass(frozen=True)
class Part:
    # Not escaped.
    text: str
    kind: Literal["text", "strong", "name", "action"] = "text"
    # What a click on a name or an action changes in the link.
    changes: Mapping[str, Any] | None = None


def sentence(t: Translator, key: str, /, **values: Any) -> list[Part]:
    """The catalogue's entry, in which a value may be a `Part` or a list of them."""
    held: list[Part] = []

    def marked(value: Any) -> Any:
        if isinstance(value, list):
            return [marked(item) for item in value]
        if not isinstance(value, Part):
            return value
        held.append(value)
        return f"{MARK}{len(held) - 1}{MARK}"

    pieces = t(key, **{name: marked(value) for name, value in values.items()}).split(MARK)
    return [held[int(piece)] if i % 2 else Part(piece) for i, piece in enumerate(pieces) if piece]
