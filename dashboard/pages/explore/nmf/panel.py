"""NMF's controls."""

from dashboard.components.controls import field, fold, number_box, segmented, slider, toggle
from dashboard.registry import Node, option, section
from dashboard.view import View


@option("zeros")
def zeros(view: View) -> Node:
    t = view.t
    choices = {name: t(f"nmf.zeros.{name}") for name in ("value", "missing")}
    control = segmented("zeros", choices, view.settings.zeros)
    return field(t("nmf.zeros"), control, help=t("nmf.zeros.help"))


@section("penalty", order=68, when=lambda view: "alpha" in view.method.options)
def penalty(view: View) -> Node:
    t, settings = view.t, view.settings
    mix = slider("l1_ratio", 0, 1, 0.05, settings.l1_ratio, live=False)
    alpha = number_box("alpha", settings.alpha, t, t("nmf.alpha.automatic"))
    note = t.percent(100 * settings.l1_ratio, 0)
    return fold(
        "penalty",
        t("nmf.penalty"),
        field(t("nmf.alpha"), alpha, help=t("nmf.alpha.help")),
        field(t("nmf.l1"), mix, note=note, help=t("nmf.l1.help")) if settings.alpha else None,
        toggle("shift", t("nmf.shift"), settings.shift),
        open=bool(settings.alpha),
    )
