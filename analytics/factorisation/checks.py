"""What NMF refuses, and what it tells its user."""

import math
from collections.abc import Iterator

import numpy as np

from analytics.arrays import Mask
from analytics.factorisation.cells import Cells
from analytics.factorisation.survey import Survey
from analytics.messages import InputError, LimitError, Notice, Remedy
from analytics.problem import Problem

# NMF holds its table in memory.
MOST_CELLS = 400_000_000
# With masked cells, each column also has k × k equations of its own.
MOST_EQUATIONS = 50_000_000
# Beyond these, the squares of values leave the range of a float.
LARGEST, SMALLEST = 1e140, 1e-140
MANY_ZEROS = 0.2


def _named(columns: Survey, which: Mask) -> list[str]:
    return [columns.names[j] for j in np.flatnonzero(which)]


def refuse_unfit(problem: Problem, columns: Survey) -> None:
    rows, settings, m = problem.rows, problem.settings, len(columns.names)
    if len(rows) * m > MOST_CELLS:
        remedy = Remedy("draw_sample", {"sample": "simple", "n": MOST_CELLS // 10 // m})
        raise LimitError("nmf_too_large", cells=len(rows) * m, limit=MOST_CELLS, remedies=[remedy])
    masked = settings.zeros == "missing" or any(rows.table[name].missing for name in columns.names)
    most = max(math.isqrt(MOST_EQUATIONS // m), 1)
    if masked and min(problem.width, m, len(rows)) > most:
        remedy = Remedy("fewer_components", {"k": most, "x": None, "y": None, "z": None})
        raise LimitError("nmf_too_many_components", columns=m, most=most, remedies=[remedy])
    if not settings.shift and (negative := _named(columns, columns.lowest < 0)):
        remedies = [Remedy("shift_columns", {"shift": True})]
        if len(negative) < m:
            kept = {"var": [name for name in settings.var if name not in negative]}
            without = kept if settings.var else {"omit": [*settings.omit, *negative]}
            remedies.insert(0, Remedy("leave_out_negative", without))
        values = rows.values(negative[0])
        raise InputError(
            "nmf_negatives" if len(negative) > 1 else "nmf_negative",
            column=negative[0],
            count=int(np.count_nonzero(values < 0)),
            lowest=float(np.nanmin(values)),
            others=negative[1:],
            remedies=remedies,
        )
    if large := _named(columns, np.fmax(columns.highest, -columns.lowest) > LARGEST):
        raise InputError("values_too_large", column=large[0])
    if columns.unit < SMALLEST:
        raise InputError("nmf_nothing")


def cautions(columns: Survey, cells: Cells) -> Iterator[Notice]:
    options, size = columns.options, cells.values.size
    known = size if cells.known is None else int(np.count_nonzero(cells.known))
    if shifted := _named(columns, np.array(columns.source.shifts) > 0):
        yield Notice("nmf_shifted", setting="shift", columns=shifted)
    if known < size and options.zeros == "missing":
        undo = Remedy("zeros_as_values", {"zeros": None})
        yield Notice("nmf_zeros_masked", cells=size - known, remedies=[undo])
    elif known < size:
        yield Notice("nmf_masked", cells=size - known, share=100 * (1 - known / size))
    if options.zeros == "value" and not shifted:
        zeros = known - int(np.count_nonzero(cells.values != 0))
        # With a single other value, as in a table of 0 and 1, masking zeros would leave nothing.
        if zeros >= MANY_ZEROS * known and ((cells.values > 0) & (cells.values < 0.999)).any():
            remedy = Remedy("zeros_as_missing", {"zeros": "missing"})
            yield Notice("nmf_many_zeros", share=100 * zeros / known, remedies=[remedy])
    if empty := _named(columns, np.isnan(columns.highest)):
        yield Notice("nmf_empty_columns", columns=empty)
    if count := int(np.count_nonzero(cells.row_squares == 0)):
        yield Notice("nmf_empty_rows", count=count)
