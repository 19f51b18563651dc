"""Points on the axes: rows, variables, modalities or classes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from analytics.arrays import Floats, Positions, ratio
from analytics.cache import cached
from analytics.model import Model
from analytics.rows import Rows

MEASURES = ("coord", "cor", "cos2", "contrib", "vtest", "eta2", "coef")
SIGNED = frozenset({"coord", "cor", "vtest", "coef"})


@dataclass(frozen=True, eq=False)
class Cloud:
    """Each measure that applies has one line per label and one column per axis."""

    labels: Sequence[str]
    coord: Floats | None = None
    cor: Floats | None = None
    cos2: Floats | None = None
    contrib: Floats | None = None
    vtest: Floats | None = None
    eta2: Floats | None = None
    # LDA's coefficients, for variables of unit within-class variance.
    coef: Floats | None = None
    # For modalities and classes: their column, their level, their rows and their share of weight.
    variables: Sequence[str] = ()
    levels: Sequence[str] = ()
    counts: Floats | None = None
    masses: Floats | None = None
    # The mean of their rows, which in MCA is not `coord`.
    barycentres: Floats | None = None

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def measures(self) -> dict[str, Floats]:
        return {name: values for name in MEASURES if (values := getattr(self, name)) is not None}

    def turned(self, signs: Floats) -> Cloud:
        """The first `len(signs)` axes, each times its sign."""
        changes: dict[str, Any] = {
            name: values[:, : len(signs)] * (signs if name in SIGNED else 1)
            for name, values in self.measures.items()
        }
        if self.barycentres is not None:
            changes["barycentres"] = self.barycentres[:, : len(signs)] * signs
        return replace(self, **changes)


@cached
def _distances(model: Model, rows: Rows) -> Floats | None:
    return model.distances(rows)


@dataclass(frozen=True, eq=False)
class RowCloud:
    """Rows may be millions, so only `coord` is held: the rest is worked out for those asked."""

    rows: Rows
    coord: Floats
    model: Model
    # The column that names the rows; they are numbered from 1 without one.
    label: str | None
    # Σ mass · coord² per axis; `None` for rows that do not contribute.
    inertia: Floats | None = None
    # What turns coord² into a squared length in the model's metric, per axis.
    stretch: Floats | None = None

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def labels(self) -> list[str]:
        return self.names(slice(None))

    @property
    def cos2(self) -> Floats | None:
        return self._cos2(self.coord, _distances(self.model, self.rows))

    @property
    def contrib(self) -> Floats | None:
        return self._contrib(slice(None))

    def names(self, chosen: Positions) -> list[str]:
        some = self.rows.subset(chosen)
        texts = some.texts(self.label) if self.label else [""] * len(some)
        return [text or str(n) for text, n in zip(texts, some.numbers.tolist(), strict=True)]

    def cloud(self, chosen: Positions) -> Cloud:
        coord = self.coord[chosen]
        cos2 = self._cos2(coord, self.model.distances(self.rows.subset(chosen)))
        return Cloud(self.names(chosen), coord=coord, cos2=cos2, contrib=self._contrib(chosen))

    def on_axes(self, measure: str, axes: Sequence[int]) -> Floats | None:
        """`cos2` or `contrib` of every row on the space of `axes`, which count from 0."""
        squares = np.zeros(len(self))
        for axis in axes:
            stretch = 1 if self.stretch is None else self.stretch[axis]
            squares += self.coord[:, axis] ** 2 * (stretch if measure == "cos2" else 1)
        if measure == "cos2":
            distances = _distances(self.model, self.rows)
            return None if distances is None else np.minimum(ratio(squares, distances), 1)
        if self.inertia is None:
            return None
        return np.asarray(squares * self.rows.masses * ratio(100, self.inertia[list(axes)].sum()))

    def turned(self, signs: Floats) -> RowCloud:
        k = len(signs)
        return replace(
            self,
            coord=self.coord[:, :k] if (signs > 0).all() else self.coord[:, :k] * signs,
            inertia=None if self.inertia is None else self.inertia[:k],
            stretch=None if self.stretch is None else self.stretch[:k],
        )

    def _cos2(self, coord: Floats, distances: Floats | None) -> Floats | None:
        if distances is None:
            return None
        squares = coord**2 * (1 if self.stretch is None else self.stretch)
        return np.minimum(ratio(squares, distances[:, None]), 1)

    def _contrib(self, chosen: Positions) -> Floats | None:
        if self.inertia is None:
            return None
        return ratio(100 * self.rows.masses[chosen, None] * self.coord[chosen] ** 2, self.inertia)
