"""Principal component analysis (ACP): normed, centred or general."""

from analytics.axes import principal_axes
from analytics.interpretation.placement import Placement
from analytics.method import Method
from analytics.problem import Problem
from analytics.result import Result


def fit(problem: Problem) -> Result:
    normed, centred = problem.settings.scale == "normed", problem.settings.scale != "none"
    summary = problem.summary()
    scale = summary.standardising() if normed else summary.metric(summary.quantities, 1)
    if centred:
        scale[summary.deviation == 0] = 0
    axes = principal_axes(summary.spread, scale, problem.width, centred)
    placed = Placement.on(axes, summary, scale, problem.width, centred)
    clouds = {
        "variables": placed.arrows(summary.quantities, normed),
        **placed.supplementary(normed),
    }
    return placed.result(problem, axes, clouds, summary.constants() if centred else [])


PCA = Method("pca", fit, takes=("quantitative",), options=("scale",))
