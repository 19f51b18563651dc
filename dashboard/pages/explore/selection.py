"""The Best variables tab: variables ranked, and what keeping only the first ones costs."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from dash import html

from analytics.interpretation.contingency import crosses_columns
from analytics.interpretation.validation import FOLDS
from analytics.limits import LIMITS
from analytics.roles import groups_rows
from analytics.selection import CRITERIA, Ranked, default_criterion, rank_variables
from analytics.settings.selection import ALL_COLUMNS
from dashboard.components.boxes import graph, later, notice_bar
from dashboard.components.controls import action, field, select, slider
from dashboard.components.tables import data_table
from dashboard.figures.selection import scores_figure
from dashboard.grids import Field, Grid
from dashboard.registry import Node, tab
from dashboard.view import View


@tab("selection", order=70, when=lambda view: not crosses_columns(view.result))
def selection(view: View) -> Node:
    t, roles = view.t, view.result.problem.roles
    criterion = view.settings.select or default_criterion(roles)
    criteria = {name: t(f"selection.criterion.{name}") for name in CRITERIA}
    classes = {
        c.name: c.name for c in view.table.columns if groups_rows(c) or c.name == roles.class_
    }
    if not view.method.needs_class:
        classes = {"": t("panel.none")} | classes
    class_ = select("selection-class", classes, roles.class_ or "", t, key="class")
    controls = [
        field(t("selection.criterion"), select("select", criteria, criterion, t)),
        field(t("selection.class"), class_),
        html.P(t(f"selection.criterion.{criterion}.help"), className="help"),
    ]
    return [
        html.Div(controls, className="toolbar selection-tools"),
        later(view, "selection", partial(_outcome, view)),
    ]


def _outcome(view: View) -> Node:
    t, ranked = view.t, rank_variables(view.source, view.settings)
    kept = ranked.kept(view.settings.keep)
    count = field(
        t("selection.keep"),
        slider("keep", 1, len(ranked.names), 1, kept),
        note=t("rows.drawn", count=kept, total=ranked.candidates),
    )
    figure = scores_figure(ranked, kept, view.look("selection-scores", 560, 380))
    chosen = {"fontWeight": "650"}
    ranking = data_table(
        view,
        _ranking(view, ranked, kept),
        cell_style=lambda line, column: chosen if line < kept and column == 0 else None,
    )
    plot = graph("selection-scores", figure, t("selection.figure"), 380)
    return [
        notice_bar(ranked.notices, t),
        html.Div([count, *_actions(view, ranked, kept)], className="toolbar"),
        html.P(" ".join(_verdict(view, ranked, kept))),
        html.Div([plot, ranking], className="columns"),
        html.P(t("selection.honest", folds=FOLDS), className="help") if ranked.class_ else None,
    ]


def _actions(view: View, ranked: Ranked, kept: int) -> list[Node]:
    t, settings, names = view.t, view.settings, ranked.names[:kept]
    applied = bool(settings.among and settings.var)
    among = settings.among if applied else settings.var or (ALL_COLUMNS,)
    # Fewer variables give fewer axes, and an unnamed method would follow their kinds.
    axes = dict.fromkeys(("k", "x", "y", "z", "flip", "passive"))
    changes = {"var": names, "among": among, "method": view.method.name, **axes}
    changes["select"] = ranked.criterion
    done = applied and set(names) == set(settings.var)
    label = t("selection.applied" if done else "selection.apply", count=kept)
    undo = {"var": [name for name in among if name != ALL_COLUMNS], "among": None}
    deeper = len(ranked.names) < min(ranked.candidates, LIMITS.axes)
    return [
        action(label, changes, "button primary", disabled=done),
        action(t("selection.undo", count=ranked.candidates), undo, "button") if applied else None,
        action(t("selection.deeper"), {"keep": len(ranked.names) + 1}, "button")
        if deeper
        else None,
    ]


def _verdict(view: View, ranked: Ranked, kept: int) -> Iterator[str]:
    t, scores = view.t, ranked.scores
    values = {"count": kept, "own": scores.selected[kept - 1], "pca": scores.components[kept - 1]}
    if ranked.class_:
        yield t("selection.verdict.accuracy", column=ranked.class_, chance=scores.chance, **values)
    else:
        yield t("selection.verdict.inertia", **values)
    if scores.everything is not None:
        yield t("selection.verdict.all", count=ranked.candidates, all=scores.everything)
    if set(ranked.names[:kept]) & set(view.result.problem.roles.nominals):
        yield t("selection.verdict.nominal")


def _ranking(view: View, ranked: Ranked, kept: int) -> Grid:
    t = view.t
    fields = [
        Field(t("selection.variable"), ranked.names),
        Field(t("selection.rank"), np.arange(len(ranked.names)) + 1, decimals=0),
    ]
    if not np.isnan(ranked.merits).all():
        fields.append(Field(t(f"selection.criterion.{ranked.criterion}.merit"), ranked.merits))
    score = "selection.score_accuracy" if ranked.class_ else "selection.score_inertia"
    fields.append(Field(t(score), ranked.scores.selected, "", 1, t(f"{score}.help")))
    if ranked.fold_ranks is not None:
        times, help = (ranked.fold_ranks < kept).sum(axis=0), t("selection.folds.help", folds=FOLDS)
        fields.append(Field(t("selection.folds"), times, "", 0, help))
    return Grid(t("selection.ranking"), fields)
