"""What the rules for the number of axes add to the scree plot."""

import numpy as np

from analytics.arrays import Floats
from analytics.interpretation.axis_count import AxisCount
from dashboard.axis_advice import rule_name
from dashboard.figures.ranks import KEEP
from dashboard.figures.theme import Figure, Look, line_trace, plain


def mark_rules(figure: Figure, counted: AxisCount, shares: Floats, look: Look) -> None:
    """A mark over the last bar that each rule keeps, and a line for what chance reaches."""
    t, palette, bars = look.t, look.palette, len(shares)
    names: dict[int, list[str]] = {}
    for advice in counted.rules:
        if 1 <= advice.count <= bars:
            names.setdefault(advice.count, []).append(plain(rule_name(advice, t)))
    starred = [count == counted.recommended.count for count in names]
    marks = {
        "type": "scatter",
        "mode": "markers",
        "name": "rules",
        "x": list(names),
        "y": [1] * len(names),
        "yaxis": "y3",
        "customdata": list(names),
        "meta": KEEP,
        "marker": {
            "symbol": ["star" if star else "triangle-down" for star in starred],
            "color": [palette.extra if star else palette.muted for star in starred],
            "size": [look.font_size - (0 if star else 3) for star in starred],
            "opacity": 1,
            "line": {"width": 0},
        },
        "hovertext": ["<br>".join(rules) for rules in names.values()],
        "hovertemplate": "%{hovertext}<extra></extra>",
        "cliponaxis": False,
    }
    figure["data"].append(marks)
    floor = 1 - look.font_size / look.height
    figure["layout"]["yaxis"]["domain"] = [0, floor]
    figure["layout"]["yaxis3"] = {"domain": [floor, 1], "range": [0, 1.2], "visible": False}
    if counted.chance is not None:
        chance = counted.chance[: min(bars, counted.recommended.count + 2)]
        points = np.column_stack([np.arange(len(chance)) + 1, chance])
        figure["data"].append(line_trace(points, palette.extra, 1.5, dash="dot", name="chance"))
        # A label moves into its bar, if it fits, where the line would strike through it.
        places = ["outside"] * bars
        for axis in np.flatnonzero(chance > shares[: len(chance)]):
            places[axis] = "auto"
        figure["data"][0] |= {"textposition": places, "insidetextfont": {"shadow": "none"}}
