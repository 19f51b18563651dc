"""The sample as a file."""

from dataclasses import replace

from flask import Response

from analytics.messages import InputError
from analytics.rows import Excerpt
from analytics.sampling.study import Study
from dashboard.exports.listings import rows_listing
from dashboard.exports.responses import csv_response
from dashboard.grids import Field
from dashboard.registry import routes
from dashboard.requests import requested_view


@routes.get("/sample.csv")
def sample_file() -> Response:
    view = requested_view()
    study, sample = Study.of(view.source, view.settings), None
    if isinstance(view.source, Excerpt):  # the page studies the rows at hand; this draws from all
        sample = view.changed({"sample": study.settings.sample}).result.problem.sample
    sample = sample or study.sample
    if len(sample.rows) < sample.rows.count:
        raise InputError("spark_sample_not_held", count=sample.rows.count, held=len(sample.rows))
    numbers = Field(view.t("sample.file.row"), sample.rows.numbers)
    weights = Field(view.t("sample.file.weight"), sample.weights)
    # The file's own values, not their logarithms or bins.
    rows = (
        sample.rows if isinstance(view.source, Excerpt) else replace(sample.rows, table=view.source)
    )
    listing = rows_listing(rows, before=[numbers], after=[weights])
    return csv_response(view, "sample", listing)
