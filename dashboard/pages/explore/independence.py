"""CA's χ² test, and the cells that make it."""

from collections.abc import Callable
from functools import cache

import numpy as np
from dash import html

from analytics.arrays import Floats, Integers
from analytics.interpretation.contingency import (
    SMALL_COUNT,
    SMALL_SHARE,
    Cells,
    contingency,
    holds_counts,
)
from analytics.result import Result
from dashboard.components.tables import Listing, data_table
from dashboard.figures.theme import Palette, faded
from dashboard.grids import SMALLEST_P, Field, Grid
from dashboard.pages.explore.tables import subject_choice
from dashboard.registry import Node, tab
from dashboard.view import View
from dashboard.wording import level_name

LEVEL = 0.05
NOTABLE_RESIDUAL = 2
STRONGEST_RESIDUAL = 20


def residual_shade(residual: float, palette: Palette) -> dict[str, str] | None:
    """Blue for more rows than independence would give, orange for fewer."""
    if abs(residual) < NOTABLE_RESIDUAL:
        return None
    strength = min(abs(residual) / STRONGEST_RESIDUAL, 1) ** 0.5
    return {
        "background": faded(
            palette.accent if residual > 0 else palette.extra, round(0.36 * strength, 2)
        )
    }


def _weighted(result: Result) -> bool:
    return result.problem.rows.weights is not None or bool(result.problem.sample)


def _verdict(view: View) -> list[Node]:
    t, result, table = view.t, view.result, contingency(view.result)
    chi2, df, p = (result.statistics[name] for name in ("chi2", "chi2_df", "chi2_p"))
    chance = f"< {t.number(SMALLEST_P)}" if p < SMALLEST_P else f"= {t.number(p)}"
    test = t("independence.test", chi2=chi2, df=df, p=chance, v=table.cramers_v)
    if not holds_counts(result):
        return [html.P(t("independence.not_counts", v=table.cramers_v))]
    doubts = [t("independence.weighted")] if _weighted(result) else []
    if table.small_share > SMALL_SHARE:
        doubts.append(t("independence.small", share=100 * table.small_share, count=SMALL_COUNT))
    verdict = html.Strong(t("independence.linked" if p < LEVEL else "independence.unproven"))
    return [html.P([verdict, " ", test, *(f" {doubt}" for doubt in doubts)])]


@tab("independence", order=14, when=lambda view: "independence" in view.method.tabs)
def independence(view: View) -> Node:
    t, result, palette = view.t, view.result, view.look().palette
    table, chi2 = contingency(result), result.statistics["chi2"]
    whole = holds_counts(result) and not _weighted(result)
    measures: dict[str, tuple[Callable[[Cells], Floats], int]] = {
        "residuals": (lambda cells: cells.residuals, 2),
        "observed": (lambda cells: cells.observed, 0 if whole else 2),
        "expected": (lambda cells: cells.expected, 1),
        "row_shares": (lambda cells: 100 * cells.observed / cells.row_totals[:, None], 1),
        "column_shares": (lambda cells: 100 * cells.observed / cells.column_totals, 1),
        "terms": (lambda cells: 100 * cells.chi2_terms / chi2, 1),
    }
    name, choice = subject_choice(view, {name: t(f"independence.{name}") for name in measures})
    measure, decimals = measures[name]
    columns = [level_name(label, t) for label in result.clouds["variables"].labels]

    def lines(chosen: Integers) -> Grid:
        names = Field("", [level_name(label, t) for label in result.rows.names(chosen)])
        values = zip(columns, measure(table.cells(chosen)).T, strict=True)
        fields = [Field(title, column, decimals=decimals) for title, column in values]
        return Grid(t(f"independence.{name}"), [names, *fields])

    @cache
    def residuals(line: int) -> Floats:
        return np.asarray(table.cells(slice(line, line + 1)).residuals[0])

    def shade(line: int, field: int) -> dict[str, str] | None:
        return residual_shade(residuals(line)[field - 1], palette) if field else None

    return [
        *_verdict(view),
        choice,
        data_table(view, Listing(len(result.rows), lines), cell_style=shade),
        html.P(t("independence.shades"), className="help"),
    ]
