"""The Clusters tab: the tree, and what each cluster is."""

import numpy as np
from dash import html

from analytics.findings import CLUSTER, Clusters, clusters_of, selecting
from analytics.settings.findings import MOST_CLUSTERS
from dashboard.components.boxes import graph, later
from dashboard.components.controls import action, field, slider, toggle
from dashboard.components.tables import data_table
from dashboard.figures.findings.dendrogram import BRANCHES, dendrogram_figure
from dashboard.pages.explore.findings.parts import spoken
from dashboard.pages.explore.findings.traits import shading
from dashboard.pages.explore.tables import subject_choice
from dashboard.portraits import cluster_grids, portraits
from dashboard.registry import Node, tab
from dashboard.view import View

HEIGHT = 340
# The slider goes this far, or twice as far as the clusters asked for.
SLIDER_CLUSTERS = 12


@tab("clusters", order=55)
def clusters_tab(view: View) -> Node:
    return later(view, "clusters", lambda: _content(view, clusters_of(view.result, view.settings)))


def _content(view: View, clusters: Clusters) -> Node:
    t, result, tree = view.t, view.result, clusters.tree
    look = view.look("dendrogram", 540, HEIGHT)
    named = result.rows.label and len(result.rows) <= BRANCHES
    figure = dendrogram_figure(clusters, result.rows.labels if named else (), look)
    said = [
        t(
            "clusters.grouped" if tree.grouped else "clusters.method",
            k=result.k,
            rows=len(tree.leaf),
            groups=len(tree.centres),
        ),
        t("clusters.moved", count=clusters.moved) if clusters.moved else t("clusters.unmoved"),
        t("clusters.outcome", between=100 * clusters.between),
    ]
    left = [
        graph("dendrogram", figure, t("clusters.tree"), HEIGHT),
        html.P(" ".join(said), className="help"),
    ]
    entries: list[Node] = []
    for code, sentences in enumerate(portraits(result, clusters, t)):
        inspect = selecting(pick=f"{CLUSTER}={code + 1}", tab="inspect", color=CLUSTER)
        size = t("ask.count", count=clusters.counts[code], share=100 * clusters.masses[code])
        head = [
            html.H3(t("clusters.name", number=code + 1)),
            html.Span(size, className="note"),
            action(t("ask.open"), inspect, "link screen-only"),
        ]
        body = [html.Div(head, className="line"), *(html.P(spoken(s, view)) for s in sentences)]
        entries.append(
            html.Div(body, className="cluster", style={"borderColor": look.colour(code)})
        )
    blocks = [html.Div(block, className="block") for block in (left, entries)]
    return [
        _controls(view, clusters),
        html.Div(blocks, className="columns"),
        *_table(view, clusters),
    ]


def _table(view: View, clusters: Clusters) -> list[Node]:
    if not (grids := cluster_grids(view.result, clusters, view.t)):
        return []
    kind, choice = subject_choice(view, {kind: grid.title for kind, grid in grids.items()})
    style = shading(view, 2, grids[kind].fields[2].values)
    return [choice or html.H3(grids[kind].title), data_table(view, grids[kind], cell_style=style)]


def _controls(view: View, clusters: Clusters) -> Node:
    t, count, suggested = view.t, len(clusters), clusters.tree.suggested
    most = int(np.clip(2 * count, SLIDER_CLUSTERS, MOST_CLUSTERS))
    control = slider("clusters", 2, min(most, len(clusters.tree.gains) + 1), 1, count, live=False)
    advice: Node = html.Span(t("clusters.as_suggested"), className="note")
    if count != suggested:
        advice = action(t("clusters.suggested", count=suggested), {"clusters": None})
    coloured = view.settings.color == CLUSTER
    colours = toggle(
        "cluster-colours", t("clusters.colour"), coloured, {"color": None if coloured else CLUSTER}
    )
    number = field(
        t("clusters.count"), control, note=t.number(count), help=t("clusters.count.help")
    )
    return html.Div([number, advice, colours], className="line spaced screen-only")
