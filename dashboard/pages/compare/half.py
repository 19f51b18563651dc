"""One side of the page: a view of its own, and the changes of link that touch it alone."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from analytics.messages import InputError, Notice, Remedy
from analytics.teaching.sides import OWN_KEYS, Side, entries, own_keys, split
from dashboard.components.controls import AFRESH, Changes
from dashboard.view import View


@dataclass(frozen=True)
class Half:
    side: Side
    view: View
    own: dict[str, Any]

    @property
    def axes(self) -> tuple[int, ...]:
        return self.view.axes[:2]

    @property
    def failed(self) -> bool:
        try:
            _ = self.view.result
        except InputError:
            return True
        return False

    def setting(self, changes: Changes) -> Changes:
        """The points move, so a lasso drawn on them goes."""
        own = {key: value for key, value in changes.items() if key in OWN_KEYS}
        shared = {key: value for key, value in changes.items() if key not in own}
        return {**shared, self.side: entries(self.own | own), "lasso": None, "lassoed": None}

    def scoped(self, remedies: Iterable[Remedy]) -> list[Remedy]:
        return [Remedy(r.code, self.setting(r.changes), **r.values) for r in remedies]

    def in_explore(self) -> Changes:
        asked = self.view.asked.changed(dict.fromkeys(("lasso", "tab", "zoom")))
        return {**AFRESH, **asked.model_dump(exclude_defaults=True)}


def halves_of(view: View) -> tuple[list[Half], list[Notice]]:
    sides, notices = split(view.source, view.asked)
    halves = []
    for side, settings in sides.items():
        # One colour for both, or a class would not keep its own.
        colour = settings.class_ if view.asked.color is None else None
        asked = settings.changed({"zoom": None} | ({"color": colour} if colour else {}))
        halves.append(Half(side, replace(view, asked=asked), own_keys(view.asked, side)))
    return halves, notices
