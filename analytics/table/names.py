"""Column names: present, tidy and distinct."""

from collections.abc import Sequence

from analytics.messages import Notice
from analytics.table.levels import tidy


def distinct_names(given: Sequence[str]) -> tuple[list[str], list[Notice]]:
    """A blank name becomes V and its position; the second `x` becomes `x (2)`."""
    wanted = [tidy(name) for name in given]
    reserved = set(wanted)
    copies: dict[str, int] = {}
    taken: set[str] = set()
    names = []
    for position, name in enumerate(wanted, 1):
        stem = chosen = name or f"V{position}"
        if name in taken or (not name and stem in reserved):
            while chosen in reserved:
                copies[stem] = copies.get(stem, 1) + 1
                chosen = f"{stem} ({copies[stem]})"
        taken.add(name)
        reserved.add(chosen)
        names.append(chosen)
    renamed = [new for new, old in zip(names, wanted, strict=True) if old and new != old]
    return names, [Notice("duplicate_names", names=renamed)] if renamed else []
