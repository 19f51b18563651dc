"""Each group's centre and 95 % ellipse on a plane."""

from dataclasses import dataclass

import numpy as np
import scipy

from analytics.arrays import Floats, Integers, ratio

LEVEL = 0.95
VERTICES = 73


@dataclass(frozen=True, eq=False)
class GroupSpread:
    """One entry per group."""

    # The effective number of rows (Kish): unequal weights know less than their count.
    sizes: Floats
    centres: Floats
    covariances: Floats

    @classmethod
    def of(cls, x: Floats, y: Floats, codes: Integers, masses: Floats, groups: int) -> GroupSpread:
        codes = codes.astype(np.intp)
        mass = np.bincount(codes, masses, groups)

        def means(values: Floats) -> Floats:
            return ratio(np.bincount(codes, masses * values, groups), mass)

        centre_x, centre_y = means(x), means(y)
        dx, dy = x - centre_x[codes], y - centre_y[codes]
        xy = means(dx * dy)
        covariances = np.array([[means(dx * dx), xy], [xy, means(dy * dy)]]).transpose(2, 0, 1)
        return cls(ratio(mass, means(masses)), np.column_stack([centre_x, centre_y]), covariances)

    def ellipse(self, group: int, of_mean: bool) -> Floats | None:
        """The outline that holds 95 % of a Gaussian group's rows, or its true mean (Hotelling)."""
        n = self.sizes[group]
        if n < 2.999:
            return None
        if of_mean:
            squared_radius = 2 / (n - 2) * scipy.special.fdtri(2, n - 2, LEVEL)
        else:
            squared_radius = n / (n - 1) * scipy.special.chdtri(2, 1 - LEVEL)
        variances, directions = np.linalg.eigh(self.covariances[group])
        angles = np.linspace(0, 2 * np.pi, VERTICES)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        radii = np.sqrt(squared_radius * np.maximum(variances, 0))
        return np.asarray(self.centres[group] + (circle * radii) @ directions.T)
