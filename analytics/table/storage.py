"""A Table as one Arrow file, which opens memory-mapped: no column is copied."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from analytics.messages import Notice, Remedy
from analytics.table import arrow
from analytics.table.columns import Column, Nominal, Quantity, Text
from analytics.table.table import Table


def save(table: Table, path: Path) -> None:
    about = {
        "columns": [_description(column) for column in table.columns],
        "reading": dict(table.reading),
        "notices": [
            [n.code, n.setting, [[r.code, r.changes] for r in n.remedies], n.values]
            for n in table.notices
        ],
    }
    batch = pa.RecordBatch.from_arrays(
        [_array(column) for column in table.columns],
        [column.name for column in table.columns],
        metadata={"table": json.dumps(about)},
    )
    with pa.OSFile(str(path), "wb") as file, pa.ipc.new_file(file, batch.schema) as writer:
        writer.write_batch(batch)


def load(path: Path) -> Table:
    with pa.memory_map(str(path)) as file:
        batch = pa.ipc.open_file(file).get_batch(0)
    about = json.loads(batch.schema.metadata[b"table"])
    columns = map(_column, batch.schema.names, batch.columns, about["columns"])
    notices = (
        Notice(code, setting=setting, remedies=[Remedy(*r) for r in remedies], **values)
        for code, setting, remedies, values in about["notices"]
    )
    return Table(tuple(columns), notices=tuple(notices), reading=about["reading"])


def _array(column: Column) -> pa.Array:
    if isinstance(column, Text):
        return arrow.whole(column.cells)
    return arrow.from_numpy(column.values if isinstance(column, Quantity) else column.codes)


def _description(column: Column) -> dict[str, Any]:
    if isinstance(column, Nominal):
        dtype = column.codes.dtype.name
        return {"levels": column.levels, "ordinal": column.ordinal, "dtype": dtype}
    return {"kind": column.kind}


def _column(name: str, array: pa.Array, about: dict[str, Any]) -> Column:
    if "levels" in about:
        codes = arrow.to_numpy(array, about["dtype"])
        return Nominal(name, codes, tuple(about["levels"]), about["ordinal"])
    if about["kind"] == "quantitative":
        return Quantity(name, arrow.to_numpy(array, np.float64))
    return Text(name, pa.chunked_array([array]), about["kind"])
