"""The addresses of the exports."""

import numpy as np
from flask import Response, request

from analytics.messages import NotFoundError
from dashboard.exports.responses import csv_response
from dashboard.registry import routes
from dashboard.rendering import make_page
from dashboard.requests import requested_view


@routes.get("/table.csv")
def table() -> Response:
    view = requested_view(["page_name", "listing"], request.args.get("page_name", "/"))
    view.source  # noqa: B018  (unknown data has its own message)
    make_page(view)
    number = request.args.get("listing", 0, int)
    if not 0 <= number < len(view.listings):
        view.result  # noqa: B018  (so has a failed analysis)
        raise NotFoundError("unknown_table")
    listing = view.listings[number]
    title = listing.lines(np.arange(1)).title.lower()
    return csv_response(view, title, listing, view.asked.sort)
