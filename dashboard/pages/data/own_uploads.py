"""The files that this browser sent, each with the button that deletes it (assets/data.js)."""

from datetime import UTC, datetime

from babel.dates import format_date
from dash import html

from dashboard.components.controls import AFRESH, action, attributes, fold
from dashboard.locales import Translator
from dashboard.registry import Node
from dashboard.store import Upload
from dashboard.uploads import current_owner
from dashboard.view import View


def upload_list(view: View) -> Node:
    t, store = view.t, view.sources.store
    uploads = store.uploads_of(current_owner()) if store else []
    if not uploads:
        return None
    lines = html.Ul([_line(upload, t) for upload in uploads], className="uploads")
    about = html.P(t("data.uploads.help"), className="help")
    return fold("uploads", t("data.uploads", count=len(uploads)), lines, about, open=True)


def _line(upload: Upload, t: Translator) -> Node:
    day = format_date(datetime.fromtimestamp(upload.time, UTC).astimezone(), locale=t.lang)
    kilobytes = max(1, round(upload.size / 1024))
    large = kilobytes >= 1024
    size = (
        t("data.megabytes", size=kilobytes / 1024) if large else t("data.kilobytes", size=kilobytes)
    )
    marks = attributes(
        data_delete=upload.id,
        data_question=t("data.delete.question", name=upload.name),
        aria_label=t("data.delete.named", name=upload.name),
    )
    return html.Li(
        [
            action(upload.name, {**AFRESH, "data": upload.id}, title=upload.name),
            html.Button(t("data.delete"), className="button small", type="button", **marks),
            html.Span(f"{size} · {day}", className="note"),
        ]
    )
