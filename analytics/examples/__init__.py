"""The tables that ship with the product. CREDITS.md says whose they are."""

import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from analytics.cache import cached
from analytics.settings import Settings
from analytics.settings.reading import Reading
from analytics.table import Table
from analytics.table.reading import read_table

FOLDER = Path(__file__).parent
# By name: the settings that each opens on. Only keys that a link can set back belong there.
EXAMPLES: dict[str, dict[str, Any]] = tomllib.loads((FOLDER / "presets.toml").read_text("utf-8"))


def example_path(name: str) -> Path:
    return next(FOLDER.glob(f"{name}.csv*"))


@cached
def example(name: str, options: Reading | None = None) -> Table:
    return replace(read_table(example_path(name), options), name=name, presets=EXAMPLES[name])


def shipped_table(name: str, options: Reading) -> Table | None:
    """The example, or the simulated table of a lesson, that has this name."""
    if name in EXAMPLES:
        return example(name, options)
    from analytics.teaching import lesson_table

    return lesson_table(name)


def open_source(path: Path, settings: Settings) -> Table:
    """A file, or else the example of that name. Never for a path that a visitor supplies."""
    options = settings.part(Reading)
    shipped = None if path.exists() else shipped_table(str(path), options)
    return read_table(path, options) if shipped is None else shipped
