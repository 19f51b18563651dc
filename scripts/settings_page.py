"""Writes docs/settings.md from the settings' own descriptions."""

from annotationlib import get_annotations
from collections.abc import Iterator
from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from analytics.settings import Settings
from analytics.settings.base import spell

INTRODUCTION = """# Settings

The same keys serve a link (`/?data=iris&method=lda`), the command line (`run iris method=lda`) and
Python (`analyse("iris", method="lda")`). A list repeats its key, or is a list in Python. A link
leaves defaults out. `make docs` writes this page from `analytics/settings/`."""


def _choices(annotation: object) -> list[str]:
    if get_origin(annotation) is Literal:
        return [f"`{value}`" for value in get_args(annotation)]
    return [choice for part in get_args(annotation) for choice in _choices(part)]


def _values(key: str, field: FieldInfo) -> str:
    choices = ["`yes`", "`no`"] if field.annotation is bool else _choices(field.annotation)
    return ", ".join([*(["a list"] if key in Settings.list_keys() else []), *choices])


def lines() -> Iterator[str]:
    yield INTRODUCTION
    for group in reversed(Settings.__mro__):
        names = [n for n in get_annotations(group) if n in Settings.model_fields]
        if names:
            yield f"\n## {(group.__doc__ or '').splitlines()[0].rstrip('.')}\n"
            yield "| Key | Values | Default | Meaning |\n|---|---|---|---|"
        for name in names:
            field = Settings.model_fields[name]
            key, meaning = field.alias or name, (field.description or "").replace("|", "\\|")
            default = "" if field.default in (None, (), "") else f"`{spell(field.default)}`"
            yield f"| `{key}` | {_values(key, field)} | {default} | {meaning} |"


if __name__ == "__main__":
    print("\n".join(lines()))
