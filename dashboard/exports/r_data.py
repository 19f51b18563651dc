"""The table that the R script reads: the rows and columns exactly as they were analysed.

R then needs none of Factoscope's rules for files, bins, samples or blanks.
"""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from analytics.arrays import Floats, Integers
from analytics.clouds import RowCloud
from analytics.interpretation.contingency import crosses_columns
from analytics.result import Result
from analytics.rows import Rows
from analytics.summary import fill_of
from dashboard.components.tables import Listing
from dashboard.exports.listings import chained, distinct
from dashboard.grids import Field, Grid


@dataclass(frozen=True)
class Frame:
    """Columns: names, these groups in their order, then weights. Supplementary rows come last."""

    result: Result
    quantities: tuple[str, ...]
    nominals: tuple[str, ...]
    sup_quantities: tuple[str, ...]
    sup_nominals: tuple[str, ...]
    # `None` if all are equal.
    weights: Floats | None

    @classmethod
    def of(cls, result: Result, class_: str | None) -> Frame:
        """`class_` is a column to come last among the supplementary ones."""
        roles, fitted = result.problem.roles, result.problem.rows
        if crosses_columns(result):
            sup = result.clouds.get("sup_variables")
            labels = tuple(result.clouds["variables"].labels)
            return cls(result, labels, (), tuple(sup.labels) if sup else (), (), None)
        weights = fitted.weights
        if weights is not None and len(fitted) > len(result.rows):  # CA drops rows of zeros
            weights = weights[np.isin(fitted.positions, result.rows.rows.positions)]
        if weights is not None and np.allclose(weights, weights[0], rtol=1e-12, atol=0):
            weights = None
        # Under weights, FactoMineR would scale a constant's rounding error up to a variable.
        unused = [n for n in result.notices if n.code in ("constant_columns", "zero_columns")]
        idle = {name for notice in unused for name in notice.values["columns"]}
        quantities = tuple(name for name in roles.quantities if name not in idle)
        others = (*(name for name in roles.sup_nominals if name != class_), *filter(None, [class_]))
        return cls(result, quantities, roles.nominals, roles.sup_quantities, others, weights)

    @cached_property
    def sup_rows(self) -> RowCloud | None:
        """Without those that have an active modality of their own, which FactoMineR refuses."""
        if not (extra := self.result.sup_rows):
            return None
        known = np.ones(len(extra), dtype=bool)
        for name in self.nominals:
            known &= np.isin(extra.rows.codes(name), self.result.rows.rows.codes(name))
        return replace(extra, rows=extra.rows.subset(known), coord=extra.coord[known]) or None

    @cached_property
    def _fill(self) -> dict[str, float]:
        names = (*self.quantities, *self.sup_quantities)
        rows = self.result.rows.rows if crosses_columns(self.result) else self.result.problem.rows
        return dict(zip(names, fill_of(rows, names), strict=True))

    @property
    def groups(self) -> tuple[tuple[str, ...], ...]:
        return self.quantities, self.nominals, self.sup_quantities, self.sup_nominals

    @property
    def width(self) -> int:
        return sum(map(len, self.groups))

    def places(self, *groups: int) -> range:
        """Where neighbouring `groups` lie, from 1."""
        start = 1 + sum(map(len, self.groups[: groups[0]]))
        return range(start, start + sum(len(self.groups[group]) for group in groups))

    def listing(self) -> Listing:
        active, extra = self.result.rows, self.sup_rows
        first = Listing(len(active), partial(self._lines, active))
        return chained(first, Listing(len(extra), partial(self._lines, extra))) if extra else first

    def _lines(self, cloud: RowCloud, chosen: Integers) -> Grid:
        rows = cloud.rows.subset(chosen)
        fields = []
        for names, make in zip(self.groups, (self._numbers, _modalities) * 2, strict=True):
            fields += [make(rows, name) for name in names]
        if self.weights is not None:
            weights = self.weights[chosen] if cloud is self.result.rows else np.zeros(len(chosen))
            fields.append(Field("weight", weights))
        return Grid("", [Field("name", cloud.names(chosen)), *distinct(fields)])

    def _numbers(self, rows: Rows, name: str) -> Field:
        return Field(name, np.nan_to_num(rows.values(name), nan=self._fill[name]))


def _modalities(rows: Rows, name: str) -> Field:
    """As Factoscope labels them, so that both give the same names; blanks are a modality."""
    levels = rows.table[name].as_nominal().modalities
    return Field(name, [f"{name}={levels[code]}" for code in rows.codes(name).tolist()])
