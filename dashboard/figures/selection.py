"""The score against the number of variables kept, beside as many principal components."""

from analytics.arrays import Floats
from analytics.selection import Ranked
from dashboard.figures.charts import upright, with_legend
from dashboard.figures.theme import Figure, Look, Trace, clickable, faded, line_trace, packed, plain


def scores_figure(ranked: Ranked, kept: int, look: Look) -> Figure:
    """A click on a point keeps that many variables."""
    t, palette, scores = look.t, look.palette, ranked.scores
    counts = list(range(1, len(ranked.names) + 1))

    def curve(name: str, values: Floats, labels: list[str], colour: str, symbol: str) -> Trace:
        return {
            "name": t(name),
            "mode": "lines+markers",
            "x": counts,
            "y": packed(values),
            "line": {"color": colour},
            "marker": {"symbol": symbol, "size": 7},
            "customdata": counts,
            "meta": clickable("keep"),
            "hovertext": labels,
            "hovertemplate": "%{x} · %{hovertext}<br><b>%{y:.1f} %</b><extra></extra>",
        }

    added = [f"+ {plain(name)}" for name in ranked.names]
    components = [t("selection.components")] * len(counts)
    traces = [
        curve("selection.selected", scores.selected, added, palette.accent, "circle"),
        curve("selection.components", scores.components, components, palette.extra, "diamond"),
    ]
    levels = {"everything": (scores.everything, "dash"), "chance": (scores.chance, "dot")}
    for name, (level, dash) in levels.items():
        if level is not None:
            ends = [[0.5, level], [len(counts) + 0.5, level]]
            legend = {"name": t(f"selection.{name}"), "showlegend": True}
            traces.append(line_trace(ends, palette.muted, 1, dash=dash, **legend))
    shade = {"fillcolor": faded(palette.accent, 0.08), "line": {"width": 0}, "layer": "below"}
    steps = {
        "tick0": 1,
        "dtick": 1 + 24 * len(counts) // max(look.width - 60, 60),
        "range": [0.5, len(counts) + 0.5],
    }
    score = t("selection.accuracy" if ranked.class_ else "selection.inertia")
    return with_legend(
        look,
        traces,
        xaxis=look.axis(t("selection.number"), showgrid=False, tickangle=0, **steps),
        yaxis=look.axis(score, range=[0, 103]),
        shapes=[upright("rect", 0.5, kept + 0.5, **shade)],
    )
