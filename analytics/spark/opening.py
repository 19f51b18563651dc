"""From a Spark DataFrame, or a path that Spark can read, to a table."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from analytics.messages import InputError
from analytics.settings.reading import Reading
from analytics.spark.jobs import watched_job
from analytics.spark.source import Source, in_plain_words
from analytics.spark.survey import Survey
from analytics.spark.table import SparkTable
from analytics.table.reading import HABITS, read_table
from analytics.table.reading.dialect import SEPARATORS, Dialect
from analytics.table.reading.marks import Habit

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

HELD_ROWS = 10_000
FIRST_LINES = 200
# Spark cuts a file anywhere, so it can apply none of these to the file as a whole.
WHOLE_FILE_KEYS = ("sheet", "header_rows", "ragged", "transpose")


def surveyed(source: Source, options: Reading, habit: Habit, name: str) -> SparkTable:
    route, found, notices, decimal = Survey(source, options, habit).run()
    cells, numbers, _ = found.rows_held()
    return SparkTable(
        route.table(cells, numbers).columns,
        name,
        tuple(notices),
        {"decimal": decimal},
        numbers=numbers,
        size=route.starts[-1],
        source=source,
        route=route,
        survey=found,
        surveyed=route,
    )


def refuse_whole_file_keys(options: Reading) -> None:
    given = options.model_dump(exclude_defaults=True)
    for key in WHOLE_FILE_KEYS:
        if key in given:
            raise InputError("spark_reading", key=key)


def located(
    session: "SparkSession", path: str, options: Reading, held: int, discreet: bool
) -> tuple[Source, Reading, Habit]:
    """A Parquet or CSV file, or a folder of them, told by its content. No row is counted yet."""
    from py4j.protocol import Py4JJavaError
    from pyspark.errors import AnalysisException, PySparkException

    refuse_whole_file_keys(options)
    # Executors have another working folder.
    address = path if "://" in path else str(Path(path).absolute())
    with in_plain_words():
        try:
            frame = watched_job(session.sparkContext, lambda: session.read.parquet(address))
        except (Py4JJavaError, PySparkException) as error:
            if isinstance(error, AnalysisException) and error.getCondition() == "PATH_NOT_FOUND":
                raise InputError("spark_no_path", path=path) from None
            frame, names, options, habit = _from_text(session, address, options)
        else:
            names = [name.removeprefix("__index_level_0__") for name in frame.columns]
            habit = "stored"
    return Source.of(frame, names, held, discreet), options, habit


def _from_text(
    session: "SparkSession", address: str, options: Reading
) -> tuple["DataFrame", list[str], Reading, Habit]:
    """The local reader tells the encoding and the separator from the first lines."""
    first = session.read.text(address).selectExpr("binary(value)").limit(FIRST_LINES)
    lines = [bytes(row[0]) for row in watched_job(session.sparkContext, first.collect)]
    with tempfile.TemporaryDirectory() as folder:
        (beginning := Path(folder, "beginning")).write_bytes(b"\n".join([*lines, b""]))
        head = read_table(beginning, options, least_rows=1)
    how = head.reading
    unusual = {"totals_dropped", "notes_dropped", "notes_among_rows"}
    if (
        how["format"] != "text"
        or how["encoding"].startswith("utf-16")
        or max(how["header"], how.get("header_rows", 1)) > 1
        or (len(lines) < FIRST_LINES and any(notice.code in unusual for notice in head.notices))
    ):
        raise InputError("spark_not_plain")
    encoding, separator = how["encoding"].removesuffix("-sig"), SEPARATORS[how["separator"]]
    text = lines[0].decode(encoding).lstrip("\ufeff")
    names = next(Dialect(separator).records([text]))
    frame = session.read.csv(
        address,
        ", ".join(f"c{j} string" for j in range(len(names))),
        sep=separator,
        encoding=encoding,
        escape='"',
        header=bool(how["header"]),
        mode="FAILFAST",
    )
    options = options.model_copy(update={"encoding": encoding})
    names = names if how["header"] else [""] * len(names)
    return frame, names, options, HABITS.get(how["separator"], "unknown")
