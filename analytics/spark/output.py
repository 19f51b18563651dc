"""The coordinates of all rows, written to Parquet by the executors."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa

from analytics.cache import uncached
from analytics.interpretation.contingency import crosses_columns
from analytics.messages import InputError
from analytics.model import Model, Projection
from analytics.result import Result
from analytics.rows import Rows
from analytics.spark.jobs import Batches, in_arrow, partition_id, watched_job
from analytics.spark.opening import address_of
from analytics.spark.posing import SparkProblem
from analytics.spark.route import Route
from analytics.spark.source import in_plain_words
from analytics.table import arrow
from analytics.table.names import distinct_names


def _columns(rows: Rows, model: Model, texts: list[str], supplementary: bool) -> list[pa.Array]:
    if isinstance(model, Projection) and model.features.profile:
        # A row of zeros has no profile.
        scratch = np.empty((len(model.features.quantities), len(rows)))
        rows = rows.subset(np.asarray(model.features.read(rows, scratch[:, 0] * 0, scratch)) > 0)
    cells = [pa.array([text or None for text in rows.texts(name)], pa.string()) for name in texts]
    numbers, flags = rows.numbers.astype(np.int64), np.full(len(rows), supplementary)
    axes = model.coordinates(rows).T.astype(float)
    return [arrow.from_numpy(numbers), *cells, *map(arrow.from_numpy, (flags, *axes))]


def _placed(
    route: Route, model: Model, texts: list[str], batches: Batches
) -> Iterator[pa.RecordBatch]:
    with uncached():
        for batch in route.follow(partition_id(), batches):
            for rows, supplementary in ((batch.active, False), (batch.projected, True)):
                if rows:
                    columns = _columns(rows, model, texts, supplementary)
                    yield pa.record_batch(columns, [f"c{j}" for j in range(len(columns))])


def write_coordinates(result: Result, path: str) -> None:
    """Writes a new folder: `row` (from 1), the label, the class, `supplementary` and `axis_1`…"""
    from pyspark.errors import AnalysisException

    problem = result.problem
    if not isinstance(problem, SparkProblem):
        raise TypeError("The result is not of a table on Spark.")
    if crosses_columns(result):
        raise InputError("spark_crossed")
    source, route, roles = problem.whole.source, problem.whole.route, problem.roles
    texts = list(dict.fromkeys(name for name in (roles.label, roles.class_) if name))
    route = route.only([*roles.active, *texts])
    own = ["row", "supplementary", *(f"axis_{axis + 1}" for axis in range(result.k))]
    names = [own[0], *distinct_names([*own, *texts])[0][len(own) :], *own[1:]]
    types = ["long", *["string"] * len(texts), "boolean", *["double"] * result.k]
    schema = ", ".join(f"c{j} {kind}" for j, kind in enumerate(types))
    address = address_of(path)
    with in_plain_words():
        work = partial(_placed, route, result.model, texts)
        frame = in_arrow(source.columns(route.places), work, schema).toDF(*names)
        try:
            watched_job(frame.sparkSession, lambda: frame.write.parquet(address))
        except AnalysisException as error:
            if error.getCondition() == "PATH_ALREADY_EXISTS":
                raise InputError("spark_output_exists", path=path) from None
            raise
