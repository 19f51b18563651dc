"""The rows, a page at a time, as they were read and prepared."""

from functools import partial

import numpy as np
import pyarrow.compute as pc

from analytics.arrays import Floats, Integers
from analytics.cache import cached
from analytics.rows import Rows
from analytics.table import Column, Nominal, Quantity, arrow
from dashboard.components.boxes import card
from dashboard.components.tables import Listing, data_table, ordering
from dashboard.grids import Field, Grid
from dashboard.pages.data.filters import kept
from dashboard.registry import Node
from dashboard.view import View

MOST_DECIMALS = 6


def preview_card(view: View) -> Node:
    t, rows = view.t, kept(view)

    def lines(chosen: Integers) -> Grid:
        some = rows.subset(chosen)
        fields = [_field(column, some) for column in rows.table.columns]
        return Grid(t("data.preview"), [Field(t("data.row"), some.numbers, decimals=0), *fields])

    listing = Listing(len(rows), lines, partial(_order, rows))
    return card(t("data.preview"), data_table(view, listing), id="preview")


def _field(column: Column, rows: Rows) -> Field:
    if not isinstance(column, Quantity):
        return Field(column.name, rows.texts(column.name))
    values = rows.values(column.name)
    return Field(column.name, values, decimals=_decimals(values[:100]))


def _decimals(values: Floats) -> int | None:
    """As many as the file had, so that the reading can be checked against it."""
    known = [value for value in values.tolist() if value == value]
    if any(abs(value) >= 1e15 or 0 < abs(value) < 1e-4 for value in known):
        return None
    written = (f"{value:.15g}".partition(".")[2] for value in known)
    return min(max(map(len, written), default=0), MOST_DECIMALS)


@cached
def _order(rows: Rows, field: int, descending: bool) -> Integers:
    if not field:
        return ordering(rows.numbers, descending)
    column = rows.table.columns[field - 1]
    if isinstance(column, Quantity):
        return ordering(rows.values(column.name), descending)
    if isinstance(column, Nominal):
        ranks = column.codes
    else:
        ranks = arrow.to_numpy(arrow.whole(pc.rank(column.cells, tiebreaker="dense")), np.uint64)
    return ordering(np.where(column.blanks(), np.nan, ranks)[rows.index], descending)
