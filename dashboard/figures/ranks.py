"""What NMF has in place of a scree plot: its error by number of components."""

import numpy as np

from analytics.factorisation.ranks import RankErrors
from dashboard.figures.charts import upright
from dashboard.figures.theme import Figure, Look, clickable, packed

KEEP = clickable("k", x=None, y=None, z=None)


def ranks_figure(errors: RankErrors, k: int, look: Look) -> Figure:
    """A click on a point keeps that many components. An error off the scale sits at its top."""
    t, palette, font = look.t, look.palette, look.font_size
    ranks = np.array(errors.ranks)
    top = 100 * np.fmax(1.3 * errors.fitted.max(), 1.3 * min(errors.held_out[0], 1)) or 1
    curves = {
        "fitted": (errors.fitted, palette.accent),
        "held_out": (errors.held_out, palette.extra),
    }
    traces = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": (title := t(f"nmf.{name}")),
            "x": packed(ranks),
            "y": packed(np.minimum(100 * values, top)),
            "customdata": packed(ranks),
            "meta": KEEP,
            "line": {
                "color": colour,
                "width": 1.5,
                "dash": "dot" if name == "held_out" else "solid",
            },
            "marker": {
                "size": [10 if rank == k else 6 for rank in ranks],
                "symbol": ["triangle-up" if 100 * value > top else "circle" for value in values],
                "opacity": 1,
            },
            "hovertext": [f"{title} · {t.percent(100 * value)}" for value in values],
            "hovertemplate": "%{hovertext}<extra></extra>",
            "cliponaxis": False,
        }
        for name, (values, colour) in curves.items()
        if not np.isnan(values).all()
    ]
    kept = upright("rect", k - 0.4, k + 0.4)
    last = max(ranks.max(), 2)
    legend = {"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"}
    return look.figure(
        traces,
        xaxis=look.axis(showgrid=False, range=[0.5, last + 0.5], tick0=1, dtick=1 + last // 21),
        yaxis=look.axis(t("nmf.error_percent"), range=[0, top], nticks=4),
        shapes=[kept | {"fillcolor": palette.grid, "line": {"width": 0}, "layer": "below"}],
        showlegend=True,
        legend=legend | {"font": {"size": font - 1}, "itemclick": False, "itemdoubleclick": False},
        margin={"l": 4 * font, "r": 8, "t": 2 * font, "b": 2 * font},
        hovermode="x",
        meta={"size": [look.width, look.height]},
    )
