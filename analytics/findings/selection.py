"""The rows that a lasso, a click or a search selects, and how a link names them for good."""

from contextvars import ContextVar
from typing import Any

import numpy as np

from analytics.arrays import Integers, Mask
from analytics.cache import cached
from analytics.findings.clusters import CLUSTER, clusters_of
from analytics.findings.lookup import asked_rows
from analytics.findings.polygon import inside
from analytics.interpretation.contingency import crosses_columns
from analytics.messages import InputError
from analytics.pipeline import result_of
from analytics.result import Result
from analytics.row_sets import (
    MOST_VIEWS,
    VIEW,
    modality_named,
    references_to,
    rows_named,
    view_reference,
)
from analytics.settings import Fitting, Settings
from analytics.settings.analysis import KeptAxes
from analytics.table import Table

SELECTING_KEYS = ("lasso", "pick", "row", "find")
VIEW_KEYS = {*Fitting.model_fields, *KeptAxes.model_fields, *SELECTING_KEYS, "clusters"}
# Up to this length, rows are listed rather than given as the view that selects them.
LISTED_CHARACTERS = 600
# Views inside views share the earlier ones, but each is opened once per holder.
MOST_OPENED = 2**MOST_VIEWS
_opened: ContextVar[list[str] | None] = ContextVar("opened", default=None)


def selecting(**changes: Any) -> dict[str, Any]:
    """The change of link that replaces the selection; with no argument, that clears it."""
    return dict.fromkeys(SELECTING_KEYS) | changes


def selected(result: Result, settings: Settings) -> Mask | None:
    """One flag per row of `result.rows`, or `None` where the link selects nothing.

    What no longer names any row selects none, so that a stale selection never costs the plane.
    """
    if settings.lasso:
        return _lassoed(result, settings.lasso, settings.shown(result.k)[:2])
    if settings.pick:
        by_cluster = any(name.startswith(f"{CLUSTER}=") for name in settings.pick)
        return _picked(result, settings.pick, settings.clusters if by_cluster else None)
    if settings.row or settings.find:
        return np.isin(result.rows.rows.positions, asked_rows(result, settings))
    return None


@cached
def _lassoed(result: Result, lasso: tuple[float, ...], axes: tuple[int, ...]) -> Mask:
    vertices, coord = np.reshape(lasso, (-1, 2)), result.rows.coord
    across = coord[:, axes[0]]
    if len(axes) == 1:  # drawn as distributions
        return np.asarray((across >= vertices[:, 0].min()) & (across <= vertices[:, 0].max()))
    return inside(across, coord[:, axes[1]], vertices)


@cached
def _picked(result: Result, references: tuple[str, ...], clusters: int | None) -> Mask:
    rows, prefix = result.rows.rows, f"{CLUSTER}="
    others = [name for name in references if not name.startswith(prefix)]
    try:
        chosen = rows_named(rows.table, result.rows.label, others, _source(result))[rows.index]
        if len(others) < len(references):
            column = clusters_of(result, Settings(clusters=clusters)).column
            wanted = [prefix + level in references for level in column.levels]
            chosen = chosen | np.array(wanted)[column.codes]
    except InputError:
        return np.zeros(len(rows), dtype=bool)
    return chosen


def _source(result: Result) -> Table | None:
    return None if crosses_columns(result) else result.problem.source


def references_of(result: Result, places: Integers) -> list[str]:
    """References to some of `result.rows`, which hold under any other settings."""
    if crosses_columns(result):
        return result.rows.names(places)
    label = result.table[result.rows.label] if result.rows.label else None
    return references_to(result.rows.rows.subset(places).numbers, label)


def selection_references(result: Result, settings: Settings) -> list[str]:
    """Short references to the selected rows, for `exclude`, `sup_row` or `pick`."""
    chosen = selected(result, settings)
    if chosen is None or not chosen.any():
        return []
    source = _source(result)
    if source and len(settings.pick) == 1 and not settings.lasso:
        whole = modality_named(result.table, settings.pick[0])
        if whole and whole[0] in source and source[whole[0]] is result.table[whole[0]]:
            return list(settings.pick)
    places = np.flatnonzero(chosen)
    earlier = (*settings.exclude, *settings.sup_row, *settings.pick)
    if not source or sum(name.startswith(VIEW) for name in earlier) >= MOST_VIEWS:
        return references_of(result, places)
    kept = Settings.of(settings.model_dump(include=VIEW_KEYS, exclude_defaults=True))
    view = view_reference(kept.changed({"method": result.method}).query())
    listed = references_of(result, places)
    return listed if len("".join(listed)) <= max(LISTED_CHARACTERS, len(view)) else [view]


def rows_of_view(source: Table, query: str) -> Integers | None:
    """The numbers of the rows that the link `query` selects."""
    opened = _opened.get()
    token = _opened.set(opened := [] if opened is None else opened)
    try:
        opened.append(query)
        if len(opened) > MOST_OPENED or len(set(opened)) > 2 * MOST_VIEWS:
            raise InputError("too_many_lassos", limit=MOST_VIEWS)
        return _rows_of_view(source, query)
    finally:
        _opened.reset(token)


@cached
def _rows_of_view(source: Table, query: str) -> Integers | None:
    settings = Settings.from_query(query)
    result = result_of(source, settings)
    chosen = selected(result, settings)
    if chosen is None or crosses_columns(result):
        return None
    return result.rows.rows.subset(chosen).numbers
