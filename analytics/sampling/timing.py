"""The time that a sample saves."""

import time
from collections.abc import Callable

from analytics.cache import cached, uncached
from analytics.pipeline import refit
from analytics.result import Result
from analytics.sampling.design import Sample, plan
from analytics.sampling.fidelity import Reference

# Work is timed again, and the best time kept, until this many seconds or runs are spent.
TIMING_SECONDS, TIMING_RUNS = 0.2, 5


@cached
def timings(reference: Reference, sample: Sample) -> tuple[float, float]:
    """Seconds to analyse all rows, and to draw the sample and analyse it, with nothing cached."""
    full, design = reference.full, sample.design

    def sampled() -> Result:
        return reference.refit(plan(design.population, design.options).draw(design.options.seed))

    with uncached():
        return _best_time(lambda: refit(full, full.problem.rows)), _best_time(sampled)


def _best_time(work: Callable[[], object]) -> float:
    times: list[float] = []
    while len(times) < TIMING_RUNS and sum(times) < TIMING_SECONDS:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)
