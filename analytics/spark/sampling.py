"""Planning a draw from counts over the whole table. The sizes are the local designs'."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from analytics.arrays import Floats, Integers, ratio
from analytics.cache import cached
from analytics.messages import InputError, Remedy
from analytics.rows import Rows
from analytics.sampling import Design, Sample, described, lottery
from analytics.sampling.allocation import cluster_size, needs_spreads, simple_size, stratum_sizes
from analytics.sampling.groups import Groups, continuous, default_cluster, default_strata
from analytics.settings.sampling import Sampling
from analytics.spark.census import as_modalities, check_groups, distinct
from analytics.spark.changes import default_bins
from analytics.spark.draws import ClusterDraw, Crossing, Draw, RowDraw, values_of
from analytics.spark.route import Batch, Route
from analytics.spark.scan import Scan, starts_of, total_over
from analytics.spark.table import SparkTable
from analytics.table import arrow

# The rows of the groups are on the cluster.
NO_CODES = np.zeros(0, dtype=np.intp)
ANY_RANK = np.iinfo(np.int64).max


@dataclass(frozen=True, eq=False, kw_only=True)
class _Counted(Rows):
    """A few rows at hand, out of a known number."""

    number: int

    @property
    def count(self) -> int:
        return self.number


@dataclass(frozen=True, eq=False, kw_only=True)
class _SparkSample(Sample):
    by_stratum: Counter[int]

    def tally(self, groups: Groups) -> Integers:
        return np.array([self.by_stratum[stratum] for stratum in range(len(groups))])


@dataclass(frozen=True, eq=False)
class _Census:
    # The population's rows by partition.
    sizes: Counter[int]
    keys: Integers
    # Per stratum: its rows, then the known cells, sum and sum of squares of each gauged column.
    sums: Floats

    def __add__(self, other: _Census) -> _Census:
        keys = np.union1d(self.keys, other.keys)
        sums = np.zeros((len(keys), self.sums.shape[1]))
        for part in (self, other):
            sums[np.searchsorted(keys, part.keys)] += part.sums
        return _Census(self.sizes + other.sizes, keys, sums)

    @property
    def counts(self) -> Integers:
        return self.sums[:, 0].astype(np.int64)

    @property
    def spreads(self) -> Floats:
        """As `groups.spreads_within` gives them."""
        known, sums, squares = (self.sums[:, 1 + j :: 3] for j in range(3))
        within = ratio(np.maximum(squares - ratio(sums**2, known), 0), np.maximum(known - 1, 0))
        overall = ratio(squares.sum(0), known.sum(0)) - ratio(sums.sum(0), known.sum(0)) ** 2
        return np.asarray(np.sqrt(ratio(within, np.maximum(overall, 0)).sum(axis=1)))


def _count(crossing: Crossing, origins: dict[str, float], partition: int, batch: Batch) -> _Census:
    rows = batch.population
    keys, strata = np.unique(crossing.keys(rows), return_inverse=True)
    terms = [np.ones(len(rows))]
    for name, origin in origins.items():
        known = ~np.isnan(values := rows.values(name))
        gaps = np.where(known, values - origin, 0)
        terms += [known.astype(float), gaps, gaps**2]
    sums = np.column_stack([np.bincount(strata, term, len(keys)) for term in terms])
    return _Census(Counter({partition: len(rows)}), keys, sums.astype(float))


@cached
def _census(
    table: SparkTable, route: Route, crossing: Crossing, gauged: tuple[str, ...]
) -> _Census:
    if not (route.filters or crossing.steps):
        return _Census(table.survey.sizes, np.zeros(1, np.int64), np.array([[table.size]], float))
    # Any value of the column keeps its squares from cancelling.
    columns = [table.quantity(name) for name in gauged]
    origins = {c.name: float(next(iter(c.values[~c.blanks()]), 0)) for c in columns}
    names = [*gauged, *(name for name, _ in crossing.steps)]
    census = total_over(table.source, route.only(names), partial(_count, crossing, origins))
    if (total := census.sizes.total()) < 2:
        raise InputError("too_few_rows", count=total, total=table.size)
    return census


@dataclass(frozen=True, eq=False)
class _Queue:
    """Per stratum, the rows whose ticket clearly wins; and the few that are in doubt."""

    winners: Integers
    # One line per row: its stratum, its ticket and its rank.
    waiting: Integers

    def __add__(self, other: _Queue) -> _Queue:
        return _Queue(self.winners + other.winners, np.concatenate([self.waiting, other.waiting]))


def _queue(hopeful: RowDraw, low: Floats, partition: int, batch: Batch) -> _Queue:
    rows = batch.population
    strata = hopeful.strata(rows)
    tickets = lottery.tickets(len(rows), hopeful.seed, batch.rank)
    wins = tickets < low[strata]
    doubt = np.flatnonzero(~wins & (tickets <= hopeful.last_ticket[strata]))
    waiting = np.column_stack([strata[doubt], tickets[doubt], batch.rank + doubt])
    return _Queue(np.bincount(strata[wins], minlength=len(low)), waiting)


def _with_chances(draw: RowDraw, chances: Floats) -> RowDraw:
    return replace(draw, last_ticket=lottery.last_tickets(chances))


def _exactly(table: SparkTable, route: Route, draw: RowDraw, design: Design) -> RowDraw:
    """Finds each stratum's last winning ticket. About 10 √n tickets reach the driver."""
    sizes, counts = design.sizes.astype(np.int64), design.strata.counts
    margin = lottery.MARGIN * (np.sqrt(sizes) + 2)
    while True:
        hopeful = _with_chances(draw, (sizes + margin) / counts)
        work = partial(_queue, hopeful, (sizes - margin) / counts * lottery.TICKETS)
        queue = total_over(table.source, route.only(draw.names), work)
        lengths = np.bincount(queue.waiting[:, 0], minlength=len(sizes))
        places = sizes - queue.winners
        if ((places >= 1) & (places <= lengths)).all():
            break
        margin = 2 * margin
    last = queue.waiting[np.lexsort(queue.waiting.T[::-1])][
        np.cumsum(lengths) - lengths + places - 1
    ]
    return replace(draw, last_ticket=last[:, 1], last_rank=last[:, 2])


