"""Tests of the discriminant axes, for Gaussian classes that share one covariance."""

import numpy as np
import scipy

from analytics.arrays import Floats


@np.errstate(divide="ignore")
def wilks_tests(eigenvalues: Floats, n: int, rank: int, classes: int) -> dict[str, Floats]:
    """Entry i of `wilks` and `rao_f` tests axis i with all after it; of `gain_chi2`, it alone."""
    before = np.arange(len(eigenvalues))
    p, h = rank - before, classes - 1 - before
    size = n - 1 - (rank + classes) / 2
    wilks = np.cumprod(1 - eigenvalues[::-1])[::-1]

    t = np.sqrt(np.where(p * h > 2, (p**2 * h**2 - 4) / np.maximum(p**2 + h**2 - 5, 1), 1))
    df1, df2 = p * h, size * t - p * h / 2 + 1
    rao_f = (wilks ** (-1 / t) - 1) * df2 / df1

    # Bartlett's χ² for axis i and after, less the one for the axes after it.
    gain, gain_df = -size * np.log1p(-eigenvalues), p + h - 1
    return {
        "wilks": wilks,
        "rao_f": rao_f,
        "rao_df1": df1,
        "rao_df2": df2,
        "rao_p": scipy.special.fdtrc(df1, df2, rao_f),
        "gain_chi2": gain,
        "gain_df": gain_df,
        "gain_p": scipy.special.chdtrc(gain_df, gain),
    }
