"""The reduced data set: each row's name, coordinates and cluster."""

from contextlib import suppress

import numpy as np

from analytics.arrays import Integers
from analytics.clouds import RowCloud
from analytics.findings import clusters_of
from analytics.messages import InputError
from dashboard.components.tables import Listing
from dashboard.exports.listings import chained, distinct
from dashboard.grids import Field, Grid
from dashboard.view import View
from dashboard.wording import axis_name


def reduced_listing(view: View) -> Listing:
    """Active rows, then supplementary ones, each of which joins the nearest cluster."""
    t, result, clusters = view.t, view.result, None
    with suppress(InputError):  # too few distinct rows
        clusters = clusters_of(result, view.settings)
    class_ = result.problem.roles.class_
    # Identifiers are what joins these rows back to other data.
    keys = [column.name for column in result.table.columns if column.kind == "identifier"]
    named = dict.fromkeys([result.rows.label, *keys, class_])
    columns = [name for name in named if name and name in result.table]
    weighted = result.problem.rows.weights is not None

    def listing(cloud: RowCloud, role: str) -> Listing:
        def lines(chosen: Integers) -> Grid:
            rows, coord = cloud.rows.subset(chosen), cloud.coord[chosen]
            fields = [Field(t("export.column.row"), rows.numbers, decimals=0)]
            fields += [Field(name, rows.texts(name)) for name in columns]
            if result.sup_rows:
                fields.append(Field(t("export.column.role"), [t(f"export.{role}")] * len(rows)))
            if weighted:
                weights = np.full(len(rows), np.nan) if rows.weights is None else rows.weights
                fields.append(Field(t("export.column.weight"), weights))
            fields += [Field(axis_name(result, i, t), a, decimals=3) for i, a in enumerate(coord.T)]
            if clusters:
                own = cloud is result.rows
                codes = clusters.column.codes[chosen] if own else clusters.nearest(coord)
                fields.append(Field(t("colour.cluster"), codes.astype(int) + 1, decimals=0))
            return Grid(t("export.reduced"), distinct(fields))

        return Listing(len(cloud), lines)

    active = listing(result.rows, "active")
    return chained(active, listing(result.sup_rows, "supplementary")) if result.sup_rows else active
