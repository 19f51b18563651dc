"""With few known cells, a bare fit can rebuild a blank as anything. A penalty stops that."""

from dataclasses import dataclass, replace

import numpy as np

from analytics.factorisation.cells import Cells
from analytics.factorisation.descent import Factors
from analytics.factorisation.quality import Quality, assess
from analytics.factorisation.solver import factorise
from analytics.factorisation.survey import Survey, survey_of
from analytics.messages import Notice, Remedy
from analytics.problem import Problem

# A blank rebuilt above this many times the largest known value is a sign of overfitting;
# on a scale of marks, less is enough.
WILD, WILD_MARK = 2, 1.3


@dataclass(frozen=True, eq=False)
class Fit:
    # Its options hold the penalty that was used.
    columns: Survey
    cells: Cells
    factors: Factors
    quality: Quality
    notices: tuple[Notice, ...] = ()


def _fit(problem: Problem, columns: Survey) -> Fit:
    objective = columns.objective(problem.rows)
    factors = factorise(objective, problem.width, problem.settings.seed)
    return Fit(columns, objective.cells, factors, assess(objective.cells, factors))


def steady_fit(problem: Problem, columns: Survey) -> Fit:
    """Under the penalty asked for. If none is and the fit is wild, under one that suits."""
    fit, asked = _fit(problem, columns), problem.settings.alpha
    if asked or fit.quality.highest_guess <= (WILD_MARK if np.isfinite(columns.ends[1]) else WILD):
        return fit
    guess, known = fit.quality.highest_guess * columns.unit, columns.unit
    if asked == 0:
        remedy = Remedy("add_penalty", {"alpha": None})
        notice = Notice("nmf_overfit", guess=guess, known=known, remedies=[remedy])
        return replace(fit, notices=(notice,))
    alpha = _steadying_alpha(fit)
    notice = Notice("nmf_penalised", setting="alpha", alpha=alpha, guess=guess, known=known)
    return replace(_fit(problem, survey_of(problem, alpha)), notices=(notice,))


def _steadying_alpha(fit: Fit) -> float:
    """An L2 penalty takes α off each singular value: here, a part of what noise alone reaches."""
    columns, quality, cells = fit.columns, fit.quality, fit.cells
    m, weights = len(columns.names), columns.rows.weights
    size = m * cells.weigh(np.ones(len(cells))).sum()
    noise = np.sqrt(max(quality.residual, 0.01 * quality.total) / size) * columns.unit
    reach = noise * np.sqrt([m, len(cells) if weights is None else float(weights.sum())]).sum()
    return min(float(f"{reach / 3:.1g}"), 1e12)
