"""A Spark DataFrame, as the place where rows lie."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pyarrow as pa

from analytics.limits import enforce
from analytics.messages import InputError, Notice
from analytics.spark.cells import PACKED
from analytics.spark.jobs import Batches, tree_sum, watched_job
from analytics.spark.session import cause, ship

if TYPE_CHECKING:
    from pyspark.sql import DataFrame


# Unless the caller says otherwise, the driver holds this many rows, and fewer of a wide table.
HELD_ROWS, HELD_CELLS, LEAST_HELD = 10_000, 2_000_000, 200
# By Spark's name of the type. A `long` may be too large for a float, so it travels apart.
FLOATS = frozenset({"byte", "short", "integer", "float", "double", "decimal"})
NESTED = frozenset({"array", "map", "struct", "binary", "variant"})


@contextmanager
def in_plain_words(discreet: bool = False) -> Iterator[None]:
    """Turns Spark's failures into `InputError`. If `discreet`, only the log gets their cause."""
    from py4j.protocol import Py4JError
    from pyspark.errors import PySparkException

    try:
        yield
    except (Py4JError, PySparkException, ConnectionError) as error:
        reason = cause(error)
        if discreet:
            logging.getLogger(__name__).error("Spark failed: %s", reason)
            raise InputError("spark_failed_discreetly") from error
        if "MALFORMED_CSV_RECORD" in reason:
            raise InputError("spark_ragged", line=reason.partition(": ")[2][:80]) from error
        raise InputError("spark_failed", reason=reason) from error


# With slots, the cache does not walk into Spark's objects to weigh them.
@dataclass(frozen=True, eq=False, slots=True)
class Source:
    # Its columns are named by their place, since Spark reads dots and quotes in a name.
    frame: DataFrame
    names: tuple[str, ...]
    types: tuple[str, ...]
    partitions: int
    # The most rows that the driver holds.
    held: int
    # Whether errors reach visitors, who must not learn of paths and hosts.
    discreet: bool
    notices: tuple[Notice, ...]

    @classmethod
    def of(cls, frame: DataFrame, names: Sequence[str], held: int | None, discreet: bool) -> Source:
        if type(frame).__module__.startswith("pyspark.sql.connect"):
            raise InputError("spark_connect")
        types = [field.dataType.typeName() for field in frame.schema.fields]
        enforce("columns", len(types))
        kept = [j for j, kind in enumerate(types) if kind not in NESTED]
        if not kept:
            raise InputError("empty_frame")
        nested = [name for name, kind in zip(names, types, strict=True) if kind in NESTED]
        with in_plain_words(discreet):
            ship(frame.sparkSession.sparkContext)
            numbered = frame.toDF(*(f"c{j}" for j in range(len(types))))
            numbered = numbered.selectExpr(*(f"c{j} as `{i}`" for i, j in enumerate(kept)))
            partitions = watched_job(frame.sparkSession, lambda: numbered.rdd.getNumPartitions())
        return cls(
            numbered,
            tuple(names[j] for j in kept),
            tuple(types[j] for j in kept),
            partitions,
            held or min(HELD_ROWS, max(HELD_CELLS // len(kept), LEAST_HELD)),
            discreet,
            (Notice("nested_columns", columns=nested),) if nested else (),
        )

    def is_numeric(self, place: int) -> bool:
        return self.types[place] in FLOATS or self.types[place] == "long"

    def columns(self, places: Sequence[int]) -> DataFrame:
        """These columns alone, in the form that `cells.unpacked` reads."""
        floats = [f"double(`{j}`)" for j in places if self.types[j] in FLOATS]
        others = [
            f"{'bigint' if self.is_numeric(j) else 'string'}(`{j}`) as `{j}`"
            for j in places
            if self.types[j] not in FLOATS
        ]
        packed = f"array({', '.join(floats)})" if floats else "false"
        return self.frame.selectExpr(f"{packed} as {PACKED}", *others)

    def total[T](self, places: Sequence[int], work: Callable[[int, Batches], Iterable[T]]) -> T:
        """One pass over these columns: the sum of all that `work(partition, batches)` yields."""
        with in_plain_words(self.discreet):
            total = tree_sum(self.columns(places), self.partitions, work)
        if total is None:
            raise InputError("empty_frame")
        return total

    def head(self, count: int) -> pa.RecordBatch:
        with in_plain_words(self.discreet):
            first = self.columns(range(len(self.names))).limit(count)
            table = watched_job(self.frame.sparkSession, first.toArrow)
        if not len(table):
            raise InputError("header_only")
        return table.combine_chunks().to_batches()[0]
