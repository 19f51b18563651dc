"""The figures that most methods share: individuals, correlation circle and scree plot."""

from dataclasses import replace

from dash import html

from dashboard.components.controls import action, hint
from dashboard.figures.circle import MOST_POINTS, circle_figure, correlations
from dashboard.figures.distributions import distributions_figure
from dashboard.figures.plane import plane_figure
from dashboard.figures.scree import scree_figure
from dashboard.figures.space import space_figure
from dashboard.figures.theme import Look
from dashboard.pages.explore.dressing import dressing_of
from dashboard.pages.explore.layout import figure_choice
from dashboard.registry import Drawing, Node, drawing
from dashboard.view import View
from dashboard.wording import term


def share_note(view: View, axes: tuple[int, ...]) -> str:
    result, t = view.result, view.t
    share = result.percent[list(axes)].sum()
    return t(f"figure.share_{len(axes)}", share=share, of_share=term(result, "of_share", t))


def zoom_reset(view: View) -> list[Node]:
    return [action(view.t("figure.reset_zoom"), {"zoom": None})] if view.settings.zoom else []


@drawing("individuals")
def individuals(view: View, look: Look) -> Drawing:
    t, result, axes, dressing = view.t, view.result, view.axes, dressing_of(view)
    if figure_choice(view, "plane")[1] != "individuals":
        dressing, axes = replace(dressing, zoom=()), axes[:2]
    remarks, footer = list[str](), list[Node]()
    if len(axes) == 1:
        figure = distributions_figure(
            result, axes[0], dressing.colouring, dressing.lit, look, dressing.sup_colouring
        )
    elif len(axes) == 3:
        figure = space_figure(result, axes, dressing.colouring, look)
        if (drawn := figure["layout"]["meta"]["rows"]) < len(result.rows):
            remarks.append(t("figure.thinned", count=drawn, total=len(result.rows)))
        if dressing.biplot or dressing.ellipses != "none":
            remarks.append(t("figure.flat_only"))
    else:
        figure = plane_figure(result, axes, dressing, look)
        if figure["layout"]["meta"]["dense"]:
            remarks.append(t("figure.dense", count=figure["layout"]["meta"]["rows"]))
            footer.append(html.Span(t("figure.zoom_in"), className="screen-only"))
        if dressing.ellipses != "none":
            remarks.append(t(f"figure.ellipses.{dressing.ellipses}"))
        if count := figure["layout"]["meta"]["beyond"]:
            window = [float(f"{side:.4g}") for side in figure["layout"]["meta"]["whole"]]
            remarks.append(t("figure.beyond", count=count))
            footer.append(action(t("figure.widen"), {"zoom": window}))
        footer += zoom_reset(view) if dressing.zoom else []
    hidden = figure["layout"].get("meta", {}).get("beyond", 0)
    if result.sup_rows and len(result.sup_rows) > hidden and len(axes) < 3:
        remarks.append(t("figure.hollow"))
    return Drawing(figure, share_note(view, axes), [*map(html.Span, remarks), *footer])


@drawing("circle", when=lambda view: bool(correlations(view.result)))
def circle(view: View, look: Look) -> Drawing:
    t, count = view.t, max(len(names) for names, _ in correlations(view.result).values())
    footer = [html.Span(t("figure.longest", count=MOST_POINTS, total=count))] * (
        count > MOST_POINTS
    )
    note = hint(t("figure.circle.help" if len(view.axes) > 1 else "measure.cor.help"))
    return Drawing(circle_figure(view.result, view.axes, look, view.settings.light), note, footer)


@drawing("scree")
def scree(view: View, look: Look) -> Drawing:
    return Drawing(scree_figure(view.result, view.axes, look), view.t("figure.scree.note"))
