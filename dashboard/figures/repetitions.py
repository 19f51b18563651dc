"""What repeated draws show: spreads under each design, and the angle by sample size."""

from collections.abc import Mapping

import numpy as np

from analytics.arrays import Floats
from analytics.result import Result
from analytics.sampling.repetition import CLOSE, Curve
from dashboard.figures.charts import with_legend
from dashboard.figures.theme import Figure, Look, Trace, faded, line_trace, packed, plain, segments
from dashboard.wording import axis_name


def _box(name: str, number: int, look: Look, **options: object) -> Trace:
    colour = look.colour(number)
    return {
        "type": "box",
        "name": name,
        "line": {"color": colour, "width": 1.4},
        "fillcolor": faded(colour, 0.15),
        "marker": {"color": faded(colour, 0.5), "size": 4, "symbol": look.symbol(number)},
        **options,
    }


def _truth(points: Floats, look: Look) -> Trace:
    name = look.t("sample.population")
    return line_trace(points, look.palette.ink, 1.2, dash="dash", name=name, showlegend=True)


def estimates_figure(means: Mapping[str, Floats], truth: float, title: str, look: Look) -> Figure:
    """One point per draw, under each design's box."""
    traces = [
        _box(name, i, look, x0=i, y=values.tolist(), boxpoints="all", jitter=0.9, pointpos=0)
        | {"width": 0.55, "showlegend": False, "hoverinfo": "y", "hoveron": "boxes"}
        for i, (name, values) in enumerate(means.items())
    ]
    traces.append(_truth(np.array([[-0.5, truth], [len(means) - 0.5, truth]]), look))
    ticks = {"tickvals": list(range(len(means))), "ticktext": list(means)}
    return with_legend(
        look,
        traces,
        xaxis=look.axis("", **ticks, showgrid=False, zeroline=False),
        yaxis=look.axis(plain(title), zeroline=False, automargin=True, hoverformat=".4~g"),
    )


def eigenvalues_figure(
    eigenvalues: Mapping[str, Floats], full: Result, title: str, look: Look
) -> Figure:
    """`eigenvalues` has one line per draw and one column per axis."""
    axes = np.arange(next(iter(eigenvalues.values())).shape[1])
    traces = [
        _box(name, i, look, x=np.tile(axes, len(v)).tolist(), y=v.ravel().tolist(), hoverinfo="y")
        for i, (name, v) in enumerate(eigenvalues.items())
    ]
    truths = np.column_stack([axes, full.eigenvalues[axes]])
    half = np.array([0.42, 0])
    traces.append(_truth(segments(truths - half, truths + half), look))
    names = [plain(axis_name(full, axis, look.t)) for axis in axes.tolist()]
    return with_legend(
        look,
        traces,
        boxmode="group",
        xaxis=look.axis(tickvals=axes.tolist(), ticktext=names, showgrid=False, zeroline=False),
        yaxis=look.axis(title, rangemode="tozero", automargin=True, hoverformat=".4~g"),
    )


def curve_figure(curve: Curve, rows: int, angle: float, look: Look) -> Figure:
    """`rows` and `angle` are those of the sample on show."""
    t, palette = look.t, look.palette
    hover = f"%{{x:,.0f}} {t('sample.rows_unit')}: %{{y:.1f}}°<extra></extra>"

    def series(name: str, x: object, y: object, **style: object) -> Trace:
        return {"name": t(name), "x": packed(x), "y": packed(y), "hovertemplate": hover, **style}

    line = {"mode": "lines+markers", "line": {"color": palette.accent}}
    band = {"mode": "lines+markers", "line": {"color": palette.soft}, "fill": "tonexty"}
    point = {"color": palette.extra, "size": 11, "symbol": "diamond"}
    span = [[min(curve.rows[0], rows), CLOSE], [max(curve.rows[-1], rows), CLOSE]]
    traces = [
        series("sample.size.median", curve.rows, curve.median, **line),
        series(
            "sample.size.high", curve.rows, curve.high, **band, fillcolor=faded(palette.soft, 0.2)
        ),
        series("sample.size.own", [rows], [angle], mode="markers", marker=point),
        line_trace(span, palette.muted, dash="dash", name=f"{t.number(CLOSE)}°", showlegend=True),
    ]
    ticks = [step * 10**power for power in range(10) for step in (1, 2, 5)]
    sizes = {"type": "log", "tickvals": ticks, "tickformat": ",d"}
    figure = with_legend(
        look,
        traces,
        xaxis=look.axis(t("sample.size.rows"), **sizes),
        yaxis=look.axis(t("sample.size.angle"), rangemode="tozero", ticksuffix="°"),
    )
    figure["layout"]["legend"]["traceorder"] = "normal"
    return figure
