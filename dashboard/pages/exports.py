"""The exports' addresses, their menu, and the Code tab."""

from functools import partial

from dash import html
from flask import Response, request

from analytics.messages import InputError, NotFoundError
from dashboard.components.controls import attributes
from dashboard.exports import report
from dashboard.exports.files import EXPORTS
from dashboard.exports.listings import headings
from dashboard.exports.naming import file_name
from dashboard.exports.origin import holds_some_rows
from dashboard.exports.python_script import python_script
from dashboard.exports.r_script import DATA_FILE, FORMS, r_script
from dashboard.exports.responses import csv_response, download
from dashboard.pages.explore.tables import subject_choice
from dashboard.registry import Node, routes, tab, toolbar
from dashboard.rendering import make_page
from dashboard.requests import requested_view
from dashboard.view import View


def _send(name: str) -> Response:
    view, is_report = requested_view(), name == "report.html"
    chunks, result = EXPORTS[name](view), view.result
    if name == "reduced.csv" and holds_some_rows(result):
        name = f"reduced-{len(result.rows)}-of-{result.n}.csv"
    response = download(view, name, chunks, inline=is_report)
    if is_report:
        response.headers["Content-Security-Policy"] = f"{report.policy()}; frame-ancestors 'self'"
    return response


for _name in EXPORTS:
    routes.add_url_rule(f"/{_name}", _name.replace(".", "_"), partial(_send, _name))


@routes.get("/table.csv")
def table() -> Response:
    view = requested_view(["page_name", "listing"], request.args.get("page_name", "/"))
    make_page(view)
    number = request.args.get("listing", 0, int)
    if not 0 <= number < len(view.listings):
        view.result  # noqa: B018  (unknown data or a failed analysis says more)
        raise NotFoundError("unknown_table")
    listing = view.listings[number]
    return csv_response(view, headings(listing).title.lower(), listing, view.asked.sort)


def _link(view: View, name: str, content: Node, style: str = "") -> Node:
    return html.A(content, href=view.url(name), download="", className=style)


@toolbar("export")
def menu(view: View) -> Node:
    """It is on every page, since it also holds the words of each figure's buttons."""
    t = view.t
    words = {"data_png": t("export.save_png"), "data_svg": t("export.save_svg")}
    marks = attributes(**words, data_stem=file_name(view, ".x").removesuffix(".x"))
    items = []
    if view.path == "/":
        try:
            items = _items(view)
        except InputError:
            items = []
    content = [
        html.Summary(t("export.open"), className="button"),
        html.Div(items, className="menu"),
    ]
    return html.Details(content, id="export", hidden=not items, disable_n_clicks=True, **marks)


def _items(view: View) -> list[Node]:
    t = view.t
    names = [
        name
        for name in EXPORTS
        if view.result.method in FORMS or name not in ("script.R", DATA_FILE)
    ]
    links = []
    for name in names:
        key = f"export.item.{name.replace('.', '_').replace('-', '_').lower()}"
        links.append(_link(view, name, [t(key), html.Small(t(f"{key}.help"))]))
    buttons = [
        html.Button(form.upper(), className="button small", **attributes(data_save=form))
        for form in ("png", "svg")
    ]
    figure = html.Div(
        [html.Span([t("export.figure"), html.Small(t("export.figure.help"))]), *buttons]
    )
    return [*links[:3], figure, *links[3:]]


@tab("code", order=90)
def code(view: View) -> Node:
    t = view.t
    language, choice = subject_choice(view, {"python": "Python", "r": "R"})
    try:
        script = python_script(view) if language == "python" else r_script(view)
    except InputError as error:
        return [choice, html.P(t.message(error), className="note")]
    links = {"script.py": "export.download"}
    if language == "r":
        links = {"script.R": "export.download", DATA_FILE: "export.download_data"}
    copy = html.Button(t("export.copy"), className="button small", **attributes(data_copy=True))
    tools = [
        choice,
        copy,
        *(_link(view, name, t(key), "button small") for name, key in links.items()),
    ]
    return [html.Div(tools, className="code-tools"), html.Pre(script, className="code", tabIndex=0)]
