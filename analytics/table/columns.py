"""The three ways a column is held: numbers, category codes, or text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analytics.arrays import Floats, Integers, Mask, Positions
from analytics.table import arrow

type Kind = Literal["quantitative", "nominal", "identifier", "date", "empty"]
MISSING_LEVEL = "(missing)"
# Whole numbers with at most this many values can stand for classes, strata or colours.
FEW_LEVELS = 30


def number_label(value: float) -> str:
    return f"{value:.15g}"


@dataclass(frozen=True, eq=False)
class Nominal:
    """`codes` index `levels`. A blank has the code `len(levels)`: one modality past the last."""

    name: str
    codes: Integers
    levels: tuple[str, ...]
    ordinal: bool = False
    kind: ClassVar[Kind] = "nominal"

    @classmethod
    def of(cls, name: str, codes: Any, levels: Sequence[str], ordinal: bool = False) -> Nominal:
        """Packs `codes`, in which a blank is −1 or `len(levels)`, into the smallest type."""
        packed = np.asarray(codes).astype(np.min_scalar_type(len(levels)))
        return cls(name, np.minimum(packed, len(levels), out=packed), tuple(levels), ordinal)

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def missing(self) -> int:
        return int(np.count_nonzero(self.blanks()))

    @property
    def modalities(self) -> tuple[str, ...]:
        """One name per possible code."""
        return (*self.levels, MISSING_LEVEL)

    def blanks(self) -> Mask:
        return np.equal(self.codes, len(self.levels))

    def texts(self, rows: Positions) -> list[str]:
        names = (*self.levels, "")
        return [names[code] for code in self.codes[rows].tolist()]

    def as_nominal(self) -> Nominal:
        return self


@dataclass(frozen=True, eq=False)
class Quantity:
    """Finite float64 `values`, with NaN for blanks."""

    name: str
    values: Floats
    kind: ClassVar[Kind] = "quantitative"

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def missing(self) -> int:
        return int(np.count_nonzero(self.blanks()))

    @cached_property
    def discrete(self) -> bool:
        """Whether it holds a few whole numbers."""
        values = self.few_values(FEW_LEVELS)
        return values is not None and bool((values == np.round(values)).all())

    def few_values(self, most: int) -> Floats | None:
        """The distinct known values, or `None` past `most`, which the first rows often tell."""
        for values in (self.values[:200], self.values):
            if len(found := np.unique(values[~np.isnan(values)])) > most:
                return None
        return found

    def blanks(self) -> Mask:
        return np.isnan(self.values)

    def texts(self, rows: Positions) -> list[str]:
        return ["" if np.isnan(v) else number_label(v) for v in self.values[rows].tolist()]

    def as_nominal(self) -> Nominal:
        return self._nominal

    @cached_property
    def _nominal(self) -> Nominal:
        found = np.unique(self.values[~self.blanks()])
        codes = np.searchsorted(found, self.values)  # NaN sorts last, which is a blank's code
        return Nominal.of(self.name, codes, [number_label(v) for v in found.tolist()], ordinal=True)


@dataclass(frozen=True, eq=False)
class Text:
    """An identifier, a date or an empty column: Arrow strings, null for blanks."""

    name: str
    cells: pa.ChunkedArray
    kind: Kind = "identifier"

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def missing(self) -> int:
        return int(self.cells.null_count)

    def blanks(self) -> Mask:
        return arrow.to_mask(self.cells.is_null())

    def texts(self, rows: Positions) -> list[str]:
        if isinstance(rows, slice):
            rows = np.arange(*rows.indices(len(self)))
        chosen = self.cells.take(arrow.from_numpy(np.asarray(rows, np.int64)))
        return [cell or "" for cell in chosen.to_pylist()]

    def as_nominal(self) -> Nominal:
        return self._nominal

    @cached_property
    def _nominal(self) -> Nominal:
        levels = self.cells.unique().drop_null().sort()
        codes = arrow.to_numpy(arrow.whole(pc.index_in(self.cells, levels)), np.int32, -1)
        return Nominal.of(self.name, codes, levels.to_pylist())


type Column = Quantity | Nominal | Text
