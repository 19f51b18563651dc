"""Whether 1,234 is a little over one or over a thousand."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from analytics.messages import Notice, Remedy
from analytics.table.numbers import COMMA, COMMA_IN_DOUBT, POINT, POINT_IN_DOUBT
from analytics.table.reading.scanning import NumberScan

# The decimal mark that a kind of file usually has. In "stored" ones, numbers were not text: the
# point that they are written out with says nothing of the cells that someone typed.
type Habit = Literal["point", "comma", "stored", "unknown"]
PROVEN = {POINT: "point", COMMA: "comma"}
DOUBTS = {POINT_IN_DOUBT: "point", COMMA_IN_DOUBT: "comma"}


def settle_marks(
    columns: Mapping[str, NumberScan], chosen: str | None, habit: Habit
) -> tuple[str, list[Notice]]:
    """Corrects, in place, the cells whose mark groups thousands. Returns the file's decimal mark.

    The user's choice decides, then the column's other cells, then the other columns, then the
    `habit` of files with that separator, if they have one.
    """
    telling = COMMA if habit == "stored" else POINT | COMMA
    proofs = {name: PROVEN.get(c.signs & telling) for name, c in columns.items()}
    found = [proof for proof in proofs.values() if proof]
    of_file = chosen or (found[0] if len(set(found)) == 1 else None)
    notices = []
    guessed: dict[tuple[str, bool], list[str]] = {}
    mixed = []
    for name, column in columns.items():
        both = column.signs & telling == POINT | COMMA
        if both:
            mixed.append(name)
        for sign, mark in DOUBTS.items():
            if not column.signs & sign or (both and not chosen):
                continue
            decimal = chosen or proofs[name] or of_file
            if decimal is None:
                usual = habit if habit in ("point", "comma") else _likelier(column, sign)
                decimal = usual
                if mark == "point":
                    typed = habit in ("comma", "unknown")
                    decimal = "comma" if typed and _pass_a_thousand(column) else "point"
                if "comma" in (mark, habit, decimal):
                    guessed.setdefault((mark, decimal == mark), []).append(name)
                found.append(decimal)
            elif decimal != mark and not (chosen or proofs[name]) and mark == "point":
                guessed.setdefault((mark, False), []).append(name)
            if decimal != mark:
                rows = column.rows_in_doubt(sign)
                column.values[rows] = np.round(column.values[rows] * 1000)
    for (mark, is_decimal), names in guessed.items():
        other = next(iter({"point", "comma"} - {mark})) if is_decimal else mark
        notices.append(
            Notice(
                "mark_as_decimal" if is_decimal else "mark_as_thousands",
                setting="decimal",
                remedies=[Remedy(f"decimal_{other}", {"decimal": other})],
                columns=names,
                example="1,234" if mark == "comma" else "1.234",
            )
        )
    if mixed:
        notices.append(Notice("mixed_marks", setting="decimal", columns=mixed))
    return chosen or max(("point", "comma"), key=found.count), notices


def _likelier(column: NumberScan, sign: int) -> str:
    """Small whole numbers beside 12,500 point to thousands; otherwise the comma is decimal."""
    known = np.count_nonzero(~np.isnan(column.values))
    return "point" if len(column.rows_in_doubt(sign)) < known else "comma"


def _pass_a_thousand(column: NumberScan) -> bool:
    """Whether the cells without a point are hundreds, above all the likes of 12.500."""
    rows = column.rows_in_doubt(POINT_IN_DOUBT)
    sizes = np.abs(column.values)
    whole = np.nanmax(np.delete(sizes, rows), initial=0)
    return bool(sizes[rows].max(initial=100) < whole < 1000)
