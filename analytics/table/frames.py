"""A Table from a pandas DataFrame."""

from typing import TYPE_CHECKING

import pyarrow as pa

from analytics.table.columns import Column, Nominal, Quantity, Text
from analytics.table.table import Table

if TYPE_CHECKING:
    import pandas as pd


def from_frame(frame: "pd.DataFrame") -> Table:
    columns: list[Column] = []
    for name, series in frame.items():
        if series.dtype.kind in "iuf":
            columns.append(Quantity(str(name), series.to_numpy(dtype=float)))
        elif series.is_unique:
            columns.append(Text(str(name), pa.chunked_array([pa.array(series.astype(str))])))
        else:
            coded = series.astype("category").cat
            columns.append(Nominal.of(str(name), coded.codes, [str(c) for c in coded.categories]))
    return Table(tuple(columns))
