"""The figures of MCA, FAMD and CA, and their controls."""

from collections.abc import Callable

import numpy as np
from dash import html

from analytics.findings import selected
from analytics.settings.modalities import ModalityMap
from dashboard.components.controls import action, field, fold, hint, segmented, slider, toggle
from dashboard.figures.correspondence import columns_figure, joint_figure
from dashboard.figures.links import links_figure
from dashboard.figures.modalities import modality_figure, variable_links
from dashboard.figures.theme import Figure, Look
from dashboard.pages.explore.drawings import share_note, zoom_reset
from dashboard.pages.explore.layout import figure_choice
from dashboard.registry import Drawing, Node, drawing, option, section
from dashboard.view import View

MAPS = ("modalities", "joint")


def _lit(view: View) -> str | None:
    """The link's `light`, or else the modality or row that was clicked."""
    settings, result = view.settings, view.result
    if settings.light or len(settings.pick) == 1:
        return settings.light or settings.pick[0]
    chosen = selected(result, settings) if settings.row else None
    return (
        None if chosen is None else next(iter(result.rows.names(np.flatnonzero(chosen)[:1])), None)
    )


def _share(view: View) -> str:
    axes, rates = view.axes[:2], view.result.statistics.get("benzecri_percent")
    if rates is None:
        return share_note(view, axes)
    corrected = sum(rates[axis] for axis in axes if axis < len(rates))
    return f"{share_note(view, axes)} {view.t('map.corrected', share=corrected)}"


def _map(view: View, look: Look, name: str, make: Callable[..., Figure]) -> Drawing:
    t, settings, result, axes = view.t, view.settings, view.result, view.axes[:2]
    main = figure_choice(view, "plane")[1] == name
    zoom = settings.zoom if main else ()
    style = settings.part(ModalityMap)
    figure = make(result, axes, look, style, zoom, _lit(view), settings.labels)
    told, remarks = figure["layout"]["meta"], []
    if main and style.point_size != "equal":
        remarks.append(t(f"map.area.{style.point_size}"))
    if main and told["paths"]:
        remarks.append(t("map.paths.note"))
    if main and told["hollow"]:
        remarks.append(t("map.hollow" if settings.passive else "figure.hollow"))
    if told["beyond"] and not zoom:
        remarks.append(t("map.beyond", count=told["beyond"]))
    if told["shown"] < told["passing"]:
        remarks.append(t("map.thinned", count=told["shown"], total=told["passing"]))
    if told["crowd"]:
        remarks.append(t("map.crowd", total=told["crowd"]))
    footer: list[Node] = [html.Span(" ".join(remarks))] if remarks else []
    if told["passing"] < told["points"]:
        footer.append(html.Span(t("map.filtered", count=told["passing"], total=told["points"])))
        footer.append(action(t("map.unfilter"), {"min_cos2": None, "min_contrib": None}))
    if main and settings.light:
        footer.append(action(t("map.unlight", name=settings.light[:60]), {"light": None}))
    note = [_share(view) if main else None, hint(t(f"figure.{name}.help"))]
    return Drawing(figure, note, footer + (zoom_reset(view) if zoom else []))


def _has_modalities(view: View) -> bool:
    return not {"modalities", "sup_modalities"}.isdisjoint(view.result.clouds)


@drawing("modalities", when=_has_modalities)
def modalities(view: View, look: Look) -> Drawing:
    return _map(view, look, "modalities", modality_figure)


@drawing("joint")
def joint(view: View, look: Look) -> Drawing:
    return _map(view, look, "joint", joint_figure)


@drawing("columns")
def columns(view: View, look: Look) -> Drawing:
    return Drawing(
        columns_figure(view.result, view.axes, look), hint(view.t("figure.columns.help"))
    )


@drawing("links", when=lambda view: bool(variable_links(view.result)))
def links(view: View, look: Look) -> Drawing:
    figure = links_figure(view.result, view.axes, look, view.settings.light)
    return Drawing(figure, hint(view.t("figure.links.help")))


@option("table")
def analysed_table(view: View) -> Node:
    t = view.t
    tables = {name: t(f"burt.table.{name}") for name in ("indicator", "burt")}
    control = segmented("table", tables, view.settings.table)
    return field(t("burt.table"), control, help=t("burt.table.help"))


@section("map", order=65)
def map_style(view: View) -> Node:
    if not any(figure_choice(view, slot)[1] in MAPS for slot in ("plane", "variables")):
        return None
    t, settings = view.t, view.settings
    sizes = {name: t(f"map.size.{name}") for name in ("count", "contrib", "equal")}
    return fold(
        "map",
        t("map.style"),
        field(t("map.size"), segmented("point_size", sizes, settings.point_size)),
        field(
            t("map.min_cos2"),
            slider("min_cos2", 0, 1, 0.05, settings.min_cos2),
            note=t.number(settings.min_cos2, 2),
            help=t("map.min_cos2.help"),
        ),
        field(
            t("map.min_contrib"),
            slider("min_contrib", 0, max(20, settings.min_contrib), 0.25, settings.min_contrib),
            note=t.percent(settings.min_contrib, 2),
            help=t("map.min_contrib.help"),
        ),
        toggle("paths", t("map.paths"), settings.paths)
        if view.result.problem.roles.nominals
        else None,
    )
