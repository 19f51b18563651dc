"""The side panel's controls of the analysis. They stay usable when the analysis fails."""

from contextlib import suppress

from dash import html

from analytics.messages import InputError
from analytics.methods import METHODS
from analytics.roles import Roles, assign_roles, groups_rows
from analytics.settings.analysis import Analysis
from analytics.table import Quantity, Text
from dashboard.components.controls import (
    MOST_OPTIONS,
    field,
    fold,
    number_box,
    segmented,
    select,
    text_box,
)
from dashboard.registry import Node, option, section
from dashboard.view import View

# Keys whose values suit one method only.
METHOD_BOUND = (
    "var",
    "k",
    "x",
    "y",
    "z",
    "flip",
    "plane",
    "side",
    "chart",
    "view",
    "missing",
    "passive",
)


def roles_of(view: View, **changes: object) -> Roles:
    """The columns' roles, or failing that those that the link spells out."""
    settings = view.settings.changed(changes) if changes else view.settings
    with suppress(InputError):
        return assign_roles(view.table, settings.part(Analysis), view.method)[0]
    return Roles(view.method.name, settings.var, (), class_=settings.class_, label=settings.label)


@section("method", order=10)
def method_choice(view: View) -> Node:
    t, current = view.t, ""
    with suppress(InputError):
        current = view.method.name
    names = {
        name: html.Span(t(f"method.{name}"), title=t(f"method.{name}.title")) for name in METHODS
    }
    changes = {name: {**dict.fromkeys(METHOD_BOUND), "method": name} for name in METHODS}
    with suppress(InputError):
        # Methods that take the same columns keep the choice of them.
        for name in (name for name, other in METHODS.items() if other.takes == view.method.takes):
            del changes[name]["var"]
    return field(
        t("panel.method"),
        segmented("method", names, current, changes=changes, style="segmented three"),
        html.P(t(f"method.{current}.help"), className="help") if current else None,
    )


@section("variables", order=20)
def active_variables(view: View) -> Node:
    t, table, roles = view.t, view.table, roles_of(view)
    kinds = {*view.method.takes, "quantitative"}
    apart = {roles.class_ if view.method.needs_class else None, *view.settings.sup}
    active = set(roles.active)
    names = [
        c.name
        for c in table.columns
        if c.name in active or (c.kind in kinds and c.name not in apart)
    ]
    note = t("panel.chosen", count=len(active), total=len(names))
    if len(names) > MOST_OPTIONS:
        control = select(
            "omit", names, view.settings.omit, t, t("panel.leave_out"), also={"var": None}
        )
    else:
        defaults = roles_of(view, var=None, omit=None).active
        preset = "omit" in view.source.presets
        control = select(
            "var",
            names,
            roles.active,
            t,
            defaults=defaults,
            always_list=preset,
        )
    return field(t("panel.variables"), control, note=note, help=t("panel.variables.help"))


@section("options", order=30)
def method_options(view: View) -> Node:
    controls = option.offered(view)
    return html.Div(
        [controls[key](view) for key in view.method.options if key in controls], className="stack"
    )


@option("scale")
def scaling(view: View) -> Node:
    t = view.t
    choices = {name: t(f"panel.scale.{name}") for name in ("normed", "centered", "none")}
    control = segmented("scale", choices, view.settings.scale)
    return field(t("panel.scale"), control, help=t("panel.scale.help"))


@option("class")
def class_choice(view: View) -> Node:
    t, table, current = view.t, view.table, roles_of(view).class_
    names = [
        c.name for c in table.columns if c.kind == "nominal" or c.name == current or groups_rows(c)
    ]
    control = select(
        "class", names, current, t, t("panel.choose"), also={"color": None, "pick": None}
    )
    return field(t("panel.class"), control, help=t("panel.class.help"))


@section("regularisation", order=75, when=lambda view: "ridge" in view.method.options)
def regularisation(view: View) -> Node:
    t, settings = view.t, view.settings
    ridge = number_box("ridge", settings.ridge, t, t("panel.automatic"))
    prior = number_box("prior_pca", settings.prior_pca, t, t("panel.none"))
    return fold(
        "regularisation",
        t("panel.regularisation"),
        field(t("panel.ridge"), ridge, help=t("panel.ridge.help")),
        field(t("panel.prior_pca"), prior, html.P(t("panel.prior_pca.help"), className="help")),
    )


@section("supplementary", order=70)
def supplementary(view: View) -> Node:
    t, table, settings, roles = view.t, view.table, view.settings, roles_of(view)
    usable = [column.name for column in table.columns if not isinstance(column, Text)]
    none = {"": t("panel.none")}
    weights = none | {c.name: c.name for c in table.columns if isinstance(c, Quantity)}
    return fold(
        "supplementary",
        t("panel.supplementary"),
        field(
            t("panel.sup"),
            select("sup", usable, settings.sup, t, t("panel.none")),
            help=t("panel.sup.help"),
        ),
        field(
            t("panel.sup_row"), _row_choice(view, roles, "sup_row"), help=t("panel.sup_row.help")
        ),
        field(
            t("panel.weight"),
            select("weight", weights, settings.weight or "", t, empty=None),
            help=t("panel.weight.help"),
        ),
        missing_choice(view) if "quantitative" in view.method.takes else None,
    )


def _row_choice(view: View, roles: Roles, key: str) -> Node:
    t, table, current = view.t, view.table, getattr(view.settings, key)
    if len(table) > MOST_OPTIONS:
        return text_box(key, " ".join(current), t("panel.row_numbers"), words=True)
    labelled = roles.label and roles.label in table
    names = table[roles.label or ""].texts(slice(None)) if labelled else [""] * len(table)
    options = {str(number): name or str(number) for number, name in enumerate(names, 1)}
    options |= {reference: reference[:40] for reference in current if reference not in options}
    return select(key, options, current, t, t("panel.none"))


def missing_choice(view: View) -> Node:
    t, default = view.t, view.method.missing
    ways = ("keep", "drop") if default == "keep" else ("mean", "drop", "iterative")
    current = view.settings.missing if view.settings.missing in ways else default
    changes = {way: {"missing": None if way == default else way} for way in ways}
    options = {way: t(f"panel.missing.{way}") for way in ways}
    return field(t("panel.missing"), select("missing", options, current, t, changes=changes))
