"""The population beside the sample: shares of strata, distributions, and estimated means."""

from functools import partial

import numpy as np
from dash import html

from analytics.arrays import Integers
from analytics.sampling.distributions import distribution, group_shares
from analytics.sampling.estimates import estimate, lonely_strata, true_means
from analytics.sampling.groups import Groups, default_strata, strata_of
from analytics.sampling.study import Study
from dashboard.components.boxes import card, graph, guarded
from dashboard.components.controls import attributes, hint, select
from dashboard.components.tables import Listing, data_table
from dashboard.figures.samples import MOST_BARS, shares_figure
from dashboard.grids import Field, Grid
from dashboard.pages.explore.rows import stratum_name
from dashboard.registry import Node
from dashboard.view import View
from dashboard.wording import level_name

HEIGHT = 290
FEW_CLUSTERS = 20


def target_choice(view: View, study: Study) -> Node:
    t, labels = view.t, [target.label for target in study.targets]
    names = {label: level_name(label, t) for label in labels}
    control = select("estimate", names, study.target.label, t)
    marks = attributes(aria_label=t("sample.variable"))
    return html.Div(control, className="target", role="group", **marks)


def population_tab(view: View, study: Study) -> Node:
    figures = [
        guarded(view, partial(_shares, view, study), quiet=True),
        guarded(view, partial(_distribution, view, study)),
    ]
    stratified = study.settings.sample == "stratified"
    return [
        html.Div(figures, className="columns"),
        _estimates(view, study),
        _strata(view, study) if stratified else None,
    ]


def _groups(study: Study) -> Groups:
    """Other designs are shown on the strata that they could have had."""
    population = study.population
    return strata_of(population, study.settings.strata or default_strata(population.table))


def _largest(view: View, count: int) -> str | None:
    return view.t("sample.largest", count=MOST_BARS, total=count) if count > MOST_BARS else None


def _shares(view: View, study: Study) -> Node:
    t, groups = view.t, _groups(study)
    names = [stratum_name(levels, t) for levels in groups.levels]
    look, title = view.look("sample-shares", 520, HEIGHT), t("sample.shares")
    figure = shares_figure(
        group_shares(study.sample, groups), names, " · ".join(groups.names), look
    )
    plot = graph("sample-shares", figure, title, HEIGHT)
    return card(title, plot, note=_largest(view, len(groups)), style="sample-figure")


def _distribution(view: View, study: Study) -> Node:
    t, column = view.t, study.target.column
    shares, title = distribution(study.sample, column), t("sample.distribution")
    names = [level_name(level, t) for level in shares.levels]
    figure = shares_figure(shares, names, column, view.look("sample-distribution", 520, HEIGHT))
    plot = graph("sample-distribution", figure, title, HEIGHT)
    foot = html.Div(_largest(view, len(names)), className="card-foot")
    return card(title, plot, foot, note=target_choice(view, study), style="sample-figure")


def _estimates(view: View, study: Study) -> Node:
    t, sample = view.t, study.sample

    def lines(chosen: Integers) -> Grid:
        targets = tuple(study.targets[i] for i in chosen)
        truths, found = (
            true_means(study.population, targets),
            [estimate(sample, x) for x in targets],
        )
        means, errors, margins, effects = np.array(
            [(each.mean, each.error, each.margin, each.design_effect) for each in found]
        ).T
        covered = [
            "" if np.isnan(each.margin) else t(f"sample.{'yes' if each.covers(truth) else 'no'}")
            for each, truth in zip(found, truths, strict=True)
        ]
        names = [level_name(x.label, t) + ("" if x.level is None else " (%)") for x in targets]
        interval = t("sample.interval")
        fields = [
            Field(t("sample.variable"), names),
            Field(t("sample.population"), truths),
            Field(t("sample.estimate"), means),
            Field(t("sample.error"), errors, help=t("sample.error.help")),
            Field(t("sample.design_effect"), effects, "", 2, t("sample.design_effect.help")),
            Field(t("sample.from"), means - margins, interval),
            Field(t("sample.to"), means + margins, interval),
            Field(t("sample.covers"), covered, interval),
        ]
        return Grid(t("sample.estimates"), fields)

    remarks = []
    if lonely := lonely_strata(sample):
        remarks.append(t("sample.lonely", count=lonely))
    if sample.design.clusters and sample.design.sizes[0] < FEW_CLUSTERS:
        remarks.append(t("sample.few_clusters", count=sample.design.sizes[0]))
    table = data_table(view, Listing(len(study.targets), lines))
    foot = html.Div([html.Span(remark) for remark in remarks], className="card-foot")
    return card(t("sample.estimates"), table, foot, note=hint(t("sample.estimates.help")))


def _strata(view: View, study: Study) -> Node:
    t, design = view.t, study.sample.design
    strata = design.strata
    shown = np.sort(np.argsort(-strata.counts, kind="stable")[:MOST_BARS])
    shares, whole, part = (
        group_shares(study.sample, strata),
        t("sample.population"),
        t("sample.sample"),
    )
    fields = [
        Field(t("sample.stratum"), [stratum_name(strata.levels[i], t) for i in shown]),
        Field(t("sample.rows"), strata.counts[shown], whole, 0),
        Field("%", shares.population[shown], whole, 1),
        Field(t("sample.rows"), study.sample.tally(strata)[shown], part, 0),
        Field("%", shares.drawn[shown], part, 1),
        Field(t("rows.rate"), design.rates[shown]),
        Field(t("sample.weight"), 1 / design.rates[shown], "", 2, t("sample.weight.help")),
    ]
    table = data_table(view, Grid(t("rows.strata"), fields), paged=False)
    return card(t("rows.strata"), table, note=_largest(view, len(strata)))
