"""NMF's factors: each row's mix of components, each component's profile, and V beside WH."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from analytics.arrays import Floats, Integers, ratio
from analytics.factorisation.mixes import bands, by_dominant, column_mixes, profiles_of
from analytics.result import Result
from dashboard.figures.canvas import text_width
from dashboard.figures.charts import upright
from dashboard.figures.theme import Figure, Look, Trace, clickable, faded, packed, plain, shortened
from dashboard.wording import axis_name

MOST_TILES, MOST_BANDS = 2400, 150
# Pixels that a line needs to bear a label.
LABELLED_LINE = 9.5
HOVER = "%{hovertext}<extra></extra>"


def _fitted_text(text: str, room: float, size: float) -> str:
    length = int(len(text) * room / max(text_width(text, size), 1))
    return plain(shortened(text, max(length, 2)))


def _lines(
    names: Sequence[str], places: Any, count: int, size: float, look: Look
) -> tuple[dict[str, Any], int]:
    """A vertical axis of `count` lines read from the top, and the margin that its names take."""
    names = [look.called(name) for name in names]
    room = min(max((text_width(name, size) for name in names), default=0), 0.38 * look.width)
    axis = look.axis(
        range=[count - 0.5, -0.5],
        tickvals=packed(places),
        ticktext=[_fitted_text(name, room + 1, size) for name in names],
        tickfont={"size": size, "color": look.palette.ink},
        ticks="",
        showgrid=False,
        zeroline=False,
    )
    return axis, int(room) + 14


def _by_component(
    result: Result, traces: list[Trace], lines: tuple[dict[str, Any], int], look: Look, **more: Any
) -> Figure:
    """One column per component, each one unit wide."""
    t, size, (yaxis, left) = look.t, look.font_size, lines
    room = (look.width - left - 8) / result.k - 4
    titles = []
    for j in range(result.k):
        name, share = axis_name(result, j, t), t.percent(result.percent[j], 0)
        if text_width(name, size) > room and (j not in result.axis_names or room < 3 * size):
            name = str(j + 1)
        share = share if text_width(t.percent(88, 0), size - 1) < room else ""
        titles.append(f"<b>{_fitted_text(name, max(room, 2 * size), size)}</b><br>{share} ")
    step = int(1.5 * size / (room + 4)) + 1
    xaxis = look.axis(
        range=[0, result.k],
        side="top",
        tickvals=[j + 0.5 for j in range(0, result.k, step)],
        ticktext=titles[::step],
        tickangle=0,
        tickfont={"size": size - 1, "color": look.palette.ink},
        ticks="",
        showgrid=False,
        zeroline=False,
    )
    return look.figure(
        traces,
        xaxis=xaxis,
        yaxis=yaxis,
        barmode="overlay",
        margin={"l": left, "r": 8, "t": 3 * size + 2, "b": 4},
        meta={"size": [look.width, look.height], **more},
    )


def _line_room(look: Look) -> int:
    return look.height - 3 * look.font_size - 6


def mixes_figure(result: Result, look: Look, chosen: int | None = None) -> Figure:
    """A heat map of shares, made of bars so that it exports as vectors.

    `chosen` is the number of a row to outline. `meta` has `rows_per_line`, above 1 on a tall
    table, and `full`, the share that takes the full colour.
    """
    t, palette = look.t, look.palette
    found = bands(result, min(MOST_BANDS, MOST_TILES // result.k))
    count, single = len(found.mixes), len(found.mixes) == len(found.order)
    height = _line_room(look) / count
    if single:
        names, numbers = result.rows.names(found.order), result.rows.rows.numbers[found.order]
    else:
        names = [t("nmf.band", count=size) for size in np.diff(found.edges)]
    size = min(look.font_size, height - 1)
    labelled = single and height >= LABELLED_LINE
    if labelled:
        lines = _lines(names, np.arange(count), count, size, look)
    else:
        middles = (found.counts.cumsum() - found.counts / 2) * count / len(found.order) - 0.5
        roomy = found.counts / len(found.order) * _line_room(look) > look.font_size
        sizes = [t("nmf.rows", count=rows) for rows in found.counts[roomy]]
        lines = _lines(sizes, middles[roomy], count, look.font_size, look)

    traces, full = [], float(np.ceil(10 * found.mixes.max() - 1e-9) / 10)
    for j, shares in enumerate(found.mixes.T):
        colour, component = look.colour(j), plain(axis_name(result, j, t))
        texts = [t.percent(100 * share, 0) for share in shares]
        trace: Trace = {
            "type": "bar",
            "orientation": "h",
            "name": component,
            "base": j + 0.01,
            "x": [0.98] * count,
            "y": packed(np.arange(count)),
            "width": 1 - labelled / height,
            "marker": {
                "color": packed(shares),
                "colorscale": [[0, faded(colour, 0.03)], [1, faded(colour, 1)]],
                "cmin": 0,
                "cmax": full,
                "line": {"width": 0},
            },
            "hovertext": [
                f"<b>{plain(name)}</b><br>{component} · {text}"
                for name, text in zip(names, texts, strict=True)
            ],
            "hovertemplate": HOVER,
        }
        if single:
            trace["customdata"] = packed(numbers)
            trace["meta"] = clickable("predict", tab="predictions", view=None, row=None)
        traces.append(trace)
    per_line = len(found.order) / count
    figure = _by_component(result, traces, lines, look, rows_per_line=per_line, full=full)
    outline = {"type": "rect", "x0": 0, "x1": result.k, "line": {"color": palette.ink, "width": 1}}
    figure["layout"]["shapes"] = [
        outline | {"y0": line - 0.5, "y1": line + 0.5}
        for line in (np.flatnonzero(numbers == chosen).tolist() if single else [])
    ]
    return figure


def leading_columns(result: Result, most: int) -> Integers:
    """The columns that rank highest in some profile, grouped by their strongest component."""
    h = profiles_of(result).h
    ranks = (-h).argsort(axis=1).argsort(axis=1).min(axis=0)
    kept = np.argsort(ranks, kind="stable")[:most]
    return kept[by_dominant(column_mixes(result)[kept])]


def profiles_figure(result: Result, look: Look, lit: str | None = None) -> Figure:
    """H as bars, each component on its own scale. `meta.columns` says how many are drawn."""
    t, model = look.t, profiles_of(result)
    kept = leading_columns(result, max(_line_room(look) // (look.font_size - 1), 3))
    names = [model.source.names[j] for j in kept]
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": (component := plain(axis_name(result, j, t))),
            "base": j + 0.03,
            "x": packed(0.92 * ratio(profile[kept], profile.max())),
            "y": packed(np.arange(len(kept))),
            "width": 0.74,
            "marker": {
                "color": look.colour(j),
                "opacity": [0.35 if lit in names and name != lit else 1 for name in names],
                "line": {"width": 0},
            },
            "hovertext": [
                f"<b>{plain(name)}</b><br>{component} · {t.number(value)}"
                for name, value in zip(names, profile[kept], strict=True)
            ],
            "hovertemplate": HOVER,
        }
        for j, profile in enumerate(model.h)
    ]
    size = min(look.font_size - 1, _line_room(look) / len(kept) - 1)
    lines = _lines(names, np.arange(len(kept)), len(kept), size, look)
    figure = _by_component(result, traces, lines, look, columns=len(kept))
    line = {"color": look.palette.line, "width": 1}
    figure["layout"]["shapes"] = [
        upright("line", j + 0.03, j + 0.03, line=line) for j in range(result.k)
    ]
    return figure


def cells_figure(
    values: Floats,
    ranges: tuple[Floats, Floats],
    rows: Sequence[str],
    columns: Sequence[str],
    look: Look,
) -> Figure:
    """A heat map, blank where NaN. `ranges` are the ends of each column's shades."""
    t, palette, size = look.t, look.palette, look.font_size - 1
    yaxis, left = _lines(rows, np.arange(len(rows)), len(rows), size, look)
    lows, spans = ranges[0], ranges[1] - ranges[0]
    decimals = [None if span < 1 or span >= 1e4 else 1 if span <= 20 else 0 for span in spans]
    texts = [
        [t.number(v, 0 if d and v % 1 == 0 else d) for v, d in zip(line, decimals, strict=True)]
        for line in values.tolist()
    ]
    widest = max(text_width(text, size - 1) for line in texts for text in line)
    roomy = widest + 3 < (look.width - left - 8) / len(columns)
    trace = {
        "type": "heatmap",
        "z": packed(np.clip((values - lows) / np.where(spans > 0, spans, 1), 0, 1)),
        "zmin": 0,
        "zmax": 1,
        "colorscale": [[0, faded(palette.accent, 0.08)], [1, faded(palette.accent, 0.62)]],
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
        "text": texts,
        "texttemplate": "%{text}" if roomy else "",
        "textfont": {"size": size - 1, "color": palette.ink},
        "hovertext": [
            [f"<b>{plain(row)}</b><br>{plain(column)}" for column in columns] for row in rows
        ],
        "hovertemplate": "%{hovertext} · %{text}<extra></extra>",
        "hoverongaps": False,
    }
    room = min(max(text_width(name, size) for name in columns), 9 * size)
    xaxis = look.axis(
        side="top",
        tickvals=list(range(len(columns))),
        ticktext=[_fitted_text(name, room + 1, size) for name in columns],
        tickangle=-90,
        ticks="",
        showgrid=False,
        zeroline=False,
    )
    margin = {"l": left, "r": 8, "t": int(room) + 12, "b": 4}
    meta = {"size": [look.width, look.height]}
    return look.figure([trace], xaxis=xaxis, yaxis=yaxis, margin=margin, meta=meta)
