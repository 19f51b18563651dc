"""The side panel's "Rows": the sampling design and its size. The Sample page shows it too."""

from contextlib import suppress

from dash import html

from analytics.messages import InputError
from analytics.sampling import Sample
from analytics.sampling.allocation import default_rate
from analytics.sampling.groups import default_cluster, default_strata, strata_of
from analytics.sampling.study import Study
from analytics.settings.base import join_parts
from analytics.settings.sampling import parse_stratum_rate
from analytics.table import Text
from dashboard.components.controls import (
    action,
    attributes,
    field,
    fold,
    number_box,
    segmented,
    select,
    toggle,
)
from dashboard.locales import Translator
from dashboard.registry import Node, section
from dashboard.view import View
from dashboard.wording import level_name

DESIGNS = ("simple", "bernoulli", "stratified", "cluster")
ALLOCATIONS = ("proportional", "equal", "neyman")
MOST_RATE_BOXES = 40


def stratum_name(levels: tuple[str, ...], t: Translator) -> str:
    return " · ".join(level_name(level, t) for level in levels)


@section("rows", order=40)
def rows(view: View) -> Node:
    sample = None
    with suppress(InputError):
        sample = view.result.problem.sample
    cost = action(view.t("rows.cost"), {"view": None}, page="/sample")
    return design_controls(view, view.settings.sample, sample, cost)


def design_controls(
    view: View, design: str | None, sample: Sample | None, link: Node = None
) -> Node:
    """They stay usable when the draw fails, and `sample` is `None`."""
    t, note = view.t, None
    offered = ("", *DESIGNS) if view.path == "/" else DESIGNS
    # n counts clusters in one design, and rows in the others.
    changes = {
        name: {"sample": name or None, "stratum_rate": None}
        | ({"n": None} if "cluster" in (name, design) else {})
        for name in offered
    }
    names = {name: t(f"rows.design.{name or 'none'}") for name in offered}
    if sample:
        note = t("rows.drawn", count=sample.rows.count, total=sample.design.population.count)
    choice = field(
        t("rows.title"),
        select("sample", names, design or "", t, changes=changes),
        note=note,
        help=t(f"rows.design.{design or 'none'}.help"),
    )
    if not design:
        return html.Div([choice], className="design")
    again = action(t("remedy.draw_again"), {"seed": view.settings.next_seed}, "button")
    parts = [
        choice,
        _strata(view) if design == "stratified" else None,
        _cluster(view) if design == "cluster" else None,
        _size(view, design, sample),
        *(_allocation(view) if design == "stratified" else []),
        html.Div([again, link], className="design-actions"),
        fold("design", t("rows.more"), *_details(view, design)),
    ]
    return html.Div(parts, className="design")


def _strata_names(view: View) -> tuple[str, ...]:
    with suppress(InputError):
        return view.settings.strata or default_strata(view.table)
    return ()


def _strata(view: View) -> Node:
    t, current = view.t, _strata_names(view)
    names = [c.name for c in view.table.columns if not isinstance(c, Text) or c.name in current]
    control = select("strata", names, current, t, t("panel.choose"), also={"stratum_rate": None})
    return field(t("rows.strata"), control, help=t("rows.strata.help"))


def _cluster(view: View) -> Node:
    t, current = view.t, None
    with suppress(InputError):
        current = view.settings.cluster or default_cluster(view.table)
    names = [column.name for column in view.table.columns if column.kind != "empty"]
    control = select("cluster", names, current, t, t("panel.choose"), also={"n": None})
    return field(t("rows.cluster"), control)


def _size(view: View, design: str, sample: Sample | None) -> Node:
    """Typing in one box empties the other, which then shows what follows from it."""
    t, settings, count, rate = view.t, view.settings, "", ""
    if sample:
        units = float(sample.design.sizes.sum())
        count, rate = (
            t.number(units, 0),
            t.number(round(units / sample.design.strata.counts.sum(), 3)),
        )
    if settings.stratum_rate and design == "stratified":
        rate = t.number(default_rate(sample.design.population.count)) if sample else ""
    n_box = number_box("n", settings.n, t, count, also={"rate": None, "stratum_rate": None})
    rate_box = number_box("rate", settings.rate, t, rate, also={"n": None})
    label = t("rows.n_clusters" if design == "cluster" else "rows.n")
    boxes = [field(label, n_box), field(t("rows.rate"), rate_box, help=t("rows.rate.help"))]
    return html.Div(boxes, className="pair")


def _allocation(view: View) -> list[Node]:
    t, settings = view.t, view.settings
    if settings.rate or settings.stratum_rate:
        return []
    names = {name: t(f"rows.allocation.{name}") for name in ALLOCATIONS}
    control = segmented("allocation", names, settings.allocation)
    parts = [field(t("rows.allocation"), control, help=t("rows.allocation.help"))]
    if settings.allocation == "neyman":
        columns = {"": t("rows.neyman.all")} | {c.name: c.name for c in view.table.quantities}
        spread = select("neyman", columns, settings.neyman or "", t, empty=None)
        parts.append(field(t("rows.neyman"), spread))
    return parts


def _details(view: View, design: str) -> list[Node]:
    t, settings = view.t, view.settings
    keys = {"simple": ["replace"], "stratified": ["one_pass", "design_weights"]}.get(design, [])
    parts = [toggle(key, t(f"rows.{key}"), getattr(settings, key)) for key in keys]
    if design == "stratified":
        with suppress(InputError):
            parts.append(_stratum_rates(view))
    seed = number_box("seed", settings.seed, t)
    return [*parts, field(t("rows.seed"), seed, help=t("rows.seed.help"))]


def _stratum_rates(view: View) -> Node:
    t, settings = view.t, view.settings
    population = Study.of(view.source, settings).population
    strata = strata_of(population, _strata_names(view))
    if len(strata) > MOST_RATE_BOXES:
        return html.P(t("rows.stratum_rates.many", count=len(strata)), className="help")
    typed, lines = dict(map(parse_stratum_rate, settings.stratum_rate)), []
    usual = t.number(settings.rate or default_rate(len(population)))
    for number, levels in enumerate(strata.levels):
        prefix, name = f"{join_parts(*levels)}:", stratum_name(levels, t)
        box = number_box(
            f"stratum_rate-{number}",
            typed.get(levels),
            t,
            usual if typed or settings.rate else "",
            key="stratum_rate",
            entry={"prefix": prefix, "replaces": prefix, "items": settings.stratum_rate},
            also={"n": None},
        )
        marks = attributes(aria_label=name)
        label = html.Span(name, title=name)
        lines.append(html.Div([label, box], className="stratum-rate", role="group", **marks))
    return field(t("rows.stratum_rates"), *lines, help=t("rows.stratum_rates.help"))
