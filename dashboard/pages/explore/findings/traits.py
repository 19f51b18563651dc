"""A group's description, as tables ranked by v-test."""

from collections.abc import Callable

import numpy as np
from dash import html

from analytics.arrays import Floats
from analytics.findings.description import Description
from dashboard.components.controls import action
from dashboard.components.tables import PAGE_LINES, data_table
from dashboard.figures.theme import faded
from dashboard.portraits import traits_grid
from dashboard.registry import Node
from dashboard.view import View


def shading(view: View, field: int, scores: Floats) -> Callable[[int, int], dict[str, str] | None]:
    """A bar behind the cells of one field, as long as each score."""
    palette, longest = view.look().palette, float(np.fmax.reduce(np.abs(scores), initial=3))

    def style(line: int, column: int) -> dict[str, str] | None:
        if column != field or not np.isfinite(score := float(scores[line])):
            return None
        ink = faded(palette.accent if score > 0 else palette.extra, 0.2)
        return {
            "background": f"linear-gradient(to left, {ink} {abs(score) / longest:.0%}, #0000 0)"
        }

    return style


def trait_tables(view: View, description: Description, group: int) -> Node:
    """The most marked of each kind side by side, or all of the kind that the link asks for."""
    t, kinds = view.t, {"means": description.means, "shares": description.shares}
    whole = view.settings.view in kinds
    tables = []
    for kind, traits in kinds.items():
        marked = traits.ranked(group)[:PAGE_LINES]
        order = np.argsort(-np.abs(traits.vtest[group]), kind="stable") if whole else marked
        if not traits.labels or (whole and kind != view.settings.view):
            continue
        grid, style = (
            traits_grid(traits, group, order, t),
            shading(view, 1, traits.vtest[group, order]),
        )
        table = (
            data_table(view, grid, whole, style) if len(order) else html.P(t(f"ask.{kind}.none"))
        )
        more = action(t("ask.all", count=len(traits.labels)), {"view": kind})
        if whole:
            more = action(t("ask.marked"), {"view": None})
        head = [html.H3(grid.title), more if whole or len(order) < len(traits.labels) else None]
        tables.append(html.Div([html.Div(head, className="heading"), table], className="block"))
    return [html.Div(tables, className="columns"), html.P(t("ask.caution"), className="help")]
