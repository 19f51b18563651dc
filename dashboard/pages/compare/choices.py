"""The controls of the Compare page: above each plane, and in the side panel."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from dash import html

from analytics.methods import METHODS
from analytics.roles import groups_rows
from analytics.settings import Settings
from analytics.teaching.sides import entries
from dashboard.components.controls import action, attributes, field, fold, select, text_box
from dashboard.components.picker import data_picker
from dashboard.figures.theme import shortened
from dashboard.locales import Translator
from dashboard.pages.compare.half import Half
from dashboard.registry import Node
from dashboard.view import View

# The options that make another analysis of a method, rather than tune it.
VARIANTS = {"scale": ("normed", "centered", "none"), "table": ("indicator", "burt")}
SAMPLE_SIZES = (10, 30, 100, 300, 1000, 10_000, 100_000)
OFFERED_AXES = 4
# Those that the lists above a plane already show.
LISTED_KEYS = {"method", *VARIANTS, "sample", "n", "rate", "x", "y"}


def _analyses(t: Translator) -> Iterator[tuple[str, dict[str, str]]]:
    for name, method in METHODS.items():
        variants = [(key, value) for key in method.options for value in VARIANTS.get(key, ())]
        for key, value in variants:
            yield t(f"compare.{name}.{value}"), {"method": name, key: value}
        if not variants:
            yield t(f"method.{name}"), {"method": name}


def analysis_name(half: Half) -> str:
    asked: Settings = half.view.asked.changed({"method": half.view.method.name})
    return next(
        title
        for title, keys in _analyses(half.view.t)
        if all(getattr(asked, key) == value for key, value in keys.items())
    )


def _choice(half: Half, name: str, options: dict[str, dict[str, Any]], current: str) -> Node:
    """Each option, named by its text, sets some keys of this side."""
    t = half.view.t
    changes = {text: half.setting(keys) for text, keys in options.items()}
    control = select(f"{half.side}-{name}", list(options), current, t, changes=changes)
    label = t("compare.control", side=t(f"compare.{half.side}"), name=t(f"compare.{name}"))
    return html.Div(control, role="group", **attributes(aria_label=label))


def _rows(half: Half) -> Node:
    t, asked = half.view.t, half.view.asked
    options: dict[str, dict[str, Any]] = {t("compare.all_rows"): {"sample": None}}
    for size in SAMPLE_SIZES:
        if size < len(half.view.table):
            keys = {"sample": "simple", "n": size, **({"rate": None} if asked.rate else {})}
            options[t("compare.sample_of", count=size)] = keys
    current = t("compare.all_rows")
    if asked.sample:
        simple = asked.sample == "simple" and not half.failed and half.view.result.problem.sample
        current = (
            t("compare.sample_of", count=simple.rows.count) if simple else t("compare.own_sample")
        )
        options.setdefault(current, {})
    return _choice(half, "rows", options, current)


def _axes(half: Half) -> Node:
    if half.failed or half.view.result.k < 3:
        return None
    t, shown = half.view.t, (half.axes[0] + 1, half.axes[1] + 1)
    pairs = [*combinations(range(1, min(half.view.result.k, OFFERED_AXES) + 1), 2), shown]
    options = {t("compare.axes_pair", x=x, y=y): {"x": x, "y": y} for x, y in pairs}
    return _choice(half, "axes", options, t("compare.axes_pair", x=shown[0], y=shown[1]))


def _other_keys(half: Half) -> list[Node]:
    """What else sets this side apart, or two planes could differ with nothing to say why."""
    chips = []
    for key in (key for key in half.own if key not in LISTED_KEYS):
        text = shortened(" ".join(entries({key: half.own[key]})))
        rest = entries({other: value for other, value in half.own.items() if other != key})
        marks = attributes(aria_label=half.view.t("compare.remove", setting=text))
        chips.append(action(f"{text} ×", {half.side: rest, "lasso": None}, "chip", **marks))
    return chips


def side_choices(half: Half) -> Node:
    method = _choice(half, "method", dict(_analyses(half.view.t)), analysis_name(half))
    controls = [method, _rows(half), _axes(half), *_other_keys(half)]
    return html.Div(controls, className="side-choices")


def panel(view: View, halves: Sequence[Half]) -> list[Node]:
    t, current = view.t, halves[0].view.asked.class_ or ""
    columns = [c.name for c in view.table.columns if groups_rows(c) or c.name == current]
    options = {"": t("compare.no_class")} | {name: name for name in columns}
    classes = select("class", options, current, t, also={"color": None, "pick": None})
    boxes = [
        field(
            t(f"compare.{half.side}"),
            text_box(
                half.side,
                " ".join(entries(half.own)),
                "ridge:0.5",
                words=True,
                also={"lasso": None},
            ),
        )
        for half in halves
    ]
    help = html.P(t("compare.more_help"), className="help")
    return [
        data_picker(view),
        field(t("compare.class"), classes, html.P(t("compare.class_help"), className="help")),
        fold("sides", t("compare.more"), *boxes, help),
    ]
