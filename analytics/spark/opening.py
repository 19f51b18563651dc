"""From a Spark DataFrame, or a path that Spark can read, to a table."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from analytics.messages import InputError
from analytics.settings.reading import Reading
from analytics.spark.jobs import watched_job
from analytics.spark.source import Source, in_plain_words
from analytics.spark.survey import Survey
from analytics.spark.table import SparkTable
from analytics.table import Table
from analytics.table.reading import HABITS, read_table
from analytics.table.reading.dialect import SEPARATORS, Dialect
from analytics.table.reading.marks import Habit
from analytics.table.reading.totals import summing_ends

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

FIRST_LINES, LAST_LINES = 200, 20
# What Spark puts for a byte that it cannot decode.
BAD = "\ufffd"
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


def address_of(path: str) -> str:
    """Executors have another working folder."""
    return path if "://" in path else str(Path(path).absolute())


def located(
    session: SparkSession,
    path: str,
    options: Reading,
    held: int | None,
    name: str,
    discreet: bool,
) -> Callable[[], SparkTable]:
    """Finds a Parquet or CSV file, or a folder of them. Calling the result makes the first pass."""
    from py4j.protocol import Py4JJavaError
    from pyspark.errors import AnalysisException, PySparkException

    refuse_whole_file_keys(options)
    address, plain_ascii = address_of(path), False
    habit: Habit = "stored"
    ends = None
    with in_plain_words():
        try:
            frame = watched_job(session, lambda: session.read.parquet(address))
            names = [name.removeprefix("__index_level_0__") for name in frame.columns]
        except (Py4JJavaError, PySparkException) as error:
            if isinstance(error, AnalysisException) and error.getCondition() == "PATH_NOT_FOUND":
                raise InputError("spark_no_path", path=path) from None
            frame, names, habit, plain_ascii, ends = _from_text(session, address, options)
    source = Source.of(frame, names, held, discreet)

    def read() -> SparkTable:
        table = surveyed(source, options, habit, name)
        letters = {letter for c in table.nominals for letter in "".join(c.levels)}
        if plain_ascii and not options.encoding and set(filterfalse(str.isascii, letters)) == {BAD}:
            # The first lines could not tell the encoding, and the later ones are not UTF-8.
            western = options.changed({"encoding": "cp1252"})
            return located(session, path, western, held, name, discreet)()
        if ends and options.footer == "drop" and _holds_a_total(table, ends):
            raise InputError("spark_not_plain")
        return table

    return read


def _holds_a_total(table: SparkTable, ends: Table) -> bool:
    """Only the sums of the whole table show that one of its first or last rows adds up the rest."""
    sums = table.survey.sums.get("all")
    means = {c: sums.mean(c.name) for c in ends.quantities} if sums else {}
    totals = {
        column: mean * (table.size - table.survey.blanks[column.name])
        for column, mean in means.items()
        if mean is not None
    }
    if len(totals) < 2 or len(ends) >= table.size:
        return False
    cells = np.column_stack([column.values for column in totals])
    return bool(summing_ends(cells, max(len(ends) - LAST_LINES, 0), np.array([*totals.values()])))


def _read_locally(lines: list[bytes], options: Reading) -> Table:
    with tempfile.TemporaryDirectory() as folder:
        (excerpt := Path(folder, "excerpt")).write_bytes(b"\n".join([*lines, b""]))
        return read_table(excerpt, options, least_rows=1)


def _from_text(
    session: SparkSession, address: str, options: Reading
) -> tuple[DataFrame, list[str], Habit, bool, Table]:
    """The local reader tells the encoding and the separator from the first lines.

    Gives a frame of strings, the names, the usual decimal mark, whether those lines are ASCII, and
    the first and last rows.
    """
    raw = session.read.text(address).selectExpr("binary(value)")
    lines = [bytes(row[0]) for row in watched_job(session, raw.limit(FIRST_LINES).collect)]
    both_ends = head = _read_locally(lines, options)
    how = head.reading
    if len(lines) == FIRST_LINES:
        last = [bytes(row[0]) for row in watched_job(session, lambda: raw.tail(LAST_LINES))]
        with suppress(InputError):  # the first pass names a faulty line better
            both_ends = _read_locally([*lines, *last], options)
    unusual = {"totals_dropped", "sums_dropped", "notes_dropped", "notes_among_rows"}
    if (
        how["format"] != "text"
        or how["encoding"].startswith("utf-16")
        or max(how["header"], how.get("header_rows", 1)) > 1
        or any(notice.code in unusual for notice in both_ends.notices)
    ):
        raise InputError("spark_not_plain")
    encoding, separator = how["encoding"].removesuffix("-sig"), SEPARATORS[how["separator"]]
    text = lines[0].decode(encoding).lstrip("\ufeff")
    names = next(Dialect(separator).records([text]))
    reader = session.read.options(
        sep=separator,
        encoding=encoding,
        escape='"',
        header=bool(how["header"]),
        ignoreLeadingWhiteSpace=not separator.isspace(),
        mode="FAILFAST",
        # Off, every file of a folder must have the same header. Spark renames blanks and twins.
        enforceSchema=len({name.lower() for name in names} - {""}) < len(names),
    )
    frame = watched_job(session, lambda: reader.csv(address))
    if len(frame.columns) != len(names):
        raise InputError("spark_not_plain")
    frame = frame.toDF(*(f"c{j}" for j in range(len(names)))).dropna(how="all")
    names = names if how["header"] else [""] * len(names)
    habit = HABITS.get(how["separator"], "unknown")
    return frame, names, habit, b"".join(lines).isascii(), both_ends
