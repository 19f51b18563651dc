"""Help with the number of axes: marks on the scree plot, and a button for each rule."""

from functools import partial
from typing import Any

from dash import html

from analytics.interpretation.axis_count import Advice, AxisCount, count_axes
from analytics.limits import LIMITS
from analytics.settings.axis_rules import AxisRules
from dashboard.axis_advice import reason, rule_help, rule_name
from dashboard.components.boxes import later, ready
from dashboard.components.controls import action, attributes, field, fold, hint, number_box
from dashboard.figures.axis_rules import mark_rules
from dashboard.figures.theme import Look
from dashboard.registry import Drawing, Node, overlay, section
from dashboard.view import View

# Up to this many cells, the rules cost less than a second request would.
AT_ONCE = 3000


def _counted(view: View) -> AxisCount:
    return count_axes(view.result, view.settings.part(AxisRules))


def _count_if_quick(view: View) -> None:
    if view.result.n * len(view.result.problem.roles.active) <= AT_ONCE:
        _counted(view)


def _keep(label: Node, count: int, style: str = "link", **extra: Any) -> Node:
    changes = {"k": count, "x": None, "y": None, "z": None}
    return action(label, changes, style, disabled=not 1 <= count <= LIMITS.axes, **extra)


def recommendation(view: View, *more: Node) -> Node:
    """One line, for the foot of a figure."""

    def line() -> Node:
        t, counted = view.t, _counted(view)
        count, why = counted.recommended.count, hint(reason(counted, t))
        if counted.recommended.rule == "untested":
            return [t("axes.untested"), why, *more]
        if not count:
            return [t("axes.nothing"), why, *more]
        words = t("axes.count" if view.method.nested else "nmf.count", count=count)
        star = html.Span("★ ", className="star") if view.method.nested else None
        apply = _keep(t("axes.apply"), count, "link advice") if count != view.result.k else None
        return [star, f"{t('axes.recommended')} {words}", why, apply, *more]

    return later(view, "recommendation", line, inline=True)


@overlay("scree/rules")
def rules_on_scree(view: View, look: Look, drawn: Drawing) -> None:
    _count_if_quick(view)
    if counted := ready(view, partial(_counted, view)):
        shares = view.result.percent[: len(drawn.figure["data"][0]["hovertext"])]
        mark_rules(drawn.figure, counted, shares, look)
    marks = attributes(data_reveal="rules")
    others = html.Button(view.t("axes.all_rules"), className="link advice", **marks)
    drawn.footer.insert(0, recommendation(view, others))


def _rule_line(view: View, advice: Advice, recommended: bool) -> Node:
    t = view.t
    name = [rule_name(advice, t), html.Span(" ★", className="star") if recommended else None]
    style = "chosen" if advice.count == view.result.k else ""
    label = [html.Span(name), html.B(t.number(advice.count))]
    button = _keep(label, advice.count, style, **attributes(data_value=advice.rule))
    return html.Div([button, hint(rule_help(advice, t))])


@section("axis_rules", order=68, when=lambda view: view.method.nested)
def rules(view: View) -> Node:
    t, settings = view.t, view.settings
    _count_if_quick(view)

    def listed() -> Node:
        counted = _counted(view)
        lines = [_rule_line(view, a, a is counted.recommended) for a in counted.rules]
        return [
            html.Div(lines, className="rules", **attributes(data_control="rules")),
            html.P(reason(counted, t), className="help"),
            None if counted.chance is None else html.P(t("axes.legend"), className="help"),
        ]

    thresholds = [
        field(t("axes.share"), number_box("share", settings.share, t)),
        field(t("axes.condition"), number_box("condition", settings.condition, t)),
    ]
    return fold(
        "rules",
        t("axes.title"),
        later(view, "rules", listed),
        html.Div(thresholds, className="pair"),
    )
