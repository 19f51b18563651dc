import pytest

from analytics.spark import from_spark
from analytics.table.reading import read_table
from tests.spark.helpers import HELD, households, session, write_partitions


@pytest.fixture(scope="session")
def spark():
    return session()


@pytest.fixture(scope="session")
def frame():
    return households()


@pytest.fixture(scope="session")
def parquet(frame, tmp_path_factory):
    path = tmp_path_factory.mktemp("spark") / "households.parquet"
    frame.to_parquet(path)
    return path


@pytest.fixture(scope="session")
def local(parquet):
    return read_table(parquet)


@pytest.fixture(scope="session")
def partitioned(spark, frame, tmp_path_factory):
    return write_partitions(spark, frame, tmp_path_factory.mktemp("parts"))


@pytest.fixture(scope="session")
def remote(partitioned):
    """The same table on Spark, of which the driver holds a sixth."""
    return from_spark(partitioned, held=HELD)
