import atexit
import functools
import itertools

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.testing import assert_allclose

from analytics.spark import connect

ROWS, HELD = 1200, 200
# Two partitions are empty, one has a single row, and the others are several batches long.
CUTS = [0, 0, 400, 401, 401, 900, ROWS]


@functools.cache
def session():
    """One real `local[2]` Spark for the whole run."""
    spark = connect("local[2]")
    spark.conf.set("spark.sql.execution.arrow.maxRecordsPerBatch", 150)
    spark.conf.set("spark.sql.shuffle.partitions", 2)
    atexit.register(spark.stop)
    return spark


def households():
    """Sorted by class, so that most partitions lack some class and some modality."""
    random = np.random.default_rng(7)
    group = np.repeat([0, 1, 2], [350, 600, 250])
    x = random.normal(size=(ROWS, 4)) @ random.normal(size=(4, 4)) + group[:, None] * [1, 0, 2, -1]
    frame = pd.DataFrame(x, columns=["income", "rent", "area", "a.b `c`"])
    frame.insert(0, "name", [f"home {i}" for i in range(ROWS)])
    frame["area"] += 1e4
    frame["value"] = np.exp(random.normal(size=ROWS) + group**2)
    frame["class"] = np.array(["town", "suburb", "country"])[group]
    frame["heating"] = np.array(["gas", "wood", "oil", "solar"])[
        group + random.integers(0, 2, ROWS)
    ]
    frame["tenure"] = np.where(x[:, 0] + random.normal(size=ROWS) > 1, "owner", "tenant")
    frame["floor"] = group + random.integers(0, 3, ROWS)
    frame["street"] = [f"street {i}" for i in random.integers(0, 150, ROWS)]
    frame["w"] = random.gamma(2, size=ROWS)
    for j in range(3):
        frame[f"n{j}"] = random.poisson(0.5 + ((group + j) % 3)).astype("int32")
    for name, share in {
        "income": 0.1,
        "area": 0.05,
        "class": 0.02,
        "tenure": 0.1,
        "w": 0.02,
    }.items():
        frame.loc[random.random(ROWS) < share, name] = None
    frame.loc[:420, "area"] = None  # whole partitions without a value
    frame.loc[::97, "w"] = 0
    frame.loc[1100, "heating"] = "peat"
    return frame


def write_partitions(spark, frame, folder):
    """A DataFrame whose partitions are the rows between `CUTS`."""
    table, parts = pa.Table.from_pandas(frame, preserve_index=False), []
    for number, (start, end) in enumerate(itertools.pairwise(CUTS)):
        pq.write_table(table.slice(start, end - start), folder / f"{number}.parquet")
        parts.append(spark.read.parquet(str(folder / f"{number}.parquet")))
    return functools.reduce(lambda one, other: one.union(other), parts)


def assert_same(ours, local):
    """Every figure of a result on Spark equals the local engine's, to 1e-9."""

    def close(one, other, name):
        assert_allclose(one, other, rtol=1e-9, atol=1e-9, err_msg=name)

    assert (ours.n, ours.k, ours.problem.roles) == (local.n, local.k, local.problem.roles)
    close(ours.eigenvalues, local.eigenvalues, "eigenvalues")
    close(ours.percent, local.percent, "percent")
    assert ours.statistics.keys() == local.statistics.keys()
    for name, value in local.statistics.items():
        close(ours.statistics[name], value, name)
    assert ours.cloud_names == local.cloud_names
    for name, cloud in local.clouds.items():
        assert list(ours.clouds[name].labels) == list(cloud.labels)
        for measure, values in cloud.measures.items():
            close(ours.clouds[name].measures[measure], values, f"{name} {measure}")
    for held, every in ((ours.rows, local.rows), (ours.sup_rows, local.sup_rows)):
        if every is not None:
            places = np.searchsorted(every.rows.numbers, held.rows.numbers)
            assert held.labels == every.names(places)
            close(held.coord, every.coord[places], "rows")
            close(held.cos2, every.cos2[places], "rows' cos2")


def said(result):
    return {notice.code: notice.values for notice in result.notices}


def jobs_run(spark):
    return spark.sparkContext._jsc.sc().dagScheduler().nextJobId()
