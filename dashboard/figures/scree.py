"""The scree plot: each axis's share, and their running total."""

from collections.abc import Sequence

import numpy as np

from analytics.result import Result
from dashboard.figures.theme import Figure, Look, clickable, packed
from dashboard.wording import term

BARS = 15


def scree_figure(result: Result, shown: Sequence[int], look: Look) -> Figure:
    """Bars are in percent, at x = 1, 2, … A click on one keeps that many axes."""
    t, palette = look.t, look.palette
    percent = result.percent[: max(BARS, result.k + 3)]
    numbers, cumulative = np.arange(len(percent)) + 1, np.cumsum(percent)
    hover = [
        t("figure.scree_hover", axis=term(result, "axis", t), number=i, value=v, share=p, total=c)
        for i, v, p, c in zip(numbers, result.eigenvalues, percent, cumulative, strict=False)
    ]
    common = {
        "x": packed(numbers),
        "customdata": packed(numbers),
        "meta": clickable("k", x=None, y=None, z=None),
        "hovertext": hover,
        "hovertemplate": "%{hovertext}<extra></extra>",
    }
    colours = [
        palette.accent if axis in shown else palette.soft if axis < result.k else palette.faint
        for axis in range(len(percent))
    ]
    roomy = look.width / len(percent) > 1.9 * look.font_size
    bars = {
        "type": "bar",
        "y": packed(percent),
        "marker": {"color": colours, "cornerradius": 2},
        "text": [t.number(share, 0) if roomy and share >= 0.5 else "" for share in percent],
        "textposition": "outside",
        "textangle": 0,
        "textfont": {"size": look.font_size - 1, "shadow": look.halo},
        "constraintext": "none",
        "cliponaxis": False,
    }
    line = {
        "type": "scatter",
        "mode": "lines+markers",
        "y": packed(cumulative),
        "yaxis": "y2",
        "line": {"color": palette.muted, "width": 1},
        "marker": {"size": 4},
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    font, ticks = look.font_size, packed(numbers[:: 1 + len(percent) // 21])
    share = t("statistic.percent", of_share=term(result, "of_share", t))
    fits = len(share) * 0.6 * font < look.height - 2 * font
    return look.figure(
        [bars | common, {"x": common["x"], **line}],
        xaxis=look.axis(
            showgrid=False, tickvals=ticks, tickangle=0, range=[0.4, max(len(percent), 4) + 0.6]
        ),
        yaxis=look.axis(share if fits else "%", range=[0, 1.22 * float(percent.max())], nticks=5),
        yaxis2=look.axis(
            t("statistic.cumulative"),
            overlaying="y",
            side="right",
            range=[0, 104],
            showgrid=False,
            zeroline=False,
            tickvals=[0, 50, 100],
        ),
        margin={"l": 4 * font, "r": 4 * font, "t": 8, "b": 2 * font},
        hovermode="x",
        bargap=0.22,
        meta={"size": [look.width, look.height]},
    )
