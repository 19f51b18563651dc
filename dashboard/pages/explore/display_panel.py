"""The side panel's controls of what is shown: axes, colours, labels and ellipses."""

from dash import html

from analytics.limits import LIMITS
from analytics.table import Text
from dashboard.components.controls import (
    action,
    attributes,
    entry,
    field,
    fold,
    segmented,
    select,
    slider,
    text_box,
    toggle,
)
from dashboard.figures.theme import LABEL_LINE
from dashboard.pages.explore.dressing import colour_choice, colour_measures
from dashboard.pages.explore.layout import figure_choice
from dashboard.registry import Node, section
from dashboard.view import View
from dashboard.wording import axis_name, term

# The slider goes this far, or twice as far as the axes kept.
SLIDER_AXES = 20
LABEL_COUNTS = (0, 10, 30, 100, 300)
MOST_SHORT_NAMES = 40


@section("axes", order=50)
def kept_axes(view: View) -> Node:
    t, result = view.t, view.result
    if view.method.nested:
        solved = result.percent.sum() > 100 - 1e-6
        available = len(result.eigenvalues) if solved else len(result.problem.roles.active)
    else:
        available = min(len(result.problem.roles.active), result.n)
    most = min(max(SLIDER_AXES, 2 * result.k), max(available, result.k), LIMITS.axes)
    if most == 1:
        return None
    share = result.percent[: result.k].sum()
    note = t("panel.kept", k=result.k, share=share) if view.method.nested else str(result.k)
    return field(
        term(result, "kept", t), slider("k", 1, most, 1, result.k, view.method.nested), note=note
    )


def _shows_plane(view: View) -> bool:
    """Nested axes always make a plane. Others do only when the individuals are asked for."""
    return view.method.nested or figure_choice(view, "plane")[1] == "individuals"


@section("plane", order=55, when=_shows_plane)
def plane_choice(view: View) -> Node:
    t, result, axes = view.t, view.result, view.axes
    names = {axis + 1: axis_name(result, axis, t) for axis in range(result.k)}
    shown = dict(zip("xyz", (axis + 1 for axis in axes), strict=False))
    in_space = figure_choice(view, "plane")[1] == "individuals" and result.k > 2
    if not in_space:
        shown.pop("z", None)
    flipped = set(view.settings.flip)
    lines = []
    for key, number in shown.items():
        # Choosing an axis that is already shown swaps the two.
        swaps = {
            n: {k: number if v == n else v for k, v in shown.items()} | {key: n} for n in names
        }
        label = t("panel.flip", axis=names[number])
        marks = attributes(aria_label=label, aria_pressed=number in flipped)
        flip = action(
            None,
            {"flip": sorted(flipped ^ {number})},
            f"icon icon-flip-{key}",
            title=label,
            **marks,
        )
        parts = [select(key, names, number, t, changes=swaps), flip if view.method.nested else None]
        lines.append(html.Div(parts, className="axis-choice"))
    third = next((number for number in names if number not in shown.values()), None)
    space = toggle("3d", t("panel.space"), "z" in shown, {"z": None if "z" in shown else third})
    return field(
        t("panel.plane"), html.Div(lines, className="pair"), note=space if in_space else None
    )


def _shows_individuals(view: View) -> bool:
    return any(figure_choice(view, slot)[1] == "individuals" for slot in ("plane", "variables"))


@section("colour", order=60, when=_shows_individuals)
def colour(view: View) -> Node:
    t = view.t
    options = {"": t("panel.none")} | {
        key: t(f"colour.{key[1:-1]}") for key in colour_measures(view)
    }
    columns = sorted(view.result.table.columns, key=lambda column: column.kind != "nominal")
    current = colour_choice(view)
    options |= {c.name: c.name for c in columns if c.kind != "empty"}
    return field(t("panel.colour"), select("color", options, current, t))


@section("labels", order=80, when=_shows_individuals)
def labels_and_ellipses(view: View) -> Node:
    t, settings, result = view.t, view.settings, view.result
    texts = [c.name for c in result.table.columns if isinstance(c, Text) or c.kind == "nominal"]
    names = {"": t("panel.row_number")} | {
        name: name for name in (*texts, result.rows.label) if name
    }
    counts = {"": t("panel.automatic")} | {
        n: t.number(n) for n in (*LABEL_COUNTS, settings.labels) if n is not None
    }
    shapes = {name: t(f"panel.ellipses.{name}") for name in ("none", "concentration", "confidence")}
    return fold(
        "labels",
        t("panel.labels_and_ellipses"),
        field(t("panel.label"), select("label", names, result.rows.label or "", t)),
        field(
            t("panel.labels"),
            select(
                "labels", counts, "" if settings.labels is None else settings.labels, t, empty=None
            ),
            help=t("panel.labels.help"),
        ),
        field(
            t("panel.ellipses"),
            segmented("ellipses", shapes, settings.ellipses, style="segmented column"),
            help=t("panel.ellipses.help"),
        ),
        toggle("biplot", t("panel.biplot"), settings.biplot)
        if "variables" in result.clouds and result.clouds["variables"].coord is not None
        else None,
    )


@section("short_names", order=85)
def short_names(view: View) -> Node:
    """Survey tools name a column by its whole question, which no figure has room for."""
    t, roles, given = view.t, view.result.problem.roles, view.settings.short_names
    shown = dict.fromkeys([*roles.active, *roles.sup_quantities, *roles.sup_nominals, roles.class_])
    long = [name for name in shown if name and (len(name) > LABEL_LINE or name in given)]
    boxes = [
        field(
            name,
            text_box(
                f"short-{j}", given.get(name), key="short", entry=entry([name], view.settings.short)
            ),
        )
        for j, name in enumerate(long[:MOST_SHORT_NAMES])
    ]
    return fold("short-names", t("panel.short_names"), *boxes) if boxes else None
