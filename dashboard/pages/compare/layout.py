"""Two planes, what each is worth, and the slider that leads from one to the other."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dash import html

from analytics.arrays import Mask
from analytics.findings import selected, selecting
from analytics.messages import InputError, Notice
from analytics.teaching.planes import Journey, journey, measure, same_rows
from dashboard.components.boxes import card, error_box, graph, guarded, later, notice_bar
from dashboard.components.controls import action, attributes, field, slider
from dashboard.components.facts import Fact, fact_row
from dashboard.figures.canvas import TOUCH_WIDTH
from dashboard.figures.distributions import distributions_figure
from dashboard.figures.morph import morph_figure
from dashboard.figures.plane import plane_figure
from dashboard.figures.theme import Figure
from dashboard.pages.compare.choices import analysis_name, panel, side_choices
from dashboard.pages.compare.half import Half, halves_of
from dashboard.pages.explore.dressing import dressing_of
from dashboard.registry import Node, Page, page
from dashboard.view import View
from dashboard.wording import table_title, term

# Half a screen has room for few names.
LABELS = 4


def _lit(view: View, half: Half, halves: Sequence[Half]) -> Mask | None:
    """A lasso means something on its own plane only, so its rows are carried to the other."""
    source = next(h for h in halves if h.side == view.asked.lassoed) if view.asked.lasso else half
    if source.failed or (chosen := selected(source.view.result, source.view.settings)) is None:
        return None
    return chosen if source is half else same_rows(chosen, source.view.result, half.view.result)


def _journey(halves: Sequence[Half]) -> Journey | None:
    left, right = halves
    if left.failed or right.failed:
        return None
    return journey(left.view.result, left.axes, right.view.result, right.axes)


def _plane(view: View, half: Half, halves: Sequence[Half]) -> Figure:
    result, look = half.view.result, view.look(f"plane-{half.side}", 520, 560)
    dressing = replace(dressing_of(half.view), lit=_lit(view, half, halves))
    if dressing.labels is None:
        dressing = replace(dressing, labels=LABELS if result.rows.label else 0)
    if half.side == "left" and view.asked.morph and (way := _journey(halves)):
        start, end = map(analysis_name, halves)
        title = view.t("compare.morph_axis", share=view.asked.morph, start=start, end=end)
        figure = morph_figure(result, way, view.asked.morph / 100, dressing, title, look)
        figure["layout"] |= {"meta": {"size": [look.width, look.height]}, "dragmode": False}
        return figure
    if len(half.axes) == 1:
        figure = distributions_figure(result, half.axes[0], dressing.colouring, dressing.lit, look)
    else:
        figure = plane_figure(result, half.axes, dressing, look)
    figure["layout"] |= {
        "meta": {"size": [look.width, look.height], "lasso": selecting(lassoed=half.side)},
        "dragmode": "lasso" if look.width > TOUCH_WIDTH else False,
    }
    return figure


def _measures(half: Half) -> Node:
    t, result, asked = half.view.t, half.view.result, half.view.asked
    found = measure(result, half.axes, asked.class_ or None)
    lacking = t("compare.not_measured" if asked.class_ else "compare.needs_class")

    def fact(name: str, percent: float | None, note: str) -> Fact:
        value = "–" if percent is None else t.percent(percent)
        return Fact(t(f"compare.{name}"), value, note, t(f"compare.{name}.help"))

    variance = fact("variance", found.variance, t("compare.on_axes", count=len(half.axes)))
    if not half.view.method.nested:  # its components share out something else than variance
        variance = Fact(t("compare.kept"), variance.value, term(result, "of_share", t))
    between = fact("between", found.between, lacking if found.between is None else "")
    if validation := found.validation:
        note = t("compare.chance", chance=100 * validation.chance)
        if asked.among and asked.var:
            note = t("selection.optimistic")
        accuracy = fact("accuracy", 100 * validation.accuracy, note)
    else:
        told = asked.class_ in result.problem.roles.active
        accuracy = fact("accuracy", None, t("compare.class_active") if told else lacking)
    return fact_row([variance, between, accuracy])


def _half_card(view: View, half: Half, halves: Sequence[Half]) -> Node:
    t = view.t
    try:
        description = t("compare.control", side=t(f"compare.{half.side}"), name=analysis_name(half))
        content = [
            graph(f"plane-{half.side}", _plane(view, half, halves), description),
            later(view, f"measures-{half.side}", partial(_measures, half)),
        ]
    except InputError as error:
        error = InputError(error.code, remedies=half.scoped(error.remedies), **error.values)
        reset = action(t("remedy.reset_side"), {half.side: None}) if half.own else None
        content = [error_box(error, t, reset)]
    marks = attributes(
        aria_label=t("compare.control", side=t(f"compare.{half.side}"), name=t("compare.open"))
    )
    explore = action(f"{t('nav.explore')} ›", half.in_explore(), page="/", **marks)
    head = guarded(view, partial(side_choices, half), quiet=True) or t(f"compare.{half.side}")
    moved = " moved" * bool(half.side == "left" and view.asked.morph)
    return card(head, *content, note=explore, style=f"half half-{half.side}{moved}")


def _bridge(view: View, halves: Sequence[Half]) -> Node:
    t, masks = view.t, [_lit(view, half, halves) for half in halves if not half.failed]
    counts = [int(mask.sum()) for mask in masks if mask is not None]
    selection: Node = t("compare.lasso_hint")
    if counts:
        clear = action(t("compare.clear"), selecting(lassoed=None))
        selection = [t("compare.lit", count=max(counts)), " ", clear]
    control = slider("morph", 0, 100, 2, view.asked.morph)
    morph = field(t("compare.morph"), control) if _journey(halves) else None
    return card(None, morph, html.P(selection, className="note", role="status"), style="bridge")


def _notices(view: View, halves: Sequence[Half], of_class: list[Notice]) -> Node:
    """Each under its plane, or once for both. Their own controls are on the Explore page."""
    t = view.t
    said = [{} if h.failed else {t.message(n): n for n in h.view.result.notices} for h in halves]
    common = {text: notice for text, notice in said[0].items() if text in said[1]}
    shared = [Notice(n.code, remedies=n.remedies, **n.values) for n in common.values()]
    bars = [
        [
            Notice(notice.code, remedies=half.scoped(notice.remedies), **notice.values)
            for text, notice in own.items()
            if text not in common
        ]
        for half, own in zip(halves, said, strict=True)
    ]
    return html.Div(
        [notice_bar(bar, t) for bar in (of_class + shared, *bars)], className="side-notices"
    )


@page("compare", order=40)
def compare(view: View) -> Page:
    halves, notices = halves_of(view)
    cards = html.Div([_half_card(view, half, halves) for half in halves], className="halves")
    screen = html.Div([cards, _bridge(view, halves)], className="comparison")
    title = f"{view.t('nav.compare')} · {table_title(view.source, view.t)}"
    return Page([screen, _notices(view, halves, notices)], panel(view, halves), title)
