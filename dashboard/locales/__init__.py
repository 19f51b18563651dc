"""Every word of the interface, in English and French.

Each TOML file in this folder holds entries such as

    [plane]
    rows.en = "{count} {count:row|rows} of {names}, or {share:percent}"
    rows.fr = "{count} {count:ligne|lignes} de {names}, soit {share:percent}"

Numbers and lists take the language's form. A field's format is `one|many`, `percent` (of a value
in 0–100), `quoted` (a user's name or names), `plain` (a whole number without grouping), `word`
(the value is itself a key) or a number of decimals. Errors, notices and remedies are worded under
`error.CODE`, `notice.CODE` and `remedy.CODE`.
"""

import math
import numbers
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from babel import Locale
from babel.lists import format_list
from babel.numbers import get_decimal_symbol, get_group_symbol

from analytics.messages import InputError, Notice

LANGUAGES = ("en", "fr")
LISTED = 6
# French typography: these signs never start or end a line.
FRENCH_SPACE = re.compile(r" (?=[:;?!%»])|(?<=«) ")


def _entries(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, dict[str, str]]]:
    for name, branch in tree.items():
        if texts := {lang: branch[lang] for lang in LANGUAGES if isinstance(branch.get(lang), str)}:
            yield prefix + name, texts
        twigs = {key: twig for key, twig in branch.items() if isinstance(twig, dict)}
        yield from _entries(twigs, f"{prefix}{name}.")


def entries() -> Iterator[tuple[str, dict[str, str]]]:
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        yield from _entries(tomllib.loads(path.read_text(encoding="utf-8")))


@cache
def catalogue(lang: str) -> dict[str, str]:
    texts = {key: texts[lang] for key, texts in entries()}
    if lang == "fr":
        return {k: FRENCH_SPACE.sub("\u00a0", text).replace("'", "’") for k, text in texts.items()}
    return {key: text.replace(" %", "\u00a0%") for key, text in texts.items()}


@cache
def separators(lang: str) -> str:
    """The decimal mark, then the thousands separator."""
    return get_decimal_symbol(lang) + get_group_symbol(lang)


@dataclass(frozen=True)
class Translator(Formatter):
    lang: str = "en"

    def __call__(self, key: str, /, **values: Any) -> str:
        text = catalogue(self.lang)[key]
        return self.vformat(text, (), values) if "{" in text else text

    def has(self, key: str) -> bool:
        return key in catalogue(self.lang)

    def message(self, message: InputError | Notice) -> str:
        family = "notice" if isinstance(message, Notice) else "error"
        return self(f"{family}.{message.code}", **message.values)

    def number(self, value: float, decimals: int | None = None) -> str:
        """With `decimals`, or else whole as it is and otherwise to four significant digits."""
        if math.isnan(value):
            return ""
        if decimals is None and (1000 <= abs(value) < 1e15 or value == 0):
            decimals = 0
        text = f"{value:,.4g}" if decimals is None else f"{value:z,.{decimals}f}"
        return text.translate(str.maketrans(".,-", separators(self.lang) + "−")).replace("inf", "∞")

    def percent(self, value: float, decimals: int = 1) -> str:
        return f"{self.number(value, decimals)}\u00a0%"

    def listing(self, items: list[str]) -> str:
        if len(items) > LISTED:
            items = [*items[: LISTED - 1], self("text.others", count=len(items) - LISTED + 1)]
        return format_list(items, locale="en_GB" if self.lang == "en" else self.lang)

    def format_field(self, value: Any, format_spec: str) -> str:
        many = isinstance(value, list | tuple)
        if "|" in format_spec:
            plural = Locale(self.lang).plural_form(len(value) if many else value) != "one"
            return format_spec.split("|")[plural]
        if many:
            return self.listing([self.format_field(item, format_spec) for item in value])
        if format_spec == "quoted":
            return self("text.quoted", text=str(value))
        if format_spec == "word":
            return self(value)
        if format_spec == "percent":
            return self.percent(value)
        if isinstance(value, numbers.Real) and format_spec != "plain":
            return self.number(float(value), int(format_spec) if format_spec else None)
        return str(value)
