"""The tab in which components are named, and rows and columns are assigned to them."""

from collections.abc import Sequence

import numpy as np
from dash import html

from analytics.arrays import Floats, Integers
from analytics.factorisation import mixes
from analytics.factorisation.naming import anchors, placed_names
from analytics.settings.base import join_parts
from analytics.settings.factorisation import LONGEST_NAME
from dashboard.components.controls import entry, field, hint, slider, text_box
from dashboard.components.tables import Listing, data_table, ordering
from dashboard.figures.theme import faded
from dashboard.grids import Field, Grid
from dashboard.pages.explore.tables import subject_choice
from dashboard.registry import Node, tab
from dashboard.view import View
from dashboard.wording import axis_name

LEADING = 4
# A column is said to lead a profile down to this fraction of its highest.
LEADING_FROM = 0.3


def swatch(view: View, component: int) -> Node:
    return html.Span(className="swatch", style={"background": view.look().colour(component)})


def _summary(view: View) -> Node:
    t, result = view.t, view.result
    model, counts = mixes.profiles_of(result), mixes.bands(result, 1).counts
    current = [join_parts(j + 1, *rest) for j, *rest in placed_names(result, view.settings.name)]
    cards = []
    for j, (profile, anchor) in enumerate(zip(model.h, anchors(result), strict=True)):
        best = np.argsort(-profile)[:LEADING]
        leading = [model.source.names[v] for v in best if profile[v] > LEADING_FROM * profile.max()]
        box = text_box(
            f"name-{j + 1}",
            result.axis_names.get(j),
            t("nmf.name_it"),
            key="name",
            entry=entry([j + 1, anchor], current),
        )
        box.children.maxLength = LONGEST_NAME
        title = t("result.axis_number", word=t("method.nmf.axis"), number=j + 1)
        size = t("nmf.size", share=result.percent[j], count=counts[j])
        about = html.P(t("nmf.led_by", columns=leading), className="help")
        style = {"borderColor": view.look().colour(j)}
        cards.append(html.Div(field(title, box, about, note=size), style=style))
    n, m, volume = result.n, model.h.shape[1], result.statistics["volume"]
    sizes = t("nmf.volume", kept=result.k * (n + m), cells=n * m, share=100 * volume)
    saved = t("nmf.saved", share=100 * (1 - volume)) if volume < 1 else t("nmf.not_saved")
    return [
        html.Div(cards, className="components"),
        html.P([f"{sizes} {saved}", hint(t("nmf.volume.help"))]),
    ]


def _membership_grid(view: View, title: str, names: Sequence[str], shares: Floats) -> Grid:
    t, result = view.t, view.result
    members = mixes.memberships(shares, view.settings.threshold)
    titles = [axis_name(result, j, t) for j in range(result.k)]
    words = t("nmf.no"), t("nmf.yes")
    fields = [Field(t("measure.name"), list(names))]
    fields += [
        Field(name, [words[member] for member in column], t("nmf.belongs"))
        for name, column in zip(titles, members.T.tolist(), strict=True)
    ]
    fields += [
        Field(name, 100 * column, t("nmf.share"), 0)
        for name, column in zip(titles, shares.T, strict=True)
    ]
    return Grid(title, fields)


def _memberships(view: View, title: str, of_rows: bool) -> Node:
    t, result, threshold, look = view.t, view.result, view.settings.threshold, view.look()
    columns = mixes.profiles_of(result).source.names
    shares = mixes.all_row_mixes(result) if of_rows else mixes.column_mixes(result)
    members = mixes.memberships(shares, threshold)

    def lines(chosen: Integers) -> Grid:
        names = result.rows.names(chosen) if of_rows else [columns[j] for j in chosen]
        return _membership_grid(view, title, names, shares[chosen])

    def order(index: int, descending: bool) -> Integers:
        if not index:
            return ordering(result.rows.labels if of_rows else columns, descending)
        if index <= result.k:
            return np.argsort(members[:, index - 1] == descending, kind="stable")
        return ordering(shares[:, index - 1 - result.k], descending)

    def shade(line: int, index: int) -> dict[str, str] | None:
        if not 1 <= index <= result.k:
            return None
        if members[line, index - 1]:
            return {"background": faded(look.colour(index - 1), 0.3)}
        return {"color": look.palette.muted}

    control = field(
        t("nmf.threshold"),
        slider("threshold", 0.05, 1, 0.05, threshold),
        note=t("nmf.of_strongest", share=round(100 * threshold)),
        help=t("nmf.threshold.help"),
    )
    counts = [
        html.Span([swatch(view, j), t("nmf.members", name=axis_name(result, j, t), count=count)])
        for j, count in enumerate(members.sum(axis=0))
    ]
    bar = html.Div([control, html.Div(counts, className="tally")], className="toolbar")
    return [bar, data_table(view, Listing(len(shares), lines, order), cell_style=shade)]


@tab("components", order=12, when=lambda view: "components" in view.method.tabs)
def components(view: View) -> Node:
    titles = {name: view.t(f"nmf.view.{name}") for name in ("names", "rows", "columns")}
    name, choice = subject_choice(view, titles)
    if name == "names":
        return [choice, _summary(view)]
    return [choice, _memberships(view, titles[name], name == "rows")]
