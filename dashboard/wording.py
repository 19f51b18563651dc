"""Names that depend on the method or the data. A method's own entry wins over the general one."""

from analytics.result import Result
from analytics.table import Table
from analytics.table.columns import MISSING_LEVEL
from dashboard.locales import Translator


def term(result: Result, name: str, t: Translator, family: str = "result") -> str:
    """A word such as `axis` or `of_share`, as this result's method says it."""
    own = f"method.{result.method}.{name}"
    return t(own if t.has(own) else f"{family}.{name}")


def axis_name(result: Result, axis: int, t: Translator) -> str:
    """`axis` counts from 0."""
    if name := result.axis_names.get(axis):
        return name
    return t("result.axis_number", word=term(result, "axis", t), number=axis + 1)


def axis_title(result: Result, axis: int, t: Translator) -> str:
    return t("result.axis_title", axis=axis_name(result, axis, t), share=result.percent[axis])


def table_title(table: Table, t: Translator) -> str:
    """Only an example has presets, so an upload never takes an example's title."""
    return t(f"example.{table.name}") if table.presets else table.name


def level_name(label: str, t: Translator) -> str:
    """A level or a `variable=level` with blanks translated, and `age=< 18` as `age < 18`."""
    worded = label.replace(MISSING_LEVEL, t("result.missing_level"))
    return worded.replace("=< ", " < ").replace("=≥ ", " ≥ ")
