"""A plane with equal scales on both axes, and the way between its units and pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from analytics.arrays import Floats
from analytics.findings import selecting
from dashboard.figures.theme import Figure, Look, Trace

# Of a character's height, as the sans-serif faces set them.
_WIDTHS = dict.fromkeys("iljI.,:;'|! ", 0.29) | dict.fromkeys("ftr()-_", 0.42)
_WIDTHS |= dict.fromkeys("mwMW%…", 0.92)
# What else a lasso changes in the link.
LASSO = selecting(tab="inspect")
PADDING = 0.07
# Narrower than this, a finger on the figure should scroll the page.
TOUCH_WIDTH = 400


def text_width(text: str, size: float) -> float:
    return size * sum(
        _WIDTHS.get(c, 1.05 if c > "\u2e7f" else 0.71 if c.isupper() else 0.61) for c in text
    )


def legend_height(look: Look, names: Sequence[str], title: str = "") -> int:
    """Pixels that a horizontal legend takes. Once it wraps, plotly aligns it in columns."""
    if not names:
        return 0
    widths = [text_width(name, look.font_size) + 45 for name in names]
    room = look.width - 6 * look.font_size - text_width(title, look.font_size + 1)
    lines = 1 if sum(widths) <= room else -(-len(names) // max(1, int(room // max(widths))))
    return lines * (look.font_size + 8) + 6


def extent(*clouds: Floats) -> Floats:
    """The lower left and upper right corners around the clouds and the origin."""
    corners = [[[f(axis) for axis in c.T] for f in (np.min, np.max)] for c in clouds if len(c)]
    points = np.array([[[0.0, 0.0], [0.0, 0.0]], *corners]).reshape(-1, 2)
    return np.array([points.min(axis=0), points.max(axis=0)])


@dataclass(frozen=True, eq=False)
class Canvas:
    look: Look
    margin: dict[str, int]
    # The plotting area: its size in pixels, and its corners in the plane's units.
    size: Floats
    low: Floats
    high: Floats

    @classmethod
    def around(
        cls, corners: Floats, look: Look, zoom: Sequence[float] = (), top: int = 0, right: int = 0
    ) -> Canvas:
        """Shows `corners`, or else `zoom` (left, right, bottom, top), widened to fit."""
        font = look.font_size
        margin = {"l": 4 * font + 4, "r": 12 + right, "t": 8 + top, "b": 3 * font + 8}
        taken = [margin["l"] + margin["r"], margin["t"] + margin["b"]]
        size = np.maximum(np.array([look.width, look.height]) - taken, 60.0)
        zoomed = len(zoom) == 4 and all(0 < zoom[i + 1] - zoom[i] < 1e30 for i in (0, 2))
        low, high = np.reshape(zoom, (2, 2)).T if zoomed else corners
        unit = ((high - low) / size).max() * (1 if zoomed else 1 + 2 * PADDING) or 1 / size.min()
        middle = (low + high) / 2
        unit = max(unit, 1e-12 * np.abs(middle).max(), 1e-200)
        return cls(look, margin, size, middle - unit * size / 2, middle + unit * size / 2)

    @property
    def unit(self) -> float:
        """The length of one pixel."""
        return float((self.high[0] - self.low[0]) / self.size[0])

    def pixels(self, points: Floats) -> Floats:
        return (points - self.low) / self.unit

    def points(self, pixels: Floats) -> Floats:
        return self.low + pixels * self.unit

    def holds(self, x: Floats, y: Floats) -> Any:
        return (x >= self.low[0]) & (x < self.high[0]) & (y >= self.low[1]) & (y < self.high[1])

    def figure(
        self, traces: list[Trace], titles: Sequence[str], linked: bool = False, **layout: Any
    ) -> Figure:
        """With `linked`, zooming and lassoing are written in the link."""
        look = self.look
        x, y = ([float(self.low[i]), float(self.high[i])] for i in (0, 1))
        meta = {
            "size": [look.width, look.height],
            **({"zoom": True, "lasso": LASSO} if linked else {}),
        }
        options = {
            "xaxis": look.axis(titles[0], range=x),
            "yaxis": look.axis(titles[1], range=y, scaleanchor="x"),
            "margin": self.margin,
            "dragmode": "zoom" if look.width > TOUCH_WIDTH else False,
            "meta": meta,
        }
        return look.figure(traces, **options | layout)
