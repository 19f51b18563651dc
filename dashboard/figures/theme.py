"""What all figures share: colours, layout, and how numbers and users' text get into them."""

import base64
import html
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from dashboard.locales import Translator, separators

type Figure = dict[str, Any]
type Trace = dict[str, Any]

FONT = "Inter, system-ui, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"
# Okabe and Ito's colours, then Tol's muted ones: colour-blind readers tell them apart.
_CLASSES = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9")
_MORE_LIGHT = ("#332288", "#999933", "#882255", "#222222", "#44aa99", "#8c6d46")
_MORE_DARK = ("#9d8cff", "#d7d75a", "#ff6f91", "#eeeeee", "#7fe0cf", "#b99668")
SYMBOLS = (
    *("circle", "square", "diamond", "triangle-up", "x", "triangle-down", "cross"),
    *("star", "pentagon", "hourglass", "triangle-left", "bowtie", "triangle-right"),
)
VIRIDIS = ("#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#e8d620")
# Shorter arrays go as JSON numbers, which cost no more and read better.
BINARY_FROM = 500
# In characters.
LONGEST_LABEL, LABEL_LINE = 28, 24
TOOLS = {
    "Zoom": "zoom",
    "Pan": "pan",
    "Lasso Select": "lasso",
    "Turntable rotation": "turn",
    "Reset camera to default": "reset",
}


@dataclass(frozen=True)
class Palette:
    paper: str
    ink: str
    muted: str
    grid: str
    line: str
    accent: str
    soft: str
    faint: str
    # For whatever is supplementary.
    extra: str
    classes: tuple[str, ...]
    ramp: tuple[str, ...]


PALETTES = {
    "light": Palette(
        *("#ffffff", "#1f2733", "#667085", "#eef0f4", "#b8bfcc", "#3b5bdb", "#91a7ff", "#d5d9e2"),
        extra="#c2410c",
        classes=_CLASSES + _MORE_LIGHT,
        ramp=VIRIDIS[::-1],
    ),
    "dark": Palette(
        *("#1b2029", "#e6e9ef", "#9aa4b5", "#272e3a", "#566074", "#8ba2ff", "#4c5fb0", "#3a4352"),
        extra="#ffa66b",
        classes=("#3d9be0", *_CLASSES[1:5], "#a8ddff", *_MORE_DARK),
        ramp=("#6b4a9e", *VIRIDIS[2:]),
    ),
}


@dataclass(frozen=True)
class Look:
    """How a figure is to appear. Labels are placed for its size, in pixels."""

    t: Translator = field(default_factory=Translator)
    theme: str = "light"
    large: bool = False
    width: int = 680
    height: int = 520
    # By column, the short names that the user has given.
    short_names: Mapping[str, str] = field(default_factory=dict)

    def called(self, name: str) -> str:
        return self.short_names.get(name, name)

    @property
    def halo(self) -> str:
        """A text's shadow, which keeps it legible over lines."""
        return ", ".join([f"0 0 3px {self.palette.paper}"] * 3)

    @property
    def palette(self) -> Palette:
        return PALETTES[self.theme]

    @property
    def font_size(self) -> int:
        return 16 if self.large else 12

    def colour(self, code: int) -> str:
        return self.palette.classes[code % len(self.palette.classes)]

    def symbol(self, code: int) -> str:
        return SYMBOLS[code % len(SYMBOLS)]

    def scale(self) -> list[list[Any]]:
        ramp = self.palette.ramp
        return [[i / (len(ramp) - 1), colour] for i, colour in enumerate(ramp)]

    def axis(self, title: str = "", **options: Any) -> dict[str, Any]:
        """`title` is already `plain`."""
        palette = self.palette
        return {
            "title": {"text": title, "standoff": 6, "font": {"color": palette.ink}},
            "gridcolor": palette.grid,
            "zerolinecolor": palette.line,
            "tickfont": {"color": palette.muted, "size": self.font_size - 1},
            "ticklabelstandoff": 3,
            "exponentformat": "power",
            **options,
        }

    def figure(self, traces: list[Trace], **layout: Any) -> Figure:
        palette, size = self.palette, self.font_size
        base = {
            "font": {"family": FONT, "size": size, "color": palette.ink},
            "paper_bgcolor": palette.paper,
            "plot_bgcolor": palette.paper,
            "colorway": palette.classes,
            "separators": separators(self.t.lang),
            "margin": {"l": 4 * size + 4, "r": 12, "t": 8, "b": 3 * size + 8},
            "showlegend": False,
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
            "hovermode": "closest",
            "hoverlabel": {
                "bgcolor": palette.paper,
                "bordercolor": palette.line,
                "font": {"family": FONT, "color": palette.ink},
                "align": "left",
            },
            "dragmode": False,
            "modebar": {
                "bgcolor": faded(palette.paper, 0.8),
                "color": palette.muted,
                "activecolor": palette.accent,
                "uirevision": True,
            },
        }
        words = {plotly: self.t(f"figure.tools.{ours}") for plotly, ours in TOOLS.items()}
        config = {"locale": self.t.lang, "locales": {self.t.lang: {"dictionary": words}}}
        return {"data": traces, "layout": base | layout, "config": config}


