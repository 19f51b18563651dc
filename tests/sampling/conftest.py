import numpy as np
import pytest

from analytics.rows import Rows
from analytics.table import Nominal, Quantity, Table


@pytest.fixture(scope="session")
def population():
    """2,000 rows in three unequal regions and 200 unequal villages, both of which move `y`."""
    random = np.random.default_rng(1)
    region = random.permutation(np.repeat([0, 1, 2], [1400, 500, 100]))
    village = random.integers(200, size=2000)
    y = 3 * region + (1 + region) * random.normal(size=2000) + 2 * random.normal(size=200)[village]
    columns = (
        Quantity("y", y),
        Quantity("x", y + 3 * random.normal(size=2000)),
        Quantity("z", random.normal(size=2000) - region),
        Quantity("gappy", np.where(random.random(2000) < 0.3, np.nan, y)),
        Nominal.of("region", region, ["north", "south", "isles"]),
        Nominal.of("village", village, [f"v{i}" for i in range(200)]),
    )
    return Rows.of(Table(columns))
