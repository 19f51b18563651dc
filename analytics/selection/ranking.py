"""What every criterion returns."""

from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats, Integers, Mask


def levelled(merits: Floats) -> Floats:
    """Rounded to 30 bits, so that ties go by column order and not by a processor's last digits."""
    mantissas, exponents = np.frexp(merits)
    return np.asarray(np.ldexp(np.round(np.ldexp(mantissas, 30)), exponents - 30))


@dataclass(frozen=True, eq=False)
class Ranking:
    # Best first, each with the criterion's value when it was taken.
    variables: Integers
    scores: Floats

    def ending_with(self, useless: Mask) -> Ranking:
        order = np.argsort(useless[self.variables], kind="stable")
        return Ranking(self.variables[order], self.scores[order])

    @classmethod
    def by(cls, merits: Floats, shown: Floats | None = None) -> Ranking:
        order = np.argsort(-levelled(merits), kind="stable")
        return cls(order, (merits if shown is None else shown)[order])

    @classmethod
    def of_features(cls, owners: Integers, taken: list[int], scores: list[float]) -> Ranking:
        """A variable enters with the first of its features. Those never taken come last."""
        order = np.concatenate([owners[taken], owners])
        first = np.sort(np.unique(order, return_index=True)[1])
        return cls(order[first], np.concatenate([scores, np.full(len(owners), np.nan)])[first])
