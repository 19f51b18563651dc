"""Changes that the link makes to a table. The table itself is never altered."""

from analytics.arrays import Mask
from analytics.settings.preparation import Preparation
from analytics.table.table import Table


def prepare(table: Table, options: Preparation) -> Table:
    """The same rows, with the columns as the link wants them."""
    return table


def kept_rows(table: Table, options: Preparation) -> Mask | None:
    """Which rows of the prepared table pass the filters; `None` for all."""
    return None
