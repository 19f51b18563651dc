"""From the Arrow batches that Spark sends to the columns that the engine reads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from analytics.arrays import Floats, Integers
from analytics.limits import LIMITS
from analytics.messages import InputError
from analytics.table import Column, Kind, Nominal, Quantity, Text, arrow, kinds, numbers
from analytics.table.reading.judging import EXACT

# One column of a batch: floats with NaN for blanks, or else strings.
type Cells = Floats | pa.Array
type Step = Callable[[Column], Column]

# Spark sends numbers faster as one array a row than as a column each.
PACKED = "numbers"


def unpacked(batch: pa.RecordBatch, places: Sequence[int]) -> list[Cells]:
    """The columns at these places in the source. Those not packed are named by their place."""
    packed = [place for place in places if str(place) not in batch.schema.names]
    cells: dict[int, Cells] = {}
    if packed:
        flat = arrow.to_numpy(batch[PACKED].flatten(), np.float64, np.nan)
        cells.update(zip(packed, flat.reshape(len(batch), len(packed)).T.copy(), strict=True))
    return [cells[place] if place in cells else _plain(batch[str(place)]) for place in places]


def _plain(column: pa.Array) -> Cells:
    if pa.types.is_integer(column.type):
        values = arrow.to_numpy(column, np.int64, np.nan).astype(float)
        if not (np.abs(values) >= EXACT).any():
            return values
    return column.cast(pa.string())


def as_strings(cells: Cells, markers: Sequence[str]) -> pa.Array:
    strings = kinds.as_labels(cells) if isinstance(cells, np.ndarray) else cells
    return kinds.cleaned(strings, markers)


@dataclass(frozen=True)
class Numbers:
    markers: tuple[str, ...] = ()
    # The sign of the cells, such as 1,234, whose mark groups thousands.
    grouping: int = 0

    def __call__(self, name: str, cells: Cells) -> Column:
        return Quantity(name, self.read(cells)[0])

    def read(self, cells: Cells) -> tuple[Floats, int]:
        """The values, and how many words and infinities were made blank."""
        values, words = cells, 0
        if not isinstance(cells, np.ndarray):
            parsed = numbers.parse(cells, self.markers)
            grouped = (parsed.signs & self.grouping) > 0
            values = np.where(grouped, np.round(parsed.values * 1000), parsed.values)
            words = int(np.count_nonzero(parsed.signs & numbers.WORD))
        unusable = np.isinf(values)
        strays = words + int(np.count_nonzero(unusable))
        if self.markers:
            unusable |= np.isin(values, numbers.numbers_in(list(self.markers)))
        return (np.where(unusable, np.nan, values) if unusable.any() else values), strays


@dataclass(frozen=True)
class Words:
    """Text that names rows, and is not analysed."""

    markers: tuple[str, ...] = ()
    kind: Kind = "identifier"

    def __call__(self, name: str, cells: Cells) -> Column:
        return Text(name, pa.chunked_array([as_strings(cells, self.markers)]), self.kind)


@dataclass(frozen=True)
class Spellings:
    """Text whose modalities are not known yet: each batch has those that it holds."""

    markers: tuple[str, ...] = ()

    def __call__(self, name: str, cells: Cells) -> Column:
        spellings, codes = _encoded(cells, self.markers)
        if len(spellings) > LIMITS.modalities + 1:
            return Words(self.markers)(name, cells)
        texts = spellings.to_pylist()
        levels = {text: None for text in texts if text is not None}
        return _coded(name, codes, texts, {text: j for j, text in enumerate(levels)}, tuple(levels))


@dataclass(frozen=True, eq=False)
class Levels:
    """Text whose modalities are those of the whole table."""

    markers: tuple[str, ...]
    levels: tuple[str, ...]
    # By spelling. Several may be one level.
    codes: dict[str, int]

    def __call__(self, name: str, cells: Cells) -> Column:
        spellings, codes = _encoded(cells, self.markers)
        return _coded(name, codes, spellings.to_pylist(), self.codes, self.levels)


type Reader = Numbers | Words | Spellings | Levels


@dataclass(frozen=True)
class Relabelled:
    """Any column as a nominal with these levels, whichever of them the batch holds."""

    levels: tuple[str, ...]
    ordinal: bool

    def __call__(self, column: Column) -> Column:
        own, places = column.as_nominal(), {level: j for j, level in enumerate(self.levels)}
        return _coded(own.name, own.codes, [*own.levels, None], places, self.levels, self.ordinal)


def _encoded(cells: Cells, markers: Sequence[str]) -> tuple[pa.Array, Integers]:
    """Cleans the distinct cells, which are few, rather than every one."""
    spellings, codes = arrow.encoded(
        as_strings(cells, ()) if isinstance(cells, np.ndarray) else cells
    )
    return kinds.cleaned(spellings, markers), codes


def _coded(
    name: str,
    codes: Integers,
    texts: Sequence[str | None],
    places: dict[str, int],
    levels: tuple[str, ...],
    ordinal: bool = False,
) -> Nominal:
    try:
        recode = np.array([len(levels) if text is None else places[text] for text in texts], int)
    except KeyError as error:
        raise InputError("spark_new_level", column=name, value=error.args[0]) from None
    return Nominal.of(name, recode[codes], levels, ordinal)


@dataclass(frozen=True)
class Field:
    name: str
    place: int
    reader: Reader
    # Whether some row of the whole table may be blank.
    gappy: bool = True
