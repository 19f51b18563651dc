"""The New rows tab: a second file on the fitted axes."""

from dataclasses import replace

import numpy as np
from dash import html

from analytics.arrays import Integers
from analytics.findings import CLUSTER, clusters_of
from analytics.findings.new_rows import NewRows, project
from analytics.settings import Settings
from dashboard.components.boxes import graph, later, notice_bar
from dashboard.components.controls import action, attributes
from dashboard.components.tables import Listing, data_table, ordering
from dashboard.figures.colouring import Groups
from dashboard.figures.distributions import distributions_figure
from dashboard.figures.plane import Dressing, plane_figure
from dashboard.figures.points import MOST_POINTS
from dashboard.grids import Field, Grid, matrix_grid
from dashboard.pages.explore.dressing import dressing_of
from dashboard.registry import Node, tab
from dashboard.view import View
from dashboard.wording import axis_name, table_title

HEIGHT = 440
# A confusion matrix of more classes is only summed up.
LISTED_CLASSES = 30


@tab("new", order=60)
def new_rows(view: View) -> Node:
    t, given = view.t, view.settings.new
    # assets/upload.js puts the file input in the empty span.
    prompt: list[Node] = [
        t("new.replace" if given else "new.drop"),
        " ",
        html.Span(t("picker.browse"), className="link"),
        html.Span(),
    ]
    marks = attributes(data_upload="new")
    zone = html.Label(prompt, id="upload-new", disable_n_clicks=True, **marks)
    if not given:
        return [
            zone,
            html.P(t("new.classify" if view.result.classifier else "new.how"), className="note"),
        ]
    remove = action(t("new.remove"), {"new": None, "new_fill": None})
    return [
        html.Div([zone, remove], className="line screen-only"),
        later(view, "new", lambda: _placed(view)),
    ]


def _placed(view: View) -> Node:
    t, settings = view.t, view.settings
    # The file has its own layout, but the same words stand for blanks.
    table = view.sources.table(Settings.of({"data": settings.new, "na": settings.na}))
    placed = project(view.result, table, settings.new_fill)
    count, name = len(placed.cloud), table_title(table, t)
    said = [t("new.placed", count=count, name=name)]
    if count > MOST_POINTS:
        said.append(t("new.first_drawn", count=MOST_POINTS))
    confusion = None
    if (matrix := placed.confusion) is not None:
        total = matrix.values.sum()
        said.append(t("new.accuracy", accuracy=100 * np.trace(matrix.values) / total, count=total))
        if len(matrix.rows) <= LISTED_CLASSES:
            grid = matrix_grid(t("lda.confusion"), matrix, t, 0)
            first, *others = grid.fields
            fields = [replace(first, title=t("lda.true_class"))]
            fields += [replace(other, group=t("measure.predicted")) for other in others]
            confusion = data_table(view, Grid(grid.title, fields), paged=False)

    def order(index: int, descending: bool) -> Integers:
        return ordering(_grid(view, placed, np.arange(count)).fields[index].values, descending)

    listing = data_table(view, Listing(count, lambda lines: _grid(view, placed, lines), order))
    blocks = [html.Div([_plane(view, placed), confusion], className="block"), listing]
    notices = notice_bar(placed.notices, t)
    return [notices, html.P(" ".join(said)), html.Div(blocks, className="columns")]


def _grid(view: View, placed: NewRows, lines: Integers) -> Grid:
    t, result, cloud = view.t, view.result, placed.cloud.cloud(lines)
    coord = placed.cloud.coord[lines]
    fields = [Field(t("measure.name"), cloud.labels)]
    if placed.posteriors is not None:
        chances = placed.posteriors[lines]
        fields.append(
            Field(t("measure.predicted"), [placed.classes[c] for c in chances.argmax(axis=1)])
        )
        group, help = t("new.posterior"), t("new.posterior.help")
        fields += [
            Field(c, p, group, 3, help) for c, p in zip(placed.classes, chances.T, strict=True)
        ]
    if view.settings.color == CLUSTER:
        nearest = clusters_of(result, view.settings).nearest(coord) + 1
        fields.append(Field(t("new.cluster"), nearest, decimals=0))
    fields += [
        Field(axis_name(result, a, t), coord[:, a], t("measure.coord"), 3) for a in range(result.k)
    ]
    if cloud.cos2 is not None:
        fields.append(Field(t("measure.cos2"), cloud.cos2.sum(axis=1), "", 3, t("new.cos2.help")))
    return Grid(t("tab.new"), fields)


def _plane(view: View, placed: NewRows) -> Node:
    """The new rows stand where supplementary ones do, over the fitted rows, which are dimmed."""
    result, look = replace(view.result, sup_rows=placed.cloud), view.look("new-plane", 540, HEIGHT)
    colouring = dressing_of(view).colouring
    of_new = _guessed(view, placed, colouring) if isinstance(colouring, Groups) else None
    if len(view.axes) == 1:
        figure = distributions_figure(result, view.axes[0], colouring, None, look, of_new)
    else:
        dimmed = np.zeros(len(result.rows), dtype=bool)
        figure = plane_figure(result, view.axes[:2], Dressing(colouring, of_new, dimmed), look)
    # These rows have no number in the link's table, so gestures here must not write to it.
    for trace in figure["data"]:
        trace.pop("meta", None)
    figure["layout"]["meta"] = {"size": [look.width, look.height]}
    return graph("new-plane", figure, view.t("tab.new"), HEIGHT)


def _guessed(view: View, placed: NewRows, groups: Groups) -> Groups | None:
    """New rows take the colour of their nearest cluster, or of their predicted class."""
    if groups.column == CLUSTER:
        nearest = clusters_of(view.result, view.settings).nearest(placed.cloud.coord)
        return replace(groups, codes=nearest)
    by_class = groups.column == view.result.problem.roles.class_ and None not in groups.levels
    if not by_class or (predicted := placed.predicted) is None:
        return None
    codes = np.array([groups.levels.index(level) for level in predicted.levels])
    return replace(groups, codes=codes[predicted.codes])
