"""How a quantity is cut, on its histogram."""

from typing import Any

from dash import html

from analytics.settings.base import spell
from analytics.settings.modalities import DEFAULT_BINS, MOST_BINS, BinRule
from analytics.table import Quantity
from analytics.table.histogram import histogram
from analytics.table.recoding import Recoded
from dashboard.components.boxes import graph
from dashboard.components.controls import entry, field, segmented, slider, text_box
from dashboard.figures.histogram import histogram_figure
from dashboard.figures.theme import clickable
from dashboard.locales import separators
from dashboard.pages.explore.recoding.edits import Edits
from dashboard.registry import Node

SLIDER_BINS = 12
HEIGHT = 250


def _cuts(edits: Edits) -> tuple[float, ...]:
    bins = edits.column.recoder.bins if isinstance(edits.column, Recoded) else None
    return bins.cuts if bins else ()


def _rule(edits: Edits) -> BinRule | None:
    """The link's, or else the one applied by default."""
    if item := edits.item("bin"):
        return BinRule.parse(item)
    return BinRule("quantiles" if _cuts(edits) else "values") if edits.column else None


def bin_controls(edits: Edits, quantity: Quantity) -> list[Node]:
    view, t, rule, cuts = edits.view, edits.view.t, _rule(edits), _cuts(edits)
    counted = rule is not None and rule.way in ("quantiles", "widths")
    count = rule.count if rule and counted else DEFAULT_BINS
    edges = histogram(quantity)[0]
    ways: dict[str, tuple[object, ...]] = {
        "none": (),
        "quantiles": ("quantiles", count),
        "widths": ("widths", count),
        "valleys": ("valleys",),
        "cuts": ("cuts", *map(spell, cuts or [float(edges[len(edges) // 2])])),
        "values": ("values",),
    }
    current = rule.way if rule else "none"
    if not edits.item("bin") and view.table[edits.name] is not edits.column and edits.column:
        del ways["none"]  # the method binned it, and would again
    if not quantity.discrete and current != "values":
        del ways["values"]
    changes = {way: {"bin": edits.bins(*parts)} for way, parts in ways.items()}
    titles = {way: t(f"recoding.way.{way}") for way in ways}
    choice = segmented("bin_way", titles, current, edits.forgetting, changes, "chips")
    controls = [field(t("recoding.way"), choice, help=t("recoding.way.help"))]
    item: dict[str, Any] = {"key": "bin", "also": edits.forgetting}
    item["entry"] = entry([edits.name, current], view.settings.bin)
    if counted:
        control = slider("bin_count", 2, max(SLIDER_BINS, count), 1, count, False, **item)
        controls.append(field(t("recoding.count"), control, note=t.number(len(cuts) + 1)))
    elif current == "cuts":
        typed = "  ".join(map(spell, cuts)).replace(".", separators(t.lang)[0])
        box = text_box("bin_cuts", typed, **item)
        controls.append(field(t("recoding.cuts"), box, help=t("recoding.cuts.help")))
    return controls


def cut_histogram(edits: Edits, quantity: Quantity) -> Node:
    """A click on a bar starts a class there, or joins the class that starts there to the last."""
    view, t, cuts = edits.view, edits.view.t, set(_cuts(edits))
    figure = histogram_figure(quantity, sorted(cuts), view.look("histogram", 520, HEIGHT))
    edges, counts = histogram(quantity)

    def toggled(low: float, high: float) -> list[str]:
        inside = {cut for cut in cuts if low <= cut < high}
        chosen = sorted(cuts - inside if inside else cuts | {low})[: MOST_BINS - 1]
        return edits.bins("cuts", *map(spell, chosen)) if chosen else edits.bins()

    figure["data"][0] |= {
        "customdata": list(map(toggled, edges[:-1].tolist(), edges[1:].tolist(), strict=True)),
        "meta": clickable("bin", **edits.forgetting),
    }
    remarks: list[Node] = [html.Span(t("recoding.click"), className="screen-only"), " "]
    if far := len(quantity) - quantity.missing - int(counts.sum()):
        remarks.append(t("recoding.far", count=far))
    plot = graph("histogram", figure, t("recoding.histogram", column=edits.name), HEIGHT)
    return html.Div([plot, html.P(remarks, className="help")])
