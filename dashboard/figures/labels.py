"""Labels that never overlap. They are placed in the order given; one that finds no room is left
to the hover."""

from collections.abc import Sequence

import numpy as np

from analytics.arrays import Floats
from dashboard.figures.canvas import Canvas, text_width
from dashboard.figures.theme import Trace, faded, line_trace, packed, plain, segments, wrapped

CELL = 3
_ANGLES = np.radians([0, 180, 90, 270, 30, 150, 330, 210, 60, 120, 300, 240])
GAPS = (7, 17, 30, 46)
DIRECTIONS = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(GAPS), 1))
DISTANCES = np.repeat(GAPS, len(_ANGLES))
# From the anchor's side to the label's middle, in half-sizes of the label.
SIDES = np.clip(1.6 * DIRECTIONS, -1, 1)
BASE_COSTS = DISTANCES / 5 + np.tile(np.arange(len(_ANGLES)), len(GAPS)) / 12
COVERING_COST = 0.9
# For lying nearer to another arrow's tip than to its own, which it would seem to name.
MISLEADING_COST = 9
TRIES_PER_LABEL = 3
# After the first few, a label is left out rather than laid over more than this share of points.
SURE_LABELS = 12
MOST_COVERED = 0.15


class Labeller:
    def __init__(self, canvas: Canvas, *obstacles: Floats) -> None:
        """`obstacles` are points that labels would rather not cover."""
        self.canvas = canvas
        self.boxes = np.empty((0, 4))
        self._traces: list[Trace] = []
        covered = np.zeros((canvas.size // CELL).astype(int) + 3)
        for points in obstacles:
            inside = points[canvas.holds(*points.T)]
            x, y = (canvas.pixels(inside) // CELL).astype(int).T + 1
            covered[x, y] = 1
        spread = covered + np.roll(covered, 1, 0) + np.roll(covered, -1, 0)
        spread = np.minimum(spread + np.roll(spread, 1, 1) + np.roll(spread, -1, 1), 1)
        self._covered_below = spread.cumsum(axis=0).cumsum(axis=1)

    def add(
        self,
        anchors: Floats,
        texts: Sequence[str],
        colours: str | Sequence[str] | None = None,
        most: int | None = None,
        outward: bool = False,
        bold: bool = False,
        italic: bool = False,
        on_top: bool = False,
        radii: Floats | None = None,
        size: int | None = None,
    ) -> None:
        """Labels up to `most` anchors. `outward` prefers the side away from the origin, and
        `on_top` the anchor's side even if that covers points. `radii` are the markers' extra
        sizes, in pixels."""
        canvas, look = self.canvas, self.canvas.look
        size, most = size or look.font_size - (not bold), len(texts) if most is None else most
        placed: list[int] = []
        middles, leaders, names = [], [], []
        tips = canvas.pixels(anchors[: TRIES_PER_LABEL * most if outward else 0])
        for i in np.flatnonzero(canvas.holds(*anchors.T))[: TRIES_PER_LABEL * most].tolist():
            if len(placed) == most:
                break
            lines = wrapped(look.called(texts[i]))
            width = max(text_width(line, size) for line in lines) * (1.08 if bold else 1)
            half = np.array([width / 2 + 2, size * 0.62 * len(lines)])
            anchor = canvas.pixels(anchors[i]) + (0 if radii is None else radii[i]) * DIRECTIONS
            lean = anchors[i] / (np.hypot(*anchors[i]) or 1) if outward else np.zeros(2)
            choice = self._best(anchor, half, lean, tips, on_top, len(placed) < SURE_LABELS)
            if choice is None:
                continue
            edge = anchor[choice] + DISTANCES[choice] * DIRECTIONS[choice]
            middles.append(middle := edge + SIDES[choice] * half)
            self.boxes = np.vstack([self.boxes, [*(middle - half), *(middle + half)]])
            placed.append(i)
            names.append("<br>".join(map(plain, lines)))
            if DISTANCES[choice] > GAPS[0]:
                leaders.append([anchor[choice] + 4 * DIRECTIONS[choice], edge])
        if leaders:
            starts, ends = canvas.points(np.array(leaders)).transpose(1, 0, 2)
            self._traces.append(line_trace(segments(starts, ends), look.palette.muted, 0.7))
        if placed:
            x, y = canvas.points(np.array(middles)).T
            colour = colours or look.palette.ink
            font = {
                "size": size,
                "color": colour if isinstance(colour, str) else [colour[i] for i in placed],
                "weight": 650 if bold else 400,
                "style": "italic" if italic else "normal",
                "shadow": look.halo,
            }
            trace = {"type": "scatter", "mode": "text", "x": packed(x), "y": packed(y)}
            quiet = {"hoverinfo": "skip", "showlegend": False, "meta": {"role": "labels"}}
            self._traces.append({**trace, **quiet, "text": names, "textfont": font})

    def traces(self) -> list[Trace]:
        return self._traces

    def annotations(self) -> list[dict[str, object]]:
        """The same labels as annotations, which alone are drawn above WebGL points."""
        notes: list[dict[str, object]] = []
        veil = faded(self.canvas.look.palette.paper, 0.7)
        for trace in self._traces:
            for i, text in enumerate(trace.get("text", ())):
                colour = trace["textfont"]["color"]
                font = trace["textfont"] | {
                    "color": colour if isinstance(colour, str) else colour[i]
                }
                place = {"x": trace["x"][i], "y": trace["y"][i], "showarrow": False}
                notes.append({**place, "text": text, "font": font, "borderpad": 0, "bgcolor": veil})
        return notes

    def _best(
        self, anchor: Floats, half: Floats, lean: Floats, tips: Floats, on_top: bool, sure: bool
    ) -> int | None:
        middles = anchor + DISTANCES[:, None] * DIRECTIONS + SIDES * half
        low, high = middles - half, middles + half
        free = ((low >= 0) & (high <= self.canvas.size)).all(axis=1)
        apart = (low[:, None] >= self.boxes[:, 2:]) | (high[:, None] <= self.boxes[:, :2])
        free &= apart.any(axis=2).all(axis=1)
        if not len(options := np.flatnonzero(free)):
            return None
        (x0, y0), (x1, y1) = (
            (low[options] // CELL).astype(int).T + 1,
            (high[options] // CELL).astype(int).T,
        )
        below = self._covered_below
        covering = below[x1, y1] - below[x0, y1] - below[x1, y0] + below[x0, y0]
        covering *= not on_top
        costs = BASE_COSTS[options] + COVERING_COST * covering - 2 * DIRECTIONS[options] @ lean
        if len(tips):
            gaps = (np.abs(tips - middles[options, None]) - half).clip(0)
            nearest = np.hypot(gaps[..., 0], gaps[..., 1]).min(axis=1)
            costs += MISLEADING_COST * (nearest < np.minimum(DISTANCES[options], 2 * GAPS[0]) - 2)
        best = costs.argmin()
        legible = sure or covering[best] <= MOST_COVERED * np.prod(2 * half / CELL)
        return int(options[best]) if legible else None
