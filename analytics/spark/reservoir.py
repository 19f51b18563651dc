"""A bounded random sample of rows, gathered during a pass.

Each row has a fixed pseudo-random key, and the sample is the rows with the lowest keys.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from analytics.arrays import Floats, Integers
from analytics.rows import Rows
from analytics.table import arrow

# A row's address is its partition, shifted by this many bits, plus its place in it.
OFFSET_BITS = 40


def keys_of(addresses: Integers) -> Floats:
    """Uniform in [0, 1), by the output function of the SplitMix64 generator."""
    bits = (addresses.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return (bits >> np.uint64(11)) / 2.0**53


@dataclass(frozen=True, eq=False)
class Reservoir:
    """Of `count` rows, all those whose key is under `bound`."""

    count: int
    bound: float
    cells: pa.Table
    addresses: Integers
    # One per row: a weight, or for the rows of a draw a stratum.
    marks: Floats

    @classmethod
    def of(
        cls, rows: Rows, marks: Floats, cells: pa.RecordBatch, first: int, bound: float
    ) -> Reservoir:
        """`first` is the address of the first row of `cells`."""
        positions = rows.positions
        low = keys_of(first + positions) < bound
        kept = pa.Table.from_batches([cells.take(arrow.from_numpy(positions[low]))])
        return cls(len(rows), bound, kept, first + positions[low], marks[low])

    def __len__(self) -> int:
        return len(self.addresses)

    def __add__(self, other: Reservoir) -> Reservoir:
        return Reservoir(
            self.count + other.count,
            min(self.bound, other.bound),
            pa.concat_tables([self.cells, other.cells]),
            np.concatenate([self.addresses, other.addresses]),
            np.concatenate([self.marks, other.marks]),
        )

    def trimmed(self, size: int) -> Reservoir:
        keys = keys_of(self.addresses)
        bound = min(self.bound, np.partition(keys, size)[size]) if len(keys) > size else self.bound
        low = keys < bound
        cells = self.cells if low.all() else self.cells.filter(arrow.from_numpy(low))
        return Reservoir(self.count, bound, cells, self.addresses[low], self.marks[low])
