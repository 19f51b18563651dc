"""Columns that take no part in the fit, placed on its components."""

from dataclasses import replace

import numpy as np

from analytics.arrays import Floats
from analytics.cache import uncached
from analytics.clouds import Cloud
from analytics.factorisation.cells import Source
from analytics.factorisation.model import Profiles, best_mix
from analytics.interpretation.placement import Placement
from analytics.problem import Problem
from analytics.rows import Rows
from analytics.summary import summarise_columns
from analytics.table import Column, Quantity, Table


def supplementary_clouds(problem: Problem, w: Floats, model: Profiles) -> dict[str, Cloud]:
    """A quantity gets the column of H that rebuilds it best; a modality, its rows' mean W."""
    rows, quantities, nominals = (
        problem.rows,
        problem.roles.sup_quantities,
        problem.roles.sup_nominals,
    )
    if not quantities and not nominals:
        return {}
    values = Source.of(quantities, model.source.zeros_missing).values(rows)
    # Longer than any column's name, so that none is the same.
    stem = "w" * max(map(len, (*quantities, *nominals)))
    components = [f"{stem}{j}" for j in range(len(w))]
    columns: list[Column] = [
        *map(Quantity, components, w, strict=True),
        *map(Quantity, quantities, values, strict=True),
    ]
    columns += [replace(rows.table[n].as_nominal(), codes=rows.codes(n)) for n in nominals]
    scores = Rows(Table(tuple(columns)), slice(0, len(rows)), rows.weights)
    with uncached():
        summary = summarise_columns(scores, components, (), quantities, nominals)
    scale = summary.metric(summary.quantities, 1)
    placed = Placement(summary, np.eye(len(scale), len(w)), scale, centred=False)

    clouds = {"sup_links": placed.links(summary.sup_quantities, summary.sup_modalities)}
    if quantities:
        h = best_mix(w, values.T, model.penalty, rows.weights)
        clouds["sup_variables"] = Cloud(quantities, h.T, placed.cor[summary.sup_quantities])
    if nominals:
        clouds["sup_modalities"] = replace(placed.centres(summary.sup_modalities), cos2=None)
    return clouds
