"""Three figures that sum the sample up, then one tab per question."""

from functools import partial

from dash import html

from analytics.messages import InputError
from analytics.sampling.study import Study
from analytics.sampling.timing import timings
from dashboard.components.boxes import card, error_box, guarded, later, notice_bar
from dashboard.components.controls import action, hint, segmented
from dashboard.components.picker import data_picker
from dashboard.pages.explore.panel import active_variables, method_choice
from dashboard.pages.explore.rows import design_controls
from dashboard.pages.sample.fidelity import fidelity_tab
from dashboard.pages.sample.population import population_tab
from dashboard.pages.sample.repetition import draws_control, draws_tab, size_tab
from dashboard.registry import Node, Page, page
from dashboard.view import View
from dashboard.wording import table_title

TABS = {
    "population": population_tab,
    "fidelity": fidelity_tab,
    "draws": draws_tab,
    "size": size_tab,
}
# Two timings closer than this ratio do not differ reliably.
FASTER = 1.2


@page("sample", order=20)
def sample_page(view: View) -> Page:
    t, study, sample = view.t, Study.of(view.source, view.settings), None
    tab = view.settings.view if view.settings.view in TABS else "population"
    try:
        sample = study.sample
        # The first notice says that this is a sample, as the whole page does.
        held = [notice for notice in study.source.notices if notice.code == "rows_at_hand"]
        titles = {name: t(f"sample.tab.{name}") for name in TABS}
        main = [
            notice_bar([*held, *sample.notices[1:]], t),
            _summary(view, study),
            segmented("view", titles, tab, style="tabs sample-tabs"),
            later(view, f"sample-{tab}", partial(TABS[tab], view, study)),
        ]
    except InputError as error:
        main = [error_box(error, t)]
    controls = [
        partial(design_controls, view, study.settings.sample, sample),
        partial(method_choice, view),
        partial(active_variables, view),
    ]
    if tab in ("draws", "size"):
        controls.append(partial(draws_control, view))
    panel = [data_picker(view), *(guarded(view, make, quiet=True) for make in controls)]
    title = f"{t('nav.sample')} · {table_title(view.source, t)}"
    return Page(html.Div(main, className="stack sample-page"), panel, title)


def _figure(value: str, meaning: str, help: str = "") -> Node:
    caption = html.Span([meaning, help and hint(help)], className="note")
    return html.Div([html.Strong(value), caption], className="key-figure")


def _summary(view: View, study: Study) -> Node:
    t, count, total = view.t, len(study.sample.rows), len(study.population)
    size = _figure(
        t("sample.count", count=count), t("sample.of", total=total, share=100 * count / total)
    )
    design = {"sample": study.settings.sample, "view": None}
    actions = [
        html.A(t("sample.download"), href=view.url("sample.csv"), download="", className="button"),
        action(t("sample.explore"), design, "button primary", page="/"),
    ]
    parts = [
        size,
        later(view, "sample-cost", partial(_cost, view, study)),
        html.Div(actions, className="sample-actions"),
    ]
    preview = None if view.settings.sample else html.P(t("sample.preview"), className="help")
    return card(None, html.Div(parts, className="sample-summary"), preview)


def _cost(view: View, study: Study) -> Node:
    t, angle = view.t, study.compared[1].angle(study.axes)
    whole, part = timings(study.reference, study.sample)
    between = t(f"sample.angle_{len(study.axes)}", axes=[axis + 1 for axis in study.axes])
    gain = t("sample.faster", ratio=whole / part) if whole > FASTER * part else t("sample.no_gain")
    times = t("sample.times", part=float(f"{1000 * part:.2g}"), whole=float(f"{1000 * whole:.2g}"))
    return [
        _figure(f"{t.number(angle, 1)}°", between, t("sample.angle.help")),
        _figure(gain, times, t("sample.times.help")),
    ]
