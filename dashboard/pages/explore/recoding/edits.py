"""The changes of the link that each gesture on one column makes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from analytics.settings.base import join_parts
from analytics.settings.modalities import apart_from, column_of
from analytics.table import Nominal
from analytics.table.recoding import members_of, merging
from dashboard.view import View

type Changes = dict[str, Any]


@dataclass(frozen=True)
class Edits:
    view: View
    name: str

    @cached_property
    def column(self) -> Nominal | None:
        """As the analysis sees it; `None` for a quantity that stays one."""
        column = self.view.result.problem.rows.table[self.name]
        return column if isinstance(column, Nominal) else None

    @cached_property
    def members(self) -> dict[str, tuple[str, ...]]:
        return members_of(self.column) if self.column else {}

    def item(self, key: str) -> str | None:
        """What the link's list `key` says of this column."""
        items = reversed(getattr(self.view.settings, key))
        return next((item for item in items if column_of(item) == self.name), None)

    def label(self, level: str) -> str:
        return f"{self.name}={level}"

    def bins(self, *rule: object) -> list[str]:
        """The key `bin`, with this rule or with none."""
        own = [join_parts(self.name, *rule)] if rule else []
        return [*apart_from(self.view.settings.bin, self.name), *own]

    @cached_property
    def forgetting(self) -> Changes:
        """New classes have new names, so what was said of the old ones goes."""
        changes = self._staying | self._without_passive(list(self.members))
        if self.item("merge"):
            changes["merge"] = apart_from(self.view.settings.merge, self.name)
        return changes | (self._order(None) if self.item("order") else {})

    def merged(self, *levels: str) -> Changes:
        assert self.column
        merge = merging(self.view.settings.merge, self.column, [levels])
        return self._staying | self._without_passive(levels) | {"merge": merge}

    def split(self, level: str) -> Changes:
        others = (parts for name, parts in self.members.items() if name != level and parts[1:])
        merge = apart_from(self.view.settings.merge, self.name)
        merge += [join_parts(self.name, *parts) for parts in others]
        return self._staying | self._without_passive([level]) | {"merge": merge}

    def ordered(self, levels: Sequence[str] | None) -> Changes:
        """`None` makes the column unordered. A merged level's name may change with the order."""
        merged = [level for level, parts in self.members.items() if parts[1:]]
        return self._staying | self._without_passive(merged) | self._order(levels)

    def passive(self, level: str) -> Changes:
        label, passive = self.label(level), self.view.settings.passive
        toggled = [p for p in passive if p != label] if label in passive else [*passive, label]
        return self._staying | {"passive": toggled}

    @cached_property
    def _staying(self) -> Changes:
        """The kinds of columns decide the default method and column, which must not change."""
        view = self.view
        changes: Changes = {"view": self.name, "merge_from": None}
        changes["page"] = view.asked.page if view.asked.page > 1 else None
        return changes if view.settings.method else changes | {"method": view.method.name}

    def _without_passive(self, levels: Sequence[str]) -> Changes:
        gone, passive = set(map(self.label, levels)), self.view.settings.passive
        return (
            {} if gone.isdisjoint(passive) else {"passive": [p for p in passive if p not in gone]}
        )

    def _order(self, levels: Sequence[str] | None) -> Changes:
        items = apart_from(self.view.settings.order, self.name)
        if levels is not None:
            items.append(
                join_parts(self.name, *(p for level in levels for p in self.members[level]))
            )
        # An empty list would give an example its own order back.
        return {"order": items or [""] * ("order" in self.view.source.presets)}
