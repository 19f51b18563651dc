"""A single axis: one distribution per class, with the rows beneath."""

from dataclasses import replace

import numpy as np

from analytics.arrays import Floats, Mask
from analytics.clouds import RowCloud
from analytics.result import Result
from dashboard.figures.colouring import Colouring, Groups
from dashboard.figures.points import MOST_POINTS, legend_layout, point_traces
from dashboard.figures.theme import Figure, Look, Trace, faded, line_trace, plain
from dashboard.wording import axis_title

BINS = 240
# The strip of rows takes this share of the curves' height.
STRIP = 0.22


def smoothed(values: Floats, weights: Floats, edges: Floats) -> Floats:
    """A Gaussian kernel density on the bins, with Silverman's bandwidth, of area Σ weights."""
    step = edges[1] - edges[0]
    masses = np.histogram(values, len(edges) - 1, (edges[0], edges[-1]), weights=weights)[0]
    bandwidth = max(1.06 * values.std() * len(values) ** -0.2 / step, 1.5)
    kernel = np.exp(-0.5 * (np.arange(1 - len(masses), len(masses)) / bandwidth) ** 2)
    return np.asarray(np.convolve(masses, kernel / kernel.sum(), "valid") / step)


def distributions_figure(
    result: Result,
    axis: int,
    colouring: Colouring,
    lit: Mask | None,
    look: Look,
    sup_colouring: Colouring | None = None,
) -> Figure:
    rows, x = result.rows, result.rows.coord[:, axis]
    groups = colouring if isinstance(colouring, Groups) else Groups.single(len(rows))
    margin = 0.15 * (np.ptp(x) or 1)
    edges = np.linspace(x.min() - margin, x.max() + margin, BINS + 1)
    middles, present = (edges[1:] + edges[:-1]) / 2, groups.present(look)
    traces, top = [], 0.0
    for group in present:
        members = groups.codes == group.code
        curve = smoothed(x[members], rows.rows.masses[members], edges)
        fill = {"fill": "tozeroy", "fillcolor": faded(group.colour, 0.22)}
        points = np.column_stack([middles, curve])
        traces.append(line_trace(points, group.colour, 2, **fill, meta={"role": "distribution"}))
        top = max(top, float(curve.max()))

    def strip(cloud: RowCloud, lanes: Floats, inks: Colouring, extra: bool) -> list[Trace]:
        chosen = np.arange(len(cloud) if len(cloud) <= MOST_POINTS else 0)
        jitter = np.random.default_rng(0).uniform(0.25, 0.95, len(chosen))
        depth = -(lanes[chosen] + jitter) * top * STRIP / (len(present) + bool(result.sup_rows))
        flat = replace(cloud, coord=np.column_stack([cloud.coord[chosen, axis], depth]))
        points = point_traces(flat, (0, 1), chosen, inks, look, None if extra else lit, None, extra)
        for trace in points:
            trace["hovertemplate"] = trace["hovertemplate"].replace(" ; %{y:.3~f}", "")
        return points

    lane_of = np.cumsum(groups.counts > 0) - 1.0
    traces += strip(rows, lane_of[groups.codes], colouring, False)
    if extra := result.sup_rows:
        inks = sup_colouring or Groups.single(len(extra))
        traces += strip(extra, np.full(len(extra), len(present)), inks, True)
    font = look.font_size
    return look.figure(
        traces,
        xaxis=look.axis(plain(axis_title(result, axis, look.t))),
        yaxis=look.axis(look.t("figure.density"), showticklabels=False, showgrid=False),
        margin={"l": 3 * font, "r": 12, "t": 3 * font, "b": 3 * font + 8},
        **legend_layout(colouring, look),
    )
