"""Starts the command line. For a WSGI host, `app:server` is the web app."""

from typing import Any


def __getattr__(name: str) -> Any:
    """Builds `server` on demand, so that `run` and `inspect` never load the web app."""
    if name != "server":
        raise AttributeError(name)
    from dashboard.server import hosted_server

    return hosted_server()


if __name__ == "__main__":
    from dashboard.cli import main

    raise SystemExit(main())