def plain(text: str) -> str:
    """Users' text, safe anywhere in a figure: plotly reads markup, and %{…} in templates."""
    return html.escape(text, quote=False).replace("%{", "%&#123;").replace("\n", " ")


def shortened(text: str, length: int = LONGEST_LABEL) -> str:
    """Questions start alike and end on their subject, so they lose their first words."""
    if len(text) <= length:
        return text
    if not text.endswith(("?", "]")):
        return f"{text[: length - 1]}…"
    tail = text.rstrip("? \u00a0\u202f")[-length:]
    return f"…{tail.partition(' ')[2] or tail[1:]}"


def wrapped(text: str) -> list[str]:
    """A long label on two lines, cut after a colon or else at the space nearest its middle."""
    text = shortened(text, 2 * LABEL_LINE)
    spaces = [i for i, letter in enumerate(text) if letter == " "]
    if len(text) <= LABEL_LINE or not spaces:
        return [shortened(text)]
    colons = [i for i in spaces if text[i - 1] == ":" and max(i, len(text) - i) <= LONGEST_LABEL]
    cut = min(colons or spaces, key=lambda i: abs(2 * i - len(text)))
    return [shortened(line, 3 * LABEL_LINE // 2) for line in (text[:cut], text[cut + 1 :])]


def packed(values: Any) -> Any:
    """Numbers as a trace takes them; long arrays in binary. NaN breaks a line."""
    array = np.asarray(values)
    if array.size < BINARY_FROM or array.ndim > 1:
        return array.tolist()
    code = "i4" if array.dtype.kind in "iub" else "f4"
    return {"dtype": code, "bdata": base64.b64encode(array.astype(f"<{code}").data).decode()}


def rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def faded(colour: str, opacity: float) -> str:
    return "rgba({},{},{},{})".format(*rgb(colour), opacity)


def clickable(key: str, **also: Any) -> dict[str, Any]:
    """A trace's `meta`: a click on a point sets `key` to its `customdata`."""
    return {"click": key, "also": also}


def line_trace(points: Any, colour: str, width: float = 1, **options: Any) -> Trace:
    """A line through `points` (one per row) that takes no part in hovering."""
    x, y = np.asarray(points, dtype=float).reshape(-1, 2).T
    line = {"color": colour, "width": width, "dash": options.pop("dash", "solid")}
    quiet = {"type": "scatter", "mode": "lines", "hoverinfo": "skip", "showlegend": False}
    return {**quiet, "x": packed(x), "y": packed(y), "line": line, **options}


def segments(starts: Any, ends: Any) -> Any:
    """Separate strokes as the points of one line."""
    starts, ends = np.broadcast_arrays(starts, ends)
    return np.stack([starts, ends, np.full(ends.shape, np.nan)], axis=1).reshape(-1, 2)
