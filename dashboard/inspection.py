"""What `inspect` says of a table: how its file was read, and what each column holds."""

from typing import Any

import numpy as np

from analytics.settings.base import spell
from analytics.table import Column, Nominal, Quantity, Table
from dashboard.locales import Translator
from dashboard.printing import printable

NAME_WIDTH = 40


def inspection(table: Table, t: Translator) -> dict[str, Any]:
    return {
        "rows": len(table),
        "columns": [_described(column) for column in table.columns],
        "notices": [t.message(notice) for notice in table.notices],
        "reading": dict(table.reading),
    }


def inspection_text(table: Table, t: Translator) -> str:
    rows = [[t(f"inspect.{key}") for key in ("column", "kind", "missing", "summary")]]
    for column in table.columns:
        name = printable(column.name[:NAME_WIDTH]) + "…" * (len(column.name) > NAME_WIDTH)
        rows.append([name, t(f"kind.{column.kind}"), t.number(column.missing), _gist(column, t)])
    name_width, kind_width, missing_width, _ = (max(map(len, c)) for c in zip(*rows, strict=True))
    choices = [f"{k}={spell(v)}" for k, v in table.reading.items() if k != "sheets"]
    lines = [
        t("inspect.size", name=table.name, rows=len(table), columns=len(table.columns)),
        " ".join(choices),
        "",
        *(f"{n:{name_width}}  {k:{kind_width}}  {m:>{missing_width}}  {s}" for n, k, m, s in rows),
        "",
        *(f"- {t.message(notice)}" for notice in table.notices),
    ]
    return "\n".join(printable(line).rstrip() for line in lines).rstrip()


def _mean(column: Column) -> float | None:
    if not isinstance(column, Quantity) or column.missing == len(column):
        return None
    known = column.values[~column.blanks()] if column.missing else column.values
    with np.errstate(over="ignore", invalid="ignore"):
        mean = known.mean()
    return float(mean if np.isfinite(mean) else (known / len(known)).sum())


def _described(column: Column) -> dict[str, Any]:
    described = {"name": column.name, "kind": column.kind, "missing": column.missing}
    levels = {"modalities": len(column.levels)} if isinstance(column, Nominal) else {}
    return described | {"mean": _mean(column)} | levels


def _gist(column: Column, t: Translator) -> str:
    if (mean := _mean(column)) is not None:
        return t("inspect.mean", mean=mean)
    if isinstance(column, Nominal):
        return t("inspect.levels", count=len(column.levels), levels=column.levels)
    return ", ".join(filter(None, column.texts(slice(3))))[:60]
