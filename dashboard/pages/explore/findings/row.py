"""One row: its values beside those of all rows, its place on the axes, and its neighbours."""

import numpy as np
from dash import html

from analytics.arrays import Integers, ratio
from analytics.findings import selecting
from analytics.findings.description import column_spreads
from analytics.findings.lookup import Spot, neighbours
from analytics.table import Quantity
from dashboard.components.controls import action
from dashboard.components.tables import data_table
from dashboard.grids import DECIMALS, Field, Grid
from dashboard.pages.explore.findings.traits import shading
from dashboard.registry import Node
from dashboard.view import View
from dashboard.wording import axis_name, term

LISTED_NOMINALS = 60


def row_chips(view: View, places: Integers, total: int = 0, notes: list[str] | None = None) -> Node:
    """Some of the active rows, out of `total`. A click inspects one."""
    rows = view.result.rows
    numbers = rows.rows.subset(places).numbers.tolist()
    labels = zip(rows.names(places), notes or [""] * len(places), numbers, strict=True)
    chips = [
        action([name, note and html.Small(note)], selecting(row=str(number)))
        for name, note, number in labels
    ]
    if total > len(places):
        chips.append(html.Span(view.t("ask.more", count=total - len(places)), className="note"))
    return html.Div(chips, className="chips rows")


def row_card(view: View, spot: Spot) -> list[Node]:
    t, result = view.t, view.result
    places, distances = neighbours(result, spot)
    near = row_chips(
        view, places, notes=[t.number(d, 2 if d >= 0.1 else None) for d in distances.tolist()]
    )
    side = [
        html.H3(t("ask.neighbours")),
        html.P(t("ask.neighbours.help", k=result.k), className="help"),
        near,
        data_table(view, _place(view, spot), paged=False),
    ]
    blocks = [html.Div(block, className="block") for block in (_values(view, spot), side)]
    return [_facts(view, spot), html.Div(blocks, className="columns")]


def _facts(view: View, spot: Spot) -> Node:
    t, result, row = view.t, view.result, spot.row
    facts = [(t("ask.number"), str(row.numbers[0]))]
    if spot.cloud is not result.rows:
        facts.append((t("ask.role"), t("ask.supplementary")))
    if classifier := result.classifier:
        chances = classifier.posteriors(row)[0]
        likeliest = f"{classifier.levels[chances.argmax()]} ({t.percent(100 * chances.max())})"
        facts.append((t("measure.predicted"), likeliest))
    others = [
        c for c in row.table.columns if not isinstance(c, Quantity) and c.name != spot.cloud.label
    ]
    blank = t("result.missing_level")
    facts += [(c.name, row.texts(c.name)[0] or blank) for c in others[:LISTED_NOMINALS]]
    return html.Dl(
        [html.Div([html.Dt(name), html.Dd(text)]) for name, text in facts], className="facts"
    )


def _values(view: View, spot: Spot) -> Node:
    """The most unusual first."""
    t, row = view.t, spot.row
    if not (names := tuple(column.name for column in row.table.quantities)):
        return None
    values = np.array([row.values(name)[0] for name in names])
    mean, deviation = column_spreads(view.result.rows.rows, names)
    scores = np.where(np.isnan(values), np.nan, ratio(values - mean, deviation))
    order = np.argsort(-np.abs(scores), kind="stable")
    fields = [
        Field(t("ask.means"), [names[j] for j in order]),
        Field(t("ask.value"), values[order]),
        Field(t("ask.means.overall"), mean[order]),
        Field(t("ask.score"), scores[order], "", 2, t("ask.score.help")),
    ]
    return data_table(view, Grid(spot.name, fields), cell_style=shading(view, 3, scores[order]))


def _place(view: View, spot: Spot) -> Grid:
    t, result, axes = view.t, view.result, list(view.axes)
    fields = [Field(term(result, "axis", t), [axis_name(result, axis, t) for axis in axes])]
    for name, values in spot.cloud.cloud(slice(spot.place, spot.place + 1)).measures.items():
        key = f"measure.{name}"
        fields.append(Field(t(key), values[0, axes], "", DECIMALS.get(name, 3), t(f"{key}.help")))
    return Grid(spot.name, fields)
