"""The same analyses on Apache Spark. PySpark is imported only when a session or a frame is used.

`survey` judges the columns. `changes` and `sampling` turn the settings into a `route`, which `scan`
follows over each batch, merging `sums` and a `reservoir` of rows. `posing` hands the outcome to
the methods, which are the local ones.
"""

# `inspect.signature` would otherwise fail on the names imported for typing alone.
from __future__ import annotations

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

import cachetools

from analytics.cache import cached
from analytics.settings.reading import Reading
from analytics.spark import posing  # noqa: F401  (registers how the engine treats these tables)
from analytics.spark.opening import located, refuse_whole_file_keys, surveyed
from analytics.spark.output import write_coordinates
from analytics.spark.session import connect
from analytics.spark.source import Source
from analytics.table import Table

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

__all__ = ["connect", "from_spark", "published", "read_path", "write_coordinates"]


@cached
def from_spark(frame: DataFrame, options: Reading | None = None, held: int | None = None) -> Table:
    """The driver holds up to `held` rows, for the plane and for row-by-row work."""
    refuse_whole_file_keys(options := options or Reading())
    return surveyed(Source.of(frame, frame.columns, held, False), options, "stored", "")


def read_path(
    session: SparkSession, path: str, options: Reading | None = None, held: int | None = None
) -> Table:
    """A Parquet or CSV file, or a folder of them, wherever Spark can read."""
    name = path.rstrip("/").rpartition("/")[2]
    return located(session, path, options or Reading(), held, name, discreet=False)()


def published(
    session: SparkSession, name: str, path: str, held: int | None = None
) -> Callable[[], Table]:
    """Checks the path now, and reads the table once, when it is first wanted.

    Nothing that visitors see of it names the path.
    """
    read = located(session, path, Reading(), held, name, discreet=True)
    return cachetools.cached({}, condition=threading.Condition())(read)
