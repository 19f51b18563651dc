"""Addresses that are not pages."""

import io

import segno
from flask import Blueprint, Response, abort, request

from analytics.messages import InputError
from dashboard import watches
from dashboard.printing import result_json
from dashboard.requests import requested_view

blueprint = Blueprint("core", __name__)


@blueprint.get("/healthz")
def health() -> str:
    return "ok"


@blueprint.get("/result.json")
def result() -> Response:
    view, head = requested_view(["head"]), request.args.get("head")
    if head is not None and not (head.isdecimal() and len(head) < 19):
        raise InputError("setting_not_whole", key="head", value=head[:80])
    content = result_json(view.result, None if head is None else int(head), view.t)
    return Response(content, mimetype="application/json")


@blueprint.get("/qr.svg")
def qr_code() -> Response:
    image = io.BytesIO()
    try:
        code = segno.make_qr(request.args.get("link", ""))
    except segno.DataOverflowError:
        abort(413)
    code.save(image, kind="svg", border=3, light="#fff", omitsize=True)
    return Response(image.getvalue(), mimetype="image/svg+xml")


@blueprint.get("/progress/<tab>")
def progress(tab: str) -> dict[str, float]:
    return {"fraction": watches.fraction_done(tab)}


@blueprint.delete("/progress/<tab>")
def cancel(tab: str) -> tuple[str, int]:
    watches.cancel(tab)
    return "", 204
