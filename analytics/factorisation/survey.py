"""What NMF must know of the columns before it starts: their range, blanks and zeros."""

from dataclasses import dataclass, replace

import numpy as np

from analytics.arrays import Floats
from analytics.blocks import map_blocks
from analytics.cache import cached
from analytics.factorisation.cells import Source
from analytics.factorisation.descent import Objective
from analytics.factorisation.equations import Penalty
from analytics.features import BLOCK_CELLS
from analytics.problem import Problem
from analytics.rows import Rows
from analytics.settings.factorisation import Factorisation

# A highest or lowest value that this many columns share is an end of a scale of marks.
SHARED_END = 3
# On values of at most 1, a penalty this large already leaves nothing, and cannot overflow.
CRUSHING = 1e15


@dataclass(frozen=True, eq=False)
class Survey:
    """The arrays have one entry per column; the range of a column with no known cell is NaN."""

    rows: Rows
    options: Factorisation
    names: tuple[str, ...]
    lowest: Floats
    highest: Floats

    @property
    def source(self) -> Source:
        shifts = np.fmax(-self.lowest, 0) * self.options.shift
        return Source(self.names, self.options.zeros == "missing", tuple(shifts.tolist()))

    @property
    def unit(self) -> float:
        return float(np.fmax.reduce(self.highest + self.source.shifts, initial=0))

    @property
    def ends(self) -> tuple[float, float]:
        """Those of the scale, if the values are marks on one; else infinite."""
        bottom, top = np.fmin.reduce(self.lowest), np.fmax.reduce(self.highest)
        if np.count_nonzero(self.highest == top) < SHARED_END:
            return -np.inf, np.inf
        shared = np.count_nonzero(self.lowest == bottom) >= SHARED_END and bottom < top
        return float(bottom) if shared else -np.inf, float(top)

    @property
    def penalty(self) -> Penalty:
        alpha, l1_ratio = self.options.alpha or 0, self.options.l1_ratio
        return Penalty(alpha * l1_ratio, alpha * (1 - l1_ratio))

    def objective(self, rows: Rows) -> Objective:
        """The same problem with values and weights of at most 1. Its factors are over √unit."""
        unit, penalty = self.unit, self.penalty
        on_w = Penalty(min(penalty.l1 / unit**1.5, CRUSHING), min(penalty.l2 / unit, CRUSHING))
        heaviest = 1.0 if rows.weights is None else float(rows.weights.max())
        if rows.weights is not None:
            rows = replace(rows, weights=rows.weights / heaviest)
        return Objective(self.source.cells(rows, unit), on_w, on_w.over(heaviest))


@cached
def _survey(rows: Rows, names: tuple[str, ...], options: Factorisation) -> Survey:
    source = Source.of(names, options.zeros == "missing")

    def ranges(some: slice) -> list[tuple[float, float]]:
        columns = (source.column(rows, j) for j in range(some.start, some.stop))
        return [(float(np.fmin.reduce(v)), float(np.fmax.reduce(v))) for v in columns]

    parts = map_blocks(ranges, len(names), BLOCK_CELLS // len(rows) + 1)
    return Survey(rows, options, names, *np.concatenate(list(parts)).T)


def survey_of(problem: Problem, alpha: float) -> Survey:
    options = problem.settings.part(Factorisation).changed({"alpha": alpha})
    return _survey(problem.rows, problem.roles.quantities, options)
