"""One column's distribution in the population and in the sample."""

from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Integers, ratio
from analytics.cache import cached
from analytics.sampling.design import Sample
from analytics.sampling.groups import Groups, continuous

MOST_BINS = 30


@dataclass(frozen=True, eq=False)
class Distribution:
    """Percentages per modality, or per bin if there are `edges`."""

    population: Floats
    # The sample as drawn, then with its design weights.
    drawn: Floats
    weighted: Floats
    levels: tuple[str, ...] = ()
    edges: Floats | None = None


@cached
def distribution(sample: Sample, name: str) -> Distribution:
    population, column = sample.design.population, sample.design.population.table[name]
    edges, levels = None, tuple[str, ...]()
    if continuous(column) and not np.isnan(values := population.values(name)).all():
        bins = int(np.clip(np.sqrt(len(sample.rows)), 5, MOST_BINS))
        low, high = np.nanmin(values), np.nanmax(values)
        edges = np.linspace(low, high, bins + 1)
        codes: Integers = np.where(
            np.isnan(values), bins, np.searchsorted(edges[1:-1], values, "right")
        )
        shown = np.arange(bins)
    else:
        codes, modalities = population.codes(name), column.as_nominal().modalities
        shown = np.flatnonzero(np.bincount(codes))
        levels = tuple(modalities[code] for code in shown)

    return Distribution(*_shares(sample, codes, shown), levels, edges)


@cached
def group_shares(sample: Sample, groups: Groups) -> Distribution:
    return Distribution(*_shares(sample, groups.codes, np.arange(len(groups))))


def _shares(sample: Sample, codes: Integers, shown: Integers) -> tuple[Floats, Floats, Floats]:
    drawn, width = codes[sample.chosen], int(shown[-1]) + 1
    tallies = [
        np.bincount(some, weights, width)[shown]
        for some, weights in ((codes, None), (drawn, None), (drawn, sample.weights))
    ]
    whole, raw, weighted = (ratio(100 * tally, tally.sum()) for tally in tallies)
    return whole, raw, weighted
