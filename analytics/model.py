"""Fitted axes, as a way to place any row that has the active columns."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from analytics.arrays import Floats
from analytics.blocks import map_blocks
from analytics.features import Features
from analytics.indicators import add_modality_terms
from analytics.rows import Rows


class Model(Protocol):
    def coordinates(self, rows: Rows) -> Floats:
        """One line per row, one column per axis."""

    def distances(self, rows: Rows) -> Floats | None:
        """Squared distances to the origin in the whole space; `None` if cos² has no meaning."""

    def turned(self, signs: Floats) -> Model:
        """The first `len(signs)` axes, each times its sign."""


@dataclass(frozen=True, eq=False)
class Projection:
    """Coordinates are (features − centre) · matrix."""

    features: Features
    centre: Floats
    matrix: Floats
    # The metric's square root: a scale per feature, or a whole matrix.
    metric: Floats

    def coordinates(self, rows: Rows) -> Floats:
        return self._combine(rows, self.matrix).T

    def distances(self, rows: Rows) -> Floats:
        if self.metric.ndim == 1:
            return np.asarray(self._combine(rows, self.metric[:, None] ** 2, squares=True)[0])

        def lengths(block: slice) -> Floats:
            return np.asarray((self._combine(rows.subset(block), self.metric) ** 2).sum(axis=0))

        return np.concatenate(list(map_blocks(lengths, len(rows), self.features.block_size)))

    def turned(self, signs: Floats) -> Projection:
        return replace(self, matrix=self.matrix[:, : len(signs)] * signs)

    def _combine(self, rows: Rows, matrix: Floats, squares: bool = False) -> Floats:
        """matrixᵀ · (features − centre), or of their squares. Each axis is contiguous."""
        features, m = self.features, len(self.features.quantities)
        shares, terms = self.centre[m:], matrix[m:]
        constant = (shares**2 if squares else -shares) @ terms
        if squares:
            terms = terms * (1 - 2 * shares)[:, None]  # (z − p)² = z (1 − 2p) + p²
        out = np.empty((matrix.shape[1], len(rows)))

        def place(block: slice) -> None:
            some = rows.subset(block)
            for span, strip in features.strips:
                centred = np.empty((len(strip), len(some)))
                strip.read(some, self.centre[span], centred)
                if squares:
                    centred *= centred
                if span.start:
                    out[:, block] += matrix[span].T @ centred
                else:
                    np.matmul(matrix[span].T, centred, out=out[:, block])
            if not m:
                out[:, block] = 0
            if features.nominals:
                out[:, block] += constant[:, None]
                add_modality_terms(some, features, terms, out[:, block])

        list(map_blocks(place, len(rows), features.block_size))
        return out
