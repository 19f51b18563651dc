"""The individuals' plane, with its ellipses, centres, biplot arrows and labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Integers, Mask
from analytics.cache import cached
from analytics.clouds import RowCloud
from analytics.findings import selecting
from analytics.interpretation.ellipses import GroupSpread
from analytics.result import Result
from dashboard.figures.arrows import arrow_traces
from dashboard.figures.canvas import Canvas, extent, legend_height
from dashboard.figures.charts import farthest
from dashboard.figures.colouring import COLOUR_BAR, Colouring, Groups
from dashboard.figures.density import density_image
from dashboard.figures.labels import TRIES_PER_LABEL, Labeller
from dashboard.figures.points import MOST_POINTS, MOST_SVG, legend_layout, point_traces
from dashboard.figures.theme import (
    Figure,
    Look,
    Trace,
    clickable,
    faded,
    line_trace,
    packed,
    plain,
    shortened,
)
from dashboard.wording import axis_title, level_name

# Over a density image, this many outermost rows are real points, with hover.
OUTLIERS = 150
ALL_LABELLED = 30
DEFAULT_LABELS, WIDTH_PER_LABEL = 14, 45
BIPLOT_ARROWS = 25
MOST_CENTRES = 60
# A supplementary row is framed if it lies within this share of the active rows' span.
NEAR = 0.4


@dataclass(frozen=True, eq=False)
class Dressing:
    """How the rows are shown. `sup_colouring` and `lit` follow `sup_rows` and `rows`."""

    colouring: Colouring
    sup_colouring: Colouring | None = None
    lit: Mask | None = None
    labels: int | None = None
    ellipses: str = "none"
    biplot: bool = False
    zoom: tuple[float, ...] = ()


def plane_figure(result: Result, axes: Sequence[int], dressing: Dressing, look: Look) -> Figure:
    """`axes` are two, counted from 0."""
    rows, colouring, plane = result.rows, dressing.colouring, (axes[0], axes[1])
    x, y = rows.coord[:, plane[0]], rows.coord[:, plane[1]]
    ellipses, outlines = _ellipses(rows, plane, dressing, look)
    corners = extent(_extent(rows, plane), *outlines)
    extras = result.sup_rows.coord[:MOST_POINTS, plane] if result.sup_rows else np.empty((0, 2))
    # Outliers are set aside to see the other rows, so they must not set the frame.
    margin = NEAR * np.ptp(corners, axis=0).max()
    near = ((extras >= corners[0] - margin) & (extras <= corners[1] + margin)).all(axis=1)
    canvas = _canvas(extent(corners, extras[near]), dressing, look)
    beyond = np.flatnonzero(~canvas.holds(*extras.T) & (not dressing.zoom))

    inside = np.flatnonzero(canvas.holds(x, y)) if dressing.zoom and len(x) > MOST_POINTS else None
    in_view = len(x) if inside is None else len(inside)
    layout = legend_layout(colouring, look)
    if dense := in_view > MOST_POINTS:
        layout["images"] = [density_image(x, y, colouring, dressing.lit, canvas)]
        chosen = _foremost(rows, plane)[:OUTLIERS]
    else:
        chosen = np.arange(len(x)) if inside is None else inside
    traces = [*ellipses]
    traces += point_traces(rows, plane, chosen, colouring, look, dressing.lit, 4 if dense else None)
    if extra := result.sup_rows:
        some, inks = np.arange(min(len(extra), MOST_POINTS)), dressing.sup_colouring
        traces += point_traces(
            extra, plane, some, inks or Groups.single(len(extra)), look, hollow=True
        )

    labeller = Labeller(canvas, rows.coord[chosen][:, plane])
    traces += _centres(result, plane, labeller)
    if extra and len(beyond):
        traces.append(_pointers(extra, plane, beyond[:ALL_LABELLED], labeller))
    if dressing.biplot:
        traces += _biplot(result, plane, labeller)
    _label_rows(result, plane, dressing, chosen, labeller)
    if len(chosen) > MOST_SVG:
        layout["annotations"] = labeller.annotations()
        traces += [trace for trace in labeller.traces() if trace["mode"] == "lines"]
        traces = [t | {"type": "scattergl"} if _above_points(t) else t for t in traces]
    else:
        traces += labeller.traces()
    titles = [plain(axis_title(result, axis, look.t)) for axis in plane]
    figure = canvas.figure(traces, titles, linked=True, **layout)
    for name in ("xaxis", "yaxis"):  # a grid would be drawn over the image
        figure["layout"][name]["showgrid"] = not dense
    figure["layout"]["meta"] |= {"rows": in_view, "dense": dense, "beyond": len(beyond)}
    if len(beyond):
        whole = Canvas.around(extent(corners, extras), look)
        figure["layout"]["meta"]["whole"] = (
            np.column_stack([whole.low, whole.high]).ravel().tolist()
        )
    return figure


def _above_points(trace: Trace) -> bool:
    """SVG is drawn under WebGL, so what must stay on top joins it. Arrowheads have no GL form."""
    return trace.get("marker", {}).get("symbol") != "arrow" and "fill" not in trace


@cached
def _extent(rows: RowCloud, plane: tuple[int, int]) -> Floats:
    return np.array([[f(rows.coord[:, axis]) for axis in plane] for f in (np.min, np.max)])


@cached
def _foremost(rows: RowCloud, plane: tuple[int, int]) -> Integers:
    """The rows that contribute most to the plane, the first first."""
    weights = rows.coord[:, plane[0]] ** 2
    weights += rows.coord[:, plane[1]] ** 2
    if rows.rows.weights is not None:
        weights *= rows.rows.weights
    step = max(1, len(weights) // MOST_POINTS)
    # The best of every step-th row bound the best of all, which saves sorting millions.
    bound = np.sort(weights[::step])[-min(2 * OUTLIERS, len(weights[::step]))] if step > 1 else 0
    best = np.flatnonzero(weights >= bound)
    return best[np.argsort(-weights[best], kind="stable")][:MOST_POINTS]


@cached
def _spread(rows: RowCloud, plane: tuple[int, int], groups: Groups) -> GroupSpread:
    x, y = rows.coord[:, plane[0]], rows.coord[:, plane[1]]
    return GroupSpread.of(x, y, groups.codes, rows.rows.masses, len(groups.levels))


def _canvas(corners: Floats, dressing: Dressing, look: Look) -> Canvas:
    colouring = dressing.colouring
    if not isinstance(colouring, Groups):
        return Canvas.around(corners, look, dressing.zoom, right=COLOUR_BAR)
    names = [shortened(group.name) for group in colouring.present(look) if colouring.title]
    top = legend_height(look, names, shortened(look.called(colouring.title)))
    return Canvas.around(corners, look, dressing.zoom, top=min(top, look.height // 3))


def _ellipses(
    rows: RowCloud, plane: tuple[int, int], dressing: Dressing, look: Look
) -> tuple[list[Trace], list[Floats]]:
    if dressing.ellipses == "none":
        return [], []
    colouring = dressing.colouring
    groups = colouring if isinstance(colouring, Groups) else Groups.single(len(rows))
    spread, traces, outlines = _spread(rows, plane, groups), [], []
    for group in groups.present(look):
        if (outline := spread.ellipse(group.code, dressing.ellipses == "confidence")) is not None:
            fill = {"fill": "toself", "fillcolor": faded(group.colour, 0.07)}
            traces.append(line_trace(outline, group.colour, 1.5, **fill, meta={"role": "ellipse"}))
            outlines.append(outline)
    return traces, outlines


def _pointers(rows: RowCloud, plane: tuple[int, int], some: Integers, labeller: Labeller) -> Trace:
    """Arrowheads on the frame, towards rows that lie beyond it."""
    canvas, points, names = labeller.canvas, rows.coord[some][:, plane], rows.names(some)
    t, ink, inset = canvas.look.t, canvas.look.palette.extra, 3 * canvas.unit
    edges = np.where(points > 0, canvas.high - inset, canvas.low + inset)
    tips = points / (points / edges).max(axis=1, keepdims=True)
    labeller.add(tips, names, ink, italic=True, radii=np.full(len(some), 8))
    places = [" ; ".join(t.number(x, 3) for x in point) for point in points]
    return arrow_traces(tips, names, ink)[-1] | {
        "customdata": packed(rows.rows.subset(some).numbers),
        "meta": {**clickable("row", **selecting(tab="inspect")), "role": "beyond"},
        "hovertext": places,
        "hovertemplate": "<b>%{text}</b><br>(%{hovertext})<extra></extra>",
    }


def _centres(result: Result, plane: tuple[int, int], labeller: Labeller) -> list[Trace]:
    """Class centres, and supplementary modalities at the mean of their rows."""
    look, traces = labeller.canvas.look, []
    for name in ("classes", "sup_modalities"):
        cloud = result.clouds.get(name)
        if not cloud or cloud.barycentres is None or cloud.counts is None:
            continue
        largest = np.argsort(-cloud.counts, kind="stable")[:MOST_CENTRES]
        points, classes = cloud.barycentres[largest][:, plane], name == "classes"
        names = [level_name(cloud.labels[j], look.t) for j in largest]
        ink = look.palette.ink if classes else look.palette.extra
        line = {"color": ink, "width": 2}
        marker = {"color": look.palette.paper, "size": 10, "line": line}
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "x": packed(points[:, 0]),
                "y": packed(points[:, 1]),
                "text": [plain(name) for name in names],
                "marker": marker | {"symbol": "circle" if classes else "square"},
                "hovertemplate": "<b>%{text}</b><br>(%{x:.3~f} ; %{y:.3~f})<extra></extra>",
                "showlegend": False,
                "customdata": [f"{cloud.variables[j]}={cloud.levels[j]}" for j in largest],
                "meta": clickable("pick", **selecting(tab="inspect")) | {"role": name},
            }
        )
        labeller.add(points, names, ink, bold=classes, italic=not classes, on_top=classes)
    return traces


def _biplot(result: Result, plane: tuple[int, int], labeller: Labeller) -> list[Trace]:
    """The variables' directions, all stretched alike to the size of the cloud."""
    cloud, canvas = result.clouds.get("variables"), labeller.canvas
    if not cloud or cloud.coord is None:
        return []
    tips = cloud.coord[:, plane]
    longest = farthest(tips, BIPLOT_ARROWS)
    tips, names = tips[longest], [cloud.labels[j] for j in longest]
    low, high = extent(_extent(result.rows, plane))
    room = np.maximum(np.where(tips > 0, high, -low), 0.2 * (high - low))
    reach = np.abs(tips / np.maximum(room, 1e-300)).max()
    tips = tips * (0.85 / reach if reach else 1)
    labeller.add(tips, names, canvas.look.palette.ink, outward=True, bold=True)
    traces = arrow_traces(tips, names, canvas.look.palette.ink)
    traces[-1]["hovertemplate"] = "<b>%{text}</b><extra></extra>"
    return traces


