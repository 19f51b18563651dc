"""Non-negative matrix factorisation: V ≈ WH, where W ≥ 0 mixes the profiles H ≥ 0.

It minimises ½‖M ⊙ (V − WH)‖² + αρ(‖W‖₁ + ‖H‖₁) + ½α(1 − ρ)(‖W‖² + ‖H‖²), where M masks blanks.
A row of weight 2 counts twice, in the error and in the penalty.
"""

from dataclasses import replace

import numpy as np

from analytics.arrays import ratio
from analytics.clouds import Cloud, RowCloud
from analytics.factorisation.checks import cautions, refuse_unfit
from analytics.factorisation.model import Profiles
from analytics.factorisation.steadying import steady_fit
from analytics.factorisation.supplementary import supplementary_clouds
from analytics.factorisation.survey import survey_of
from analytics.messages import InputError, Remedy
from analytics.method import Method
from analytics.problem import Problem
from analytics.result import Result

# A component with less than this share of the mass is rounding.
NULL_MASS = 1e-7


def fit(problem: Problem) -> Result:
    rows, names, settings = problem.rows, problem.roles.quantities, problem.settings
    columns = survey_of(problem, settings.alpha or 0)
    refuse_unfit(problem, columns)
    found = steady_fit(problem, columns)
    columns, factors, quality = found.columns, found.factors, found.quality
    alpha = columns.options.alpha or 0

    order = np.argsort(-quality.masses, kind="stable")
    order = order[quality.masses[order] > NULL_MASS * quality.table_mass]
    if not len(order):
        remedy = Remedy("no_penalty", {"alpha": 0})
        raise InputError("penalty_too_strong", alpha=alpha, remedies=[remedy])
    h, masses = factors.h[order], quality.masses[order] * columns.unit
    # Only a penalty settles how W and H share a component's size. Without one, ‖h‖ = 1.
    lengths = np.linalg.norm(h, axis=1, keepdims=True)
    stretch = np.sqrt(columns.unit) if alpha else 1 / lengths
    h = h * stretch
    w = np.multiply(factors.w[order], columns.unit / stretch, dtype=float)

    model = Profiles(columns.source, h, columns.penalty, columns.ends)
    cloud = RowCloud(rows, w.T, model, problem.roles.label, w**2 @ rows.masses)
    extra, (k, m), n = problem.sup_rows, h.shape, len(rows)
    variables = Cloud(names, coord=h.T, contrib=ratio(100 * h.T**2, np.vecdot(h, h)))
    return Result(
        problem,
        n,
        masses,
        100 * masses / masses.sum(),
        model,
        cloud,
        replace(cloud, rows=extra, coord=model.coordinates(extra), inertia=None) if extra else None,
        {"variables": variables, **supplementary_clouds(problem, w, model)},
        {"relative_error": quality.error, "volume": (n * k + k * m) / (n * m), "alpha": alpha},
        notices=(*problem.notices, *cautions(columns, found.cells), *found.notices),
    )


NMF = Method(
    "nmf",
    fit,
    takes=("quantitative",),
    options=("zeros", "alpha", "l1_ratio", "shift"),
    planes=("mixes", "profiles", "individuals"),
    companions=("profiles", "mixes"),
    screes=("ranks",),
    tabs=("components", "predictions"),
    missing="keep",
    nested=False,
    default_axes=3,
)
