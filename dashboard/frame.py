"""What surrounds every page: the top bar, the side panel and the dialogs."""

from functools import partial

from dash import html

from analytics.limits import LIMITS, MB, variable_of
from analytics.settings.teaching import Lessons
from dashboard.components.boxes import guarded
from dashboard.components.controls import action, attributes, segmented
from dashboard.locales import LANGUAGES, Translator
from dashboard.registry import Node, Page, page, toolbar
from dashboard.view import View

# Keys that mean nothing on another page.
PAGE_BOUND = ("tab", "view", "lassoed", "morph", *Lessons.model_fields)


def path_of(name: str) -> str:
    return "/" if name == "explore" else f"/{name}"


def framed(view: View, content: Page, complaints: list[Node]) -> list[Node]:
    t = view.t
    panel = html.Aside(
        content.panel, id="panel", disable_n_clicks=True, **attributes(aria_label=t("frame.panel"))
    )
    # Each page has its own id, so that nothing of one is reused for another.
    main = html.Div(
        content.main,
        id=f"page{view.path.replace('/', '-')}",
        className="page",
        disable_n_clicks=True,
    )
    body = [panel if content.panel else None, html.Main([html.Div(complaints), main])]
    return [
        _top_bar(view, bool(content.panel)),
        html.Div(body, className="body"),
        _share_dialog(view),
        progress_box(t),
    ]


def _icon_button(name: str, label: str, changes: dict[str, object], pressed: bool) -> Node:
    marks = attributes(aria_label=label, aria_pressed=pressed)
    return action(None, changes, f"icon icon-{name}", title=label, **marks)


def _top_bar(view: View, has_panel: bool) -> Node:
    t, asked = view.t, view.asked
    elsewhere = view.changed(dict.fromkeys(PAGE_BOUND))
    links = [
        html.A(
            t(f"nav.{name}"),
            href=elsewhere.url(path_of(name)[1:]),
            **attributes(
                data_page=path_of(name),
                data_set=dict.fromkeys(PAGE_BOUND),
                aria_current="page" if path_of(name) == view.path else None,
            ),
        )
        for name in page.offered(view)
    ]
    dark = asked.theme == "dark"
    languages = {lang: lang.upper() for lang in reversed(LANGUAGES)}
    tools = [
        segmented("lang", languages, t.lang, style="languages"),
        _icon_button("theme", t("frame.dark"), {"theme": None if dark else "dark"}, dark),
        _icon_button("present", t("frame.present"), {"present": not asked.present}, asked.present),
        *(guarded(view, partial(make, view), True) for make in toolbar.offered(view).values()),
        html.Button(t("share.open"), id="share", className="button primary", disable_n_clicks=True),
    ]
    marks = attributes(aria_controls="panel")
    settings = html.Button(t("frame.panel"), className="button panel-switch", **marks)
    return html.Header(
        [
            html.A("Factoscope", href=view.prefix, className="brand"),
            html.Nav([*links, settings if has_panel else None]),
            html.Div(tools, className="tools"),
        ],
        className="top-bar",
    )


def _share_dialog(view: View) -> Node:
    t = view.t
    address = html.Textarea(
        readOnly="readonly", rows=3, **attributes(aria_label=t("share.address"))
    )
    words = [
        html.P(t("share.copied"), className="copied"),
        address,
        html.P(t("share.shows_data")),
        html.P(
            [t("share.local"), " ", html.Code("--host 0.0.0.0"), t("share.local_end")],
            className="local",
        ),
    ]
    content = [
        html.H2(t("share.title")),
        html.Div([html.Div(words), html.Img(alt=t("share.qr"))], className="share-body"),
        html.Button(t("share.close"), className="button close"),
    ]
    marks = attributes(aria_label=t("share.title"))
    return html.Dialog(content, id="share-dialog", disable_n_clicks=True, **marks)


def progress_box(t: Translator) -> Node:
    content = [
        html.Span(t("progress.working")),
        html.Progress(),
        html.Button(t("progress.cancel"), className="link"),
    ]
    marks = attributes(
        data_offline=t("progress.offline"),
        data_most_bytes=LIMITS.file_mb * MB,
        data_too_large=t(
            "error.limit_file_mb", bound=LIMITS.file_mb, variable=variable_of("file_mb")
        ),
    )
    return html.Div(content, id="progress", role="status", disable_n_clicks=True, **marks)
