"""Rows as points: SVG for hundreds, WebGL for thousands."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from analytics.arrays import Integers, Mask
from analytics.clouds import RowCloud
from analytics.findings import selecting
from dashboard.figures.colouring import Colouring, Group, Groups
from dashboard.figures.theme import Look, Trace, clickable, packed, plain, shortened

MOST_SVG = 1200
# Above this many rows in view, the plane is a density image.
MOST_POINTS = 30_000
UNLIT = 0.13


def point_traces(
    rows: RowCloud,
    axes: Sequence[int],
    chosen: Integers,
    colouring: Colouring,
    look: Look,
    lit: Mask | None = None,
    size: float | None = None,
    hollow: bool = False,
) -> list[Trace]:
    """The `chosen` rows on two or three axes, with one trace for each group of the legend."""
    count, space = len(chosen), len(axes) == 3
    size = size or (9 if count <= 100 else 7 if count <= 500 else 5.5 if count <= 8000 else 3.5)
    kind = "scatter3d" if space else "scatter" if count <= MOST_SVG else "scattergl"
    style: dict[str, Any] = {
        "size": size * (1.25 if look.large else 1) * (0.5 if space else 1),
        "opacity": 0.95 if count <= 500 else 0.8,
    }
    if count <= 500 and not space:
        style["line"] = {"width": 1.5} if hollow else {"color": look.palette.paper, "width": 0.6}

    def trace(some: Integers, marker: dict[str, Any], detail: str) -> Trace:
        numbers = rows.rows.subset(some).numbers
        name = "%{text}" if rows.label else look.t("figure.row", number="%{customdata:d}")
        place = " ; ".join(f"%{{{letter}:.3~f}}" for letter in "xyz"[: len(axes)])
        points = {
            "type": kind,
            "mode": "markers",
            **{letter: packed(rows.coord[some, a]) for letter, a in zip("xyz", axes, strict=False)},
            "customdata": packed(numbers),
            "marker": style | marker,
            "meta": clickable("row", **selecting(tab="inspect")),
            "hovertemplate": f"<b>{name}</b>{detail}<br>({place})<extra></extra>",
            "showlegend": False,
        }
        if rows.label:
            points["text"] = [plain(name) for name in rows.names(some)]
        if lit is not None and not space:
            points["selectedpoints"] = np.flatnonzero(lit[some]).tolist()
            points["unselected"] = {"marker": {"opacity": UNLIT}}
        return points

    if not isinstance(colouring, Groups):
        marker = colouring.marker(chosen, look) | {"symbol": "circle-open" if hollow else "circle"}
        detail = f"<br>{plain(colouring.title)} = %{{marker.color:.4~g}}"
        return [trace(chosen, marker | {"showscale": not hollow}, detail)]

    traces, codes = [], colouring.codes[chosen]
    for group in colouring.present(look):
        marker = {"color": group.colour, "symbol": _symbol(group, space, hollow)}
        detail = f"<br>{plain(colouring.title)} = {plain(group.name)}" if colouring.title else ""
        points = trace(chosen[codes == group.code], marker, detail)
        if not points["x"]:  # keeps the group in the legend
            points |= dict.fromkeys("xyz"[: len(axes)], (None,))
        points["meta"]["legend"] = selecting(pick=group.pick, tab="inspect")
        legend = bool(colouring.title) and not hollow
        traces.append(points | {"name": plain(shortened(group.name)), "showlegend": legend})
    return traces


def _symbol(group: Group, space: bool, hollow: bool) -> str:
    # The 3D renderer knows few shapes.
    symbol = ("circle", "square", "diamond")[group.code % 3] if space else group.symbol
    return f"{symbol}-open" if hollow else symbol


def legend_layout(colouring: Colouring, look: Look) -> dict[str, Any]:
    if not isinstance(colouring, Groups) or not colouring.title:
        return {}
    title = {
        "text": plain(shortened(look.called(colouring.title))),
        "font": {"size": look.font_size},
    }
    place = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
    return {"showlegend": True, "legend": {**place, "title": title, "itemsizing": "constant"}}
