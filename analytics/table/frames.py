"""A Table from a pandas DataFrame. Its types are trusted; its float columns are not copied."""

import math
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from analytics.arrays import Floats
from analytics.blocks import map_blocks
from analytics.limits import LIMITS, enforce
from analytics.messages import InputError, Notice
from analytics.table import arrow, kinds, numbers
from analytics.table.columns import Column, Nominal, Quantity, Text, number_label
from analytics.table.names import distinct_names
from analytics.table.table import Table

if TYPE_CHECKING:
    import pandas as pd

CHECKED_CELLS = 4_000_000


def from_frame(frame: pd.DataFrame) -> Table:
    """Index labels other than numbers become an identifier, the first column."""
    if not frame.shape[1] or not len(frame):
        raise InputError("empty_frame")
    enforce("columns", frame.shape[1])
    given = [_text(name) for name in frame.columns]
    labelled = frame.index.dtype.kind not in "iuf"
    label_name = "name" if "name" not in given else "row name"
    names, notices = distinct_names([*given, _text(frame.index.name) or label_name])
    columns: list[Column] = []
    reasons: dict[str, kinds.Reason] = {}
    infinite = []
    arrays = _arrays(frame)
    finite = map_blocks(
        lambda some: _all_finite(arrays[some]), len(arrays), CHECKED_CELLS // len(frame) + 1
    )
    for j, (name, values, complete) in enumerate(
        zip(names, arrays, [*chain(*finite)], strict=False)
    ):
        if not isinstance(values, np.ndarray):
            column, said = _from_objects(name, values)
            columns.append(column)
            notices += said
            continue
        if not complete and np.isinf(values).any():
            values = np.where(np.isinf(values), np.nan, values)
            infinite.append(name)
        if reason := kinds.reason_against(
            given[j], values, len(given) > 2 and j in (0, len(given) - 1)
        ):
            reasons[name] = reason
        columns.append(kinds.of_numbers(name, values, reason))
        if complete and isinstance(columns[-1], Quantity):
            vars(columns[-1])["missing"] = 0
    if labelled:
        columns.insert(0, Text(names[-1], pa.chunked_array([_strings(frame.index.to_series())])))
    notices += kinds.reason_notices(reasons) + [Notice("infinities", columns=infinite)] * bool(
        infinite
    )
    return Table(tuple(columns), notices=tuple(notices))


@np.errstate(all="ignore")
def _all_finite(arrays: list[Floats | pd.Series]) -> list[bool]:
    """One pass tells that there is neither a blank nor an infinity."""
    return [isinstance(values, np.ndarray) and math.isfinite(values @ values) for values in arrays]


def _text(label: object) -> str:
    if isinstance(label, tuple):
        return " ".join(filter(None, map(_text, label)))
    return "" if label is None else number_label(label) if isinstance(label, float) else str(label)


def _arrays(frame: pd.DataFrame) -> list[Floats | pd.Series]:
    """Floats for the columns of numbers, and the others as they are."""
    if frame.shape[1] > 200 and (frame.dtypes == np.float64).all():
        whole = frame.to_numpy()
        # A Series a column is what costs, in a wide frame. A frame in pieces was just copied.
        if whole.size < 10_000_000 or np.may_share_memory(whole, frame.iloc[:, 0].to_numpy()):
            return list(whole.T)
    return [
        _floats(series) if series.dtype.kind in "iuf" else series for _, series in frame.items()
    ]


def _floats(series: pd.Series) -> Floats:
    plain = isinstance(series.dtype, np.dtype)
    values: Floats = series.to_numpy(float) if plain else series.to_numpy(float, na_value=np.nan)
    return values


def _strings(series: pd.Series) -> pa.Array:
    texts = series.map(_text, na_action="ignore") if series.dtype == object else series
    return arrow.whole(pa.array(texts.astype("str"), from_pandas=True)).cast(pa.string())


def _from_objects(name: str, series: pd.Series) -> kinds.Judged:
    if series.dtype.name == "category":
        return _from_categories(name, series.array), []
    if series.dtype.kind == "m":
        return Quantity(name, _floats(series.dt.total_seconds())), []
    if series.dtype.kind == "M":
        return Text(name, pa.chunked_array([_strings(series)]), "date"), []
    cells = _strings(series)
    if series.dtype == object and series.infer_objects().dtype.kind in "iuf":
        values = numbers.parse(cells).values
        return kinds.of_numbers(name, np.where(np.isinf(values), np.nan, values), None), []
    if len(cells[: 2 * LIMITS.modalities].unique()) > LIMITS.modalities:
        return kinds.free_text(name, pa.chunked_array([kinds.cleaned(cells)])), []
    spellings, codes = arrow.encoded(cells)
    return kinds.judge_text(name, codes, spellings)


def _from_categories(name: str, categorical: pd.Categorical) -> Column:
    levels, _ = distinct_names([_text(level) or '""' for level in categorical.categories])
    column = Nominal.of(name, categorical.codes, levels, bool(categorical.ordered))
    present = np.bincount(column.codes[:5000], minlength=len(levels) + 1)[:-1] > 0
    if not present.all():
        present = np.bincount(column.codes, minlength=len(levels) + 1)[:-1] > 0
    if present.all() and levels:
        return column
    if not present.any():
        return kinds.empty(name, len(column))
    recode = np.append(np.cumsum(present) - 1, -1)
    used = [level for level, found in zip(levels, present, strict=True) if found]
    return Nominal.of(name, recode[column.codes], used, column.ordinal)
