"""Binning quantities, and merging or ordering modalities."""

from analytics.settings.modalities import Recoding
from analytics.table.table import Table


def recode(table: Table, options: Recoding) -> Table:
    """The same rows, with the columns that the link bins, merges or orders."""
    return table


def bin_by_default(table: Table, names: tuple[str, ...]) -> Table:
    """Turns these quantities into ordinal columns, for a method that takes only modalities."""
    return table.with_columns(table[name].as_nominal() for name in names)
