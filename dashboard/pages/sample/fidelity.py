"""The sample's axes over the whole table's."""

import numpy as np
from dash import html

from analytics.sampling.study import Study
from dashboard.components.boxes import card, graph
from dashboard.components.controls import hint
from dashboard.components.tables import data_table
from dashboard.figures.samples import MOST_POINTS, overlaid_cloud, overlay_figure, screes_figure
from dashboard.grids import Field, Grid
from dashboard.registry import Node
from dashboard.view import View
from dashboard.wording import axis_name, term

HEIGHT = 400


def fidelity_tab(view: View, study: Study) -> Node:
    t, full, (sampled, match) = view.t, study.reference.full, study.compared
    cloud = overlaid_cloud(full)
    title = t(f"cloud.{cloud}" if full.clouds[cloud].cor is None else "figure.circle")
    places = overlay_figure(
        full, sampled, match, study.axes, view.look("sample-circle", 520, HEIGHT)
    )
    screes = screes_figure(full, sampled, view.look("sample-scree", 520, HEIGHT))
    scree = term(full, "eigenvalues", t, "statistic")
    total = len(full.clouds[cloud])
    shown = t("sample.farthest", count=MOST_POINTS, total=total) if total > MOST_POINTS else None
    figures = [
        card(
            title,
            graph("sample-circle", places, title, HEIGHT),
            note=[shown, hint(t("sample.overlay.help"))],
        ),
        card(scree, graph("sample-scree", screes, scree, HEIGHT)),
    ]

    axes, share = range(full.k), t("statistic.percent", of_share=term(full, "of_share", t))
    percent = np.append(sampled.percent, np.full(full.k, np.nan))[match.order]
    alone = np.array([match.angle([axis]) for axis in axes])
    together = np.array([match.angle(axes[: axis + 1]) for axis in axes])
    angle = t("sample.angles")
    fields = [
        Field(term(full, "axis", t), [axis_name(full, axis, t) for axis in axes]),
        Field(t("sample.population"), full.percent[: full.k], share, 2),
        Field(t("sample.sample"), percent, share, 2),
        Field(t("sample.alone"), alone, angle, 1, t("sample.angles.help")),
        Field(t("sample.together"), together, angle, 1),
    ]
    table = data_table(view, Grid(t("sample.by_axis"), fields))
    return [html.Div(figures, className="columns"), card(t("sample.by_axis"), table)]
