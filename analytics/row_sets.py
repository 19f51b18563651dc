"""Rows as a link names them."""

from collections.abc import Sequence

import numpy as np

from analytics.arrays import Mask
from analytics.messages import InputError
from analytics.table import Table


def rows_named(table: Table, label: str | None, references: Sequence[str]) -> Mask:
    """A reference is a row's number, from 1, or else its name in the column `label`."""
    named = np.zeros(len(table), dtype=bool)
    for reference in references:
        if reference.isdecimal() and len(reference) < 19 and 1 <= int(reference) <= len(table):
            named[int(reference) - 1] = True
        elif label and reference in (names := table[label].as_nominal()).levels:
            named |= names.codes == names.levels.index(reference)
        else:
            raise InputError("unknown_row", row=reference, count=len(table))
    return named
