"""Repeated draws: the designs side by side, and how many rows are enough."""

import numpy as np
from dash import html

from analytics.arrays import Floats
from analytics.sampling.design import Design
from analytics.sampling.estimates import true_means
from analytics.sampling.repetition import (
    CLOSE,
    Repeated,
    count_draws,
    fidelity_curve,
    repeat,
    rivals,
)
from analytics.sampling.study import Study
from dashboard.components.boxes import card, graph
from dashboard.components.controls import action, field, number_box
from dashboard.components.tables import data_table
from dashboard.figures.repetitions import curve_figure, eigenvalues_figure, estimates_figure
from dashboard.grids import Field, Grid
from dashboard.locales import Translator
from dashboard.pages.sample.population import target_choice
from dashboard.registry import Node
from dashboard.view import View
from dashboard.wording import level_name, term

HEIGHT = 330


def _draws(study: Study) -> int:
    return count_draws(study.reference.full, study.sample.design, study.settings.draws)


def _kind(design: Design, t: Translator) -> str:
    return t(f"sample.kind.{'replaced' if design.replace else design.options.sample}")


def _known(values: Floats) -> Floats:
    known = values[~np.isnan(values)]
    return known if len(known) else np.array([np.nan])


def draws_tab(view: View, study: Study) -> Node:
    t, target, design, full = view.t, study.target, study.sample.design, study.reference.full
    repeated = repeat(study.reference, design, target, _draws(study))
    truth = float(true_means(study.population, (target,))[0])
    means = estimates_figure(
        {_kind(each.design, t): each.means for each in repeated},
        truth,
        level_name(target.label, t),
        view.look("sample-means", 520, HEIGHT),
    )
    eigenvalues = eigenvalues_figure(
        {_kind(each.design, t): each.eigenvalues for each in repeated},
        full,
        term(full, "eigenvalue", t, "statistic"),
        view.look("sample-eigenvalues", 520, HEIGHT),
    )
    first, second = t("sample.draws.estimate"), t("sample.draws.eigenvalues")
    choice = target_choice(view, study)
    figures = [
        card(
            first, graph("sample-means", means, first, HEIGHT), note=choice, style="sample-figure"
        ),
        card(
            second, graph("sample-eigenvalues", eigenvalues, second, HEIGHT), style="sample-figure"
        ),
    ]
    refusals = [
        html.Span(t("sample.draws.refused", kind=f"sample.kind.{kind}", reason=t.message(error)))
        for kind, error in rivals(design)[1].items()
    ]
    table = data_table(view, _spreads(repeated, truth, t), paged=False)
    summary = card(
        t("sample.draws.summary", count=_draws(study)),
        table,
        html.Div(refusals, className="card-foot"),
    )
    return [html.Div(figures, className="columns"), summary]


def _spreads(repeated: list[Repeated], truth: float, t: Translator) -> Grid:
    def name(design: Design) -> str:
        columns = (design.clusters or design.strata).names
        return f"{_kind(design, t)} ({', '.join(columns)})" if columns else _kind(design, t)

    def column(key: str, values: list[np.floating], decimals: int | None = None) -> Field:
        key = f"sample.draws.{key}"
        return Field(t(key), np.array(values), "", decimals, t(f"{key}.help"))

    fields = [
        Field(t("sample.draws.design"), [name(each.design) for each in repeated]),
        column("rows", [each.rows.mean() for each in repeated], 0),
        column("bias", [_known(each.means).mean() - truth for each in repeated]),
        column("spread", [_known(each.means).std() for each in repeated]),
        column("coverage", [100 * _known(each.covered).mean() for each in repeated], 1),
        column("first", [_known(each.eigenvalues[:, 0]).std() for each in repeated]),
    ]
    return Grid(t("sample.tab.draws"), fields)


def size_tab(view: View, study: Study) -> Node:
    t, sample, title = view.t, study.sample, view.t("sample.size.title")
    curve = fidelity_curve(study.reference, sample.design, study.axes, max(_draws(study) // 5, 10))
    angle = study.compared[1].angle(study.axes)
    figure = curve_figure(curve, len(sample.rows), angle, view.look("sample-curve", 1100, 420))
    if enough := curve.enough:
        verdict = [t("sample.size.enough", count=enough, angle=CLOSE)]
        if not sample.design.clusters:
            changes = {
                "sample": study.settings.sample,
                "n": enough,
                "rate": None,
                "stratum_rate": None,
            }
            verdict += [" ", action(t("sample.size.take", count=enough), changes)]
    else:
        verdict = [t("sample.size.never", count=round(curve.rows[-1]), angle=CLOSE)]
    note = t("sample.size.note", kind=_kind(sample.design, t), count=curve.draws)
    return [card(title, html.P(verdict), graph("sample-curve", figure, title, 420), note=note)]


def draws_control(view: View) -> Node:
    t = view.t
    box = number_box("draws", view.settings.draws, t, t("panel.automatic"))
    return field(t("sample.draws.count"), box, help=t("sample.draws.count.help"))
