"""What an export may say of where its data came from: a file's name, never an upload's id."""

from analytics.interpretation.contingency import crosses_columns
from analytics.result import Result
from analytics.settings import Settings
from analytics.settings.reading import Reading
from dashboard.sources import FIRST_EXAMPLE
from dashboard.store import UPLOAD_ID
from dashboard.view import View


def upload_of(view: View) -> str | None:
    name = view.asked.data or ""
    return name if view.sources.store and UPLOAD_ID.fullmatch(name) else None


def data_name(view: View) -> str:
    """What `analytics.analyse` opens."""
    return view.source.name if upload_of(view) else view.asked.data or FIRST_EXAMPLE


def full_settings(view: View) -> Settings:
    """The link, with the method that was chosen for it and the options its file was sent with."""
    settings, store = view.settings.changed({"method": view.method.name}), view.sources.store
    if store and (upload := upload_of(view)):
        options = store.options(upload, settings.part(Reading))
        return settings.changed(options.model_dump(exclude_defaults=True))
    return settings


def holds_some_rows(result: Result) -> bool:
    """Of a Spark table, all rows are analysed but only some are at hand."""
    rows = result.problem.rows
    return len(rows) < rows.count and not crosses_columns(result)


def without_ids(text: str, view: View) -> str:
    """An id is the key to its data, and a message about a deleted upload names it."""
    for secret in (upload_of(view), view.asked.new):
        if secret and UPLOAD_ID.fullmatch(secret):
            text = text.replace(secret, "…")
    return text
