"""A design says how likely each row is to be drawn. With a seed, it gives a sample."""

from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Integers
from analytics.messages import InputError, Notice
from analytics.rows import Rows
from analytics.sampling import lottery
from analytics.sampling.allocation import (
    cluster_size,
    needs_spreads,
    simple_size,
    stratum_sizes,
)
from analytics.sampling.groups import (
    Groups,
    clusters_of,
    default_cluster,
    default_strata,
    spreads_within,
    strata_of,
)
from analytics.settings.sampling import Sampling


@dataclass(frozen=True, eq=False)
class Design:
    """Every design draws units within strata. Most have one stratum, and rows for units."""

    population: Rows
    options: Sampling
    # The units' strata.
    strata: Groups
    # Units drawn per stratum: exactly, or on average if `independent`.
    sizes: Floats
    # Each unit is kept or not regardless of the others.
    independent: bool = False
    replace: bool = False
    # The units, when they are not single rows.
    clusters: Groups | None = None

    @property
    def rates(self) -> Floats:
        """Per stratum, the number of times that a unit is drawn on average."""
        return np.asarray(self.sizes / self.strata.counts)

    @property
    def expected_rows(self) -> float:
        return float(self.rates[0] * len(self.population) if self.clusters else self.sizes.sum())

    @property
    def self_weighting(self) -> bool:
        return bool(np.allclose(self.rates, self.rates[0], rtol=1e-12, atol=0))

    def draw(self, seed: int) -> Sample:
        codes, counts = self.strata.codes, self.strata.counts
        if self.replace:
            chosen = lottery.with_replacement(len(codes), int(self.sizes[0]), seed)
        elif self.independent:
            chosen = lottery.each_with_chance(codes, self.rates, seed)
        else:
            chosen = lottery.exactly(codes, counts, self.sizes.astype(np.int64), seed)
        if self.clusters:
            drawn = np.zeros(len(codes), dtype=bool)
            drawn[chosen] = True
            chosen = np.flatnonzero(drawn.take(self.clusters.codes))
        units = self.clusters.codes[chosen] if self.clusters else chosen
        weights = (counts / self.sizes).take(codes[units])
        rows = self.population.subset(chosen)
        if self.options.design_weights and not self.self_weighting:
            rows = rows.weighted(weights)
        return Sample(rows, weights, self, chosen)


@dataclass(frozen=True, eq=False)
class Sample:
    # The rows drawn, in the table's order, weighted as the analysis should weigh them.
    rows: Rows
    # The design weights: how many rows of the population each one stands for.
    weights: Floats
    design: Design
    # Where the rows lie in the population, which filters may make smaller than the table.
    chosen: Integers
    notices: tuple[Notice, ...] = ()

    def tally(self, groups: Groups) -> Integers:
        """The rows drawn in each group."""
        return np.bincount(groups.codes[self.chosen], minlength=len(groups))


def plan(population: Rows, options: Sampling) -> Design:
    """The design that the settings ask for, or an error that gives the possible sizes."""
    total = len(population)
    if total < 2:
        raise InputError("too_few_rows", count=total, total=len(population.table))
    if options.sample == "stratified":
        return _stratified(population, options)
    if options.sample == "cluster":
        return _clustered(population, options)

    size, bernoulli = np.array([simple_size(total, options)]), options.sample == "bernoulli"
    replace = options.replace and not bernoulli
    return Design(population, options, Groups.whole(total), size, bernoulli, replace)


def _stratified(population: Rows, options: Sampling) -> Design:
    strata = strata_of(population, options.strata or default_strata(population.table))
    spreads = spreads_within(population, strata, options.neyman) if needs_spreads(options) else None
    levels = strata.levels if options.stratum_rate else ()
    sizes = stratum_sizes(strata.counts, options, spreads, levels)
    return Design(population, options, strata, sizes, options.one_pass)


def _clustered(population: Rows, options: Sampling) -> Design:
    name = options.cluster or default_cluster(population.table)
    clusters = clusters_of(population, name)
    size = np.array([float(cluster_size(len(clusters), len(population), options, name))])
    return Design(population, options, Groups.whole(len(clusters)), size, clusters=clusters)
