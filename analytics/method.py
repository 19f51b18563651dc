"""What a method declares. Pages read this, and never branch on a method's name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from analytics.table import Column, Kind, Quantity

if TYPE_CHECKING:
    from analytics.problem import Problem
    from analytics.result import Result


def all_quantities(columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if isinstance(column, Quantity)]


@dataclass(frozen=True)
class Method:
    name: str
    fit: Callable[[Problem], Result]
    # The kinds that can be active. Without "quantitative", active quantities are binned.
    takes: tuple[Kind, ...]
    # Picks the default active columns among the usable ones.
    choose: Callable[[Sequence[Column]], list[Column]] = all_quantities
    # Its own setting keys, each of which has a control.
    options: tuple[str, ...] = ()
    # The figures in the slots `plane`, `variables` and `scree`: for each, the default first.
    planes: tuple[str, ...] = ("individuals",)
    companions: tuple[str, ...] = ("circle",)
    screes: tuple[str, ...] = ("scree",)
    # Tabs that only this method has.
    tabs: tuple[str, ...] = ()
    # What becomes of blank numbers by default; `keep` leaves them to the method.
    missing: Literal["mean", "drop", "keep"] = "mean"
    needs_class: bool = False
    # Whether the first k axes are the same however many are asked for, and may be reversed.
    nested: bool = True
    default_axes: int = 5
