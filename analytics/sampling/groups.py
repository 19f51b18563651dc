"""A population split into strata or clusters. Blanks form a group like any other level."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analytics.arrays import Floats, Integers, ratio
from analytics.cache import cached
from analytics.grouping import renumbered
from analytics.messages import InputError, Remedy
from analytics.roles import evident_class, groups_rows
from analytics.rows import Rows
from analytics.table import Column, Nominal, Quantity, Table
from analytics.table.recoding import bin_by_default


@dataclass(frozen=True, eq=False)
class Groups:
    # Per row of the population, its group. No group is empty.
    codes: Integers
    counts: Integers
    columns: tuple[Nominal, ...] = ()
    # Per column, each group's code in it.
    keys: tuple[Integers, ...] = ()

    @classmethod
    def whole(cls, count: int) -> Groups:
        return cls(np.zeros(count, dtype=np.uint8), np.array([count]))

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @cached_property
    def levels(self) -> list[tuple[str, ...]]:
        """Per group, its level in each column."""
        pairs = zip(self.columns, self.keys, strict=True)
        return list(zip(*(np.array(c.modalities, object)[key] for c, key in pairs), strict=True))

    def crossed(self, column: Nominal, rows: Rows) -> Groups:
        width, codes = len(column.levels) + 1, column.codes[rows.index]
        if len(self) > 1:
            codes = self.codes.astype(np.intp) * width + codes
        if len(self) * width > 4 * len(codes):
            found, codes, counts = np.unique(codes, return_inverse=True, return_counts=True)
        else:
            tally = np.bincount(codes)
            found = np.flatnonzero(tally)
            counts = tally[found]
            if len(found) < len(tally):
                codes = renumbered(codes)
        before, own = np.divmod(found.astype(np.intp), width)
        keys = (*(key[before] for key in self.keys), own)
        packed = codes.astype(np.min_scalar_type(len(found)), copy=False)
        return Groups(packed, counts, (*self.columns, column), keys)


def continuous(column: Column) -> bool:
    return isinstance(column, Quantity) and not column.discrete


@cached
def strata_of(population: Rows, names: tuple[str, ...]) -> Groups:
    table, strata = population.table, Groups.whole(len(population))
    names = tuple(dict.fromkeys(names))
    if to_cut := tuple(name for name in names if continuous(table[name])):
        table = bin_by_default(table, to_cut)
    for name in names:
        strata = strata.crossed(table[name].as_nominal(), population)
    if len(strata) == len(population):
        remedy = Remedy("default_strata", {"strata": None, "stratum_rate": None})
        count = len(strata)
        raise InputError(
            "stratum_per_row", columns=names, count=count, high=count - 1, remedies=[remedy]
        )
    return strata


@cached
def clusters_of(population: Rows, name: str) -> Groups:
    return Groups.whole(len(population)).crossed(population.table[name].as_nominal(), population)


def _grouping(table: Table) -> str | None:
    """The class, or else the first column that splits the rows in a few groups."""
    named = (table.presets.get("class"), table.presets.get("color"), evident_class(table))
    columns: list[Column] = [table[name] for name in named if name and name in table]
    columns += [*table.nominals, *table.quantities]
    for column in filter(groups_rows, columns):
        if 2 <= len(column.as_nominal().levels) < len(table):
            return column.name
    return None


def default_strata(table: Table) -> tuple[str, ...]:
    if name := _grouping(table) or next((c.name for c in table.quantities if continuous(c)), None):
        return (name,)
    raise InputError("strata_needed", remedies=[Remedy("simple_sample", {"sample": "simple"})])


def default_cluster(table: Table) -> str:
    """The nominal with most groups, of two rows or more on average; or else coded groups."""
    if fitting := [c for c in table.nominals if 2 <= len(c.levels) <= len(table) / 2]:
        return max(fitting, key=lambda column: len(column.levels)).name
    if name := _grouping(table):
        return name
    raise InputError("cluster_needed", remedies=[Remedy("simple_sample", {"sample": "simple"})])


@cached
def spreads_within(population: Rows, strata: Groups, name: str | None) -> Floats:
    """Each stratum's standard deviation of a column, or of all quantities once standardised."""
    names = [name] if name else [column.name for column in population.table.quantities]
    if not names:
        remedy = Remedy("share_proportionally", {"allocation": None})
        raise InputError("neyman_needs_quantity", remedies=[remedy])
    variances = np.zeros(len(strata))
    for values in map(population.values, names):
        known = ~np.isnan(values)
        values, codes = values[known], strata.codes[known].astype(np.intp)
        if not len(values) or values.min() == values.max():
            continue
        values = values / np.abs(values).max()  # so that no square overflows
        counts = np.bincount(codes, minlength=len(strata))
        values -= values.mean()
        gaps = values - ratio(np.bincount(codes, values, len(strata)), counts)[codes]
        squares = np.bincount(codes, gaps**2, len(strata))
        variances += ratio(squares, np.maximum(counts - 1, 0)) / values.var()
    return np.sqrt(variances)
