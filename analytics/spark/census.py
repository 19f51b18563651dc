"""The distinct values of a column, over the whole table."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa

from analytics.cache import cached
from analytics.messages import LimitError
from analytics.spark.cells import Relabelled
from analytics.spark.draws import values_of
from analytics.spark.route import Batch, Route
from analytics.spark.scan import total_over
from analytics.spark.source import Source
from analytics.table import Column, Nominal, Quantity, Text, arrow

# The driver lists strata and clusters, up to this many.
MOST_GROUPS = 1_000_000


def check_groups(count: int, names: list[str]) -> None:
    if count > MOST_GROUPS:
        raise LimitError("spark_too_many_groups", columns=names, bound=MOST_GROUPS)


@dataclass(frozen=True)
class _Distinct:
    name: str
    values: pa.Array

    def __add__(self, other: "_Distinct") -> "_Distinct":
        values = pa.concat_arrays([self.values, other.values]).unique()
        check_groups(len(values), [self.name])
        return _Distinct(self.name, values)


def _distinct(name: str, partition: int, batch: Batch) -> _Distinct:
    rows = batch.population
    values = values_of(rows.table[name]).take(arrow.from_numpy(rows.positions))
    return _Distinct(name, values.unique())


def distinct(source: Source, route: Route, like: Column) -> Column:
    """A column with each value of `like` once, among the rows that pass the route's filters."""
    name = like.name
    values = total_over(source, route.only([name]), partial(_distinct, name)).values
    if isinstance(like, Quantity):
        return Quantity(name, arrow.to_numpy(values, np.float64, np.nan))
    if isinstance(like, Nominal):
        return Nominal.of(name, values.to_pylist(), like.levels, like.ordinal)
    return Text(name, pa.chunked_array([values]), like.kind)


@cached
def as_modalities(source: Source, route: Route, like: Column) -> Relabelled:
    """The step that makes a nominal of this column, with the levels of the whole table."""
    found = (like if isinstance(like, Nominal) else distinct(source, route, like)).as_nominal()
    return Relabelled(found.levels, found.ordinal)
