"""How quantities are binned, modalities merged or ordered, and their map drawn."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from pydantic import Field, field_validator

from analytics.messages import InputError, Remedy
from analytics.settings.base import Group, Names, split_parts

DEFAULT_BINS = 4
MOST_BINS = 50


@dataclass(frozen=True)
class BinRule:
    # `quantiles`, `widths`, `valleys`, `cuts` or `values`.
    way: str = "quantiles"
    count: int = DEFAULT_BINS
    cuts: tuple[float, ...] = ()

    @classmethod
    def parse(cls, item: str) -> BinRule:
        """`item` is a value of the key `bin`."""
        match split_parts(item)[1:]:
            case ["quantiles" | "widths" | "values" as way]:
                return cls(way)
            case ["valleys"]:
                return cls("valleys", MOST_BINS)
            case ["quantiles" | "widths" | "valleys" as way, count]:
                if re.fullmatch("[0-9]{1,4}", count) and 2 <= int(count) <= MOST_BINS:
                    return cls(way, int(count))
                raise InputError("bin_count", value=item[:80], most=MOST_BINS)
            case ["cuts", *typed]:
                cuts = _typed_numbers(" ".join(typed))
                if 0 < len(cuts) < MOST_BINS:
                    return cls("cuts", len(cuts) + 1, cuts)
                raise InputError("bad_cuts", value=" ".join(typed)[:80], most=MOST_BINS - 1)
        raise InputError("bad_bin", value=item[:80])


def _typed_numbers(text: str) -> tuple[float, ...]:
    """Sorted; none if one is no number. A lone comma between digits is a decimal mark."""
    words = re.split(r"[\s;]+", re.sub(r",(?=\s|$)", " ", text).replace("−", "-"))
    if len(words) == 1 and (text.count(",") > 1 or "." in text):
        words = words[0].split(",")
    try:
        numbers = {float(word.replace(",", ".")) + 0.0 for word in words if word}
    except ValueError:
        return ()
    return tuple(sorted(numbers)) if all(map(math.isfinite, numbers)) else ()


def column_of(item: str) -> str:
    return next(iter(split_parts(item)), "")


def apart_from(items: Iterable[str], column: str) -> list[str]:
    """The items of a list key that are about other columns."""
    return [item for item in items if column_of(item) not in (column, "")]


class Recoding(Group):
    """How quantities are binned and modalities merged or ordered."""

    bin: Names = Field(
        (),
        description="Cuts a quantity into ordered classes: `age:quantiles:4`, `age:widths:4`, "
        "`age:cuts:18:30:60`, `age:valleys` (of its histogram) or `age:values` (one class each).",
    )
    merge: Names = Field((), description="`column:a:b` makes one modality of those listed.")
    order: Names = Field(
        (),
        description="`column:low:middle:high` makes a column ordinal. Modalities not listed "
        "follow, and `column` alone keeps their order.",
    )

    @field_validator("bin", "merge", "order")
    @classmethod
    def _fit_on_a_line(cls, items: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(" ".join(item.splitlines()) for item in items)

    @field_validator("bin")
    @classmethod
    def _name_rules(cls, items: tuple[str, ...]) -> tuple[str, ...]:
        for item in items:
            BinRule.parse(item)
        return items

    @field_validator("merge")
    @classmethod
    def _name_two_levels(cls, items: tuple[str, ...]) -> tuple[str, ...]:
        for item in items:
            if len(split_parts(item)) < 2:
                raise InputError("bad_merge", value=item[:80])
        return items

    def undoing(self, column: str) -> Remedy:
        """Gives a column back as it was."""
        changes = {key: apart_from(getattr(self, key), column) for key in Recoding.model_fields}
        if self.order and not changes["order"]:
            changes["order"] = [""]  # an empty list would give an example its own order back
        return Remedy("undo_recoding", changes)


class ModalityMap(Group):
    """How modalities are shown: their map, or CA's joint map, and their list."""

    point_size: Literal["count", "contrib", "equal"] = Field(
        "count", description="What a point's area shows on the map."
    )
    min_cos2: float = Field(
        0, ge=0, le=1, description="Points whose cos² on the plane is lower fade from the map."
    )
    min_contrib: float = Field(
        0,
        ge=0,
        le=100,
        description="Points whose contribution to the plane, in percent, is lower fade from it.",
    )
    paths: bool = Field(True, description="Join the successive modalities of ordinal variables.")
    merge_from: str | None = Field(
        None, description="In the Recoding tab, the `column=level` about to be merged."
    )
