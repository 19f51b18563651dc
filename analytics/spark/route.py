"""The way from a batch of cells to the rows that are fitted. It travels to the executors.

Each stage is the local engine's own function, applied to a batch.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

from analytics.arrays import Integers
from analytics.rows import Excerpt, Rows
from analytics.settings.base import split_parts
from analytics.settings.preparation import Preparation
from analytics.sifting import Sieve, Tally
from analytics.spark.cells import Field, Numbers, Step, unpacked
from analytics.spark.draws import Draw
from analytics.spark.jobs import Batches
from analytics.table import Column, Quantity, Table
from analytics.table.preparation import kept_rows

# Changes of columns, each under its column's name.
type Steps = tuple[tuple[str, Step], ...]


@dataclass(frozen=True, eq=False)
class Batch:
    cells: pa.RecordBatch
    # The place of its first row in its partition, and among all rows that pass the filters.
    offset: int
    rank: int
    # Rows that pass the filters; those of them that are drawn; then fitted, or only projected.
    population: Rows
    drawn: Rows
    active: Rows
    projected: Rows | None
    # Of the rows drawn, if there is a draw.
    strata: Integers | None
    tally: Tally
    # By column: words and infinities among numbers.
    strays: Counter[str]


@dataclass(frozen=True)
class Route:
    fields: tuple[Field, ...]
    # Where each partition starts among all rows, then their number; empty until they are counted.
    starts: tuple[int, ...] = ()
    preparation: Steps = ()
    filters: tuple[str, ...] = ()
    recoding: Steps = ()
    # Where each partition starts among the rows that pass the filters, if there is a draw.
    ranks: tuple[int, ...] = ()
    draw: Draw | None = None
    # What the method needs as modalities.
    coding: Steps = ()
    sieve: Sieve = field(default_factory=Sieve)

    @property
    def places(self) -> list[int]:
        return [field.place for field in self.fields]

    @property
    def references(self) -> tuple[str, ...]:
        return (*self.sieve.exclude, *self.sieve.sup_row)

    def only(self, names: Collection[str]) -> Route:
        """The same rows, with these columns and those that choose rows: Spark reads no other."""
        sieve = self.sieve
        if self.references:  # one may name any column
            return self
        needed = {*names, *sieve.complete, sieve.class_, sieve.weight}
        needed |= {split_parts(spelled)[0] for spelled in self.filters}
        needed |= set(self.draw.names if self.draw else ())
        fields = tuple(field for field in self.fields if field.name in needed)
        return replace(self, fields=fields or self.fields[:1])

    def table(self, cells: pa.RecordBatch, numbers: Integers) -> Excerpt:
        """These rows' columns, as the method sees them."""
        table = changed(self._decoded(cells, numbers, Counter()), self.preparation)
        return changed(changed(table, self.recoding), self.coding)

    def follow(self, partition: int, batches: Batches) -> Iterator[Batch]:
        start = self.starts[partition] if partition < len(self.starts) else 0
        offset, rank = 0, self.ranks[partition] if partition < len(self.ranks) else 0
        filters = Preparation(filter=self.filters)
        for cells in filter(len, batches):
            strays = Counter[str]()
            numbers = np.arange(len(cells)) + (start + offset + 1)
            table = changed(self._decoded(cells, numbers, strays), self.preparation)
            population = Rows.of(changed(table, self.recoding), kept_rows(table, filters))
            drawn, strata = self.draw.pick(population, rank) if self.draw else (population, None)
            drawn = replace(drawn, table=changed(drawn.table, self.coding))
            active, projected, tally = self.sieve.sift(drawn)
            yield Batch(
                cells, offset, rank, population, drawn, active, projected, strata, tally, strays
            )
            offset, rank = offset + len(cells), rank + len(population)

    def _decoded(self, batch: pa.RecordBatch, numbers: Integers, strays: Counter[str]) -> Excerpt:
        columns: list[Column] = []
        for one, cells in zip(self.fields, unpacked(batch, self.places), strict=True):
            if isinstance(one.reader, Numbers):
                values, strays[one.name] = one.reader.read(cells)
                columns.append(Quantity(one.name, values))
            else:
                columns.append(one.reader(one.name, cells))
        return Excerpt(tuple(columns), numbers=numbers, size=self.starts[-1] if self.starts else 0)


def changed[T: Table](table: T, steps: Steps) -> T:
    for name, step in steps:
        if name in table:
            table = table.with_columns([step(table[name])])
    return table
