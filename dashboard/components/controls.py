"""Controls. Each only changes the link (assets/link.js); the page is then made again from it.

A key set to `None` goes back to its default. `also` lists keys that change along with the control.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from dash import dcc, html

from analytics.settings.base import join_parts
from dashboard.locales import Translator
from dashboard.registry import Node

type Changes = Mapping[str, Any]
# With this among the changes, every key but the reader's own (language, theme) is dropped first.
AFRESH = {"*": None}
SEARCHABLE_FROM = 10
MOST_OPTIONS = 2000


def attributes(**named: Any) -> dict[str, Any]:
    """Keywords for `data-*` and `aria-*` attributes: `aria_label` gives `aria-label`."""
    return {
        name.replace("_", "-"): value
        if isinstance(value, str)
        else json.dumps(value, default=_plain)
        for name, value in named.items()
        if value is not None
    }


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else dict(value)


def action(
    label: Node, changes: Changes, style: str = "link", page: str | None = None, **extra: Any
) -> Node:
    """A button that applies `changes`, on another `page` (such as "/") if given.

    `style` is a CSS class: `link`, `button`, `button primary` or `chip`.
    """
    marks = attributes(data_set=changes, data_page=page)
    return html.Button(label, className=style, type="button", **marks, **extra)


def hint(text: str) -> Node:
    """A term's explanation, shown on hover and on focus."""
    marks = attributes(aria_label=text, data_hint=text)
    return html.Span("?", className="hint", tabIndex=0, role="note", **marks)


def field(label: str, *controls: Node, note: Node = None, help: str = "") -> Node:
    """Names its controls, for the eye and for a screen reader."""
    head = [
        html.Span([label, help and hint(help)], className="label"),
        html.Span(note, className="note"),
    ]
    content = [html.Div(head, className="field-head"), *controls]
    return html.Div(content, className="field", role="group", **attributes(aria_label=label))


def fold(name: str, title: str, *content: Node, open: bool = False) -> Node:
    """Rare controls, folded away. It stays as the user leaves it."""
    body = [html.Summary(title), html.Div(content, className="fold-body")]
    marks = attributes(data_unfolded=open or None)
    return html.Details(body, id=f"fold-{name}", className="fold", disable_n_clicks=True, **marks)


def segmented(
    key: str,
    options: Mapping[Any, Node],
    current: Any,
    also: Changes | None = None,
    changes: Mapping[Any, Changes] | None = None,
    style: str = "segmented",
) -> Node:
    """One button per option. With `changes`, an option applies its own instead of setting `key`.

    `style` is `segmented`, `tabs` or `chips`.
    """
    buttons = [
        action(
            label,
            {**(also or {}), **(changes[value] if changes else {key: value})},
            "chosen" if value == current else "",
            **attributes(aria_pressed=value == current, data_value=str(value)),
        )
        for value, label in options.items()
    ]
    return html.Div(buttons, className=style, **attributes(data_control=key))


def toggle(key: str, label: str, on: bool, changes: Changes | None = None) -> Node:
    marks = attributes(aria_checked=on, data_control=key)
    return action(label, changes or {key: not on}, "toggle", role="switch", **marks)


def entry(parts: Sequence[object], current: Iterable[str]) -> dict[str, Any]:
    """For a control that edits one item of a list key, such as `bin=age:cuts:VALUE`: the parts
    before the value, and the key's current items. Those that start with `replaces` give way."""
    prefix = f"{join_parts(*parts)}:"
    return {"prefix": prefix, "replaces": f"{join_parts(parts[0])}:", "items": list(current)}


def _bound(name: str, control: Node, spec: Mapping[str, Any]) -> Node:
    control.id = {"setting": name}
    spec = {"key": name} | {key: value for key, value in spec.items() if value is not None}
    marks = attributes(data_control=name, data_spec=spec)
    return html.Div(
        control, id=f"control-{name}", className="control", disable_n_clicks=True, **marks
    )


def select(
    name: str,
    options: Mapping[Any, str] | Iterable[str],
    current: Any,
    t: Translator,
    placeholder: str = "",
    **spec: Any,
) -> Node:
    """A list of values for the key `name`; with a list as `current`, several can be chosen.

    The option "" writes `key=`, unless `empty=None` is given. `spec` may hold `also`, `changes` (by
    option), `entry`, and `key` where two controls, which need different names, share one key.
    """
    labels = dict(options) if isinstance(options, Mapping) else {o: o for o in options}
    multi = isinstance(current, list | tuple)
    chosen = list(current) if multi else [current]
    listed = dict.fromkeys([*list(labels)[:MOST_OPTIONS], *(v for v in chosen if v in labels)])
    words = (
        "select_all",
        "deselect_all",
        "search",
        "clear_search",
        "clear_selection",
        "no_options_found",
    )
    texts: Any = {word: t(f"select.{word}") for word in words} | {
        "selected_count": "{num_selected}"
    }
    dropdown = dcc.Dropdown(
        [{"label": labels[value], "value": value} for value in listed],
        chosen if multi else current,
        multi=multi,
        clearable=False,
        searchable=len(listed) >= SEARCHABLE_FROM or multi,
        closeOnSelect=not multi,
        placeholder=placeholder,
        maxHeight=360,
        labels=texts,
    )
    return _bound(name, dropdown, spec | {"drops_empty": "empty" in spec})


def slider(
    name: str, low: float, high: float, step: float, current: float, live: bool = True, **spec: Any
) -> Node:
    """With `live`, the page follows the drag, which makes one entry in the history."""
    control = dcc.Slider(
        low,
        high,
        step,
        value=current,
        marks=None,
        updatemode="drag" if live else "mouseup",
        allow_direct_input=False,
        disabled=low == high,
    )
    return _bound(name, control, spec | {"drag": True})


def text_box(name: str, current: str | None, placeholder: str = "", **spec: Any) -> Node:
    """Applies on Enter or on leaving. An empty box gives the default."""
    box = dcc.Input(current or "", debounce=True, placeholder=placeholder, autoComplete="off")
    return _bound(name, box, spec | {"drops_empty": True})


def number_box(
    name: str, current: float | None, t: Translator, placeholder: str = "", **spec: Any
) -> Node:
    """Takes the decimal mark of either language."""
    text = "" if current is None else f"{current:.12g}".replace(".", t.number(0.5, 1)[1])
    control = text_box(name, text, placeholder, number=True, **spec)
    control.children.inputMode = "numeric" if isinstance(current, int) else None
    return control
