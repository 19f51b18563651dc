"""The distinct values of a column, over the whole table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa

from analytics.cache import cached
from analytics.limits import enforce
from analytics.messages import LimitError
from analytics.spark.cells import Relabelled
from analytics.spark.draws import values_of
from analytics.spark.route import Batch, Route
from analytics.spark.scan import total_over
from analytics.spark.source import Source
from analytics.spark.table import SparkTable
from analytics.table import Column, Nominal, Quantity, Text, arrow

# The driver lists strata and clusters, up to this many.
MOST_GROUPS = 1_000_000


def check_groups(count: int, names: list[str]) -> None:
    if count > MOST_GROUPS:
        raise LimitError("spark_too_many_groups", columns=names, bound=MOST_GROUPS)


@dataclass(frozen=True)
class _Distinct:
    values: dict[str, pa.Array]

    def __add__(self, other: _Distinct) -> _Distinct:
        both = {n: pa.concat_arrays([v, other.values[n]]).unique() for n, v in self.values.items()}
        for name, values in both.items():
            check_groups(len(values), [name])
        return _Distinct(both)


def _distinct(names: list[str], partition: int, batch: Batch) -> _Distinct:
    table, kept = batch.population.table, arrow.from_numpy(batch.population.positions)
    return _Distinct({name: values_of(table[name]).take(kept).unique() for name in names})


def distinct(source: Source, route: Route, columns: Sequence[Column]) -> list[Column]:
    """Each of these columns with each value once, among the rows that pass the route's filters."""
    if not (names := [column.name for column in columns]):
        return []
    found = total_over(source, route.only(names), partial(_distinct, names)).values
    return [_like(column, found[column.name]) for column in columns]


def _like(column: Column, values: pa.Array) -> Column:
    if isinstance(column, Quantity):
        return Quantity(column.name, arrow.to_numpy(values, np.float64, np.nan))
    if isinstance(column, Nominal):
        return Nominal.of(column.name, values.to_pylist(), column.levels, column.ordinal)
    return Text(column.name, pa.chunked_array([values]), column.kind)


@cached
def as_modalities(table: SparkTable, name: str) -> Relabelled:
    """The step that makes a nominal of this column, with the levels of the whole table."""
    column = table[name]
    if not isinstance(column, Nominal):
        column = distinct(table.source, table.route, [column])[0].as_nominal()
    enforce("modalities", len(column.levels), column=name)
    return Relabelled(column.levels, column.ordinal)
