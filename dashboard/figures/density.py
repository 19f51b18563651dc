"""Every row of a large table as one image: colour says which classes, opacity how many rows."""

import base64
import functools
import io
import operator
from typing import Any

import numpy as np
from PIL import Image

from analytics.arrays import Floats, Mask, ratio
from analytics.blocks import map_blocks
from dashboard.figures.canvas import Canvas
from dashboard.figures.colouring import Colouring, Groups
from dashboard.figures.theme import rgb

CELL = 2
MOST_CELLS = 250_000
BLOCK = 2**18
# Even a single row is this opaque, so that outliers show.
FAINTEST = 0.4
UNLIT = 0.12


def density_image(
    x: Floats, y: Floats, colouring: Colouring, lit: Mask | None, canvas: Canvas
) -> dict[str, Any]:
    cell = max(CELL, float(np.sqrt(canvas.size.prod() / MOST_CELLS)))
    width, height = (canvas.size / cell).astype(int).tolist()
    cells = (width + 2) * (height + 2)
    look, steps = canvas.look, (width, height) / (canvas.high - canvas.low)
    if isinstance(colouring, Groups):
        inks = [rgb(colouring.group(code, look).colour) for code in range(len(colouring.levels))]
        channels = np.array(inks, dtype=float).T

    def count(block: slice) -> Floats:
        # Rows outside the window fall in a border, which is then cut off.
        across = ((x[block] - canvas.low[0]) * steps[0] + 1).clip(0, width + 1).astype(np.intp)
        up = ((y[block] - canvas.low[1]) * steps[1] + 1).clip(0, height + 1).astype(np.intp)
        where = up * (width + 2) + across
        if isinstance(colouring, Groups):
            codes = colouring.codes[block].astype(np.intp)
            weights = [channel.take(codes, mode="clip") for channel in channels]
        else:
            known = ~np.isnan(colouring.values[block])
            weights = [np.where(known, colouring.values[block], 0), known]
        weights += [] if lit is None else [lit[block]]
        return np.array([np.bincount(where, w, cells) for w in (None, *weights)])

    sums = functools.reduce(operator.iadd, map_blocks(count, len(x), BLOCK))
    sums = sums.reshape(-1, height + 2, width + 2)[:, -2:0:-1, 1:-1]
    filled = sums[0] > 0
    counts, *totals = sums[:, filled]
    if isinstance(colouring, Groups):
        colours = np.array(totals[:3]) / counts
    else:
        ramp = np.array([rgb(colour) for colour in look.palette.ramp]).T
        stops, means = np.linspace(*colouring.span, ramp.shape[1]), ratio(totals[0], totals[1])
        colours = np.array([np.interp(means, stops, channel) for channel in ramp])
        colours[:, totals[1] == 0] = np.array(rgb(look.palette.muted))[:, None]
    opacity = FAINTEST + (1 - FAINTEST) * np.log(counts) / np.log(counts.max(initial=2))
    if lit is not None:
        opacity = np.where(totals[-1] > 0, opacity, UNLIT)

    pixels = np.zeros((height, width, 4), dtype=np.uint8)
    pixels[filled] = np.vstack([colours, 255 * opacity]).T.round()
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=1)
    return {
        "source": f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}",
        "xref": "x",
        "yref": "y",
        "x": float(canvas.low[0]),
        "y": float(canvas.high[1]),
        "sizex": float(canvas.high[0] - canvas.low[0]),
        "sizey": float(canvas.high[1] - canvas.low[1]),
        "sizing": "stretch",
        "layer": "below",
    }
