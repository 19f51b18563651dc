"""Which column plays which part, where the settings do not say."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.blocks import map_blocks
from analytics.factorisation.ratings import holds_ratings
from analytics.features import BLOCK_CELLS
from analytics.messages import InputError, Notice, Remedy
from analytics.method import Method
from analytics.settings.analysis import Analysis
from analytics.table import Column, Nominal, Quantity, Table
from analytics.table.columns import FEW_LEVELS

CLASS_NAMES = frozenset(
    {"class", "classe", "target", "cible", "label", "species", "espèce", "espece"}
    | {"group", "groupe", "variety", "variété", "cultivar", "diagnosis", "outcome"}
)
ANALYSED = ("quantitative", "nominal")
# A column with more blanks than this share is not active unasked.
MOSTLY_EMPTY = 0.5
# Nor is one with more modalities than this, or with nearly one per row.
MANY_LEVELS = 100


@dataclass(frozen=True)
class Roles:
    method: str
    quantities: tuple[str, ...]
    nominals: tuple[str, ...]
    sup_quantities: tuple[str, ...] = ()
    sup_nominals: tuple[str, ...] = ()
    class_: str | None = None
    weight: str | None = None
    label: str | None = None

    @property
    def active(self) -> tuple[str, ...]:
        return (*self.quantities, *self.nominals)


def groups_rows(column: Column) -> bool:
    """Whether the column splits the rows in a few groups, as a class or a colour does."""
    if isinstance(column, Quantity):
        return column.discrete
    return isinstance(column, Nominal) and 2 <= len(column.levels) <= min(
        FEW_LEVELS, len(column) - 1
    )


def evident_class(table: Table) -> str | None:
    named = [c for c in table.columns if c.name.casefold() in CLASS_NAMES and groups_rows(c)]
    grouping = named or [column for column in table.nominals if groups_rows(column)]
    return grouping[0].name if named or len(grouping) == 1 else None


def _likely_class(table: Table, active: Sequence[str]) -> str:
    columns: list[Column] = [*table.nominals, *reversed(table.quantities)]
    for column in columns:
        free = column.name not in active and groups_rows(column)
        if free and 2 <= len(column.as_nominal().levels) < len(table):
            return column.name
    raise InputError("class_needed", remedies=[Remedy("use_pca", {"method": "pca"})])


def _label(table: Table) -> str | None:
    """A column of names if there is one, rather than of codes."""
    naming = [column for column in table.columns if column.kind == "identifier"]
    naming += [column for column in table.nominals if len(column.levels) == len(table) > 2]
    for column in naming:
        text = "".join(column.texts(slice(0, 20)))
        if sum(map(str.isalpha, text)) > len(text) / 2:
            return column.name
    return naming[0].name if naming else None


def _scattered(column: Column) -> bool:
    if not isinstance(column, Nominal):
        return False
    return len(column.levels) > min(MANY_LEVELS, max(10, len(column) / 2))


def _candidates(table: Table, settings: Analysis, taken: Sequence[str | None]) -> list[Column]:
    left_out = {*settings.omit, *settings.sup, settings.weight, *taken}
    columns = [c for c in table.columns if c.name not in left_out and c.kind in ANALYSED]
    size = 4 * BLOCK_CELLS // len(table) + 1
    # The first count of blanks reads every cell, so the cores share it.
    list(map_blocks(lambda some: [c.missing for c in columns[some]], len(columns), size))
    return columns


def _constant(column: Column) -> bool:
    return isinstance(column, Nominal) and len(column.levels) < 2


def _mostly_empty(column: Column) -> bool:
    return column.missing > MOSTLY_EMPTY * len(column)


def suited_method(table: Table, settings: Analysis) -> str:
    candidates = _candidates(table, settings, [settings.label, settings.class_])
    if not settings.var and holds_ratings(candidates):
        return "nmf"
    columns = [table[name] for name in settings.var] or [
        column for column in candidates if not _scattered(column) and not _mostly_empty(column)
    ]
    quantities = sum(isinstance(column, Quantity) for column in columns)
    nominals = sum(not isinstance(c, Quantity) and not _constant(c) for c in columns)
    if settings.var and quantities and nominals:
        return "famd"
    if nominals >= 2 > quantities:
        return "mca"
    if nominals >= 2 and not (settings.class_ or evident_class(table)):
        return "famd"
    return "famd" if nominals == quantities == 1 else "pca"


def assign_roles(table: Table, settings: Analysis, method: Method) -> tuple[Roles, list[Notice]]:
    for name in (*settings.omit, settings.class_, settings.label):
        if name:
            table[name]
    notices = []
    label = _label(table) if settings.label is None else settings.label
    class_ = evident_class(table) if settings.class_ is None else settings.class_
    if method.needs_class and (not class_ or (class_ in settings.var and not settings.class_)):
        class_ = _likely_class(table, settings.var)
        notices.append(Notice("class_chosen", setting="class", column=class_))
    apart = (
        class_ if class_ and (method.needs_class or isinstance(table[class_], Quantity)) else None
    )

    if settings.var:
        taken = {*settings.sup, apart if method.needs_class else None}
        active = [table[name] for name in dict.fromkeys(settings.var) if name not in taken]
    else:
        active = _default_active(_candidates(table, settings, [label, apart]), method, notices)
        if apart and not settings.class_ and not method.needs_class:
            notices.append(Notice("class_not_active", setting="var", column=apart))
    _check_active(table, settings, method, active)

    counted = "quantitative" in method.takes
    quantities = dict.fromkeys(c.name for c in active if counted and isinstance(c, Quantity))
    sup = [table[name] for name in dict.fromkeys(settings.sup)]
    roles = Roles(
        method.name,
        tuple(quantities),
        tuple(column.name for column in active if column.name not in quantities),
        tuple(column.name for column in sup if isinstance(column, Quantity)),
        tuple(column.name for column in sup if not isinstance(column, Quantity)),
        class_ or None,
        settings.weight or None,
        label or None,
    )
    return roles, notices


def _default_active(columns: list[Column], method: Method, notices: list[Notice]) -> list[Column]:
    tests = {"many_levels": _scattered}
    if method.missing != "keep":
        tests["mostly_empty"] = _mostly_empty
    for code, unfit in tests.items():
        if names := [c.name for c in columns if c.kind in method.takes and unfit(c)]:
            notices.append(Notice(code, setting="var", columns=names))
        columns = [column for column in columns if not unfit(column)]
    return method.choose(columns)


def _check_active(table: Table, settings: Analysis, method: Method, active: list[Column]) -> None:
    suited = Remedy("suited_method", {"method": None})
    if not active:
        if settings.var:
            raise InputError("no_active_left", remedies=[Remedy("default_columns", {"var": None})])
        kind = f"kind.{method.takes[0]}"
        raise InputError(
            "no_usable_column", kind=kind, remedies=[suited] if settings.method else []
        )
    for column in active:
        if "nominal" not in method.takes and not isinstance(column, Quantity):
            kept = [name for name in settings.var if isinstance(table[name], Quantity)]
            remedies = [Remedy("leave_out", {"var": kept}), suited]
            raise InputError("needs_quantities", column=column.name, remedies=remedies)
