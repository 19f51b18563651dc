"""Every result of the view, as the sheets of one workbook."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from analytics.arrays import Integers
from dashboard.components.tables import Listing
from dashboard.exports.facts import facts, heading, signature
from dashboard.exports.listings import headings
from dashboard.exports.nodes import sentences
from dashboard.exports.origin import without_ids
from dashboard.exports.parts import NUMBERS, Part, parts, shows_clusters, tabs_in_use
from dashboard.exports.reduced import reduced_listing
from dashboard.exports.xlsx import xlsx_chunks
from dashboard.grids import Field, Grid, cloud_grid, eigenvalue_grid, rows_grid
from dashboard.view import View

UNASKED_CELLS = 1_000_000


def result_listings(view: View) -> dict[str, Listing]:
    """The eigenvalues and every cloud, by their names in the JSON."""
    t, result = view.t, view.result

    def rows(name: str, length: int) -> Listing:
        return Listing(length, lambda chosen: rows_grid(result, name, chosen, t))

    listings = {"eigenvalues": Listing.of(eigenvalue_grid(result, t))}
    for name, cloud in result.clouds.items():
        listings[name] = Listing.of(cloud_grid(result, name, cloud, t))
    listings["rows"] = rows("rows", len(result.rows))
    if result.sup_rows:
        listings["sup_rows"] = rows("sup_rows", len(result.sup_rows))
    return listings


def workbook_chunks(view: View) -> Iterator[bytes]:
    asked = list(parts(view, tabs_in_use(view) - NUMBERS, UNASKED_CELLS))
    listings = [Listing.of(_summary(view, asked)), *result_listings(view).values()]
    listings += [_titled(listing, part, view) for part in asked for listing in part.listings]
    if shows_clusters(view):
        listings.append(reduced_listing(view))
    return xlsx_chunks(listings, heading(view))


def _titled(listing: Listing, part: Part, view: View) -> Listing:
    """Tables about clusters or a selection have the same titles, so their tab's comes first."""
    own = headings(listing).title
    general = part.tab not in (*view.method.tabs, "reading")
    title = " · ".join(dict.fromkeys(filter(None, [part.title * (general or not own), own])))

    def lines(chosen: Integers) -> Grid:
        return replace(listing.lines(chosen), title=title)

    return Listing(listing.length, lines)


def _summary(view: View, asked: Sequence[Part]) -> Grid:
    t, result = view.t, view.result
    lines = facts(view)
    for name, value in result.statistics.items():
        if np.ndim(value) == 0 and t.has(f"statistic.{name}"):
            lines.append((t(f"statistic.{name}"), t.number(value)))
    told = {t("export.notices"): [t.message(notice) for notice in result.notices]}
    told |= {part.title: sentences(part.content) for part in asked}
    if large := [title for part in asked for title in part.left_out]:
        told[t("export.notices")].append(t("export.not_in_workbook", tables=large))
    for title, texts in told.items():
        lines += [("" if i else title, without_ids(text, view)) for i, text in enumerate(texts)]
    titles, said = zip(*lines, ("", signature(t)), strict=True)
    fields = [Field(t(f"method.{result.method}"), titles), Field(heading(view), said)]
    return Grid(t("export.summary"), fields)
