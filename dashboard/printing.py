"""A result as JSON, or as text for a terminal."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np
import orjson

from analytics.result import Result
from dashboard.grids import Grid, result_grids
from dashboard.locales import Translator
from dashboard.wording import table_title

LISTED_ROWS = 10


def _plain(value: Any) -> Any:
    return np.ascontiguousarray(value) if isinstance(value, np.ndarray) else str(value)


def to_json(content: Any) -> bytes:
    return orjson.dumps(content, _plain, orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE)


def result_json(result: Result, head: int | None, t: Translator) -> bytes:
    notices = [t.message(notice) for notice in result.notices]
    return to_json({**result.as_dict(head), "notices": notices})


def printable(text: str) -> str:
    """A cell must not drive the terminal, so control characters are spelled out."""
    return "".join(c if c.isprintable() or c in "\u00a0\u202f" else repr(c)[1:-1] for c in text)


def _grid_lines(grid: Grid, t: Translator) -> Iterator[str]:
    """One block per group of fields, so that lines stay short."""
    name, *others = grid.fields
    for group, fields in groupby(others, lambda field: field.group):
        columns = []
        for field in (name, *fields):
            cells = [printable(cell) for cell in (field.title, *field.texts(range(len(grid)), t))]
            align, width = str.rjust if field.numeric else str.ljust, max(map(len, cells))
            columns.append([align(cell, width) for cell in cells])
        yield f"\n{grid.title} · {group}" if group else f"\n{grid.title}"
        yield from ("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def result_text(result: Result, head: int | None, t: Translator) -> str:
    head = LISTED_ROWS if head is None else head
    summary = t(
        "result.summary",
        title=t(f"method.{result.method}.title"),
        name=table_title(result.table, t),
        n=result.n,
        m=len(result.problem.roles.active),
    )
    lines = [printable(summary), *(f"- {printable(t.message(n))}" for n in result.notices)]
    for name, value in result.statistics.items():
        if np.ndim(value) == 0 and t.has(f"statistic.{name}"):
            lines.append(f"{t(f'statistic.{name}')} = {t.number(value)}")
    for grid in result_grids(result, head, t):
        lines += _grid_lines(grid, t)
    if head < len(result.rows):
        lines.append(t("result.first_rows", count=head, total=len(result.rows)))
    return "\n".join(lines)
