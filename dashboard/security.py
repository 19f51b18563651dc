"""What every request is checked for, and every response carries."""

import ipaddress
from collections.abc import Sequence
from urllib.parse import urlsplit

import dash
from flask import Response, request

from analytics.limits import LIMITS, MB, enforce
from analytics.messages import InputError, LimitError
from dashboard.uploads import keep_owner, refusal

SAFE_METHODS = frozenset({"GET", "HEAD", "OPTIONS"})
POLICY = (
    "default-src 'self'",
    # Dash and plotly position everything with style attributes.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "font-src 'self' data:",
    "connect-src 'self' data: blob:",
    "worker-src 'self' blob:",
    "object-src 'none'",
    "base-uri 'self'",
    "form-action 'self'",
    "frame-ancestors 'self'",
)
HEADERS = {
    # A link is the key to its data: it must not travel to other sites.
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def protect(app: dash.Dash, host: str, allowed_hosts: Sequence[str]) -> None:
    """`host` is the address listened on; `allowed_hosts` are other names that lead there."""
    names = {_host_name(name) for name in allowed_hosts}
    checks_host = _is_loopback(host) or bool(names)

    def check() -> Response | None:
        name = _host_name(request.headers.get("Host", ""))
        if checks_host and not (_is_loopback(name) or name in names):
            return refusal(InputError("foreign_host", host=name[:100]), 403)
        if request.method not in SAFE_METHODS and _is_cross_site(names):
            return refusal(InputError("cross_site"), 403)
        if request.blueprint != "uploads":
            request.max_content_length = LIMITS.request_mb * MB
            try:
                enforce("request_mb", (request.content_length or 0) / MB)
            except LimitError as error:
                return refusal(error)
        return None

    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        scripts = ["'self'"]
        if response.mimetype == "text/html":
            # plotly's WebGL traces compile their draw calls with Function().
            scripts += ["'unsafe-eval'", *app.csp_hashes()]
            keep_owner(response)
        policy = "; ".join([*POLICY, " ".join(["script-src", *scripts])])
        response.headers.setdefault("Content-Security-Policy", policy)
        return response

    # Ahead of Dash's own hook, which builds the layout.
    app.server.before_request_funcs.setdefault(None, []).insert(0, check)
    app.server.after_request(add_headers)


def _host_name(authority: str) -> str:
    try:
        return urlsplit(f"//{authority}").hostname or ""
    except ValueError:
        return ""


def _is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def _is_cross_site(allowed_names: set[str]) -> bool:
    """Browsers say where a request comes from; scripts say nothing, and hold no one's cookie."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    if origin := request.headers.get("Origin"):
        authority = origin.partition("://")[2]
        same = authority.lower() == request.headers.get("Host", "").lower()
        return not (same or _host_name(authority) in allowed_names)
    return False
