"""Tables: reading files, judging the kinds of columns, and preparing them."""

from analytics.table.columns import Column, Kind, Nominal, Quantity, Text
from analytics.table.table import Table

__all__ = ["Column", "Kind", "Nominal", "Quantity", "Table", "Text"]