def _label_rows(
    result: Result, plane: tuple[int, int], dressing: Dressing, drawn: Integers, labeller: Labeller
) -> None:
    rows, palette, most = result.rows, labeller.canvas.look.palette, dressing.labels
    if (extra := result.sup_rows) and most != 0 and len(extra) <= ALL_LABELLED:
        labeller.add(extra.coord[:, plane], extra.labels, palette.extra, italic=True)
    lit = np.flatnonzero(dressing.lit) if dressing.lit is not None else drawn[:0]
    if 0 < len(lit) <= DEFAULT_LABELS:
        labeller.add(rows.coord[lit][:, plane], rows.names(lit), bold=True)
    if most is None:
        few = len(rows) <= ALL_LABELLED
        room = min(DEFAULT_LABELS, labeller.canvas.look.width // WIDTH_PER_LABEL)
        most = ALL_LABELLED if few else room * bool(rows.label) * (len(rows) <= MOST_SVG)
    if most:
        order = _foremost(rows, plane)
        order = order if len(rows) <= MOST_POINTS or len(drawn) == OUTLIERS else drawn
        order = order[labeller.canvas.holds(*rows.coord[order][:, plane].T)]
        if len(lit) <= DEFAULT_LABELS:
            order = order[~np.isin(order, lit)]
        order = order[: TRIES_PER_LABEL * most]
        labeller.add(rows.coord[order][:, plane], rows.names(order), most=most)
