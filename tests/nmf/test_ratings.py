import numpy as np
import pandas as pd
import pytest

from analytics.factorisation.ratings import holds_ratings
from analytics.table.frames import from_frame

RANDOM = np.random.default_rng(0)
FULL = pd.DataFrame(RANDOM.integers(1, 6, (100, 12))).add_prefix("film")
GAPPY = FULL.mask(RANDOM.random(FULL.shape) < 0.8)


@pytest.mark.parametrize(
    ("frame", "expected"),
    [
        (GAPPY, True),
        (FULL, False),
        (GAPPY - 2, False),
        (GAPPY.assign(income=RANDOM.uniform(1e4, 1e5, 100)), False),
        (GAPPY.iloc[:, :3], False),
    ],
)
def test_ratings_are_gappy_marks_on_one_scale(frame, expected):
    assert holds_ratings(from_frame(frame).columns) is expected
