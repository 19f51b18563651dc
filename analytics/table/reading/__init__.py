"""From a file to a Table.

unpacking → decoding, dialect, text ┐
            workbooks ──────────────┴→ grid → layout (header, footer) ┐
            typed ────────────────────────────────────────────────────┴→ scanning → judging
"""

import os
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from analytics.limits import MB, enforce
from analytics.messages import InputError, LimitError, Notice
from analytics.settings.reading import Reading
from analytics.table.columns import Quantity
from analytics.table.reading.decoding import decode
from analytics.table.reading.doubts import bare_rows
from analytics.table.reading.grid import Grid, Irregularities, MemoryGrid
from analytics.table.reading.judging import Source, judge
from analytics.table.reading.layout import KEEP_FOOTER, find_layout
from analytics.table.reading.marks import Habit
from analytics.table.reading.scanning import Spill
from analytics.table.reading.text import TextGrid
from analytics.table.reading.totals import summing_rows
from analytics.table.reading.typed import TypedSource, parquet_source, statistical_source
from analytics.table.reading.unpacking import unpacked
from analytics.table.reading.workbooks import sheets
from analytics.table.table import Table

IN_MEMORY = 512 * MB
# A table that is kept goes to disk anyway, so it may as well go there at once.
KEPT_IN_MEMORY = 20 * MB
LONGEST_COVER = 300
# The decimal mark that usually goes with a separator.
HABITS: dict[str, Habit] = {"comma": "point", "semicolon": "comma"}


def read_table(
    path: Path, options: Reading | None = None, *, least_rows: int = 2, home: Path | None = None
) -> Table:
    """With a `home` folder, a large table's numbers stay there, in files that its columns map."""
    options = options or Reading()
    if not path.is_file():
        raise InputError("no_such_file", path=str(path))
    if not os.access(path, os.R_OK):
        raise InputError("unreadable_file", path=str(path))
    with tempfile.TemporaryDirectory(dir=home, ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        spill = Spill(home, KEPT_IN_MEMORY) if home else Spill(scratch, IN_MEMORY)
        table = _read(path, options, scratch, spill)
    if len(table) < least_rows:
        raise InputError("one_row")
    return replace(table, name=path.name)


def _read(path: Path, options: Reading, scratch: Path, spill: Spill) -> Table:
    path, kind = unpacked(path, scratch)
    if kind == "workbook":
        return _from_workbook(path, options, spill)
    if kind == "text":
        text = decode(path, options.encoding, scratch)
        grid = TextGrid(text, options)
        table = _from_grid(grid, options, HABITS.get(grid.dialect.name, "unknown"), spill)
        return _told(table, format=kind, encoding=text.encoding, separator=grid.dialect.name)
    programs = {"spss": "SPSS", "stata": "Stata"}
    source = parquet_source(path) if kind == "parquet" else statistical_source(path, programs[kind])
    return _told(_from_typed(source, options, spill), format=kind)


def _told(table: Table, notices: Iterable[Notice] = (), **choices: Any) -> Table:
    return replace(table, notices=(*notices, *table.notices), reading={**choices, **table.reading})


def _from_workbook(path: Path, options: Reading, spill: Spill) -> Table:
    """The first sheet that holds data: many workbooks open on notes or on a list of contents."""
    refusal = InputError("empty_file")
    cover: Table | None = None
    for name, names, grid in sheets(path, options.sheet):
        try:
            table = _from_grid(grid, options, "stored", spill)
        except LimitError:
            raise
        except InputError as error:
            refusal = error if refusal.code == "empty_file" else refusal
            continue
        unasked = len(names) > 1 and options.sheet is None
        notice = Notice("sheet_chosen", setting="sheet", sheet=name, count=len(names))
        table = _told(table, [notice] * unasked, format="workbook", sheet=name, sheets=names)
        if not _is_cover(table):
            return cover if cover and _cells(table) < 3 * _cells(cover) else table
        cover = cover or table
    if cover:
        return cover
    raise refusal


def _cells(table: Table) -> int:
    return len(table) * len(table.columns)


def _is_cover(table: Table) -> bool:
    """Whether the table is short, and has no two columns to analyse."""
    groups = [column for column in table.nominals if 1 < len(column.levels) <= len(table) / 2]
    return len(table) < LONGEST_COVER and len(table.quantities) + len(groups) < 2


def _from_grid(grid: Grid, options: Reading, habit: Habit, spill: Spill) -> Table:
    layout = find_layout(grid, options)
    notices = [n for n in layout.notices(options) if not options.transpose or n.code != "no_header"]
    if options.transpose:
        table = _transposed(layout, bool(layout.top.header), options, habit, spill)
    else:
        table = _table(layout, options, habit, spill)
        if options.footer == "drop" and (sums := summing_rows(table.quantities)):
            notices.append(_sums_notice(table, sums))
            table = _table(replace(layout, sums=tuple(sums)), options, habit, spill)
        notices += bare_rows(table.columns)
    return _told(table, notices, **layout.choices)


def _sums_notice(table: Table, sums: list[int]) -> Notice:
    wordy = [c.texts(np.array(sums)) for c in table.columns if not isinstance(c, Quantity)]
    labels = [
        max((texts[i] for texts in wordy[:2]), key=len, default="") or str(row + 1)
        for i, row in enumerate(sums)
    ]
    return Notice("sums_dropped", setting="footer", remedies=[KEEP_FOOTER], rows=labels)


def _from_typed(source: TypedSource, options: Reading, spill: Spill) -> Table:
    if options.transpose:
        return _transposed(source, True, options, "stored", spill)
    return _told(_table(source, options, "stored", spill), source.notices)


def _table(source: Source, options: Reading, habit: Habit, spill: Spill) -> Table:
    judged = judge(source, options, habit, spill)
    if len(judged.columns) < 2:
        raise InputError("one_column")
    columns = judged.columns
    if isinstance(source, TypedSource):
        columns = {j: source.as_declared(j, column) for j, column in columns.items()}
    return Table(
        tuple(columns.values()), notices=tuple(judged.notices), reading={"decimal": judged.decimal}
    )


def _transposed(source: Source, named: bool, options: Reading, habit: Habit, spill: Spill) -> Table:
    """Each column becomes a row, which starts with the column's name."""
    enforce("columns", source.height - 1)
    enforce("sheet_cells", source.height * len(source.names))
    rows = [[name] if named else [] for name in source.names]
    for batch in source.batches({}, Irregularities()):
        for row, column in zip(rows, batch.columns, strict=True):
            row.extend(cell or "" for cell in column.cast(pa.string()).to_pylist())
    # The choices about lines were those of the file, not of the table turned on its side.
    turned = options.changed({"transpose": None, "header": None, "header_rows": None})
    table = _from_grid(MemoryGrid(rows), turned, habit, spill)
    return replace(table, reading={"decimal": table.reading["decimal"], "transpose": True})