def _strata(table: SparkTable, route: Route, options: Sampling) -> tuple[Crossing, _Census, Groups]:
    names = tuple(dict.fromkeys(options.strata or default_strata(table)))
    crossing = Crossing(
        tuple(
            (name, default_bins(table, name))
            if continuous(table[name])
            else (name, as_modalities(table, name))
            for name in names
        )
    )
    columns = crossing.columns(Rows.of(table))
    widths = [len(column.modalities) for column in columns]
    check_groups(min(math.prod(widths), table.size), list(names))
    gauged: tuple[str, ...] = ()
    if needs_spreads(options):
        gauged = (options.neyman,) if options.neyman else tuple(c.name for c in table.quantities)
        if not gauged:
            remedy = Remedy("share_proportionally", {"allocation": None})
            raise InputError("neyman_needs_quantity", remedies=[remedy])
    census = _census(table, route, crossing, gauged)
    if (count := len(census.keys)) == census.sizes.total():
        remedy = Remedy("default_strata", {"strata": None, "stratum_rate": None})
        raise InputError(
            "stratum_per_row", columns=names, count=count, high=count - 1, remedies=[remedy]
        )
    keys = np.unravel_index(census.keys, widths)
    return crossing, census, Groups(NO_CODES, census.counts, tuple(columns), keys)


def _of_rows(table: SparkTable, route: Route, options: Sampling) -> tuple[Route, Design]:
    if options.sample == "stratified":
        crossing, census, strata = _strata(table, route, options)
        spreads = census.spreads if needs_spreads(options) else None
        levels = strata.levels if options.stratum_rate else ()
        sizes, independent = (
            stratum_sizes(strata.counts, options, spreads, levels),
            options.one_pass,
        )
    else:
        crossing, independent = Crossing(), options.sample == "bernoulli"
        if options.replace and not independent:
            raise InputError("spark_replace", remedies=[Remedy("spark_once", {"replace": None})])
        census = _census(table, route, crossing, ())
        strata = Groups(NO_CODES, census.counts)
        sizes = np.array([simple_size(census.sizes.total(), options)])
    design = Design(_population(table, census), options, strata, sizes, independent)
    weighted = options.design_weights and not design.self_weighting
    anyone = np.full(len(sizes), ANY_RANK)
    draw = RowDraw(
        options.seed, crossing, census.keys, anyone, anyone, strata.counts / sizes, weighted
    )
    route = replace(route, ranks=starts_of(census.sizes))
    draw = (
        _with_chances(draw, design.rates) if independent else _exactly(table, route, draw, design)
    )
    return replace(route, draw=draw), design


def _of_clusters(table: SparkTable, route: Route, options: Sampling) -> tuple[Route, Design]:
    name = options.cluster or default_cluster(table)
    population = _population(table, _census(table, route, Crossing(), ()))
    (clusters,) = distinct(table.source, route, [table[name]])
    count, coded = len(clusters), clusters.as_nominal()
    size = np.array([cluster_size(count, population.count, options, name)])
    units = Groups.whole(count)
    chosen = np.argsort(coded.codes)[lottery.exactly(units.codes, units.counts, size, options.seed)]
    draw: Draw = ClusterDraw(name, values_of(clusters).take(arrow.from_numpy(chosen)), count / size)
    groups = Groups(NO_CODES, np.ones(count, dtype=int), (coded,))
    design = Design(population, options, units, size.astype(float), clusters=groups)
    return replace(route, draw=draw), design


def _population(table: SparkTable, census: _Census) -> Rows:
    return _Counted(table, slice(0, 0), number=census.sizes.total())


@cached
def planned(table: SparkTable, route: Route, options: Sampling) -> tuple[Route, Design]:
    """The route with its draw, and the design that it follows."""
    return (_of_clusters if options.sample == "cluster" else _of_rows)(table, route, options)


def sample_of(design: Design, draw: Draw, scan: Scan, held: Rows) -> Sample:
    """`held` are the rows at hand among those drawn."""
    drawn = scan.samples["drawn"]
    weights = draw.weights[drawn.marks.astype(np.intp)]
    weighted = isinstance(draw, RowDraw) and draw.weighted
    rows = _Counted(held.table, held.index, weights if weighted else None, number=drawn.count)
    return described(_SparkSample(rows, weights, design, NO_CODES, by_stratum=scan.drawn))
