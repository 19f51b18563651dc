"""Rows as a link names them.

A reference is one of:

    12            a row's number in the table, from 1
    Horse         a name in the label column
    12-40         a run of numbers
    diet=grass    the rows that have a modality
    ~eJw…         any set of numbers, packed
    @eJw…         the rows that another view of the table selects, as that view's packed link

The last stays short however many rows a lasso holds.
"""

import base64
import re
import zlib
from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analytics.arrays import Integers, Mask
from analytics.messages import InputError, Remedy
from analytics.rows import Excerpt
from analytics.table import Column, Table, Text

RUN = re.compile(r"([0-9]{1,18})(?:-([0-9]{1,18}))?")
PACKED, VIEW = "~", "@"
# Up to this many numbers or runs are written plainly.
PLAIN_RUNS = 12
# Each reference that is neither a number nor a name costs a pass over the rows.
MOST_SETS = 500
# Each view costs one analysis, and holds the views before it.
MOST_VIEWS = 8
VIEW_BYTES = 2**20
# Each equals sign that may end a column's name costs a copy of the reference.
MOST_SIGNS = 50


def rows_named(
    table: Table, label: str | None, references: Sequence[str], source: Table | None = None
) -> Mask:
    """The rows of `table` that any reference names. `source` is the table as it was read.

    An excerpt lets pass a name that it lacks, since the row may lie elsewhere.
    """
    named = np.zeros(len(table), dtype=bool)
    others = []
    for reference in dict.fromkeys(references):
        if run := _run(reference, _size(table), single=True):
            named[_between(table, *run)] = True
        else:
            others.append(reference)
    if label and others:
        matching, found = _with_names(table[label], others)
        named |= matching
        others = [reference for reference in others if reference not in found]
    if len(others) > MOST_SETS and not isinstance(table, Excerpt):
        raise InputError(
            "too_many_row_sets", count=len(others), limit=MOST_SETS, remedies=[_RESTORE]
        )
    if sum(reference.startswith(VIEW) for reference in others) > MOST_VIEWS:
        raise InputError("too_many_lassos", limit=MOST_VIEWS, remedies=[_RESTORE])
    for reference in others:
        if (rows := _decoded(table, reference, source)) is not None:
            named[rows] = True
        elif not isinstance(table, Excerpt) or not label or reference[:1] in (PACKED, VIEW):
            size = _size(table)
            raise InputError("unknown_row", row=reference[:80], count=size, remedies=[_RESTORE])
    return named


def references_to(numbers: Integers, label: Column | None = None) -> list[str]:
    """Numbers and runs if they are few, or else one packed reference.

    A run that is also a name in `label`, as the age band 5-9 is, would be read as that name.
    """
    numbers = np.unique(numbers)
    starts = numbers[np.diff(numbers, prepend=-1) > 1]
    if len(starts) <= PLAIN_RUNS:
        ends = numbers[np.diff(numbers, append=numbers[-1:] + 2) > 1]
        plain = [f"{a}-{b}" if b > a else str(a) for a, b in zip(starts, ends, strict=True)]
        runs = [reference for reference in plain if "-" in reference]
        if not (label and runs and _with_names(label, runs)[1]):
            return plain
    # Gaps are small numbers, so with their bytes grouped by rank most are runs of zeros.
    gaps = np.diff(numbers, prepend=0).astype("<u4")
    return [PACKED + _packed(gaps.view(np.uint8).reshape(-1, 4).T.tobytes())]


def view_reference(query: str) -> str:
    return VIEW + _packed(query.encode())


def modality_named(table: Table, reference: str) -> tuple[str, int] | None:
    """The column and the code of `column=level`. Either part may itself hold an equals sign."""
    for sign in islice(re.finditer("=", reference), MOST_SIGNS):
        name, level = reference[: sign.start()], reference[sign.end() :]
        if name in table and level in (modalities := table[name].as_nominal().modalities):
            return name, modalities.index(level)
    return None


def name_cells(column: Column) -> Any:
    """A label column as Arrow strings, which are searched without a Python object per row."""
    if isinstance(column, Text):
        return column.cells
    nominal = column.as_nominal()
    return pa.array([*nominal.levels, None], pa.string()).take(nominal.codes)


_RESTORE = Remedy("restore_rows", {"exclude": None, "sup_row": None, "pick": None})


def _run(reference: str, count: int, single: bool = False) -> tuple[int, int] | None:
    if not (match := RUN.fullmatch(reference)) or (single and match[2]):
        return None
    first, last = int(match[1]), int(match[2] or match[1])
    return (first, last) if 1 <= first <= last <= count else None


def _size(table: Table) -> int:
    return table.size if isinstance(table, Excerpt) else len(table)


def _between(table: Table, first: int, last: int) -> Mask | slice:
    if isinstance(table, Excerpt):
        return (table.numbers >= first) & (table.numbers <= last)
    return slice(first - 1, last)


def _numbered(table: Table, numbers: Integers) -> Integers | Mask:
    return np.isin(table.numbers, numbers) if isinstance(table, Excerpt) else numbers - 1


def _with_names(column: Column, names: list[str]) -> tuple[Mask, set[str]]:
    cells = name_cells(column)
    matching = pc.is_in(cells, pa.array(names, cells.type))
    return np.asarray(matching), set(cells.filter(matching).unique().to_pylist())


def _decoded(table: Table, reference: str, source: Table | None) -> Integers | Mask | slice | None:
    if run := _run(reference, _size(table)):
        return _between(table, *run)
    if modality := modality_named(table, reference):
        return np.equal(table[modality[0]].as_nominal().codes, modality[1])
    if reference.startswith(PACKED) and (content := _unpacked(reference, 4 * _size(table))):
        planes = np.frombuffer(content, np.uint8, len(content) // 4 * 4).reshape(4, -1)
        numbers = np.cumsum(planes.T.copy().view("<u4"), dtype=np.int64)
        if len(numbers) and numbers[0] >= 1 and numbers[-1] <= _size(table):
            return _numbered(table, numbers)
    if reference.startswith(VIEW) and source and (content := _unpacked(reference, VIEW_BYTES)):
        from analytics.findings.selection import rows_of_view

        chosen = rows_of_view(source, content.decode(errors="replace"))
        return None if chosen is None else _numbered(table, chosen)
    return None


def _packed(content: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def _unpacked(reference: str, most: int) -> bytes | None:
    """`None` if it was cut short or altered, or would unpack to more than `most` bytes."""
    stream = zlib.decompressobj()
    try:
        content = stream.decompress(base64.urlsafe_b64decode(reference[1:] + "=="), most + 1)
    except ValueError, zlib.error:
        return None
    return content if stream.eof and len(content) <= most else None
