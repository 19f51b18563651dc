"""Long tables, worded one block of lines at a time so that memory stays bounded."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from analytics.arrays import Integers
from analytics.rows import Rows
from analytics.table import Quantity
from dashboard.components.tables import Listing
from dashboard.grids import Field, Grid

BLOCK_CELLS = 2**17


def blocks(content: Grid | Listing, sort: int | None = None) -> Iterator[Grid]:
    """Every line, under the link's `sort`. An empty table gives one block, for its headings."""
    if isinstance(content, Grid):
        content = Listing.of(content)
    width = len(content.lines(np.arange(min(1, content.length))).fields)
    step = max(1, BLOCK_CELLS // width)
    order = content.positions(sort, 0, content.length) if sort else None
    for start in range(0, max(1, content.length), step):
        stop = min(start + step, content.length)
        yield content.lines(np.arange(start, stop) if order is None else order[start:stop])


def rows_listing(rows: Rows, before: Sequence[Field] = (), after: Sequence[Field] = ()) -> Listing:
    """The table's own columns on `rows`, between fields that have one value per row."""
    columns, taken = rows.table.columns, {column.name for column in rows.table.columns}

    def added(fields: Sequence[Field], chosen: Integers) -> list[Field]:
        some = Listing.of(Grid("", fields)).lines(chosen).fields if fields else ()
        return [replace(field, title=unused(field.title, taken)) for field in some]

    def lines(chosen: Integers) -> Grid:
        index = rows.subset(chosen).index
        own = [
            Field(c.name, c.values[index] if isinstance(c, Quantity) else c.texts(index))
            for c in columns
        ]
        return Grid(rows.table.name, [*added(before, chosen), *own, *added(after, chosen)])

    return Listing(len(rows), lines)


def unused(title: str, taken: set[str]) -> str:
    while title in taken:
        title += "_"
    return title
