"""Where every feature, active or not, lies on fitted axes. It all follows from the summary."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from analytics.arrays import Floats, Integers, ratio
from analytics.axes import Axes
from analytics.clouds import Cloud, RowCloud
from analytics.messages import Notice
from analytics.model import Projection
from analytics.problem import Problem
from analytics.result import Result
from analytics.summary import Summary


@dataclass(frozen=True, eq=False)
class Placement:
    summary: Summary
    # Features × axes: a row's coordinates are (features − centre) · matrix.
    matrix: Floats
    scale: Floats
    centred: bool = True
    # The share of each axis that each feature makes, in percent.
    contrib: Floats | None = None

    @classmethod
    def on(
        cls, axes: Axes, summary: Summary, scale: Floats, width: int, centred: bool = True
    ) -> Placement:
        vectors = axes.vectors[:, :width]
        return cls(summary, scale[:, None] * vectors, scale, centred, 100 * vectors**2)

    @cached_property
    def covariance(self) -> Floats:
        return self.summary.spread.covariance_with(self.matrix)

    @cached_property
    def axis_variance(self) -> Floats:
        return np.asarray(np.maximum(np.vecdot(self.matrix.T, self.covariance.T), 0))

    @cached_property
    def axis_mean(self) -> Floats:
        return np.asarray((0 if self.centred else 1) * self.summary.spread.mean @ self.matrix)

    @cached_property
    def inertia(self) -> Floats:
        return self.axis_variance + self.axis_mean**2

    @cached_property
    def cor(self) -> Floats:
        spreads = np.outer(self.summary.deviation, np.sqrt(self.axis_variance))
        return np.clip(ratio(self.covariance, spreads), -1, 1)

    @cached_property
    def barycentres(self) -> Floats:
        """For a modality, the mean of its rows; for a column of counts, of the rows it weighs."""
        return ratio(self.covariance, self.summary.spread.mean[:, None]) + self.axis_mean

    def model(self) -> Projection:
        summary, active = self.summary, self.summary.active
        centre = summary.spread.mean[active] if self.centred else np.zeros(len(active))
        return Projection(summary.features, centre, self.matrix[active], self.scale[active])

    def arrows(self, which: Integers, normed: bool = True) -> Cloud:
        """Quantities, as vectors whose length is their spread."""
        spread, deviation = self.summary.spread, self.summary.deviation[which]
        mean = spread.mean[which] * (not self.centred)
        products = self.covariance[which] + np.outer(mean, self.axis_mean)
        coord = self.cor[which] if normed else ratio(products, np.sqrt(self.inertia))
        cos2 = coord**2 if normed else ratio(coord**2, (deviation**2 + mean**2)[:, None])
        labels = self.summary.named(which)
        return Cloud(labels, coord, self.cor[which], cos2, self._contributions(which))

    def profiles(self, which: Integers) -> Cloud:
        """Modalities or columns of counts in principal coordinates: barycentres / √λ."""
        coord = ratio(self.barycentres[which], np.sqrt(self.inertia))
        return self._points(which, coord, self.cor[which] ** 2)

    def centres(self, which: Integers) -> Cloud:
        """Modalities at the barycentres of their rows."""
        spread, fitted = self.summary.spread, np.flatnonzero(self.scale)
        gaps = ratio(spread.covariance(fitted, which), spread.mean[which])
        gaps += (spread.mean[fitted] * (not self.centred))[:, None]
        distances = self.scale[fitted] ** 2 @ gaps**2
        coord = self.barycentres[which]
        return self._points(which, coord, np.minimum(ratio(coord**2, distances[:, None]), 1))

    def links(self, quantities: Integers, modalities: Integers) -> Cloud:
        """How much of each axis a variable accounts for: r² for a quantity, η² for a nominal."""
        which = np.concatenate([quantities, modalities])
        shares = self.cor[which] ** 2
        shares[len(quantities) :] *= 1 - self.summary.spread.mean[modalities, None]
        names = [self.summary.variables[j] for j in which]
        starts = [i for i, name in enumerate(names) if i == 0 or name != names[i - 1]]
        if not starts:
            return Cloud([])
        contrib = self._contributions(which)
        return Cloud(
            [names[start] for start in starts],
            eta2=np.add.reduceat(shares, starts),
            contrib=None if contrib is None else np.add.reduceat(contrib, starts),
        )

    def supplementary(self, normed: bool = True) -> dict[str, Cloud]:
        quantities, modalities = self.summary.sup_quantities, self.summary.sup_modalities
        return {
            "sup_variables": self.arrows(quantities, normed),
            "sup_modalities": self.centres(modalities),
            "sup_links": self.links(quantities, modalities),
        }

    def result(
        self,
        problem: Problem,
        axes: Axes,
        clouds: Mapping[str, Cloud],
        notices: list[Notice],
        model: Projection | None = None,
        stretch: Floats | None = None,
        **parts: Any,
    ) -> Result:
        """Projects the rows, and gathers what the method found."""
        model, label = model or self.model(), problem.roles.label
        rows = RowCloud(
            problem.rows, model.coordinates(problem.rows), model, label, self.inertia, stretch
        )
        extra = problem.sup_rows
        return Result(
            problem,
            self.summary.spread.count,
            axes.eigenvalues,
            parts.pop("percent", axes.percent),
            model,
            rows,
            replace(rows, rows=extra, coord=model.coordinates(extra), inertia=None)
            if extra
            else None,
            {name: cloud for name, cloud in clouds.items() if len(cloud)},
            notices=(*problem.notices, *notices),
            **parts,
        )

    def _contributions(self, which: Integers) -> Floats | None:
        fitted = self.contrib is not None and self.scale[which].any()
        return self.contrib[which] if fitted and self.contrib is not None else None

    def _points(self, which: Integers, coord: Floats, cos2: Floats) -> Cloud:
        summary, spread = self.summary, self.summary.spread
        cloud = Cloud(summary.named(which), coord, None, cos2, self._contributions(which))
        if any(summary.levels[j] is None for j in which):
            return replace(cloud, masses=spread.mean[which])
        return replace(
            cloud,
            # The number of rows, never the sum of their weights, says how much is known.
            vtest=self.cor[which] * np.sqrt(spread.count - 1),
            variables=[summary.variables[j] for j in which],
            levels=[summary.levels[j] or "" for j in which],
            barycentres=self.barycentres[which],
            counts=spread.counts[which],
            masses=spread.mean[which],
        )
