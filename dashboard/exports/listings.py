"""Long tables, worded one block of lines at a time so that memory stays bounded."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from analytics.arrays import Integers
from analytics.rows import Rows
from analytics.table import Quantity
from dashboard.components.tables import Listing
from dashboard.grids import Field, Grid

BLOCK_CELLS = 2**17


def headings(listing: Listing) -> Grid:
    """The first line, if there is one, for its titles."""
    return listing.lines(np.arange(min(1, listing.length)))


def blocks(listing: Listing, sort: int | None = None, span: range | None = None) -> Iterator[Grid]:
    """Every line, or those of `span`, under the link's `sort`."""
    span = range(listing.length) if span is None else span
    step = max(1, BLOCK_CELLS // len(headings(listing).fields))
    order = listing.positions(sort, 0, listing.length) if sort else None
    for start in span[::step]:
        stop = min(start + step, span.stop)
        yield listing.lines(np.arange(start, stop) if order is None else order[start:stop])


def chained(first: Listing, second: Listing) -> Listing:
    """One table after another that has the same fields. Lines are asked for in order."""

    def joined(a: Field, b: Field) -> Field:
        values = np.concatenate([a.values, b.values]) if a.numeric else [*a.values, *b.values]
        return replace(a, values=values)

    def lines(chosen: Integers) -> Grid:
        early, late = chosen[chosen < first.length], chosen[chosen >= first.length] - first.length
        if not len(early) or not len(late):
            return second.lines(late) if len(late) else first.lines(early)
        top = first.lines(early)
        return Grid(
            top.title, list(map(joined, top.fields, second.lines(late).fields, strict=True))
        )

    return Listing(first.length + second.length, lines)


def rows_listing(rows: Rows, before: Sequence[Field] = (), after: Sequence[Field] = ()) -> Listing:
    """The table's own columns on `rows`, between fields that have one value per row."""
    columns = rows.table.columns
    taken = {column.name for column in columns}

    def added(fields: Sequence[Field], chosen: Integers) -> list[Field]:
        return distinct(Listing.of(Grid("", fields)).lines(chosen).fields, taken) if fields else []

    def lines(chosen: Integers) -> Grid:
        index = rows.subset(chosen).index
        own = [
            Field(c.name, c.values[index] if isinstance(c, Quantity) else c.texts(index))
            for c in columns
        ]
        return Grid(rows.table.name, [*added(before, chosen), *own, *added(after, chosen)])

    return Listing(len(rows), lines)


def distinct(fields: Sequence[Field], taken: Collection[str] = ()) -> list[Field]:
    """The same fields, with `_` after a title that is already taken."""
    seen, renamed = set(taken), []
    for field in fields:
        while field.full_title in seen:
            field = replace(field, title=f"{field.title}_")
        seen.add(field.full_title)
        renamed.append(field)
    return renamed
