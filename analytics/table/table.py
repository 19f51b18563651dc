"""A table whose columns have been given their kinds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any, Self

from analytics.messages import InputError, Notice
from analytics.table.columns import Column, Nominal, Quantity
from analytics.table.sheets import Sheets


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    name: str = ""
    notices: tuple[Notice, ...] = ()
    # How the file was read, by setting key, whether chosen or detected.
    reading: Mapping[str, Any] = field(default_factory=dict)
    # What an example opens on, by setting key, where the link says nothing.
    presets: Mapping[str, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.columns[0])

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __getitem__(self, name: str) -> Column:
        if name not in self:
            names = list(self._by_name)
            near = get_close_matches(name, names[:2000], n=5, cutoff=0.5) or names
            raise InputError("unknown_column", column=name, known=near)
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return tuple(column for column in self.columns if isinstance(column, Quantity))

    @cached_property
    def nominals(self) -> tuple[Nominal, ...]:
        return tuple(column for column in self.columns if isinstance(column, Nominal))

    @cached_property
    def sheets(self) -> Sheets:
        return Sheets(self.quantities)

    def quantity(self, name: str) -> Quantity:
        column = self[name]
        if not isinstance(column, Quantity):
            raise InputError("not_quantitative", column=name)
        return column

    def with_columns(self, changed: Iterable[Column], notices: Iterable[Notice] = ()) -> Self:
        """A table in which `changed` replace their namesakes or come last. No data is copied."""
        merged = self._by_name | {column.name: column for column in changed}
        return replace(self, columns=tuple(merged.values()), notices=(*self.notices, *notices))
