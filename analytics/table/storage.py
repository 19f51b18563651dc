"""A Table as a folder that opens memory-mapped: no column is copied."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from analytics.arrays import Floats
from analytics.messages import Notice, Remedy
from analytics.table import arrow
from analytics.table.columns import Column, Nominal, Quantity, Text
from analytics.table.table import Table

TABLE = "table.arrow"


def save(table: Table, folder: Path) -> None:
    """Numbers that already map a file of `folder` are not written again."""
    files = {str(path): path.name for path in folder.absolute().iterdir()}
    described = [_description(column, files) for column in table.columns]
    # A file that was read twice leaves the numbers of its first reading.
    for unused in set(folder.glob("*.float64")) - {folder / d.get("file", "") for d in described}:
        with suppress(PermissionError):  # Windows keeps a file that is still mapped
            unused.unlink()
    about = {
        "rows": len(table),
        "columns": described,
        "reading": dict(table.reading),
        "notices": [
            [n.code, n.setting, [[r.code, r.changes, r.values] for r in n.remedies], n.values]
            for n in table.notices
        ],
    }
    written = [c for c, d in zip(table.columns, described, strict=True) if "file" not in d]
    batch = pa.RecordBatch.from_arrays(
        [_array(column) for column in written],
        [column.name for column in written],
        metadata={"table": json.dumps(about)},
    )
    # Python's file, whose errors say that a disk is full.
    with (folder / TABLE).open("wb") as file, pa.ipc.new_file(file, batch.schema) as writer:
        writer.write_batch(batch)


def load(folder: Path) -> Table:
    with pa.memory_map(str(folder / TABLE)) as file:
        batch = pa.ipc.open_file(file).get_batch(0)
    about = json.loads(batch.schema.metadata[b"table"])
    arrays = iter(batch.columns)

    @cache
    def mapped(name: str) -> Floats:
        return np.asarray(np.memmap(folder / name, np.float64, "r"))

    def column(name: str, kind: Any, file: str = "", start: int = 0, **coding: Any) -> Column:
        if file:
            return Quantity(name, mapped(file)[start:][: about["rows"]].reshape(about["rows"]))
        if kind == "quantitative":
            return Quantity(name, arrow.to_numpy(next(arrays), np.float64))
        if kind == "nominal":
            codes = arrow.to_numpy(next(arrays), coding["dtype"])
            return Nominal(name, codes, tuple(coding["levels"]), coding["ordinal"])
        return Text(name, pa.chunked_array([next(arrays)]), kind)

    notices = (
        Notice(code, setting=setting, remedies=[Remedy(*r[:2], **r[2]) for r in remedies], **values)
        for code, setting, remedies, values in about["notices"]
    )
    columns = tuple(column(**described) for described in about["columns"])
    return Table(columns, notices=tuple(notices), reading=about["reading"])


def _array(column: Column) -> pa.Array:
    if isinstance(column, Text):
        return arrow.whole(column.cells)
    return arrow.from_numpy(column.values if isinstance(column, Quantity) else column.codes)


def _description(column: Column, files: dict[str, str]) -> dict[str, Any]:
    about: dict[str, Any] = {"name": column.name, "kind": column.kind}
    if isinstance(column, Nominal):
        about |= {
            "levels": column.levels,
            "ordinal": column.ordinal,
            "dtype": column.codes.dtype.name,
        }
    elif isinstance(column, Quantity):
        whole: Any = column.values
        while isinstance(whole.base, np.ndarray):
            whole = whole.base
        if isinstance(whole, np.memmap) and (file := files.get(str(whole.filename))):
            about |= {"file": file, "start": (column.values.ctypes.data - whole.ctypes.data) // 8}
    return about
