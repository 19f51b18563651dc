"""The tab that rebuilds the table: one row's blanks, V beside WH, and V completed."""

import numpy as np
from dash import html

from analytics.arrays import Integers
from analytics.factorisation import mixes
from dashboard.components.boxes import graph, guarded
from dashboard.components.controls import MOST_OPTIONS, field, select, text_box
from dashboard.components.tables import Listing, data_table
from dashboard.figures.factors import cells_figure, leading_columns
from dashboard.figures.theme import faded
from dashboard.grids import Field, Grid
from dashboard.pages.explore.nmf.components import swatch
from dashboard.pages.explore.tables import subject_choice
from dashboard.registry import Node, tab
from dashboard.view import View
from dashboard.wording import axis_name

COMPARED_ROWS, COMPARED_COLUMNS = 20, 30
# A row clicked elsewhere is the one predicted, until another is chosen here.
NO_ROW = {"row": None}


def _row_choice(view: View, reference: str) -> Node:
    t, result = view.t, view.result
    if len(result.rows) > MOST_OPTIONS:
        return text_box("predict", reference, t("nmf.row_reference"), also=NO_ROW)
    options: dict[str, str] = {}
    for cloud in filter(None, (result.rows, result.sup_rows)):
        options |= dict(zip(map(str, cloud.rows.numbers), cloud.labels, strict=True))
    options.setdefault(reference, reference)
    return select("predict", options, reference, t, also=NO_ROW)


def _predictions(view: View, reference: str) -> Node:
    t, result = view.t, view.result
    found = mixes.predict(result, *mixes.find_row(result, reference))
    shares = [
        html.Span([swatch(view, j), t("nmf.mix", name=axis_name(result, j, t), share=100 * share)])
        for j, share in enumerate(found.mix)
        if share >= 0.005
    ]
    mix = html.Div(shares, className="tally")
    if not found.known or not found.columns:
        return [mix, html.P(t("nmf.no_blank" if found.known else "nmf.no_known", row=found.name))]
    said = [t("nmf.best", row=found.name, known=found.known, column=found.columns[0])]
    said += [t("nmf.capped")] * found.capped
    said += [t("nmf.few_known")] * (found.known <= result.k)
    fields = [
        Field(t("nmf.blank_column"), found.columns),
        Field(t("nmf.predicted"), found.values, decimals=2 if 1 <= found.values[0] < 1e3 else None),
        Field(t("nmf.mainly"), [axis_name(result, j, t) for j in found.components.tolist()]),
    ]
    return [mix, html.P(" ".join(said)), data_table(view, Grid(t("tab.predictions"), fields))]


def _one_row(view: View) -> Node:
    settings = view.settings
    reference = str(settings.row or settings.predict or mixes.first_to_predict(view.result))
    choice = html.Div(field(view.t("nmf.row"), _row_choice(view, reference)), className="toolbar")
    return [choice, guarded(view, lambda: _predictions(view, reference))]


def _side_by_side(view: View) -> Node:
    t, result = view.t, view.result
    model, order = mixes.profiles_of(result), mixes.bands(result, 1).order
    rows = order[np.linspace(0, len(order) - 1, min(len(order), COMPARED_ROWS)).astype(int)]
    columns = leading_columns(result, COMPARED_COLUMNS)
    tables = [table[:, columns] for table in mixes.rebuilt(result, result.rows, rows)]
    lows = -np.array(model.source.shifts)[columns]
    tops = np.fmax.reduce(np.vstack([*tables, lows]))
    if on_scale := np.isfinite(model.ends[1]):
        tops[:] = model.ends[1]
    names, height = [model.source.names[j] for j in columns], 120 + 18 * len(rows)
    halves = []
    for name, values in zip(("table", "rebuilt"), tables, strict=True):
        look, title = view.look(f"nmf-{name}", 520, height), t(f"nmf.{name}")
        figure = cells_figure(values, (lows, tops), result.rows.names(rows), names, look)
        halves.append(html.Div([html.H3(title), graph(f"nmf-{name}", figure, title, height)]))
    said = [t("nmf.shading.scale" if on_scale else "nmf.shading.columns")]
    if len(rows) < len(order):
        said.append(t("nmf.some_rows", count=len(rows), total=len(order)))
    if len(columns) < model.h.shape[1]:
        said.append(t("nmf.leading", count=len(columns), total=model.h.shape[1]))
    return [html.Div(halves, className="columns"), html.P(" ".join(said), className="help")]


def _completed(view: View) -> Node:
    t, result = view.t, view.result
    model, tint = mixes.profiles_of(result), faded(view.look().palette.accent, 0.16)

    def lines(chosen: Integers) -> Grid:
        values, rebuilt = mixes.rebuilt(result, result.rows, chosen)
        filled = np.where(np.isnan(values), np.clip(rebuilt, *model.ends), values)
        decimals = 1 if 5 <= model.ends[1] <= 100 else None
        columns = zip(model.source.names, filled.T, strict=True)
        fields = [Field(name, column, decimals=decimals) for name, column in columns]
        names = Field(t("measure.name"), result.rows.names(chosen))
        return Grid(t("nmf.view.completed"), [names, *fields])

    def shade(line: int, index: int) -> dict[str, str] | None:
        one = result.rows.rows.subset(slice(line, line + 1))
        masked = index and np.isnan(model.source.column(one, index - 1)[0])
        return {"background": tint} if masked else None

    table = data_table(view, Listing(len(result.rows), lines), cell_style=shade)
    return [html.P(t("nmf.completed"), className="help"), table]


SUBJECTS = {"row": _one_row, "beside": _side_by_side, "completed": _completed}


@tab("predictions", order=14, when=lambda view: "predictions" in view.method.tabs)
def predictions(view: View) -> Node:
    name, choice = subject_choice(view, {name: view.t(f"nmf.view.{name}") for name in SUBJECTS})
    return [choice, SUBJECTS[name](view)]
