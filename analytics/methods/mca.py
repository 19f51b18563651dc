"""Multiple correspondence analysis (ACM), of the indicator table or of the Burt table."""

from collections.abc import Sequence

import numpy as np

from analytics.arrays import Floats
from analytics.axes import NULL, Axes, principal_axes
from analytics.interpretation.placement import Placement
from analytics.interpretation.rarity import rare_modalities, split_passive
from analytics.method import Method
from analytics.problem import Problem
from analytics.result import Matrix, Result
from analytics.table import Column, Nominal
from analytics.table.recoding import Recoded


def fit(problem: Problem) -> Result:
    summary = problem.summary()
    spread, q = summary.spread, len(problem.roles.nominals)
    fitted, passive = split_passive(summary, problem.settings.passive)
    scale = summary.metric(fitted, 1 / np.sqrt(q * spread.mean[fitted]))
    axes = principal_axes(spread, scale, problem.width)
    placed = Placement.on(axes, summary, scale, problem.width)

    covariance = spread.covariance(fitted, fitted)
    burt_inertia = float(scale[fitted] ** 2 @ covariance**2 @ scale[fitted] ** 2)
    statistics = corrected_rates(axes, q, None if len(passive) else burt_inertia)
    points = placed.profiles
    if problem.settings.table == "burt":
        # Same axes; the eigenvalues are squared, and modalities shrink to their barycentres.
        axes, points = Axes(axes.eigenvalues**2, axes.vectors, burt_inertia), placed.centres

    clouds = {
        "modalities": points(fitted),
        "variables": placed.links(summary.quantities, summary.modalities),
        **placed.supplementary(),
        "sup_modalities": points(np.concatenate([passive, summary.sup_modalities])),
    }
    labels, shares = summary.named(fitted), spread.mean[fitted]
    burt = Matrix(labels, labels, (covariance + np.outer(shares, shares)) * spread.weight)
    notices = rare_modalities(problem, summary, fitted)
    return placed.result(
        problem, axes, clouds, notices, statistics=statistics, matrices={"burt": burt}
    )


def corrected_rates(axes: Axes, q: int, burt_inertia: float | None) -> dict[str, Floats]:
    """Percentages that leave out what the coding alone adds. They cover the axes above 1/Q."""
    excess = axes.eigenvalues[axes.eigenvalues > (1 + NULL) / q] - 1 / q
    if q == 1 or not len(excess):
        return {}
    corrected = (q / (q - 1) * excess) ** 2
    rates = {"benzecri_percent": 100 * corrected / corrected.sum()}
    if burt_inertia is not None:
        off_diagonal = q / (q - 1) * (burt_inertia - axes.inertia / q)
        rates["greenacre_percent"] = 100 * corrected / off_diagonal
    return rates


def _choose(columns: Sequence[Column]) -> list[Column]:
    nominals: list[Column] = [column for column in columns if isinstance(column, Nominal)]
    # Choosing the classes of one quantity must not drive the others out.
    binned = sum(isinstance(c, Recoded) and c.recoder.numeric for c in nominals)
    return nominals if len(nominals) - binned >= 2 else list(columns)


MCA = Method(
    "mca",
    fit,
    takes=("nominal",),
    choose=_choose,
    options=("table",),
    planes=("modalities", "individuals"),
    companions=("links", "individuals", "circle"),
    tabs=("recoding", "burt"),
)
