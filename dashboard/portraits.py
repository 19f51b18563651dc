"""Groups of rows in words and in tables: their most marked traits, and their typical rows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from analytics.arrays import Integers
from analytics.findings import Clusters
from analytics.findings.clusters import typical_rows
from analytics.findings.contributions import row_point
from analytics.findings.description import Traits, describe_clusters
from analytics.findings.statements import Point
from analytics.result import Result
from dashboard.grids import Field, Grid
from dashboard.locales import Translator
from dashboard.reading import name_part
from dashboard.sentences import Part, sentence
from dashboard.wording import level_name

NAMED = 3


def portraits(result: Result, clusters: Clusters, t: Translator) -> list[list[list[Part]]]:
    """A few sentences per cluster."""
    found, written = describe_clusters(result, clusters), []
    for code, typical in enumerate(typical_rows(result, clusters, NAMED)):
        named: dict[str, Sequence[Point]] = {}
        for traits, keys in ((found.means, ("high", "low")), (found.shares, ("often", "seldom"))):
            ranked = traits.ranked(code)
            above = traits.vtest[code, ranked] > 0
            high, low = ranked[above][:NAMED], ranked[~above]
            if traits.columns is not None:  # more of one modality already means fewer of the others
                low = low[~np.isin(traits.columns[low], traits.columns[high])]
            for key, among in zip(keys, (high, low), strict=True):
                named[key] = [Point(traits.labels[j], "variable") for j in among[:NAMED]]
        named["typical"] = [row_point(result, place) for place in typical.tolist()]
        listed = {key: [name_part(point, t) for point in points] for key, points in named.items()}
        written.append([sentence(t, f"clusters.{k}", names=v) for k, v in listed.items() if v])
    return written


def traits_grid(traits: Traits, group: int, order: Integers, t: Translator) -> Grid:
    kind, unit, decimals = ("means", 1, None) if traits.covered is None else ("shares", 100, 1)
    fields = [
        Field(t(f"ask.{kind}"), [level_name(traits.labels[j], t) for j in order]),
        Field(t("measure.vtest"), traits.vtest[group, order], "", 2, t("measure.vtest.help")),
        Field(t(f"ask.{kind}.inside"), unit * traits.inside[group, order], "", decimals),
        Field(t(f"ask.{kind}.overall"), unit * traits.overall[order], "", decimals),
    ]
    if traits.covered is not None:
        covered = 100 * traits.covered[group, order]
        fields.append(Field(t("ask.covered"), covered, "", 1, t("ask.covered.help")))
    return Grid(t(f"ask.{kind}.title"), fields)


def cluster_grids(result: Result, clusters: Clusters, t: Translator) -> dict[str, Grid]:
    """The marked variables of all clusters in one table, then their marked modalities."""
    found = describe_clusters(result, clusters)
    tables = {}
    for kind, traits in (("means", found.means), ("shares", found.shares)):
        grids = [traits_grid(traits, c, traits.ranked(c), t) for c in range(len(clusters))]
        numbers = np.repeat(np.arange(len(grids)) + 1, [len(grid) for grid in grids])
        fields = [
            replace(same[0], values=np.concatenate([field.values for field in same]))
            for same in zip(*(grid.fields for grid in grids), strict=True)
        ]
        if len(numbers):
            first = Field(t("colour.cluster"), numbers, decimals=0)
            tables[kind] = Grid(t(f"clusters.{kind}"), [first, *fields])
    return tables
