"""The view that the current HTTP request asks for."""

from collections.abc import Collection

from flask import current_app, request

from analytics.settings import Settings
from dashboard.locales import Translator
from dashboard.uploads import request_language
from dashboard.view import View


def view_for(settings: Settings, path: str = "/") -> View:
    lang = request_language(settings.lang)
    config = current_app.config
    return View(settings, Translator(lang), config["SOURCES"], path, config["PREFIX"])


def requested_view(own_keys: Collection[str] = (), path: str = "/") -> View:
    """For a route. `own_keys` are those of its query that are not settings."""
    pairs = [pair for pair in request.args.items(multi=True) if pair[0] not in own_keys]
    return view_for(Settings.from_pairs(pairs), path)
