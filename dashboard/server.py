"""Puts the web app together, and serves it."""

import gc
import logging
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from threading import Thread
from typing import Any

import platformdirs
import waitress
from dash import ALL, ClientsideFunction, Dash, Input, Output, State, dcc, html
from flask import Flask, has_request_context

from analytics import analyse
from analytics.examples import example_path
from analytics.limits import LIMITS, MB
from analytics.messages import InputError
from analytics.table import Table
from dashboard import registry, routes, uploads
from dashboard.frame import progress_box
from dashboard.locales import Translator
from dashboard.rendering import render
from dashboard.security import protect
from dashboard.sources import Sources
from dashboard.store import Store

type Published = Mapping[str, Callable[[], Table]]

# Inside the package once installed, and beside it in a checkout.
ASSETS = next(p / "assets" for p in Path(__file__).parents[:2] if (p / "assets").is_dir())
# Most of them wait, on a computation that they share or on the network.
THREADS = 48
INDEX = """<!DOCTYPE html>
<html>
<head>{%metas%}<title>{%title%}</title>{%favicon%}{%css%}</head>
<body>{%app_entry%}<footer>{%config%}{%scripts%}{%renderer%}</footer></body>
</html>"""


def default_data_dir() -> Path:
    return Path(os.environ.get("FACTOSCOPE_DATA_DIR") or platformdirs.user_data_dir("factoscope"))


def create_app(
    data_dir: Path,
    host: str = "127.0.0.1",
    prefix: str = "/",
    allowed_hosts: Sequence[str] = (),
    published: Published | None = None,
) -> Dash:
    registry.discover()
    prefix = f"/{prefix.strip('/')}/".replace("//", "/")
    server, store = Flask(__name__, static_folder=None), Store(data_dir)
    server.config.update(STORE=store, SOURCES=Sources(store, published or {}), PREFIX=prefix)
    for blueprint in (routes.blueprint, uploads.blueprint, registry.routes):
        server.register_blueprint(blueprint, url_prefix=prefix.rstrip("/"))
    server.register_error_handler(InputError, uploads.refusal)

    app = Dash(
        __name__,
        server=server,  # type: ignore[arg-type]
        url_base_pathname=prefix,
        assets_folder=str(ASSETS),
        title="Factoscope",
        update_title="",
        index_string=INDEX,
        eager_loading=False,
        suppress_callback_exceptions=True,
        add_log_handler=False,
    )
    app.layout = _layout
    _wire(app)
    protect(app, host, allowed_hosts)
    return app


def _layout() -> html.Div:
    """Until the first page comes there is only its progress, in the browser's language."""
    t = Translator(uploads.request_language(None) if has_request_context() else "en")
    page = html.Div([progress_box(t)], id="app", disable_n_clicks=True)
    return html.Div([dcc.Store(id="address"), dcc.Store(id="reply"), page])


def _wire(app: Dash) -> None:
    def in_browser(name: str, *links: Any, **options: Any) -> None:
        app.clientside_callback(ClientsideFunction("factoscope", name), *links, **options)  # type: ignore[no-untyped-call]

    in_browser("start", Output("address", "data"), Input("app", "id"))
    app.callback(Output("reply", "data"), Input("address", "data"), prevent_initial_call=True)(
        render
    )
    in_browser(
        "show",
        Output("app", "children"),
        Input("reply", "data"),
        State("app", "children"),
        prevent_initial_call=True,
    )
    in_browser("controlChanged", Input({"setting": ALL}, "value"), prevent_initial_call=True)


@cache
def hosted_server() -> Flask:
    """For a WSGI host, which passes no options: they come from the environment."""
    names = os.environ.get("FACTOSCOPE_ALLOW_HOSTS", "").split()
    prefix = os.environ.get("FACTOSCOPE_PREFIX", "/")
    server: Flask = create_app(default_data_dir(), prefix=prefix, allowed_hosts=names).server
    return server


def listen(app: Dash, host: str, port: int) -> Any:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        return waitress.create_server(
            app.server,
            host=host,
            port=port,
            threads=THREADS,
            connection_limit=500,
            max_request_body_size=(LIMITS.file_mb + 1) * MB,
            max_request_header_size=2**22,
            recv_bytes=2**20,
        )
    except (OSError, ValueError, OverflowError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise InputError("cannot_serve", address=f"{host}:{port}", reason=reason) from None


def serve(
    host: str,
    port: int,
    data_dir: Path | None,
    prefix: str,
    allowed_hosts: Sequence[str],
    published: Published | None = None,
) -> None:
    logging.basicConfig(level=logging.WARNING)
    # A request regains the interpreter after each NumPy call; 5 ms each time adds up under load.
    sys.setswitchinterval(0.001)
    app = create_app(data_dir or default_data_dir(), host, prefix, allowed_hosts, published)
    server = listen(app, host, port)
    name = f"[{host}]" if ":" in host else host
    port = getattr(server, "effective_port", port)
    print(f"Factoscope is at http://{name}:{port}{app.server.config['PREFIX']}", flush=True)
    Thread(target=_warm_up, daemon=True).start()
    server.run()


def _warm_up() -> None:
    """Loads the reader and SciPy while the user is still opening the page."""
    analyse(example_path("iris"), method="lda")
    gc.freeze()  # or a click now and then waits for the collector to walk every loaded module
