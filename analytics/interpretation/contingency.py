"""The table behind a CA, beside what independence of its rows and columns would give."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analytics.arrays import Floats, Positions, ratio
from analytics.cache import cached
from analytics.model import Projection
from analytics.result import Result
from analytics.rows import Rows

# Cochran's rule: χ² wants at most a fifth of the expected counts under 5.
SMALL_COUNT = 5
SMALL_SHARE = 0.2


def count_columns(result: Result) -> tuple[str, ...]:
    """The active columns, where they are counts whose rows are read as profiles."""
    model = result.model
    return (
        model.features.quantities
        if isinstance(model, Projection) and model.features.profile
        else ()
    )


def holds_counts(result: Result) -> bool:
    """CA maps any positive values, but only counts can be tested against chance."""
    return all(notice.code != "not_counts" for notice in result.notices)


def crosses_columns(result: Result) -> bool:
    """Whether the rows drawn are the modalities of a column, not rows of the user's table."""
    return result.table is not result.problem.rows.table


@dataclass(frozen=True, eq=False)
class Cells:
    """Some lines of a table of counts, with the margins of the whole."""

    observed: Floats
    row_totals: Floats
    column_totals: Floats
    total: float

    @cached_property
    def expected(self) -> Floats:
        return np.outer(self.row_totals, self.column_totals / self.total)

    @property
    def residuals(self) -> Floats:
        """Adjusted residuals: each is standard normal under independence."""
        rest = np.outer(1 - self.row_totals / self.total, 1 - self.column_totals / self.total)
        return ratio(self.observed - self.expected, np.sqrt(self.expected * rest.clip(min=0)))

    @property
    def chi2_terms(self) -> Floats:
        return ratio((self.observed - self.expected) ** 2, self.expected)


@dataclass(frozen=True, eq=False)
class Contingency:
    rows: Rows
    model: Projection
    row_totals: Floats
    total: float
    cramers_v: float

    def cells(self, chosen: Positions) -> Cells:
        """Empty columns are left out, as they are from the analysis."""
        some, model = self.rows.subset(chosen), self.model
        profiles = np.empty((len(model.centre), len(some)))
        model.features.read(some, np.zeros(len(profiles)), profiles)
        totals, used = self.row_totals[chosen], model.metric > 0
        return Cells((profiles[used] * totals).T, totals, self.column_totals, self.total)

    @property
    def column_totals(self) -> Floats:
        return self.total * self.model.centre[self.model.metric > 0]

    @cached_property
    def small_share(self) -> float:
        """The share of cells whose expected count is small."""
        bounds = SMALL_COUNT * (1 - 1e-9) * self.total / self.column_totals
        return float(np.searchsorted(np.sort(self.row_totals), bounds).mean() / len(self.rows))


@cached
def contingency(result: Result) -> Contingency:
    """Weighted counts are scaled back to the total observed, as they are in the test."""
    rows, model, problem = result.rows.rows, result.model, result.problem
    assert isinstance(model, Projection) and rows.weights is not None
    inertia = float(100 * result.eigenvalues[0] / result.percent[0])
    total, columns = float(result.statistics["chi2"] / inertia), len(result.clouds["variables"])
    weighted = total if problem.roles.nominals else problem.summary(profiles=True).spread.weight
    dimensions = min(columns - 1, result.statistics["chi2_df"] // (columns - 1))
    cramers_v = float(np.sqrt(inertia / dimensions))
    return Contingency(rows, model, rows.weights * (total / weighted), total, cramers_v)
