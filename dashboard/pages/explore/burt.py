"""The two tables that an MCA can be seen as analysing."""

import numpy as np
from dash import html

from analytics.arrays import Integers
from analytics.interpretation.contingency import Cells
from dashboard.components.tables import MOST_FIELDS, Listing, data_table
from dashboard.figures.theme import faded
from dashboard.grids import Field, Grid
from dashboard.pages.explore.independence import residual_shade
from dashboard.pages.explore.tables import subject_choice
from dashboard.registry import Node, tab
from dashboard.view import View
from dashboard.wording import level_name

# A Burt table of up to this many modalities is shown whole.
UNPAGED = 30
FIRST_ROWS = 120


@tab("burt", order=46, when=lambda view: "burt" in view.method.tabs)
def burt(view: View) -> Node:
    titles = {name: view.t(f"burt.{name}") for name in ("crossings", "indicators")}
    name, choice = subject_choice(view, titles)
    table = _crossings(view) if name == "crossings" else _indicators(view)
    explained = html.P(view.t(f"burt.{name}.help"), className="help")
    return [choice, explained, html.Div(table, className="modality-table")]


def _crossings(view: View) -> Node:
    t, result, palette = view.t, view.result, view.look().palette
    cloud, counts = result.clouds["modalities"], result.matrices["burt"].values
    totals = np.diag(counts)
    decimals = 0 if np.allclose(totals, totals.round(), rtol=1e-9, atol=0) else None
    # Residuals speak of rows, not of the sum of their weights.
    margins = result.n * np.asarray(cloud.masses)
    corner = counts[:, :MOST_FIELDS] * (margins[0] / totals[0])
    residuals = Cells(corner, margins, margins[:MOST_FIELDS], result.n).residuals

    def lines(chosen: Integers) -> Grid:
        some = np.where(counts[chosen] > 1e-12 * totals.max(), counts[chosen], 0)
        fields = [
            Field(level_name(level, t), column, variable, decimals)
            for variable, level, column in zip(cloud.variables, cloud.levels, some.T, strict=True)
        ]
        names = Field("", [level_name(cloud.labels[j], t) for j in chosen])
        return Grid(t("burt.crossings"), [names, *fields])

    def shade(line: int, field: int) -> dict[str, str] | None:
        if not field:
            return None
        if line == field - 1:
            return {"background": palette.grid, "fontWeight": "650"}
        if cloud.variables[line] == cloud.variables[field - 1]:
            return {"background": palette.grid, "color": palette.line}
        return residual_shade(residuals[line, field - 1], palette)

    return data_table(view, Listing(len(cloud), lines), len(cloud) > UNPAGED, shade)


def _indicators(view: View) -> Node:
    t, result, palette = view.t, view.result, view.look().palette
    first = slice(0, FIRST_ROWS)
    rows, fields = result.rows.rows.subset(first), [Field("", result.rows.names(first))]
    for name in result.problem.roles.nominals:
        column, codes = rows.table[name].as_nominal(), rows.codes(name)
        fields += [
            Field(level_name(level, t), (codes == code).astype(np.uint8), name, 0)
            for code, level in enumerate(column.modalities if column.missing else column.levels)
        ]

    def shade(line: int, field: int) -> dict[str, str] | None:
        if not field:
            return None
        one = {"background": faded(palette.accent, 0.16), "fontWeight": "650"}
        return one if fields[field].values[line] else {"color": palette.muted}

    return data_table(view, Grid(t("burt.indicators"), fields), cell_style=shade)
