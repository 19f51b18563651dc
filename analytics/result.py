"""The one shape in which every method ends. It is frozen and unrounded."""

# `inspect.signature` would otherwise fail on the names imported for typing alone.
from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from analytics.arrays import Floats
from analytics.classifier import Classifier
from analytics.clouds import Cloud, RowCloud
from analytics.messages import Notice
from analytics.model import Model
from analytics.problem import Problem
from analytics.table import Table

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Matrix:
    rows: Sequence[str]
    columns: Sequence[str]
    values: Floats


@dataclass(frozen=True, eq=False)
class Result:
    problem: Problem
    n: int
    eigenvalues: Floats
    percent: Floats
    model: Model
    rows: RowCloud
    sup_rows: RowCloud | None = None
    # `variables`, `modalities`, `classes`, `links` (η² or r² per variable) and their `sup_` twins.
    clouds: Mapping[str, Cloud] = field(default_factory=dict)
    # The method's own numbers, under their names in the JSON.
    statistics: Mapping[str, Any] = field(default_factory=dict)
    matrices: Mapping[str, Matrix] = field(default_factory=dict)
    classifier: Classifier | None = None
    notices: tuple[Notice, ...] = ()
    # What the user calls some axes, by axis from 0.
    axis_names: Mapping[int, str] = field(default_factory=dict)

    @property
    def method(self) -> str:
        return self.problem.roles.method

    @property
    def k(self) -> int:
        return int(self.rows.coord.shape[1])

    @property
    def table(self) -> Table:
        """The table whose rows are drawn: prepared, recoded, or for CA cross-tabulated."""
        return self.rows.rows.table

    def turned(self, signs: Floats) -> Result:
        """The first `len(signs)` axes, each times its sign."""
        return replace(
            self,
            model=self.model.turned(signs),
            rows=self.rows.turned(signs),
            sup_rows=self.sup_rows and self.sup_rows.turned(signs),
            clouds={name: cloud.turned(signs) for name, cloud in self.clouds.items()},
        )

    def cloud(self, name: str, head: int | None = None) -> Cloud:
        """Any cloud by its name in the JSON; `head` limits the rows."""
        rows = {"rows": self.rows, "sup_rows": self.sup_rows}.get(name)
        return self.clouds[name] if rows is None else rows.cloud(slice(0, head))

    @property
    def cloud_names(self) -> list[str]:
        return ["rows", *(["sup_rows"] if self.sup_rows else []), *self.clouds]

    def frame(self, cloud: str = "rows", measure: str = "coord") -> pd.DataFrame:
        """One measure of one cloud, with a column per axis."""
        import pandas as pd

        points = self.cloud(cloud)
        return pd.DataFrame(points.measures[measure], list(points.labels), np.arange(self.k) + 1)

    def as_dict(self, head: int | None = None) -> dict[str, Any]:
        """The JSON's content, as arrays, without the notices: wording is the interface's job."""
        content = {"method": self.method, "n": self.n, "k": self.k}
        content |= {"eigenvalues": self.eigenvalues, "percent": self.percent, **self.statistics}
        for name in self.cloud_names:
            cloud = self.cloud(name, head)
            content[name] = {"labels": list(cloud.labels), **cloud.measures}
        if self.classifier and self.sup_rows:
            rows = self.sup_rows.rows.subset(slice(0, head))
            content["predicted"] = self.classifier.predicted_levels(rows)
        if sample := self.problem.sample:
            content["sample"] = {"rows": sample.rows.numbers - 1, "weights": sample.weights}
        return content
