"""Running a Spark job so that it shows progress, can be cancelled, and fails in plain words."""

import functools
import itertools
import operator
import pickle
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from analytics.cache import uncached
from analytics.messages import InputError
from analytics.progress import advance
from analytics.spark.session import ignore_pandas_warning

if TYPE_CHECKING:
    from pyspark import SparkContext
    from pyspark.sql import DataFrame, SparkSession

type Batches = Iterator[pa.RecordBatch]

# No task, nor the driver, merges more parts than this.
FAN_IN = 16
PARTS = "place long, part binary"
POLL_SECONDS = 0.2
IDLE_SECONDS = 120


def watched_job[T](session: SparkSession, action: Callable[[], T]) -> T:
    """Runs `action` in another thread, and stays in this one to report and to be interrupted."""
    context, group = session.sparkContext, f"factoscope-{uuid.uuid4()}"

    def run() -> T:
        # Java looks for the session's options through the thread, and PySpark does not tell it.
        java = session._jsparkSession
        java.setActiveSession(java)
        context.setJobGroup(group, "Factoscope", interruptOnCancel=True)
        return action()

    advance(0, 1)
    with ThreadPoolExecutor(1) as thread:
        job, staffed = thread.submit(run), time.monotonic()
        try:
            while wait([job], POLL_SECONDS).not_done:
                advance(*_tasks(context, group))
                # The driver counts as one executor, and in local mode it is the only one.
                if len(context.statusTracker().getExecutorInfos()) > 1 or _is_local(context):
                    staffed = time.monotonic()
                elif time.monotonic() - staffed > IDLE_SECONDS:
                    raise InputError("spark_no_executor", seconds=IDLE_SECONDS)
        finally:
            # Once is not enough: the action may be about to submit its job.
            while not job.done():
                context.cancelJobGroup(group)
                wait([job], POLL_SECONDS)
        return job.result()


def _is_local(context: SparkContext) -> bool:
    return str(context.master).partition("[")[0] == "local"


def _tasks(context: SparkContext, group: str) -> tuple[int, int]:
    """Tasks done and tasks in all, in the widest stage: the one that reads the table."""
    tracker = context.statusTracker()
    jobs = filter(None, map(tracker.getJobInfo, tracker.getJobIdsForGroup(group)))
    stages = filter(None, (tracker.getStageInfo(stage) for job in jobs for stage in job.stageIds))
    total, done = max(((s.numTasks, s.numCompletedTasks) for s in stages), default=(1, 0))
    return min(done, total), max(total, 1)


def in_arrow(frame: DataFrame, work: Callable[[Batches], Batches], schema: Any) -> DataFrame:
    ignore_pandas_warning()
    return frame.mapInArrow(work, schema)


@dataclass(frozen=True)
class _Refusal:
    """An executor's `InputError`, which travels as a value so that Spark does not try again."""

    error: InputError


def _sum(parts: Iterable[Any]) -> Any:
    def add(one: Any, other: Any) -> Any:
        refusals = [part for part in (one, other) if isinstance(part, _Refusal)]
        return refusals[0] if refusals else operator.add(one, other)

    present = (part for part in parts if part is not None)
    try:
        return (
            None
            if (first := next(present, None)) is None
            else functools.reduce(add, present, first)
        )
    except InputError as error:
        return _Refusal(error)


def _packed(place: int, part: Any) -> pa.RecordBatch:
    return pa.record_batch({"place": [place], "part": [pickle.dumps(part, protocol=5)]})


def partition_id() -> int:
    from pyspark import TaskContext

    task = TaskContext.get()
    assert task
    return task.partitionId()


def _leaves(work: Callable[[int, Batches], Iterable[Any]], batches: Batches) -> Batches:
    with uncached():
        total = _sum(work(partition_id(), batches))
    yield _packed(partition_id(), total)


def _branches(batches: Batches) -> Batches:
    parts = (row for batch in batches for row in batch.to_pylist())
    for place, siblings in itertools.groupby(parts, lambda row: row["place"] // FAN_IN):
        yield _packed(place, _sum(pickle.loads(row["part"]) for row in siblings))


def tree_sum[T](
    frame: DataFrame, partitions: int, work: Callable[[int, Batches], Iterable[T]]
) -> T | None:
    """The sum of all that `work(partition, batches)` yields; `None` if it yields nothing.

    Neighbours merge in the partitions' order, whichever ends first: a task that is run again after
    a failure changes no digit.
    """
    from pyspark.sql.functions import col, floor

    parts = in_arrow(frame, functools.partial(_leaves, work), PARTS)
    while partitions > FAN_IN:
        partitions = -(-partitions // FAN_IN)
        siblings = parts.repartition(partitions, floor(col("place") / FAN_IN))
        parts = in_arrow(siblings.sortWithinPartitions("place"), _branches, PARTS)
    rows = watched_job(frame.sparkSession, parts.collect)
    total = _sum(pickle.loads(row.part) for row in sorted(rows, key=lambda row: row.place))
    if isinstance(total, _Refusal):
        raise total.error
    return total  # type: ignore[no-any-return]
