"""The moments of every column at once, kept under the columns' names.

One pass then serves any choice of variables. It needs nothing known ahead: batches may differ in
their modalities and in the means that stand for their blanks, and both are settled as they merge.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from analytics.arrays import Floats, Integers, ratio
from analytics.features import Features
from analytics.moments import Moments, summarise
from analytics.roles import MANY_LEVELS
from analytics.rows import Rows
from analytics.summary import features_of
from analytics.table import Nominal, Table

# The merged sums have at most this many quantities, and as many modalities: 72 MB at worst.
MOST_FEATURES = 1000

# A column and a level. The level is `None` for a quantity, and BLANK for the indicator of blanks.
type Key = tuple[str, str | int | None]
BLANK = 0


@dataclass(frozen=True, eq=False)
class Sums:
    keys: tuple[Key, ...]
    # A blank number stands at the mean of the known ones.
    moments: Moments
    # Nominals that turned out to have too many modalities.
    dropped: frozenset[str]

    @classmethod
    def of(cls, rows: Rows) -> Sums:
        table = rows.table
        quantities = table.quantities if len(table.quantities) <= MOST_FEATURES else ()
        gappy = [column for column in quantities if column.missing]
        widths = {column.name: len(column.levels) for column in table.nominals}
        dropped = _too_wide(widths)
        nominals = [column for column in table.nominals if column.name not in dropped]

        # Each is a nominal whose blank modality is the quantity's. No tidied name starts with NUL.
        holes = [Nominal(f"\0{c.name}", c.blanks().view(np.uint8), ("",)) for c in gappy]
        wider = replace(rows, table=table.with_columns(holes))
        names, m = [column.name for column in quantities], len(quantities)
        features = features_of(wider, names, [column.name for column in (*holes, *nominals)])
        moments = summarise(features, wider)

        keys: list[Key] = [(name, None) for name in names]
        keys += [key for column in gappy for key in ((column.name, ""), (column.name, BLANK))]
        keys += [key for column in nominals for key in _modalities(column)]
        wanted = moments.counts > 0
        wanted[m : m + 2 * len(holes) : 2] = False
        kept = np.flatnonzero(wanted)
        return cls(tuple(keys[j] for j in kept), moments.restricted(kept), dropped)

    @cached_property
    def places(self) -> dict[Key, int]:
        return {key: j for j, key in enumerate(self.keys)}

    def __add__(self, other: Sums) -> Sums:
        keys, dropped = tuple(self.places | other.places), self.dropped | other.dropped
        widths: dict[str, int] = {}
        for name, level in keys:
            if isinstance(level, str) and name not in dropped:
                widths[name] = widths.get(name, 0) + 1
        dropped |= _too_wide(widths)
        keys = tuple(key for key in keys if key[0] not in dropped)
        one, two = self._laid_out(keys), other._laid_out(keys)

        place = {key: j for j, key in enumerate(keys)}
        pairs = [(j, place.get((name, BLANK))) for j, (name, lv) in enumerate(keys) if lv is None]
        if gappy := [pair for pair in pairs if pair[1] is not None]:
            values, blanks = np.array(gappy).T
            known = [part.weight * (1 - part.mean[blanks]) for part in (one, two)]
            # All blank on one side: that side's mean is no mean at all.
            known = [
                w * (p.counts[blanks] < p.count) for w, p in zip(known, (one, two), strict=True)
            ]
            share = ratio(known[1], known[0] + known[1])
            fill = (1 - share) * one.mean[values] + share * two.mean[values]
            fill = np.where(one.mean[values] == two.mean[values], one.mean[values], fill)
            one, two = _refilled(one, values, blanks, fill), _refilled(two, values, blanks, fill)
        return Sums(keys, one + two, dropped)

    def _laid_out(self, keys: tuple[Key, ...]) -> Moments:
        """The moments of `keys`, among which a modality that no row has is a column of zeros."""
        if keys == self.keys:
            return self.moments
        moments = self.moments
        padded = replace(
            moments,
            mean=np.append(moments.mean, 0),
            comoment=np.pad(moments.comoment, (0, 1)),
            counts=np.append(moments.counts, 0),
        )
        return padded.restricted(np.array([self.places.get(key, -1) for key in keys], dtype=int))

    def mean(self, name: str) -> float | None:
        place = self.places.get((name, None))
        return None if place is None else float(self.moments.mean[place])

    def moments_of(self, features: Features, table: Table) -> Moments | None:
        """`None` if these sums do not cover `features`, whose modalities are those of `table`."""
        coded = all(isinstance(table[name], Nominal) for name in features.nominals)
        keys: list[Key] = [(name, None) for name in features.quantities]
        covered = self.places.keys() >= set(keys) and self.dropped.isdisjoint(features.nominals)
        if features.profile or not coded or not covered:
            return None
        for name in features.nominals:
            keys += _modalities(table[name].as_nominal())
        return self._laid_out(tuple(keys))


def _modalities(column: Nominal) -> list[Key]:
    return [*((column.name, level) for level in column.levels), (column.name, BLANK)]


def _too_wide(widths: dict[str, int]) -> frozenset[str]:
    """The nominals to leave to a pass of their own; the narrowest are the last to go."""
    names = sorted(widths, key=widths.__getitem__)
    sizes = np.cumsum([widths[name] + 1 for name in names])
    pairs = zip(names, sizes, strict=True)
    return frozenset(n for n, size in pairs if widths[n] > MANY_LEVELS or size > MOST_FEATURES)


@np.errstate(over="ignore", invalid="ignore")
def _refilled(moments: Moments, values: Integers, blanks: Integers, fill: Floats) -> Moments:
    """Moves blanks from each column's mean to `fill`: x becomes x + (fill − mean) · blank."""
    step, share = fill - moments.mean[values], moments.mean[blanks]
    empty = moments.counts[blanks] == moments.count
    mean, comoment = moments.mean.copy(), moments.comoment.copy()
    mean[values] = np.where(empty, fill, mean[values] + step * share)
    # Without blanks, or with nothing else, the indicator is constant but for rounding.
    step[empty | (moments.counts[blanks] == 0)] = 0
    comoment[values] += step[:, None] * comoment[blanks]
    comoment[:, values] += step * comoment[:, blanks]
    return replace(moments, mean=mean, comoment=comoment)
