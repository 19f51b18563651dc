"""The individuals on their way from one plane to another."""

from dataclasses import replace

from analytics.cache import uncached
from analytics.result import Result
from analytics.teaching.planes import Journey
from dashboard.figures.colouring import Groups
from dashboard.figures.plane import Dressing, plane_figure
from dashboard.figures.theme import Figure, Look


def morph_figure(
    result: Result, way: Journey, share: float, dressing: Dressing, title: str, look: Look
) -> Figure:
    """`result` and `dressing` are those of the plane that the points leave."""
    chosen, colouring = way.chosen, dressing.colouring
    rows = replace(result.rows, rows=result.rows.rows.subset(chosen), coord=way.at(share))
    if isinstance(colouring, Groups):
        colouring = replace(colouring, codes=colouring.codes[chosen])
    else:
        colouring = replace(colouring, values=colouring.values[chosen])
    lit = None if dressing.lit is None else dressing.lit[chosen]
    # A lone axis has one percentage, and the titles that need two are replaced below.
    moving = replace(result, rows=rows, sup_rows=None, clouds={}, percent=result.percent[[0, 0]])
    with uncached():
        figure = plane_figure(
            moving, (0, 1), Dressing(colouring, lit=lit, labels=0, ellipses=dressing.ellipses), look
        )
    for axis, text in (("xaxis", title), ("yaxis", "")):
        figure["layout"][axis]["title"]["text"] = text
        figure["layout"][axis]["showticklabels"] = False
    return figure
