"""A result as worded tables, which the page, the terminal and the exports each lay out."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from analytics.arrays import Positions
from analytics.clouds import Cloud
from analytics.interpretation.contingency import crosses_columns
from analytics.result import Matrix, Result
from dashboard.locales import Translator
from dashboard.wording import axis_name, level_name, term

DECIMALS = {"contrib": 2, "vtest": 2}
# Statistics that have one value per axis, and their decimals.
PER_AXIS = {
    "benzecri_percent": 2,
    "greenacre_percent": 2,
    "wilks": None,
    "rao_f": 2,
    "rao_df1": 0,
    "rao_df2": 1,
    "rao_p": None,
    "gain_chi2": 2,
    "gain_df": 0,
    "gain_p": None,
}
SMALLEST_P = 1e-16


@dataclass(frozen=True)
class Field:
    """One column: texts, or unrounded numbers with NaN for blanks."""

    title: str
    values: Any
    # A heading shared with its neighbours.
    group: str = ""
    decimals: int | None = None
    help: str = ""
    # A number under this is shown as "< floor".
    floor: float = -math.inf

    @property
    def numeric(self) -> bool:
        return isinstance(self.values, np.ndarray) and self.values.dtype.kind in "iuf"

    @property
    def full_title(self) -> str:
        return f"{self.group} · {self.title}" if self.group else self.title

    def texts(self, lines: Sequence[int], t: Translator) -> list[str]:
        if not self.numeric:
            return [str(self.values[line]) for line in lines]
        return [
            f"< {t.number(self.floor)}" if value < self.floor else t.number(value, self.decimals)
            for value in self.values[list(lines)].tolist()
        ]


@dataclass(frozen=True)
class Grid:
    title: str
    fields: Sequence[Field]

    def __len__(self) -> int:
        return len(self.fields[0].values)


def _help(key: str, t: Translator) -> str:
    return t(f"{key}.help") if t.has(f"{key}.help") else ""


def eigenvalue_grid(result: Result, t: Translator) -> Grid:
    count, own = len(result.eigenvalues), partial(term, result, t=t, family="statistic")
    fields = [
        Field(term(result, "axis", t), np.arange(count) + 1, decimals=0),
        Field(own("eigenvalue"), result.eigenvalues, help=own("eigenvalue.help")),
        Field(t("statistic.percent", of_share=term(result, "of_share", t)), result.percent, "", 2),
        Field(t("statistic.cumulative"), np.cumsum(result.percent), decimals=2),
    ]
    if result.classifier and result.eigenvalues[0] < 1:
        power = result.eigenvalues / (1 - result.eigenvalues)
        fields.insert(2, Field(t("statistic.power"), power, help=t("statistic.power.help")))
    for name, decimals in PER_AXIS.items():
        if (values := result.statistics.get(name)) is not None:
            padded = np.concatenate([values, np.full(count - len(values), np.nan)])
            key, floor = f"statistic.{name}", SMALLEST_P if name.endswith("_p") else -math.inf
            fields.append(Field(t(key), padded, "", decimals, _help(key, t), floor))
    return Grid(own("eigenvalues"), fields)


def cloud_grid(result: Result, name: str, cloud: Cloud, t: Translator) -> Grid:
    as_typed = name.endswith("rows") and not crosses_columns(result)
    labels = cloud.labels if as_typed else [level_name(label, t) for label in cloud.labels]
    fields = [Field(t("measure.name"), labels)]
    if cloud.counts is not None:
        fields.append(Field(t("measure.counts"), cloud.counts, decimals=0))
    measures = cloud.measures
    if "cor" in measures and np.array_equal(measures["cor"], measures["coord"]):
        del measures["coord"]
    for measure, values in measures.items():
        key = f"measure.{measure}"
        fields += [
            Field(axis_name(result, i, t), axis, t(key), DECIMALS.get(measure, 3), _help(key, t))
            for i, axis in enumerate(values.T)
        ]
    return Grid(t(f"cloud.{name}"), fields)


def rows_grid(result: Result, name: str, chosen: Positions, t: Translator) -> Grid:
    """Some of `rows` or `sup_rows`. LDA's supplementary rows come with their predicted class."""
    rows = result.sup_rows if name == "sup_rows" and result.sup_rows else result.rows
    grid = cloud_grid(result, name, rows.cloud(chosen), t)
    if rows is result.rows or not result.classifier:
        return grid
    predicted = result.classifier.predicted_levels(rows.rows.subset(chosen))
    return Grid(grid.title, [*grid.fields, Field(t("measure.predicted"), predicted)])


def matrix_grid(title: str, matrix: Matrix, t: Translator, decimals: int | None = None) -> Grid:
    columns = zip(matrix.columns, matrix.values.T, strict=True)
    fields = [Field(level_name(name, t), values, decimals=decimals) for name, values in columns]
    return Grid(title, [Field("", [level_name(name, t) for name in matrix.rows]), *fields])


def result_grids(result: Result, head: int | None, t: Translator) -> Iterator[Grid]:
    """The eigenvalues and every cloud, with at most `head` rows."""
    yield eigenvalue_grid(result, t)
    for name, cloud in result.clouds.items():
        yield cloud_grid(result, name, cloud, t)
    for name in result.cloud_names[: 2 if result.sup_rows else 1]:
        yield rows_grid(result, name, slice(0, head), t)
