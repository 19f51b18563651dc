"""NMF's three figures."""

from contextlib import suppress
from functools import partial

import numpy as np
from dash import html

from analytics.factorisation.mixes import find_row
from analytics.factorisation.ranks import RankErrors, errors_by_rank
from analytics.messages import InputError
from dashboard.components.boxes import ready
from dashboard.components.controls import action, hint
from dashboard.figures.factors import mixes_figure, profiles_figure
from dashboard.figures.ranks import ranks_figure
from dashboard.figures.theme import Look
from dashboard.pages.explore.axis_rules import recommendation
from dashboard.registry import Drawing, drawing
from dashboard.view import View


def _chosen_number(view: View) -> int | None:
    with suppress(InputError):  # the tab that predicts says what is wrong
        if reference := view.settings.row or view.settings.predict:
            cloud, row = find_row(view.result, reference)
            return int(cloud.rows.numbers[row])
    return None


@drawing("mixes")
def mixes(view: View, look: Look) -> Drawing:
    t, figure = view.t, mixes_figure(view.result, look, _chosen_number(view))
    per_line, full = (figure["layout"]["meta"][key] for key in ("rows_per_line", "full"))
    remark = html.Span(t("nmf.click_row"), className="screen-only")
    if per_line > 1:
        total = len(view.result.rows)
        remark = html.Span(t("nmf.banded", count=round(total / per_line), total=total))
    footer = [
        html.Span(t("nmf.shading", share=100 * full)),
        remark,
    ]
    error = t("nmf.error", error=100 * view.result.statistics["relative_error"])
    return Drawing(figure, [error, hint(t("statistic.relative_error.help"))], footer)


@drawing("profiles")
def profiles(view: View, look: Look) -> Drawing:
    t, figure = view.t, profiles_figure(view.result, look, view.settings.light)
    drawn, total = figure["layout"]["meta"]["columns"], len(view.result.problem.roles.active)
    footer = [html.Span(t("nmf.leading", count=drawn, total=total))] if drawn < total else []
    naming = action(t("nmf.name_them"), {"tab": "components", "view": None})
    return Drawing(figure, [naming, hint(t("figure.profiles.help"))], footer)


@drawing("ranks")
def ranks(view: View, look: Look) -> Drawing:
    t, result = view.t, view.result
    errors = ready(view, partial(errors_by_rank, result))
    if errors is None:
        own = np.array([result.statistics["relative_error"]])
        errors = RankErrors((result.k,), own, own * np.nan, result.n)
    sampled = t("nmf.on_sample", rows=errors.rows) if errors.rows < result.n else None
    note = [sampled, hint(t("figure.ranks.help"))]
    return Drawing(ranks_figure(errors, result.k, look), note, [recommendation(view)])
