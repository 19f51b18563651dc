"""Binning quantities, and merging or ordering modalities.

`Recoder.of` decides from a whole column. The recoder then applies to any batch, or to new rows.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from analytics.limits import enforce
from analytics.messages import InputError, Notice, Remedy
from analytics.settings.base import join_parts, split_parts
from analytics.settings.modalities import BinRule, Recoding, apart_from, column_of
from analytics.table.binning import Bins
from analytics.table.columns import MISSING_LEVEL, Column, Nominal, Quantity
from analytics.table.table import Table

# A quantity with at most this many values, such as a mark out of 10, has a class for each.
FEW_VALUES = 12
NAMED_MEMBERS = 3
type Members = tuple[str, ...]


@dataclass(frozen=True)
class Recoder:
    bins: Bins | None
    levels: tuple[str, ...]
    # For each level, the classes or original modalities that it stands for.
    members: tuple[Members, ...]
    ordinal: bool
    # Whether the column was a quantity.
    numeric: bool

    @classmethod
    def of(
        cls,
        column: Column,
        rule: BinRule | None = None,
        merges: Iterable[Sequence[str]] = (),
        order: Sequence[str] | None = None,
    ) -> Recoder:
        bins = _bins(column, rule)
        originals = (bins or column.as_nominal()).levels
        enforce("modalities", len(originals), column=column.name)
        merges = list(merges)
        known = {*originals, MISSING_LEVEL}
        for level in (*(order or ()), *(level for merge in merges for level in merge)):
            if level not in known:
                raise InputError("unknown_level", column=column.name, value=level, known=originals)
        ranked = [
            level for level in dict.fromkeys((*(order or ()), *originals)) if level != MISSING_LEVEL
        ]
        members = _grouped(ranked, merges)
        ordinal = order is not None or bins is not None or column.as_nominal().ordinal
        levels = _names(members, ranked if ordinal else (), bins)
        return cls(bins, levels, members, ordinal, isinstance(column, Quantity))

    def __call__(self, column: Column) -> Recoded:
        """A modality that the first column lacked becomes a further level."""
        bins = self.bins
        plain = bins(column) if bins and isinstance(column, Quantity) else column.as_nominal()
        places = {member: i for i, members in enumerate(self.members) for member in members}
        unseen = [level for level in plain.levels if level not in places]
        levels = (*self.levels, *unseen)
        places |= {level: i for i, level in enumerate(unseen, len(self.levels))}
        moves = np.array([places.get(level, len(levels)) for level in plain.modalities])
        same = np.array_equal(moves, np.arange(len(moves)))
        codes = plain.codes if same else moves.astype(np.min_scalar_type(len(levels)))[plain.codes]
        return Recoded(column.name, codes, levels, self.ordinal, recoder=self)


@dataclass(frozen=True, eq=False, kw_only=True)
class Recoded(Nominal):
    recoder: Recoder


def recoders(table: Table, options: Recoding) -> dict[str, Recoder]:
    """By column. Of two rules or orders for one column, the last holds."""
    rules = _rules(options)
    orders = {name: levels for name, *levels in map(split_parts, filter(None, options.order))}
    merges = defaultdict(list)
    for name, *levels in map(split_parts, options.merge):
        merges[name].append(levels)
    found = {}
    for name in rules | orders | merges:
        try:
            found[name] = Recoder.of(table[name], rules.get(name), merges[name], orders.get(name))
        except InputError as error:
            error.remedies += (options.undoing(name),)
            raise
    return found


def recode(table: Table, options: Recoding) -> Table:
    """The same rows, with the columns that the link bins, merges or orders."""
    found, rules = recoders(table, options), _rules(options)
    notices = [
        Notice("no_valley", column=name)
        for name, rule in rules.items()
        if (bins := found[name].bins) and bins.way != rule.way
    ]
    changed = [recoder(table[name]) for name, recoder in found.items()]
    return table.with_columns(changed, notices) if changed else table


def bin_by_default(table: Table, names: tuple[str, ...]) -> Table:
    """Turns these quantities into ordinal columns, for a method that takes only modalities."""
    changed = [Recoder.of(table[name])(table[name]) for name in names]
    if not (cut := [column.name for column in changed if column.recoder.bins]):
        return table.with_columns(changed)
    remedy = Remedy("choose_bins", {"tab": "recoding", "view": cut[0]})
    return table.with_columns(changed, [Notice("binned", columns=cut, remedies=[remedy])])


def members_of(column: Nominal) -> dict[str, Members]:
    """For each modality, that of blanks included, what a link calls its parts."""
    own = column.recoder.members if isinstance(column, Recoded) else ()
    return {level: (level,) for level in column.modalities} | dict(
        zip(column.levels, own, strict=False)
    )


def merging(items: Sequence[str], column: Nominal, groups: Iterable[Sequence[str]]) -> list[str]:
    """The key `merge`, once each of these groups of the column's present modalities is one."""
    members = members_of(column)
    joined = [[part for level in group for part in members.pop(level)] for group in groups]
    merged = [parts for parts in (*members.values(), *joined) if len(parts) > 1]
    return [*apart_from(items, column.name), *(join_parts(column.name, *parts) for parts in merged)]


def _rules(options: Recoding) -> dict[str, BinRule]:
    return {column_of(item): BinRule.parse(item) for item in options.bin}


def _bins(column: Column, rule: BinRule | None) -> Bins | None:
    """`None` where each value is to be a modality."""
    if not isinstance(column, Quantity):
        if rule:
            raise InputError("bin_needs_numbers", column=column.name)
        return None
    if rule.way == "values" if rule else column.few_values(FEW_VALUES) is not None:
        return None
    bins = Bins.of(column, rule or BinRule())
    if bins.way == "valleys" and not bins.cuts:
        bins = Bins.of(column, BinRule())
    return bins if bins.cuts else None


def _grouped(ranked: Sequence[str], merges: Iterable[Sequence[str]]) -> tuple[Members, ...]:
    """Merges that share a modality join. A group stands where its first member did."""
    group_of = {level: frozenset([level]) for level in (*ranked, MISSING_LEVEL)}
    for merge in merges:
        if len(apart := {group_of[level] for level in merge}) > 1:
            joined = frozenset[str]().union(*apart)
            group_of.update(dict.fromkeys(joined, joined))
    groups = defaultdict(list)
    for level, group in group_of.items():
        groups[group].append(level)
    return tuple(tuple(group) for group in groups.values() if group != [MISSING_LEVEL])


def _names(groups: Sequence[Members], ranked: Sequence[str], bins: Bins | None) -> tuple[str, ...]:
    """`ranked` is the order of an ordinal column, in which neighbours merge into a range."""
    ranks = {level: rank for rank, level in enumerate(ranked)}
    classes = {level: rank for rank, level in enumerate(bins.levels)} if bins else {}

    def run(group: Members, places: dict[str, int]) -> bool:
        found = [places.get(level, -2) for level in group]
        return found == list(range(found[0], found[0] + len(group)))

    def name(group: Members) -> str:
        if bins and run(group, classes):
            return bins.span(classes[group[0]], classes[group[-1]])
        if len(group) > 2 and run(group, ranks):
            return f"{group[0]} … {group[-1]}"
        if len(group) > NAMED_MEMBERS:
            return f"{group[0]} + {group[1]} + … ({len(group)})"
        return " + ".join(group)

    names, taken = [], {group[0] for group in groups if len(group) == 1}
    for group in groups:
        text = name(group)
        while len(group) > 1 and text in taken:
            text += "′"
        taken.add(text)
        names.append(text)
    return tuple(names)
