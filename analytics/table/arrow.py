"""Arrow arrays to and from lists and NumPy, through their buffers.

`pa.array`, `pa.scalar` and `to_numpy` import pandas, which takes longer than reading most files.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from analytics.arrays import Integers, Mask

type Bytes = NDArray[np.uint8]


def strings(texts: Sequence[str]) -> pa.Array:
    joined = "".join(texts)
    encoded = texts if joined.isascii() else map(str.encode, texts)
    offsets = np.zeros(len(texts) + 1, np.int32)
    np.cumsum(np.fromiter(map(len, encoded), np.int32, len(texts)), out=offsets[1:])
    return from_bytes(offsets, np.frombuffer(joined.encode(), np.uint8))


def from_bytes(offsets: Integers, data: Bytes, present: Mask | None = None) -> pa.Array:
    buffers = [_bitmap(present), pa.py_buffer(offsets), pa.py_buffer(data)]
    return pa.Array.from_buffers(pa.string(), len(offsets) - 1, buffers)


def to_bytes(cells: pa.Array) -> tuple[Integers, Bytes]:
    """Cell i of a string array is `data[offsets[i]:offsets[i + 1]]`."""
    if not len(cells):
        return np.zeros(1, np.int32), np.zeros(0, np.uint8)
    _, ends, text = cells.buffers()
    offsets = np.frombuffer(ends, np.int32, len(cells) + 1, cells.offset * 4)
    data = np.frombuffer(text or b"", np.uint8)[offsets[0] : offsets[-1]]
    return offsets - offsets[0], data


def from_numpy(values: NDArray[Any], present: Mask | None = None) -> pa.Array:
    if values.dtype == bool:
        return pa.Array.from_buffers(pa.bool_(), len(values), [None, _bitmap(values)])
    buffers = [_bitmap(present), pa.py_buffer(np.ascontiguousarray(values))]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def to_numpy(array: pa.Array, dtype: Any, blank: Any = 0) -> NDArray[Any]:
    """The values, whose type is `dtype`, with `blank` for nulls. No copy if there is none."""
    if not len(array):
        return np.zeros(0, dtype)
    if dtype is bool:
        values: NDArray[Any] = _bits(array, 1)
    else:
        start = array.offset * np.dtype(dtype).itemsize
        values = np.frombuffer(array.buffers()[1], dtype, len(array), start)
    return np.where(_bits(array, 0), values, blank) if array.null_count else values


def to_mask(array: pa.Array | pa.ChunkedArray) -> Mask:
    return to_numpy(whole(array), bool, False)


def whole(array: pa.Array | pa.ChunkedArray) -> pa.Array:
    if not isinstance(array, pa.ChunkedArray):
        return array
    if array.num_chunks == 1:
        return array.chunk(0)
    return pa.concat_arrays(array.chunks) if array.num_chunks else pa.nulls(0, array.type)


def blanked(cells: pa.Array, blank: Mask) -> pa.Array:
    """The same strings, null where `blank` or where they already were."""
    return from_bytes(*to_bytes(cells), ~blank & to_mask(cells.is_valid()))


def encoded(cells: pa.Array) -> tuple[pa.Array, Integers]:
    """The distinct cells, and each cell's place among them."""
    coded = cells.dictionary_encode(null_encoding="encode")
    codes = to_numpy(coded.indices, np.int32)
    return coded.dictionary, codes.astype(np.min_scalar_type(len(coded.dictionary)))


def _bitmap(mask: Mask | None) -> pa.Buffer | None:
    return None if mask is None else pa.py_buffer(np.packbits(mask, bitorder="little"))


def _bits(array: pa.Array, buffer: int) -> Mask:
    packed = np.frombuffer(array.buffers()[buffer], np.uint8)
    skipped, first = divmod(array.offset, 8)
    bits = np.unpackbits(packed[skipped:], count=first + len(array), bitorder="little")
    return bits[first:].view(bool)
