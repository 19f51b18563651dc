"""Choosing the data: an example, one's own uploads, or a new file."""

from dash import html

from analytics.examples import EXAMPLES
from analytics.messages import InputError
from analytics.rows import Excerpt
from dashboard.components.controls import AFRESH, attributes, field, select
from dashboard.registry import Node
from dashboard.sources import FIRST_EXAMPLE
from dashboard.uploads import current_owner
from dashboard.view import View
from dashboard.wording import table_title


def data_picker(view: View) -> Node:
    t, store, current = view.t, view.sources.store, view.asked.data or FIRST_EXAMPLE
    uploads = store.uploads_of(current_owner()) if store else []
    options = {upload.id: upload.name for upload in uploads}
    options |= {name: name for name in view.sources.published}
    options |= {name: t(f"example.{name}") for name in EXAMPLES}
    try:
        table = view.source
        size = t(
            "picker.size",
            rows=table.size if isinstance(table, Excerpt) else len(table),
            columns=len(table.columns),
        )
        options = {current: table_title(table, t)} | options if current not in options else options
    except InputError:
        size = ""
    # assets/upload.js puts the file input in the empty span, since Dash has no such component.
    prompt: Node = [
        t("picker.drop"),
        " ",
        html.Span(t("picker.browse"), className="link"),
        html.Span(),
    ]
    marks = attributes(data_sending=t("picker.sending"), data_reading=t("picker.reading"))
    credit = t(f"example.{current}.credit") if current in EXAMPLES else ""
    return field(
        t("picker.data"),
        select("data", options, current, t, t("picker.choose"), also=AFRESH),
        html.Label(prompt, id="upload", title=t("picker.formats"), disable_n_clicks=True, **marks),
        html.P(t("picker.credit", credit=credit), className="help credit") if credit else None,
        note=size,
    )
