"""What every lesson's numbers start from: the very analysis that its link opens in Explore."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from analytics.arrays import Floats, Integers
from analytics.examples import example
from analytics.model import Projection
from analytics.pipeline import result_of
from analytics.result import Result
from analytics.settings import Settings
from analytics.table import Table
from analytics.teaching.simulations import lesson_table

type Link = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Study:
    # The keys that open the same data in Explore.
    link: Link


def table_of(link: Link) -> Table:
    return lesson_table(link["data"]) or example(link["data"])


def run(link: Link, **changes: Any) -> Result:
    return result_of(table_of(link), Settings.of({**link, **changes}))


def points_of(result: Result) -> Floats:
    """The active quantities, one line per row."""
    rows, names = result.problem.rows, result.problem.roles.quantities
    return np.column_stack([rows.values(name) for name in names])


def classes_of(result: Result) -> Integers:
    return result.problem.rows.codes(result.problem.roles.class_ or "")


def projection_of(result: Result) -> Projection:
    assert isinstance(result.model, Projection)
    return result.model


def bearing(vector: Floats) -> float:
    """The angle of a line in the plane, from 0 to 180 degrees."""
    return float(np.degrees(np.arctan2(vector[1], vector[0])) % 180)


def angle_between(a: Floats, b: Floats) -> float:
    """In degrees. Unlike the arc cosine, it stays exact for tiny angles."""
    a, b = a / np.linalg.norm(a), b / np.linalg.norm(b)
    return float(np.degrees(2 * np.arctan2(np.linalg.norm(a - b), np.linalg.norm(a + b))))


def angle_between_lines(a: Floats, b: Floats) -> float:
    return min(angle_between(a, b), angle_between(a, -b))
