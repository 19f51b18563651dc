"""Which points of a map are labelled, and in what ink."""

from collections.abc import Sequence

import numpy as np

from dashboard.figures.labels import GAPS, SURE_LABELS, Labeller
from dashboard.figures.point_series import Placed
from dashboard.figures.theme import Look, Trace, line_trace, rgb

# A crowded figure has one label for this many square pixels.
ROOM_PER_LABEL = 7000
ALL_LABELLED = 30
# Up to this many points, no label may cover one, and a lonely point is labelled whatever its rank.
KEPT_CLEAR = 150
LONELY_PIXELS = 18
RING = 5


def ink(colour: str, look: Look) -> str:
    """A series' colour, drawn towards that of text until it reads well."""
    if colour == look.palette.line:
        return look.palette.muted
    mixed = 0.66 * np.array(rgb(colour)) + 0.34 * np.array(rgb(look.palette.ink))
    return f"#{bytes(mixed.astype(np.uint8)).hex()}"


def label_traces(
    placed: Sequence[Placed], labeller: Labeller, light: str | None, most: int | None
) -> list[Trace]:
    """The lit point first, in a ring; then the others by importance."""
    canvas, look = labeller.canvas, labeller.canvas.look
    owners = [p.series for p in placed for _ in p.points]
    texts = [text for p in placed for text in p.series.texts]
    points = np.concatenate([p.points for p in placed])
    lit = np.concatenate([p.lit(light) for p in placed])
    radii = np.concatenate([p.sizes for p in placed]) / 2 + RING * lit
    shown = np.concatenate([p.shown for p in placed]) & canvas.holds(*points.T)
    pixels, lonely = canvas.pixels(points), np.zeros(len(points), dtype=bool)
    if shown.sum() <= KEPT_CLEAR:
        centres, reach = pixels[shown], 0.75 * radii[shown, None]
        labeller.boxes = np.hstack([centres - reach, centres + reach])
        distances = np.linalg.norm(centres[:, None] - centres, axis=2)
        lonely[shown] = (distances < LONELY_PIXELS).sum(axis=1) <= 2
    clearances = np.maximum(radii + 2 - GAPS[0], 0)

    rings = []
    for i in np.flatnonzero(lit).tolist():
        marker = {"symbol": "circle-open", "size": 2 * radii[i], "color": look.palette.ink}
        ring = line_trace(points[i], look.palette.ink, mode="markers", meta={"role": "light"})
        rings.append(ring | {"marker": marker | {"line": {"width": 2}}})
        labeller.add(points[[i]], [texts[i]], bold=True, radii=clearances[[i]])

    ranked = np.argsort(-np.concatenate([p.importance for p in placed]), kind="stable").tolist()
    order = [i for i in ranked if shown[i] and not lit[i] and not owners[i].dimmed]
    room = int(canvas.size.prod() / ROOM_PER_LABEL * (12 / look.font_size) ** 2)
    complete = len(order) <= max(1.3 * room, ALL_LABELLED)
    if most is not None:
        order = order[:most]
    elif not complete:
        order = order[:room] + [i for i in order[room:] if lonely[i]]
    font = look.font_size - (len(order) > 0.8 * room)
    inks = {one: ink(one.colour, look) for one in set(owners)}
    for extra in (False, True):
        some = [i for i in order if owners[i].supplementary == extra]
        # Where all can be labelled, a label had better cross a line than be left out.
        size = SURE_LABELS if complete else max(len(some), 1)
        for batch in (some[start : start + size] for start in range(0, len(some), size)):
            names, colours = [texts[i] for i in batch], [inks[owners[i]] for i in batch]
            labeller.add(
                points[batch], names, colours, italic=extra, radii=clearances[batch], size=font
            )
    return [*rings, *labeller.traces()]
