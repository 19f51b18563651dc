"""A few numbers set large, for a room to read."""

from collections.abc import Iterable
from dataclasses import dataclass

from dash import html

from dashboard.components.controls import hint
from dashboard.registry import Node


@dataclass(frozen=True)
class Fact:
    label: str
    value: str
    note: str = ""
    help: str = ""


def fact_row(facts: Iterable[Fact]) -> Node:
    items = [
        html.Div(
            [
                html.Dt([fact.label, hint(fact.help) if fact.help else None]),
                html.Dd(fact.value, className="value"),
                html.Dd(fact.note, className="note"),
            ]
        )
        for fact in facts
    ]
    return html.Dl(items, className="fact-row")
