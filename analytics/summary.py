"""All that a method needs to know of the rows: how its features vary together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial, singledispatch

import numpy as np

from analytics.arrays import Floats, Integers, ratio
from analytics.cache import cached
from analytics.factored import Factored, factor
from analytics.features import BLOCK_CELLS, Features
from analytics.limits import LIMITS, variable_of
from analytics.messages import InputError, LimitError, Notice
from analytics.moments import Moments, summarise
from analytics.rows import Rows

type Spread = Moments | Factored

# Up to this many quantities are summed together, so that another choice of them reads no row.
SUMMED_TOGETHER = 100
# Past this size both ways, only the first axes are computed, by iteration.
LARGE = 1500
FACTORED_CELLS = 3 * 10**8
# A spread this small beside the mean is rounding.
ROUNDING = 1e-15


@dataclass(frozen=True, eq=False)
class Summary:
    """The index arrays are positions in `spread`."""

    spread: Spread
    # The active features, and where they lie: quantities, then every possible modality.
    features: Features
    active: Integers
    quantities: Integers
    # From here on, only modalities that some row has.
    modalities: Integers
    sup_quantities: Integers
    sup_modalities: Integers
    # Per feature: its column, and its level (`None` for a quantity).
    variables: tuple[str, ...]
    levels: tuple[str | None, ...]

    @cached_property
    def labels(self) -> tuple[str, ...]:
        pairs = zip(self.variables, self.levels, strict=True)
        return tuple(name if level is None else f"{name}={level}" for name, level in pairs)

    def named(self, positions: Integers) -> list[str]:
        return [self.labels[j] for j in positions.tolist()]

    @cached_property
    def deviation(self) -> Floats:
        deviation = np.sqrt(self.spread.variance)
        return np.where(deviation > ROUNDING * np.abs(self.spread.mean), deviation, 0)

    def metric(self, positions: Integers, scale: Floats | float) -> Floats:
        """One scale per feature: `scale` at `positions`, and 0 for features left unfitted."""
        scales = np.zeros(len(self.variables))
        scales[positions] = scale
        return scales

    def standardising(self) -> Floats:
        return self.metric(self.quantities, ratio(1, self.deviation[self.quantities]))

    def constants(self) -> list[Notice]:
        names = self.named(self.quantities[self.deviation[self.quantities] == 0])
        return [Notice("constant_columns", columns=names)] if names else []


def summarise_columns(
    rows: Rows,
    quantities: Sequence[str],
    nominals: Sequence[str],
    sup_quantities: Sequence[str] = (),
    sup_nominals: Sequence[str] = (),
    profiles: bool = False,
) -> Summary:
    """With `profiles`, each row is divided by its total over `quantities`, and weighs that."""
    profile = len(quantities) if profiles else 0
    features = features_of(
        rows, (*quantities, *sup_quantities), (*nominals, *sup_nominals), profile
    )
    spread = spread_of(rows, features)
    variables, levels = (
        list(features.quantities),
        list[str | None]([None] * len(features.quantities)),
    )
    for name in features.nominals:
        modalities = rows.table[name].as_nominal().modalities
        variables += [name] * len(modalities)
        levels += modalities
    if not (finite := np.isfinite(spread.variance)).all():
        raise InputError("values_too_large", column=variables[int(np.argmin(finite))])

    m, first_modality = len(quantities), len(features.quantities)
    first_sup = first_modality + int(features.starts[len(nominals)])
    present = np.flatnonzero(spread.counts)
    # New rows may have blanks where these have none.
    fill = features.fill[:m] if profiles else tuple(spread.mean[:m].tolist())
    widths = features.widths[: len(nominals)]
    return Summary(
        spread,
        Features(tuple(quantities), fill, tuple(nominals), widths, profile),
        active=np.r_[:m, first_modality:first_sup],
        quantities=np.arange(m),
        modalities=present[(present >= first_modality) & (present < first_sup)],
        sup_quantities=np.arange(m, first_modality),
        sup_modalities=present[present >= first_sup],
        variables=tuple(variables),
        levels=tuple(levels),
    )


def features_of(
    rows: Rows, quantities: Sequence[str], nominals: Sequence[str], profile: int = 0
) -> Features:
    """The features of these columns, with each blank number standing at its column's mean."""
    widths = tuple(len(rows.table[name].as_nominal().modalities) for name in nominals)
    if (count := sum(widths) - len(widths)) > LIMITS.modalities:
        raise LimitError(
            "too_many_modalities",
            count=count,
            column=nominals[int(np.argmax(widths))],
            limit=LIMITS.modalities,
            variable=variable_of("modalities"),
        )
    return Features(
        tuple(quantities), fill_of(rows, tuple(quantities)), tuple(nominals), widths, profile
    )


@singledispatch
def fill_of(rows: Rows, quantities: tuple[str, ...]) -> tuple[float, ...]:
    gappy = tuple(name for name in quantities if rows.table[name].missing)
    means = dict(zip(gappy, known_means(rows, gappy), strict=True)) if gappy else {}
    return tuple(means.get(name, 0.0) for name in quantities)


def _known_sums(names: tuple[str, ...], rows: Rows) -> Floats:
    weights = np.ones(len(rows)) if rows.weights is None else rows.weights
    sums = np.empty((2, len(names)))
    for j, name in enumerate(names):
        known = ~np.isnan(values := rows.values(name))
        sums[:, j] = np.where(known, values, 0) @ weights, known @ weights
    return sums


@cached
def known_means(rows: Rows, names: tuple[str, ...]) -> list[float]:
    sums, weights = rows.total(partial(_known_sums, names), BLOCK_CELLS // 16)
    return list(ratio(sums, weights).tolist())


@cached
def moments_of(rows: Rows, features: Features) -> Moments:
    return rows.total(partial(summarise, features), features.block_size)


_factored = cached(factor)


@singledispatch
def spread_of(rows: Rows, features: Features) -> Spread:
    m, n = len(features.quantities), len(rows)
    if m > max(min(n, LARGE), SUMMED_TOGETHER) and (m > n or m * n <= FACTORED_CELLS):
        return _factored(features, rows, min(m, n) > LARGE)
    every = [column.name for column in rows.table.quantities]
    if not m or features.profile or len(every) > SUMMED_TOGETHER:
        return moments_of(rows, features)
    wider = replace(
        features_of(rows, every, ()), nominals=features.nominals, widths=features.widths
    )
    return moments_of(rows, wider).restricted(features.positions_in(wider))
