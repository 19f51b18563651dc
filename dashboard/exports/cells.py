"""A block of a table as text, fast. A number keeps the digits that give it back exactly."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
import orjson

from dashboard.grids import Field

LINE_END = b"],["


def runs(fields: Sequence[Field]) -> Iterator[bytes | Field]:
    """Neighbouring numeric fields as `1,2.5],[3,` (a blank has no digits); others as they are."""
    for finite, same in groupby(fields, _is_finite):
        if not finite:
            yield from same
            continue
        matrix = np.array([field.values for field in same], dtype=float).T.copy()
        text = orjson.dumps(matrix, option=orjson.OPT_SERIALIZE_NUMPY)
        if (matrix == np.trunc(matrix)).any():
            text = text.replace(b".0,", b",").replace(b".0]", b"]")
        yield (text.replace(b"null", b"") if np.isnan(matrix).any() else text)[2:-2]


def _is_finite(field: Field) -> bool:
    """JSON, which writes the numbers, has no infinity."""
    return field.numeric and not np.isinf(field.values).any()
