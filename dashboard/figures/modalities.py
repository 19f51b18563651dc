"""The map of the modalities, coloured by variable."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import groupby

import numpy as np

from analytics.arrays import Integers
from analytics.clouds import Cloud
from analytics.findings import selecting
from analytics.result import Result
from analytics.settings.modalities import ModalityMap
from analytics.table import Table
from analytics.table.columns import MISSING_LEVEL
from dashboard.figures.point_map import map_figure
from dashboard.figures.point_series import Series
from dashboard.figures.theme import LABEL_LINE, Figure, Look, clickable, shortened
from dashboard.locales import Translator
from dashboard.wording import level_name

# With more variables than this, only those most linked to the plane have a colour of their own.
MOST_COLOURS = 12
FOREMOST = 7
# Answers that mean nothing without their question.
BARE_ANSWERS = frozenset(
    {"yes", "no", "true", "false", "other", "none", "oui", "non", "vrai", "faux", "autre", "aucun"}
)
PICK = clickable("pick", **selecting(tab="inspect"))


def variable_links(result: Result) -> dict[str, Cloud]:
    """η² or r² of the active variables, and of the supplementary ones, by the cloud's name."""
    names = ("links", "variables", "sup_links")
    return {n: cloud for n in names if (cloud := result.clouds.get(n)) and cloud.eta2 is not None}


def variable_codes(result: Result, axes: Sequence[int]) -> dict[str, int]:
    """The number of the colour and shape of each nominal variable that has its own."""
    roles = result.problem.roles
    names = [*roles.nominals, *roles.sup_nominals]
    if len(names) > MOST_COLOURS:
        strength = {
            label: float(shares[list(axes[:2])].sum())
            for cloud in variable_links(result).values()
            for label, shares in zip(cloud.labels, cloud.measures["eta2"], strict=True)
        }
        foremost = sorted(names, key=lambda name: -strength.get(name, 0))[:FOREMOST]
        names = [name for name in names if name in foremost]
    return {name: code for code, name in enumerate(names)}


def modality_figure(
    result: Result,
    axes: Sequence[int],
    look: Look,
    style: ModalityMap | None = None,
    zoom: Sequence[float] = (),
    light: str | None = None,
    labels: int | None = None,
) -> Figure:
    """`axes` count from 0. `light` names a modality to ring, or a variable to bring out."""
    codes = variable_codes(result, axes)
    clouds = {n: result.clouds[n] for n in ("modalities", "sup_modalities") if n in result.clouds}
    variables = {name for cloud in clouds.values() for name in cloud.variables}
    if light in variables:
        codes.setdefault(light or "", len(codes))
    unclear = unclear_variables(list(clouds.values()))
    series, listed = [], set()
    for kind, cloud in clouds.items():
        groups: dict[str | None, list[int]] = defaultdict(list)
        for j, name in enumerate(cloud.variables):
            groups[name if name in codes else None].append(j)
        for owner, places in sorted(groups.items(), key=lambda group: group[0] is None):
            title = look.t("map.other_variables") if owner is None else look.called(owner)
            in_full = owner is None or owner in unclear
            texts = [
                level_text(look.called(cloud.variables[j]), cloud.levels[j], in_full, look.t)
                for j in places
            ]
            series.append(
                Series(
                    "" if owner in listed else title,
                    look.palette.line if owner is None else look.colour(codes[owner]),
                    "circle" if owner is None else look.symbol(codes[owner]),
                    cloud,
                    np.array(places),
                    texts,
                    [cloud.labels[j] for j in places],
                    PICK,
                    {"light": None if owner == light else owner},
                    [] if owner is None else ordered_paths(result.table, cloud, places),
                    supplementary=kind == "sup_modalities",
                    dimmed=light in variables and owner != light,
                    minor=owner is None,
                )
            )
            listed.add(owner)
    title_of = partial(level_name, t=look.t)
    return map_figure(result, axes, look, series, title_of, style, zoom, light, labels)


def ordered_paths(table: Table, cloud: Cloud, places: list[int]) -> list[Integers]:
    """One for each ordinal variable, whose levels are already in order. Blanks have no rank."""
    return [
        np.array([j for j in run if cloud.levels[j] != MISSING_LEVEL], dtype=int)
        for name, run in groupby(places, cloud.variables.__getitem__)
        if table[name].as_nominal().ordinal
    ]


def unclear_variables(clouds: Sequence[Cloud]) -> set[str]:
    """Those with a level that is no word, a bare answer, or another variable's too."""
    pairs = [pair for cloud in clouds for pair in zip(cloud.variables, cloud.levels, strict=True)]
    uses = Counter(level.casefold() for _, level in pairs)
    return {
        name
        for name, level in pairs
        if level != MISSING_LEVEL
        and (
            uses[level.casefold()] > 1
            or level.casefold() in BARE_ANSWERS
            or not re.search(r"[^\W\d_]{2}|[^\x00-\u2e7f]", level)
        )
    }


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def level_text(variable: str, level: str, in_full: bool, t: Translator) -> str:
    """The level alone, where that says enough. A long variable gives way to its level."""
    own_name = len(_letters(variable)) > 2 and _letters(variable) in _letters(level)
    if level != MISSING_LEVEL and (own_name or not in_full):
        return level
    level = level_name(level, t)
    name = shortened(variable, min(max(2 * LABEL_LINE - len(level) - 3, 10), LABEL_LINE))
    return f"{name} {level}" if level[0] in "<≥" else t("map.modality", variable=name, level=level)
