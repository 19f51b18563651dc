"""One HTML file with the figures, the reading and the method. It asks the network for nothing."""

import base64
import hashlib
from collections.abc import Callable, Collection, Iterator
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
from dash import html
from markupsafe import Markup

from dashboard.components.boxes import GRAPH_CONFIG, card, graph, guarded
from dashboard.exports.facts import facts, heading, signature
from dashboard.exports.nodes import static_html
from dashboard.exports.origin import without_ids
from dashboard.exports.parts import LINES, NUMBERS, Part, parts, tabs_in_use
from dashboard.exports.python_script import python_script
from dashboard.figures.theme import Figure
from dashboard.locales import Translator
from dashboard.pages.explore.layout import SLOTS, draw, figure_choice
from dashboard.printing import to_json
from dashboard.registry import Node
from dashboard.view import View
from dashboard.wording import table_title

HERE = Path(__file__).parent
UNASKED_CELLS = 600
# In pixels. The widest fits an A4 or a Letter page, so that printing moves no label.
SIZES = {"plane": (660, 560), "variables": (420, 320), "scree": (420, 160)}


def _assets() -> Path:
    from dashboard.server import ASSETS

    return ASSETS


@cache
def _scripts() -> tuple[str, ...]:
    paths = (
        files("plotly") / "package_data/plotly.min.js",
        _assets() / "exports.js",
        HERE / "report.js",
    )
    return tuple(path.read_text(encoding="utf-8") for path in paths)


@cache
def policy() -> str:
    """Only the report's own scripts run, and nothing is fetched. WebGL traces need `eval`."""
    digests = (hashlib.sha256(script.encode()).digest() for script in _scripts())
    hashes = " ".join(f"'sha256-{base64.b64encode(digest).decode()}'" for digest in digests)
    return (
        f"default-src 'none'; script-src {hashes} 'unsafe-eval'; style-src 'unsafe-inline'; "
        "img-src data: blob:; connect-src data: blob:; base-uri 'none'; form-action 'none'"
    )


@cache
def _styles() -> str:
    """The app's own, so that the report looks like it; then those for paper."""
    paths = [*sorted(_assets().glob("*.css")), HERE / "report.css"]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


@cache
def _template() -> jinja2.Template:
    text = (HERE / "report.html").read_text(encoding="utf-8")
    return jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined).from_string(text)


def report_chunks(asked: View) -> Iterator[bytes]:
    view = asked.changed({"theme": None, "present": None})
    t, result, figures = view.t, view.result, list[Figure]()

    def plot(figure: Figure) -> Markup:
        figures.append(_without_gestures(figure))
        return Markup('<div class="dash-graph"></div>')

    def cards(tabs: Collection[str]) -> Markup:
        return Markup().join(_part_card(part, plot, t) for part in parts(view, tabs, UNASKED_CELLS))

    used = tabs_in_use(view)
    listed = len(result.rows) <= LINES or "individuals" in used
    slots = [guarded(view, partial(_figure_card, view, slot)) for slot in SLOTS]
    # In the order of the page, which is that of `figures`.
    content = {
        "slots": static_html(slots, plot),
        "reading": cards(["reading"]),
        "findings": cards(used - NUMBERS - {"reading"}),
        "numbers": cards(NUMBERS if listed else NUMBERS - {"individuals"}),
    }
    page = _template().render(
        t=t,
        heading=heading(view),
        title=table_title(view.source, t),
        method=t(f"method.{result.method}.title"),
        size=t("export.size", n=result.n, m=len(result.problem.roles.active)),
        signature=signature(t),
        notices=[t.message(notice) for notice in result.notices],
        facts=facts(view),
        code=python_script(view),
        policy=policy(),
        styles=Markup(_styles()),
        data=Markup(
            to_json({"figures": figures, "config": GRAPH_CONFIG}).decode().replace("<", "\\u003c")
        ),
        **content,
    )
    yield without_ids(page, view).encode()
    for script in _scripts():
        yield f"<script>{script}</script>\n".encode()
    yield b"</body></html>\n"


def _part_card(part: Part, plot: Callable[[Figure], Markup], t: Translator) -> Markup:
    said = t("export.not_in_report", tables=part.left_out) if part.left_out else None
    body = html.Div([*part.content, said and html.P(said, className="note")], className="tab-body")
    repeated = Markup("<h3>{}</h3>").format(part.title)
    return static_html(card(part.title, body, style="part"), plot).replace(repeated, "", 1)


def _figure_card(view: View, slot: str) -> Node:
    if (name := figure_choice(view, slot)[1]) is None:
        return None
    drawn, title = draw(view, name, view.look("", *SIZES[slot])), view.t(f"figure.{name}")
    plot = graph(slot, drawn.figure, title, SIZES[slot][1])
    footer = html.Div(drawn.footer, className="card-foot", hidden=not drawn.footer)
    # The notes beside the smaller figures say what a click does in the app.
    note = drawn.note if slot == "plane" else None
    return card(title, plot, footer, note=note, style=f"slot slot-{slot}")


def _without_gestures(figure: Figure) -> Figure:
    def bare(part: dict[str, Any]) -> dict[str, Any]:
        return {k: v for k, v in part.items() if k != "meta" or not isinstance(v, dict)}

    return figure | {"data": list(map(bare, figure["data"])), "layout": bare(figure["layout"])}
