"""A stratified draw from a million rows, against pandas."""

from collections.abc import Iterator

from analytics import cache
from analytics.rows import Rows
from analytics.sampling import draw
from analytics.settings.sampling import Sampling
from analytics.table.frames import from_frame
from benchmarks.timing import Comparison, measurements, median_time


def measure() -> Iterator[Comparison]:
    """Ours gives positions and weights, which is all an analysis needs; pandas copies the rows.

    The second line gives pandas the strata's column alone, so that it has almost nothing to copy.
    """
    frame = measurements(1_000_000)
    population = Rows.of(from_frame(frame))
    options = Sampling(sample="stratified", strata=("class",), rate=0.1)
    ours = median_time(lambda: draw(population, options), runs=9, before=cache.clear)
    work = "Stratified draw of 10 % of 1,000,000 rows, 11 strata"
    for name, data, target in (("41 columns", frame, 5), ("1 column", frame[["class"]], 1)):
        peer = median_time(lambda data=data: data.groupby("class").sample(frac=0.1, random_state=0))
        yield Comparison(work, ours, f"pandas `groupby().sample()`, {name}", peer, target)
