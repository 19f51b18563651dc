"""The modalities of a column of text: which spellings are one, and in what order they come."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from analytics.arrays import Integers
from analytics.messages import Notice, Remedy
from analytics.table.columns import Nominal

# NUL padding, and the zero-width characters that come with text copied from the web.
INVISIBLE = "\x00\ufeff\u200b"


def tidy(text: str) -> str:
    """One line of text with single spaces, in composed Unicode form."""
    return unicodedata.normalize("NFC", " ".join(text.strip(INVISIBLE).split()))


def folded(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", text.casefold())
    return "".join(part for part in parts if not unicodedata.combining(part))


def natural_order(text: str) -> tuple[list[tuple[int, str]], str]:
    """Puts "week 2" before "week 10"."""
    parts = re.split(r"([0-9]+)", folded(text))
    figures = [part.lstrip("0") for part in parts]
    return [(len(figures[i]), figures[i]) if i % 2 else (0, p) for i, p in enumerate(parts)], text


def _spelling_key(text: str) -> str:
    key = unicodedata.normalize("NFKC", tidy(text)).casefold()
    return key[:-1] if key.endswith(".") and key[-2:-1].isalpha() else key


def _oddity(text: str) -> tuple[bool, ...]:
    return not unicodedata.is_normalized("NFKC", text), text.endswith("."), text.isupper()


def nominal(
    name: str, codes: Integers, spellings: Sequence[str | None], merge: bool
) -> tuple[Nominal, list[Notice]]:
    """`codes` index `spellings`, in which `None` is a blank. The commonest spelling is kept."""
    counts = np.bincount(codes, minlength=len(spellings))
    groups: defaultdict[str, list[int]] = defaultdict(list)
    ranks = [(-count, _oddity(text or "")) for count, text in zip(counts, spellings, strict=True)]
    for code in sorted(range(len(spellings)), key=ranks.__getitem__):
        if (text := spellings[code]) is not None and counts[code]:
            groups[_spelling_key(text) if merge else tidy(text)].append(code)
    members = {tidy(str(spellings[group[0]])): group for group in groups.values()}
    levels = sorted(members, key=natural_order)
    recode = np.full(len(spellings), len(levels), np.min_scalar_type(len(levels)))
    for position, level in enumerate(levels):
        recode[members[level]] = position
    column = Nominal(name, recode[codes], tuple(levels))
    merged = [level for level in levels if len(members[level]) > 1]
    if not (merge and merged):
        return column, []
    return column, [
        Notice(
            "spellings_merged",
            setting="spellings",
            remedies=[Remedy("keep_spellings", {"spellings": "keep"})],
            column=name,
            spellings=[spellings[code] for code in members[merged[0]]],
            level=merged[0],
            count=len(merged),
        )
    ]
