"""Tables, sorted and paged on the server through the link's `sort` and `page`."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import numpy as np
from dash import html

from analytics.arrays import Integers
from dashboard.components.controls import action, attributes, hint
from dashboard.grids import Field, Grid
from dashboard.registry import Node
from dashboard.view import View

PAGE_LINES = View.page_lines
MOST_FIELDS = 60


def ordering(values: Any, descending: bool) -> Integers:
    """Blanks come last either way."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "iuf":
        return np.argsort(-values.astype(float) if descending else values, kind="stable")
    texts = [str(value).casefold() for value in values]
    return np.array(sorted(range(len(texts)), key=texts.__getitem__, reverse=descending), dtype=int)


@dataclass(frozen=True)
class Listing:
    """A table too long to be worded whole."""

    length: int
    lines: Callable[[Integers], Grid]
    # All positions, sorted by the field at this index; descending if true.
    order: Callable[[int, bool], Integers] | None = None

    @classmethod
    def of(cls, grid: Grid) -> Listing:
        def some(field: Field, chosen: Integers) -> Field:
            values = field.values[chosen] if field.numeric else [field.values[i] for i in chosen]
            return replace(field, values=values)

        return cls(
            len(grid),
            lambda chosen: Grid(grid.title, [some(field, chosen) for field in grid.fields]),
            lambda index, descending: ordering(grid.fields[index].values, descending),
        )

    def positions(self, sort: int | None, start: int, stop: int) -> Integers:
        """The lines from `start` to `stop`, under the link's `sort`."""
        if sort and self.order and abs(sort) <= len(self.lines(np.arange(1)).fields):
            return self.order(abs(sort) - 1, sort < 0)[start:stop]
        return np.arange(start, min(stop, self.length))


def data_table(
    view: View,
    content: Grid | Listing,
    paged: bool = True,
    cell_style: Callable[[int, int], dict[str, str] | None] | None = None,
) -> Node:
    """A page has one `paged` table at most; any other is shown whole, so keep it short.

    `cell_style` takes a line's position in the whole table, and a field's.
    """
    t, listing = view.t, Listing.of(content) if isinstance(content, Grid) else content
    if not listing.length:
        return html.P(t("table.empty"), className="note")
    view.listings.append(listing)
    lines = view.page_lines if paged else listing.length
    sort, pages = view.asked.sort if paged else None, math.ceil(listing.length / lines)
    page = min(view.asked.page, pages)
    positions = listing.positions(sort, (page - 1) * lines, page * lines)
    grid = listing.lines(positions)
    fields = grid.fields[:MOST_FIELDS]

    columns: list[list[Node]] = [
        [
            html.Td(text, className="number" if field.numeric else "text")
            for text in field.texts(range(len(positions)), t)
        ]
        for field in fields
    ]
    for j, column in enumerate(columns if cell_style else []):
        for position, cell in zip(positions.tolist(), column, strict=True):
            cell.style = cell_style and cell_style(position, j)
    head = [_heading(f, j + 1, sort, paged and bool(listing.order)) for j, f in enumerate(fields)]
    groups = [list(same) for _, same in groupby(fields, lambda field: field.group)]
    spans = [
        html.Th([g[0].group, hint(g[0].help) if g[0].group and g[0].help else None], colSpan=len(g))
        for g in groups
    ]
    thead = [html.Tr(spans, className="groups") if len(groups) > 1 else None, html.Tr(head)]
    body = html.Tbody([html.Tr(list(cells)) for cells in zip(*columns, strict=True)])
    table = html.Table([html.Thead(thead), body], **attributes(aria_label=grid.title))

    foot = _pager(view, page, pages, listing.length) if pages > 1 else []
    if len(fields) < len(grid.fields):
        foot.append(html.Span(t("table.first_fields", count=len(fields), total=len(grid.fields))))
    address = view.changed({"sort": sort}).url(
        "table.csv", page_name=view.path, listing=len(view.listings) - 1
    )
    foot.append(html.A(t("table.csv"), href=address, download="", className="download"))
    scroller = html.Div(table, className="scroller", tabIndex=0)
    return html.Div([scroller, html.Div(foot, className="table-foot")], className="data-table")


def _heading(field: Field, number: int, sort: int | None, sortable: bool) -> Node:
    state = {number: "ascending", -number: "descending"}.get(sort or 0)
    title: Node = field.title
    if sortable and title:
        # Numbers start with the largest, names with A; a third click gives the first order back.
        first = -number if field.numeric else number
        title = action(
            title, {"sort": {first: -first, -first: None}.get(sort or 0, first)}, "sorter"
        )
    explained = hint(field.help) if field.help and not field.group else None
    style = "number" if field.numeric else "text"
    return html.Th([title, explained], className=style, scope="col", **attributes(aria_sort=state))


def _pager(view: View, page: int, pages: int, length: int) -> list[Node]:
    t = view.t
    steps = {
        "first": ("«", 1),
        "previous": ("‹", page - 1),
        "next": ("›", page + 1),
        "last": ("»", pages),
    }
    buttons = [
        action(
            sign,
            {"page": target},
            "button small",
            disabled=target == page or not 1 <= target <= pages,
            **attributes(aria_label=t(f"table.{name}")),
        )
        for name, (sign, target) in steps.items()
    ]
    first, last = (page - 1) * view.page_lines + 1, min(page * view.page_lines, length)
    return [*buttons, html.Span(t("table.range", first=first, last=last, total=length))]
