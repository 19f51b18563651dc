"""The tabs that list a result's numbers."""

from collections.abc import Sequence

import numpy as np

from analytics.arrays import Integers
from analytics.cache import cached
from analytics.clouds import RowCloud
from dashboard.components.controls import segmented
from dashboard.components.tables import Listing, data_table, ordering
from dashboard.grids import cloud_grid, eigenvalue_grid, rows_grid
from dashboard.registry import Node, tab
from dashboard.view import View


def subject_choice(view: View, titles: dict[str, str]) -> tuple[str, Node]:
    """What a tab shows among `titles`, and the control that changes it."""
    name = view.settings.view if view.settings.view in titles else next(iter(titles))
    return name, segmented("view", titles, name, style="chips") if len(titles) > 1 else None


def _cloud_choice(view: View, names: Sequence[str]) -> tuple[str, Node]:
    return subject_choice(view, {name: view.t(f"cloud.{name}") for name in names})


@tab("eigenvalues", order=20, when=lambda view: view.method.nested)
def eigenvalues(view: View) -> Node:
    return data_table(view, eigenvalue_grid(view.result, view.t))


@tab("variables", order=30)
def variables(view: View) -> Node:
    result = view.result
    name, choice = _cloud_choice(view, list(result.clouds))
    return [choice, data_table(view, cloud_grid(result, name, result.clouds[name], view.t))]


@cached
def _row_order(rows: RowCloud, measure: str, axis: int, descending: bool) -> Integers:
    if measure == "name" and not rows.label:
        return np.arange(len(rows))[:: -1 if descending else 1]
    if measure == "name":
        return ordering(rows.labels, descending)
    values = rows.coord[:, axis] if measure == "coord" else rows.on_axes(measure, [axis])
    return ordering(values, descending)


@tab("individuals", order=40)
def individuals(view: View) -> Node:
    result = view.result
    name, choice = _cloud_choice(view, ["rows", "sup_rows"] if result.sup_rows else ["rows"])
    rows = result.sup_rows if name == "sup_rows" and result.sup_rows else result.rows
    measures = rows.cloud(slice(0, 1)).measures
    keys = [("name", 0), *((measure, axis) for measure in measures for axis in range(result.k))]

    def order(index: int, descending: bool) -> Integers:
        if index < len(keys):
            return _row_order(rows, *keys[index], descending)
        return ordering(
            rows_grid(result, name, slice(None), view.t).fields[index].values, descending
        )

    listing = Listing(len(rows), lambda chosen: rows_grid(result, name, chosen, view.t), order)
    return [choice, data_table(view, listing)]
