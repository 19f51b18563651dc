"""Rules that hold across the whole source."""

import ast
import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

from dashboard.locales import LANGUAGES, Translator, catalogue, entries
from scripts import settings_page

ROOT = Path(__file__).parents[1]
FAMILIES = {"Notice": "notice.", "Remedy": "remedy.", "t": ""}
FAMILIES |= dict.fromkeys(("InputError", "LimitError", "NotFoundError"), "error.")


def nodes(package):
    for path in (ROOT / package).rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imported(package):
    for node in nodes(package):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_analytics_imports_no_web_library():
    modules = set(imported("analytics"))
    assert "numpy" in modules
    assert not modules & {"dash", "dashboard", "flask", "plotly", "waitress", "werkzeug"}


def test_every_entry_is_in_both_languages_with_the_same_values():
    assert [key for key, texts in entries() if set(texts) != set(LANGUAGES)] == []
    assert [key for key, texts in entries() if fields(texts["en"]) != fields(texts["fr"])] == []


def test_no_entry_is_written_twice():
    assert [key for key, count in Counter(key for key, _ in entries()).items() if count > 1] == []


def test_every_message_in_the_source_is_worded_and_gets_its_values():
    words, faults = catalogue("en"), []
    for node in (*nodes("analytics"), *nodes("dashboard")):
        if not (
            isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant)
        ):
            continue
        called = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        if called in FAMILIES:
            key, given = FAMILIES[called] + node.args[0].value, {k.arg for k in node.keywords}
            if key not in words or (None not in given and fields(words[key]) - given):
                faults.append(key)
    assert faults == []


@pytest.mark.parametrize(
    ("lang", "expected"),
    [("en", "1 row has no “a”: it is"), ("fr", "1 ligne n’a pas de «\u00a0a\u00a0»\u00a0: elle")],
)
def test_plurals_and_quotes_follow_the_language(lang, expected):
    assert Translator(lang)("notice.rows_unclassed", count=1, column="a").startswith(expected)


def test_french_numbers():
    assert Translator("fr").number(-12345.678, 1) == "−12\u202f345,7"


def test_every_setting_is_documented():
    page = (ROOT / "docs/settings.md").read_text(encoding="utf-8")
    assert page == "\n".join(settings_page.lines()) + "\n", "run `make docs`"
    assert "|  |\n" not in page


def test_links_between_docs_lead_somewhere():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    links = [(p, t) for p in pages for t in re.findall(r"\]\(([^)#:]+)[)#]", p.read_text("utf-8"))]
    assert links
    assert [(p.name, target) for p, target in links if not (p.parent / target).exists()] == []
