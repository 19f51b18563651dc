"""The routes that add and delete uploads, and the cookie that says whose they are."""

import re
import secrets
from datetime import timedelta

from flask import Blueprint, Response, current_app, g, jsonify, request

from analytics.limits import MB, enforce
from analytics.messages import InputError, LimitError, NotFoundError
from analytics.settings.reading import Reading
from dashboard.locales import LANGUAGES, Translator
from dashboard.store import Store

COOKIE = "factoscope_owner"
# The longest that browsers allow. Each visit renews it.
COOKIE_LIFE = timedelta(days=400)

blueprint = Blueprint("uploads", __name__)


def current_owner() -> str:
    """The secret that this browser's uploads are filed under. It appears in no link."""
    if "owner" not in g:
        held = request.cookies.get(COOKIE, "")
        g.owner = held if re.fullmatch(r"[0-9a-f]{32}", held) else secrets.token_hex(16)
    return str(g.owner)


def keep_owner(response: Response) -> Response:
    # Lax, so that a link followed from another site still brings the cookie, not a new one.
    if request.headers.get("Sec-Fetch-Dest", "document") in ("document", "empty"):
        response.set_cookie(
            COOKIE,
            current_owner(),
            max_age=COOKIE_LIFE,
            httponly=True,
            samesite="Lax",
            secure=request.is_secure,
        )
        response.cache_control.private = True
    return response


def request_language(asked: str | None) -> str:
    """The one asked for, or else the browser's first that we have: fr-CA is French."""
    wishes = [asked, *(tag.split("-")[0].lower() for tag in request.accept_languages.values())]
    return next((wish for wish in wishes if wish and wish in LANGUAGES), "en")


def refusal(error: InputError, status: int = 400) -> Response:
    """The error in the request's language, with the changes of settings that would answer it."""
    t = Translator(request_language(request.args.get("lang")))
    remedies = [
        {"label": t(f"remedy.{r.code}", **r.values), "changes": r.changes} for r in error.remedies
    ]
    response = jsonify({"error": t.message(error)} | ({"remedies": remedies} if remedies else {}))
    statuses = {NotFoundError: 404, LimitError: 413}
    response.status_code = next((s for c, s in statuses.items() if isinstance(error, c)), status)
    return response


blueprint.register_error_handler(InputError, refusal)


def _store() -> Store:
    store: Store = current_app.config["STORE"]
    return store


@blueprint.post("/datasets")
def add() -> Response:
    """The body is the file. Reading keys in the query become the upload's own defaults."""
    enforce("file_mb", (request.content_length or 0) / MB)
    options = Reading.from_pairs(
        pair for pair in request.args.items(multi=True) if pair[0] in Reading.model_fields
    )
    # A single row is no table to analyse, but it can be projected on another's axes.
    least_rows = 1 if request.args.get("for") == "new" else 2
    name = request.args.get("name", "")
    upload = _store().add(request.stream, name, current_owner(), options, least_rows)
    response = jsonify(id=upload.id)
    response.status_code = 201
    return keep_owner(response)


@blueprint.delete("/datasets/<upload_id>")
def delete(upload_id: str) -> Response:
    if not _store().delete(upload_id, current_owner()):
        return refusal(InputError("not_owner"), 403)
    return Response(status=204)
