"""What colours the rows. A level's colour follows its code, so it is the same in every figure."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from analytics.arrays import Floats, Integers
from analytics.table import Nominal
from dashboard.figures.theme import Look, packed, plain, shortened
from dashboard.wording import level_name

# With more levels than this, only the commonest keep a colour of their own.
MOST_GROUPS = 30
COMMONEST = 11
COLOUR_BAR = 64


@dataclass(frozen=True)
class Group:
    code: int
    # Worded, but not yet escaped.
    name: str
    colour: str
    symbol: str
    # What a click on it writes in the link.
    pick: str | None = None


@dataclass(frozen=True, eq=False)
class Groups:
    """One code per row drawn."""

    title: str
    codes: Integers
    # A name per code; `None` for the code that gathers the rarest levels.
    levels: tuple[str | None, ...]
    # The code that is drawn in grey.
    neutral: int = -1
    column: str | None = None

    @classmethod
    def single(cls, count: int) -> Groups:
        return cls("", np.zeros(count, dtype=np.uint8), ("",))

    @classmethod
    def of(cls, column: Nominal, codes: Integers, title: str | None = None) -> Groups:
        title, levels = title or column.name, column.modalities
        if len(column.levels) <= MOST_GROUPS:
            return cls(title, codes, levels, len(levels) - 1, column.name)
        counts = np.bincount(codes, minlength=len(levels))
        common = np.sort(np.argsort(-counts, kind="stable")[:COMMONEST])
        recoded = np.full(len(levels), COMMONEST, dtype=np.uint8)
        recoded[common] = np.arange(COMMONEST)
        return cls(
            title, recoded[codes], (*(levels[c] for c in common), None), COMMONEST, column.name
        )

    @cached_property
    def counts(self) -> Integers:
        return np.bincount(self.codes, minlength=len(self.levels))

    def group(self, code: int, look: Look) -> Group:
        level = self.levels[code]
        name = look.t("figure.other_levels") if level is None else level_name(level, look.t)
        pick = f"{self.column}={level}" if self.column and level else None
        if code == self.neutral:
            return Group(code, name, look.palette.muted, "circle", pick)
        colour = look.colour(code) if self.title else look.palette.accent
        return Group(code, name, colour, look.symbol(code), pick)

    def present(self, look: Look) -> list[Group]:
        return [self.group(code, look) for code in np.flatnonzero(self.counts).tolist()]


@dataclass(frozen=True, eq=False)
class Shades:
    """One value per row drawn; NaN for blanks."""

    title: str
    values: Floats

    @cached_property
    def span(self) -> tuple[float, float]:
        low, high = float(np.fmin.reduce(self.values)), float(np.fmax.reduce(self.values))
        return (low, high) if low < high else (0, 1) if np.isnan(low) else (low - 1, low + 1)

    def marker(self, chosen: Any, look: Look) -> dict[str, Any]:
        title = {"text": plain(shortened(look.called(self.title))), "side": "right"}
        return {
            "color": packed(self.values[chosen]),
            "colorscale": look.scale(),
            "cmin": self.span[0],
            "cmax": self.span[1],
            "colorbar": {"title": title, "thickness": 10, "outlinewidth": 0, "len": 0.7, "xpad": 4},
        }


type Colouring = Groups | Shades
