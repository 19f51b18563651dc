"""The names that users give to components.

Another k or another penalty reorders the components. So a name is tied to a column, and goes to
whichever component is the strongest there.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from analytics.factorisation.mixes import column_mixes, profiles_of
from analytics.result import Result
from analytics.settings.base import split_parts


def anchors(result: Result) -> list[str]:
    """For each component, the column that is most its own; "" if it is strongest in none."""
    model, mixes = profiles_of(result), column_mixes(result)
    owned = model.h * mixes.T * (mixes.argmax(axis=1) == np.arange(result.k)[:, None])
    return [model.source.names[line.argmax()] if line.any() else "" for line in owned]


def placed_names(result: Result, names: Sequence[str]) -> Iterator[tuple[int, str, str]]:
    """The component (from 0), the column and the text of each name that applies."""
    columns, mixes = profiles_of(result).source.names, column_mixes(result)
    for name in names:
        number, *anchor, text = split_parts(name)
        column = "".join(anchor)
        if text.strip() and column in columns:
            yield int(mixes[columns.index(column)].argmax()), column, text.strip()
        elif text.strip() and not column and int(number) <= result.k:
            yield int(number) - 1, "", text.strip()


def component_names(result: Result, names: Sequence[str]) -> dict[int, str]:
    """Components that have merged bear both their names."""
    found: dict[int, list[str]] = {}
    for component, _, text in placed_names(result, names):
        found.setdefault(component, []).append(text)
    return {component: " + ".join(texts) for component, texts in found.items()}
