"""How the file was read, with each choice open to change."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, get_args

from dash import html

from analytics.messages import InputError
from analytics.settings.reading import DecimalMark, Encoding, Reading, Separator
from dashboard.components.controls import (
    AFRESH,
    field,
    fold,
    number_box,
    select,
    text_box,
    toggle,
)
from dashboard.registry import Node
from dashboard.store import UPLOAD_ID
from dashboard.view import View

CHOICES = {
    "encoding": get_args(Encoding),
    "separator": get_args(Separator),
    "decimal": get_args(DecimalMark),
}


def reading_controls(view: View) -> Node:
    t, store, data = view.t, view.sources.store, view.asked.data or ""
    asked = view.asked.part(Reading)
    uploaded = bool(UPLOAD_ID.fullmatch(data))
    options = store.options(data, asked) if store and uploaded else asked
    found = _how_read(view)
    if "format" not in found or data in view.sources.published:
        return None
    # Another reading may give other columns, so the settings that name columns go.
    afresh = {**AFRESH, "data": view.asked.data, **asked.model_dump(exclude_defaults=True)}

    def labelled(key: str, control: Node) -> Node:
        help = t(f"data.{key}.help") if t.has(f"data.{key}.help") else ""
        return field(t(f"data.{key}"), control, help=help)

    def choice(key: str) -> Node:
        words = {value: t(f"data.{key}.{value}") for value in CHOICES[key]}
        current, detected = getattr(options, key), words.get(found.get(key))
        first = t("data.detected", value=detected) if detected and not current else t("data.detect")
        also = None if key == "decimal" else afresh
        return labelled(
            key, select(key, {"": first} | words, current or "", t, also=also, empty=None)
        )

    def number(key: str) -> Node:
        detected = t("data.detected", value=found.get(key, 0))
        return labelled(key, number_box(key, getattr(options, key), t, detected, also=afresh))

    def switch(key: str, on: object, off: object, also: Mapping[str, Any]) -> Node:
        is_on = getattr(options, key) == on
        return toggle(key, t(f"data.{key}"), is_on, {**also, key: off if is_on else on})

    controls = []
    if "sheets" in found:
        current = options.sheet or found["sheet"]
        other_sheet = {**AFRESH, "data": view.asked.data}
        controls.append(
            labelled("sheet", select("sheet", found["sheets"], current, t, also=other_sheet))
        )
    if found["format"] == "text":
        controls += [choice("encoding"), choice("separator")]
    if "header" in found:
        controls += [
            choice("decimal"),
            html.Div([number("header"), number("header_rows")], className="pair"),
        ]
    markers = text_box("na", " ".join(options.na), t("data.na.example"), words=True)
    controls.append(labelled("na", markers))
    if found["format"] == "text":
        ways = {way: t(f"data.ragged.{way}") for way in ("refuse", "pad", "skip")}
        controls.append(labelled("ragged", select("ragged", ways, options.ragged, t)))
    if "header" in found:
        controls.append(switch("footer", "drop", "keep", {}))
    controls += [switch("spellings", "merge", "keep", {}), switch("transpose", True, False, afresh)]
    return fold("reading", t("data.reading"), *controls, open=uploaded)


def _how_read(view: View) -> Mapping[str, Any]:
    """If the link's choices fail, those of the file left alone, which are the way back."""
    with suppress(InputError):
        return view.source.reading
    return view.changed(dict.fromkeys(Reading.model_fields)).source.reading
