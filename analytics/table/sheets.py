"""Columns that lie side by side in memory, as those of a file or of a DataFrame do, seen as one
2-D array. NumPy then reads them in one call, where a call a column keeps threads waiting."""

from collections.abc import Iterator, Sequence

from numpy.lib.stride_tricks import as_strided

from analytics.arrays import Floats
from analytics.table.columns import Quantity


class Sheets:
    def __init__(self, columns: Sequence[Quantity]) -> None:
        self._places: dict[str, tuple[Floats, int]] = {}
        arrays = [column.values for column in columns]
        for start, stop, step in _evenly_spaced(arrays):
            first = arrays[start]
            shape, strides = (stop - start, len(first)), (step, *first.strides)
            sheet = as_strided(first, shape, strides, writeable=False)
            self._places |= {c.name: (sheet, i) for i, c in enumerate(columns[start:stop])}

    def runs(self, names: Sequence[str]) -> Iterator[tuple[slice, Floats]]:
        """Stretches of `names`, each with a view that has their columns as its lines."""
        places, start = [self._places[name] for name in names], 0
        for stop in range(1, len(places) + 1):
            sheet, line = places[start]
            end = line + stop - start
            if stop == len(places) or places[stop][0] is not sheet or places[stop][1] != end:
                yield slice(start, stop), sheet[line:end]
                start = stop


def _evenly_spaced(arrays: Sequence[Floats]) -> Iterator[tuple[int, int, int]]:
    """Stretches of arrays that share one buffer, with the bytes from each array to the next."""
    addresses = [array.__array_interface__["data"][0] for array in arrays]
    start = 0
    while start < len(arrays):
        first, stop = arrays[start], start + 1
        step = addresses[stop] - addresses[start] if stop < len(arrays) else 0
        while (
            stop < len(arrays)
            and first.base is not None
            and arrays[stop].base is first.base
            and arrays[stop].strides == first.strides
            and addresses[stop] - addresses[stop - 1] == step
        ):
            stop += 1
        yield start, stop, step if stop > start + 1 else 0
        start = stop
