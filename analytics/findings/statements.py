"""What a reading can say. Axes count from 0. The interface words these."""

from dataclasses import dataclass
from typing import Literal

from analytics.interpretation.axis_count import AxisCount


@dataclass(frozen=True)
class Point:
    label: str
    kind: Literal["variable", "modality", "row"]
    # How a link names its rows, if it has some.
    rows: str | None = None


@dataclass(frozen=True)
class Side:
    """The points at one end of an axis, the most marked first, and how many more there are."""

    named: tuple[Point, ...] = ()
    others: int = 0

    def __bool__(self) -> bool:
        return bool(self.named)


@dataclass(frozen=True)
class AxesThatMatter:
    counted: AxisCount

    @property
    def count(self) -> int:
        """0 where there is no structure beyond chance."""
        return self.counted.recommended.count if self.counted.structured else 0

    @property
    def silent(self) -> bool:
        """Axes that could not be checked against chance are still described."""
        return not self.count and self.counted.recommended.rule != "untested"


@dataclass(frozen=True)
class Opposition:
    """What lies at the two ends of an axis. One end may be empty."""

    axis: int
    role: Literal["active", "classes", "rows", "supplementary"]
    high: Side
    low: Side


@dataclass(frozen=True)
class BeyondCount:
    """An axis on the plane shown, which is not among those that matter."""

    axis: int


@dataclass(frozen=True)
class DominantRows:
    axis: int
    rows: Side
    count: int
    # Their contribution to the axis, in percent.
    share: float
    references: tuple[str, ...]


@dataclass(frozen=True)
class TooClose:
    """Axes `first` to `last` span a space in which chance sets their directions."""

    first: int
    last: int


type Finding = AxesThatMatter | Opposition | BeyondCount | DominantRows | TooClose
