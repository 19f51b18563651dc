"""The one pass that gathers all that the driver needs of a set of rows."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from analytics.arrays import Integers
from analytics.limits import LIMITS
from analytics.messages import InputError
from analytics.sifting import Tally
from analytics.spark.cells import Spellings
from analytics.spark.jobs import Batches
from analytics.spark.reservoir import OFFSET_BITS, Reservoir
from analytics.spark.route import Batch, Route
from analytics.spark.source import Source
from analytics.spark.sums import Sums
from analytics.table import Nominal, arrow

# A partition sends up to this many times its even share of the rows held.
SLACK = 8
LEAST_SENT = 32


def _merged[K](one: Mapping[K, Any], other: Mapping[K, Any]) -> dict[K, Any]:
    return {**one, **other, **{key: one[key] + other[key] for key in one if key in other}}


@dataclass(frozen=True, eq=False)
class _Counted:
    """A pass's own total, with the rows that it met in each partition."""

    sizes: Counter[int]
    total: Any

    def __add__(self, other: _Counted) -> _Counted:
        totals = [part.total for part in (self, other) if part.total is not None]
        total = totals[0] + totals[1] if len(totals) == 2 else next(iter(totals), None)
        return _Counted(self.sizes + other.sizes, total)


def starts_of(sizes: Counter[int]) -> tuple[int, ...]:
    return (0, *np.cumsum([sizes[part] for part in range(max(sizes, default=0) + 1)]).tolist())


def _check_unchanged(route: Route, sizes: Counter[int]) -> None:
    """Row numbers and tickets follow the partitions, so those who use them need the same ones."""
    starts = starts_of(sizes)
    if route.starts and starts[-1] != route.starts[-1]:
        raise InputError("spark_table_changed")
    if (route.draw or route.ranks or route.references) and starts != route.starts:
        raise InputError("spark_rows_moved")


def _each(
    route: Route, work: Callable[[int, Batch], Any], partition: int, batches: Batches
) -> Iterator[_Counted]:
    for batch in route.follow(partition, batches):
        yield _Counted(Counter({partition: len(batch.cells)}), work(partition, batch))


def total_over[T](source: Source, route: Route, work: Callable[[int, Batch], T | None]) -> T:
    """The sum of `work(partition, batch)` over the table. `None` counts for nothing."""
    counted = source.total(route.places, partial(_each, route, work))
    _check_unchanged(route, counted.sizes)
    total: T = counted.total
    return total


@dataclass(frozen=True, eq=False)
class Scan:
    # Rows by partition.
    sizes: Counter[int]
    tally: Tally
    # Rows drawn, by stratum.
    drawn: Counter[int]
    # Of the active rows: their sums, under the key `all` if there is any, and blanks by column.
    sums: dict[str, Sums]
    blanks: Counter[str]
    strays: Counter[str]
    # Rows by spelling, for the columns whose levels are sought; `None` once they are too many.
    spellings: dict[str, Counter[str] | None]
    # The references to rows that are some row's name.
    names: frozenset[str]
    # By role: `active`, `projected` and `drawn`.
    samples: dict[str, Reservoir]
    held: int

    @classmethod
    def of(
        cls, route: Route, partition: int, batch: Batch, bounds: Mapping[str, float], held: int
    ) -> Scan:
        rows, table = batch.active, batch.active.table
        roles = {"active": (rows, np.ones(len(rows)) if rows.weights is None else rows.weights)}
        if batch.projected:
            roles["projected"] = batch.projected, np.ones(len(batch.projected))
        if batch.strata is not None:
            roles["drawn"] = batch.drawn, batch.strata.astype(float)
        first = (partition << OFFSET_BITS) + batch.offset
        sought = (field.name for field in route.fields if isinstance(field.reader, Spellings))
        blanks = {c.name: int(c.blanks()[rows.index].sum()) for c in table.columns if c.missing}
        label = route.sieve.label
        return cls(
            Counter({partition: len(batch.cells)}),
            batch.tally,
            Counter(() if batch.strata is None else batch.strata.tolist()),
            {"all": Sums.of(rows)} if len(rows) else {},
            +Counter(blanks),
            +batch.strays,
            {name: _spelled(table[name]) for name in sought},
            frozenset(route.references).intersection(
                table[label].texts(slice(None)) if label else ()
            ),
            {
                role: Reservoir.of(some, marks, batch.cells, first, bounds.get(role, 1))
                for role, (some, marks) in roles.items()
            },
            held,
        )

    def __add__(self, other: Scan) -> Scan:
        spellings: dict[str, Counter[str] | None] = dict.fromkeys(self.spellings)
        for name, counts in self.spellings.items():
            if counts is not None and (more := other.spellings[name]) is not None:
                spellings[name] = both if len(both := counts + more) <= LIMITS.modalities else None
        samples = {
            role: sample.trimmed(self.held) if len(sample) > 2 * self.held else sample
            for role, sample in _merged(self.samples, other.samples).items()
        }
        return Scan(
            self.sizes + other.sizes,
            self.tally + other.tally,
            self.drawn + other.drawn,
            _merged(self.sums, other.sums),
            self.blanks + other.blanks,
            self.strays + other.strays,
            spellings,
            self.names | other.names,
            samples,
            self.held,
        )

    def trimmed(self, held: int) -> Scan:
        return replace(self, samples={role: s.trimmed(held) for role, s in self.samples.items()})

    def rows_held(self) -> tuple[pa.RecordBatch, Integers, dict[str, Integers]]:
        """The cells of all samples in the table's order, their numbers, and each role's places."""
        samples = self.samples.values()
        addresses, first = np.unique(np.concatenate([s.addresses for s in samples]), True)
        cells = pa.concat_tables([s.cells for s in samples]).take(arrow.from_numpy(first))
        partitions, offsets = np.divmod(addresses, 1 << OFFSET_BITS)
        numbers = np.array(starts_of(self.sizes))[partitions] + offsets + 1
        places: dict[str, Integers] = {
            r: np.searchsorted(addresses, s.addresses) for r, s in self.samples.items()
        }
        return cells.combine_chunks().to_batches()[0], numbers, places


def _spelled(column: Any) -> Counter[str] | None:
    if not isinstance(column, Nominal):
        return None
    counts = np.bincount(column.codes, minlength=len(column.levels)).tolist()
    return Counter(dict(zip(column.levels, counts, strict=False)))


def _scan_partition(
    route: Route, held: int, sent: int, bounds: dict[str, float], partition: int, batches: Batches
) -> Iterator[Scan]:
    total = None
    for batch in route.follow(partition, batches):
        part = Scan.of(route, partition, batch, bounds, sent)
        total = part if total is None else total + part
        bounds = bounds | {role: sample.bound for role, sample in total.samples.items()}
    if total is not None:
        yield replace(total.trimmed(sent), held=held)


def scan(source: Source, route: Route) -> Scan:
    """One pass, or two if the rows lie in so few partitions that these sent too few."""
    held = source.held

    def run(sent: int, bounds: dict[str, float]) -> Scan:
        work = partial(_scan_partition, route, held, sent, bounds)
        found = source.total(route.places, work).trimmed(held)
        _check_unchanged(route, found.sizes)
        return found

    found = run(min(held, max(SLACK * held // max(source.partitions, 1), LEAST_SENT)), {})
    if all(len(sample) == min(held, sample.count) for sample in found.samples.values()):
        return found
    enough = held + 8 * math.sqrt(held) + 20
    return run(held, {role: enough / max(s.count, 1) for role, s in found.samples.items()})
