"""Modalities so rare that each can make an axis of its own, and the two remedies."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby

import numpy as np

from analytics.arrays import Floats, Integers
from analytics.cache import cached
from analytics.features import BLOCK_CELLS
from analytics.messages import InputError, Notice, Remedy
from analytics.problem import Problem
from analytics.rows import Rows
from analytics.summary import Summary
from analytics.table.columns import MISSING_LEVEL
from analytics.table.recoding import merging

RARE_SHARE = 0.02
# Exactly 2 % is not rare, whichever way its sum was rounded.
RARE_BELOW = RARE_SHARE * (1 - 1e-9)


def _tally(name: str, rows: Rows) -> Floats:
    codes, size = rows.codes(name), len(rows.table[name].as_nominal().modalities)
    return np.array([np.bincount(codes, weights, size) for weights in (None, rows.weights)], float)


@cached
def level_counts(rows: Rows, name: str) -> tuple[Floats, Floats]:
    """For each modality of any column, blanks last: its rows, and its share of the weight."""
    counts, weights = rows.total(partial(_tally, name), BLOCK_CELLS)
    return counts, weights / weights.sum()


def split_passive(summary: Summary, names: Sequence[str]) -> tuple[Integers, Integers]:
    """The modalities of the active columns that are fitted, and those that `names` leave out."""
    if unknown := set(names) - set(summary.labels):
        kept = [name for name in names if name not in unknown]
        remedies = [Remedy("leave_out", {"passive": kept})]
        raise InputError("unknown_modality", modality=min(unknown), remedies=remedies)
    passive = np.isin(summary.named(summary.modalities), names)
    if names and passive.all() and not len(summary.quantities):
        raise InputError("all_passive", remedies=[Remedy("no_passive", {"passive": None})])
    return summary.modalities[~passive], summary.modalities[passive]


def rare_modalities(problem: Problem, summary: Summary, fitted: Integers) -> list[Notice]:
    shares, settings = summary.spread.mean, problem.settings
    rare = fitted[shares[fitted] < RARE_BELOW]
    if not len(rare):
        return []
    names, merge, joined = summary.named(rare), list(settings.merge), list[str]()
    concerned = {summary.variables[j] for j in rare}
    for name, places in groupby(fitted.tolist(), summary.variables.__getitem__):
        if name in concerned:
            column = problem.rows.table[name].as_nominal()
            levels = {summary.levels[j] or "": float(shares[j]) for j in places}
            if groups := pooled(levels, column.ordinal):
                merge = merging(merge, column, groups)
                joined += map(" + ".join, groups)
    remedies = [Remedy("merge_rare", {"merge": merge}, groups=joined)] if joined else []
    if len(rare) < len(fitted) or len(summary.quantities):
        remedies.append(Remedy("make_passive", {"passive": [*settings.passive, *names]}))
    return [Notice("rare_modalities", modalities=names, share=100 * RARE_SHARE, remedies=remedies)]


def pooled(shares: Mapping[str, float], ordinal: bool) -> list[list[str]]:
    """The groups to merge so that no level is rare: neighbours if `ordinal`, or else the smallest.

    Blanks are no answer, so they join none. Nothing is proposed that would leave a single level.
    """
    levels = [level for level in shares if level != MISSING_LEVEL]
    if not ordinal:
        levels.sort(key=shares.__getitem__)
    groups: list[list[str]] = []
    totals: list[float] = []
    for level in levels:
        share = shares[level]
        short = bool(groups) and totals[-1] < RARE_BELOW
        if short and len(groups) > 1 and share >= RARE_BELOW and totals[-2] < share:
            groups[-2:], totals[-2:] = [groups[-2] + groups[-1]], [sum(totals[-2:])]
            short = False
        if short or (groups and not ordinal and share < RARE_BELOW):
            groups[-1].append(level)
            totals[-1] += share
        else:
            groups.append([level])
            totals.append(share)
    if len(groups) > 1 and totals[-1] < RARE_BELOW:
        groups[-2:] = [groups[-2] + groups[-1]]
    return [group for group in groups if len(group) > 1] if len(groups) > 1 else []
