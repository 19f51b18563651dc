"""The app's one server callback: an address in, the whole page out."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any
from urllib.parse import parse_qsl

import numpy as np
import orjson
from dash.development.base_component import Component
from dash.exceptions import PreventUpdate
from pydantic import BaseModel, Field

from analytics.messages import InputError
from analytics.progress import CancelledError
from analytics.settings import Fitting, Settings
from analytics.settings.display import Display
from analytics.settings.reading import Reading
from dashboard.components.boxes import error_box, guarded
from dashboard.components.controls import AFRESH, action
from dashboard.components.picker import data_picker
from dashboard.frame import framed, path_of
from dashboard.registry import Page, page
from dashboard.requests import view_for
from dashboard.turns import turn
from dashboard.view import View
from dashboard.watches import watching

Pixels = Annotated[int, Field(ge=1, le=20_000)]
MOST_COMPLAINTS = 5


class Address(BaseModel):
    """What assets/link.js sends."""

    path: str
    query: str
    tab: str = Field(max_length=64)
    ticket: int
    patient: bool = False
    sizes: dict[str, tuple[Pixels, Pixels]] = {}


def _keys(*groups: type[BaseModel]) -> list[str]:
    return [f.alias or name for group in groups for name, f in group.model_fields.items()]


def _valid_alone(pair: tuple[str, str]) -> bool:
    try:
        Settings.from_pairs([pair])
    except InputError:
        return False
    return True


def _tolerant(query: str) -> tuple[Settings, list[InputError]]:
    """The link without its mistyped items, and what was wrong with them."""
    pairs, errors = parse_qsl(query, keep_blank_values=True), list[InputError]()
    while len(errors) < MOST_COMPLAINTS:
        try:
            return Settings.from_pairs(pairs), errors
        except InputError as error:
            errors.append(error)
            key = error.values.get("key")
            sound = [pair for pair in pairs if pair[0] != key or _valid_alone(pair)]
            if sound == pairs:
                sound = [pair for pair in pairs if pair[0] != key]
            if sound == pairs:
                break
            pairs = sound
    return Settings.from_pairs(pair for pair in pairs if pair[0] == "data"), errors


def start_over(view: View) -> Any:
    """A way out of settings that give nothing."""
    fresh = {"data", "lang", "theme", "present"}
    if all(key in fresh for key, _ in view.asked.pairs()):
        return None
    return action(view.t("frame.start_over"), {**AFRESH, "data": view.asked.data})


def make_page(view: View) -> Page:
    names = {path_of(name): name for name in page}
    try:
        if view.path not in names:
            raise InputError("unknown_page", path=view.path[:80])
        content = page[names[view.path]].make(view)
    except InputError as error:
        home = action(view.t("nav.explore"), {}, page="/") if view.path not in names else None
        return Page(error_box(error, view.t, home or start_over(view)), data_picker(view))
    content.title = content.title or view.t(f"nav.{names[view.path]}")
    return content


def _serialisable(value: Any) -> Any:
    """Dash's own walk over a tree of components takes as long as making the page."""
    if not isinstance(value, Component):
        return value.tolist() if isinstance(value, np.ndarray | np.generic) else list(value)
    props = {k: v for k, v in vars(value).items() if not k.startswith(("_", "available_"))}
    return {"namespace": value._namespace, "type": value._type, "props": props}


def render(sent: Mapping[str, Any]) -> dict[str, Any]:
    address = Address.model_validate(sent)
    settings, errors = _tolerant(address.query)
    view = view_for(settings, address.path)
    view.sizes, view.patient = address.sizes, address.patient
    subject = (address.path, settings.changed(dict.fromkeys(_keys(Display))))
    try:
        with watching(address.tab, address.ticket, subject) as watch, turn(view.patient, watch):
            content = guarded(view, partial(make_page, view))
            if not isinstance(content, Page):
                content = Page(
                    [content, start_over(view)], guarded(view, partial(data_picker, view))
                )
            tree = framed(view, content, [error_box(error, view.t) for error in errors])
    except CancelledError:
        raise PreventUpdate from None
    return {
        "ticket": address.ticket,
        "tree": orjson.dumps(tree, _serialisable, orjson.OPT_SERIALIZE_NUMPY).decode(),
        "query": settings.query(),
        "title": f"{content.title} · Factoscope".removeprefix(" · "),
        "root": {"lang": view.t.lang, "theme": settings.theme, "present": settings.present},
        "unfinished": view.unfinished,
        # When one of these changes the points move, so a zoom or a lasso no longer means anything.
        "moving": [*_keys(Fitting, Reading), "x", "y", "z", "flip", "plane"],
    }
