"""Factor analysis of mixed data (AFDM): quantities as in normed PCA, modalities as in MCA."""

import numpy as np

from analytics.axes import principal_axes
from analytics.interpretation.placement import Placement
from analytics.interpretation.rarity import rare_modalities, split_passive
from analytics.method import Method
from analytics.problem import Problem
from analytics.result import Result


def fit(problem: Problem) -> Result:
    summary = problem.summary()
    quantities = summary.quantities
    modalities, passive = split_passive(summary, problem.settings.passive)
    scale = summary.standardising()
    scale[modalities] = 1 / np.sqrt(summary.spread.mean[modalities])
    axes = principal_axes(summary.spread, scale, problem.width)
    placed = Placement.on(axes, summary, scale, problem.width)
    clouds = {
        "variables": placed.arrows(quantities),
        "modalities": placed.centres(modalities),
        "links": placed.links(quantities, summary.modalities),
        **placed.supplementary(),
        "sup_modalities": placed.centres(np.concatenate([passive, summary.sup_modalities])),
    }
    notices = summary.constants() + rare_modalities(problem, summary, modalities)
    return placed.result(problem, axes, clouds, notices)


FAMD = Method(
    "famd",
    fit,
    takes=("quantitative", "nominal"),
    choose=list,
    planes=("individuals", "modalities"),
    companions=("circle", "modalities", "links"),
    tabs=("recoding",),
)
