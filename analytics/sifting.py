"""Which rows are fitted, which are only projected, and why the others are neither."""

import math
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from analytics.arrays import Mask
from analytics.messages import InputError, Notice, Remedy
from analytics.row_sets import rows_named
from analytics.rows import Rows
from analytics.table import Table


def with_blanks(rows: Rows, names: tuple[str, ...]) -> Mask:
    holed = np.zeros(len(rows), dtype=bool)
    for name in names:
        holed |= np.isnan(rows.values(name))
    return holed


@dataclass(frozen=True)
class Tally:
    """Rows by what became of them. Those of two batches add up."""

    counts: Counter[str] = field(default_factory=Counter)
    lowest_weight: float = math.inf

    def __add__(self, other: Tally) -> Tally:
        return Tally(self.counts + other.counts, min(self.lowest_weight, other.lowest_weight))


@dataclass(frozen=True)
class Sieve:
    """It judges each row alone, so it serves a whole table or a batch."""

    # Columns in which a blank drops the row.
    complete: tuple[str, ...] = ()
    class_: str | None = None
    weight: str | None = None
    label: str | None = None
    exclude: tuple[str, ...] = ()
    sup_row: tuple[str, ...] = ()

    def sift(self, rows: Rows, source: Table | None = None) -> tuple[Rows, Rows | None, Tally]:
        table, counts, lowest = rows.table, Counter[str](), math.inf
        active, projected = np.ones(len(rows), dtype=bool), np.zeros(len(rows), dtype=bool)

        def set_aside(which: Mask, reason: str, project: bool = False) -> None:
            if count := int(np.count_nonzero(which := which & active)):
                counts[reason], active[which], projected[which] = count, False, project

        def named(references: tuple[str, ...]) -> Mask:
            return rows_named(table, self.label, references, source)[rows.index]

        if self.exclude:
            set_aside(named(self.exclude), "excluded")
        if self.complete:
            set_aside(with_blanks(rows, self.complete), "dropped")
        if self.sup_row:
            set_aside(named(self.sup_row), "projected", project=True)
        if self.class_:
            set_aside(table[self.class_].blanks()[rows.index], "unclassed", project=True)
        if self.weight:
            weights = rows.values(self.weight)
            if len(negative := weights[active & (weights < 0)]):
                counts["negative"], lowest = len(negative), float(negative.min())
            set_aside(~(weights > 0), "weightless", project=True)
            rows = rows.weighted(weights)

        counts["active"] = int(np.count_nonzero(active))
        sup_rows = Rows(table, rows.subset(projected).index) if projected.any() else None
        fitted = rows if counts["active"] == len(rows) else rows.subset(active)
        return fitted, sup_rows, Tally(counts, lowest)

    def notices(self, tally: Tally, total: int) -> list[Notice]:
        """Why rows were set aside, out of `total`; an error if the rest cannot be fitted."""
        counts = tally.counts
        if count := counts["negative"]:
            lowest = tally.lowest_weight
            raise InputError("negative_weights", column=self.weight, count=count, lowest=lowest)
        if (count := counts["active"]) < 2:
            if counts["dropped"]:
                fill = Remedy("fill_blanks", {"missing": "mean"})
                raise InputError("too_few_complete", count=count, total=total, remedies=[fill])
            raise InputError("too_few_rows", count=count, total=total)

        def undo(key: str) -> list[Remedy]:
            return [Remedy("restore_rows", {key: None})]

        every = [
            Notice("rows_excluded", remedies=undo("exclude"), count=counts["excluded"]),
            Notice("rows_dropped", setting="missing", count=counts["dropped"]),
            Notice("rows_projected", remedies=undo("sup_row"), count=counts["projected"]),
            Notice("rows_unclassed", count=counts["unclassed"], column=self.class_),
            Notice(
                "rows_weightless", setting="weight", count=counts["weightless"], column=self.weight
            ),
        ]
        return [notice for notice in every if notice.values["count"]]
