"""From one link to the settings of the two analyses that the Compare page shows."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal
from urllib.parse import quote, unquote

from analytics.messages import InputError, Notice, Remedy
from analytics.methods import METHODS
from analytics.pipeline import method_of, with_presets
from analytics.problem import prepared_table
from analytics.roles import assign_roles, evident_class
from analytics.settings import Fitting, Settings
from analytics.settings.analysis import Analysis, KeptAxes
from analytics.settings.base import spell
from analytics.settings.teaching import Teaching
from analytics.table import Table

type Side = Literal["left", "right"]
SIDES: tuple[Side, Side] = ("left", "right")
# Both sides read one table and share its class.
OWN_KEYS = frozenset(Fitting.model_fields | KeptAxes.model_fields) - {"class_"}


def own_keys(settings: Settings, side: Side) -> dict[str, Any]:
    """What the link says of this side alone. `None` restores a default."""
    keys: dict[str, Any] = {}
    for entry in getattr(settings, side):
        key, colon, value = entry.partition(":")
        if not colon or key not in OWN_KEYS:
            raise InputError("bad_side", side=side, value=entry[:80])
        if value and key in Settings.list_keys():
            keys[key] = [*(keys.get(key) or ()), unquote(value)]
        else:
            keys[key] = unquote(value) or None
    return keys


def _word(text: str) -> str:
    return re.sub(r"[\s,;%]", lambda sign: quote(sign[0]), text)


def entries(keys: Mapping[str, Any]) -> list[str]:
    """The reverse of `own_keys`. Each entry is one word, so that a text box can list them."""
    return [
        f"{key}:{'' if item is None else _word(spell(item))}"
        for key, value in keys.items()
        for item in ((value or [None]) if isinstance(value, list | tuple) else [value])
    ]


def _class_for(table: Table, settings: Settings, method: str) -> tuple[str | None, list[Notice]]:
    roles, notices = assign_roles(
        prepared_table(table, settings), settings.part(Analysis), METHODS[method]
    )
    return roles.class_, [notice for notice in notices if notice.code == "class_chosen"]


def _suits(table: Table, settings: Settings, method: str) -> bool:
    try:
        _class_for(table, settings, method)
    except InputError:
        return False
    return True


def _defaults(table: Table, settings: Settings) -> dict[Side, dict[str, Any]]:
    """PCA beside LDA, or else the nearest pair that the columns allow."""
    method, columns = method_of(table, settings), prepared_table(table, settings)
    numeric = len(columns.quantities) > 1 and _suits(table, settings, "pca")
    left = "pca" if method.needs_class or (numeric and not settings.method) else method.name
    # Beside PCA, a likely class will do: LDA says which column it took.
    classed = (
        (left == "pca" or evident_class(columns)) if settings.class_ is None else settings.class_
    )
    right: dict[str, Any]
    if classed and _suits(table, settings, "lda"):
        right = {"method": "lda"}
    elif left == "pca":
        right = {"method": left, "scale": "centered" if settings.scale == "normed" else "normed"}
    elif numeric:
        right = {"method": "pca"}
    else:
        right = {"method": left, "sample": None if settings.sample else "simple"}
    return {"left": {"method": left}, "right": right}


def _shared_class(table: Table, sides: Iterable[Settings]) -> tuple[str | None, list[Notice]]:
    for settings in sorted(sides, key=lambda side: not method_of(table, side).needs_class):
        if _suits(table, settings, method := method_of(table, settings).name):
            return _class_for(table, settings, method)
    return None, []


def _on_the_same_rows(table: Table, sides: dict[Side, Settings]) -> dict[Side, Settings]:
    """Unless told otherwise: beside a method that drops rows with blanks, the other does too."""
    usual = {side: method_of(table, own).missing for side, own in sides.items()}
    if any(own.missing for own in sides.values()) or "drop" not in usual.values():
        return sides
    return {
        side: own if usual[side] == "drop" else own.changed({"missing": "drop"})
        for side, own in sides.items()
    }


def split(table: Table, settings: Settings) -> tuple[dict[Side, Settings], list[Notice]]:
    """Each side's settings, which open the same analysis in Explore."""
    shared = with_presets(table, settings).changed(dict.fromkeys(Teaching.model_fields))
    defaults = _defaults(table, shared)
    sides = {}
    for side in SIDES:
        try:
            sides[side] = shared.changed(defaults[side] | own_keys(settings, side))
            method_of(table, sides[side])
        except InputError as error:
            error.remedies = (Remedy("reset_side", {side: None}),)
            raise
    if any(column.missing for column in prepared_table(table, shared).quantities):
        sides = _on_the_same_rows(table, sides)
    class_, notices = _shared_class(table, sides.values())
    if class_:
        # An analysis that saw the class as a variable would be judged on what it was told.
        for side, own in sides.items():
            hidden = class_ in own.omit or method_of(table, own).needs_class
            omit = own.omit if hidden else (*own.omit, class_)
            sides[side] = own.changed({"class": class_, "omit": omit})
    return sides, notices
