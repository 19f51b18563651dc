"""A sample drawn on Spark is resampled as the same local one is."""

import pytest

from analytics import analyse
from analytics.findings.stability import stability_of


@pytest.mark.parametrize(
    "design",
    [
        {"sample": "stratified", "n": 90, "strata": ["heating", "tenure"], "allocation": "equal"},
        {"sample": "cluster", "n": 3, "cluster": "street"},
    ],
    ids=str,
)
def test_resamples_follow_the_design(remote, local, design):
    ours, expected = (
        stability_of(analyse(table, method="pca", **design), 20) for table in (remote, local)
    )
    assert ours.eigenvalues == pytest.approx(expected.eigenvalues)
