"""Progress, cancellation and failures."""

import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from analytics import InputError, analyse
from analytics.progress import CancelledError, Watch, watched
from analytics.spark import from_spark, published, read_path
from dashboard.cli import main


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_job_shows_progress_and_can_be_cancelled(spark):
    # The last partition would take an hour.
    pause = "java_method('java.lang.Thread', 'sleep', if(id < 30, 0L, 360000L))"
    frame = spark.range(40, numPartitions=4).selectExpr("sin(id) as a", f"{pause} as b")
    watch, tracker = Watch(), spark.sparkContext.statusTracker()

    def work():
        with watched(watch):
            from_spark(frame)

    with ThreadPoolExecutor(1) as thread:
        job = thread.submit(work)
        try:
            wait_until(lambda: watch.fraction == 0.75 or job.done())
        finally:
            watch.cancelled = True
        with pytest.raises(CancelledError):
            job.result()
    wait_until(lambda: not tracker.getActiveJobsIds())


def test_a_failed_job_gives_its_cause(spark):
    frame = spark.range(4).selectExpr("id", "if(id < 3, id, raise_error('the disk is on fire'))")
    with pytest.raises(InputError, match=r"spark_failed.*the disk is on fire"):
        from_spark(frame)


def test_a_table_that_changes_is_not_mixed_with_its_old_self(spark, tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("a,b\n1.5,2\n3,5\n4,4\n10.25,7\n")
    table = read_path(spark, str(path))
    path.write_text("a,b\n1.5,2\n3,5\n4,4\n1,2\n6,7\n")
    with pytest.raises(InputError, match="spark_table_changed"):
        analyse(table, filter="a:min:2")


def test_visitors_never_learn_the_path_of_a_published_table(spark, frame, tmp_path, caplog):
    frame.to_parquet(path := tmp_path / "secret-place.parquet")
    table = published(spark, "homes", str(path))
    path.unlink()
    with pytest.raises(InputError) as error:
        table()
    assert (error.value.code, error.value.values) == ("spark_failed_discreetly", {})
    assert "secret-place" in caplog.text


def refusal(capsys, *arguments):
    assert main(arguments) == 2
    return capsys.readouterr().err


def test_missing_pyspark(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pyspark.sql", None)
    assert 'pip install ".[spark]"' in refusal(capsys, "run", "x.csv", "--spark", "local")


def test_missing_java(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    assert "needs Java 17" in refusal(capsys, "run", "x.csv", "--spark", "local")


def test_an_unreachable_master(capsys):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        master = f"spark://127.0.0.1:{deaf.getsockname()[1]}"
        assert "does not answer" in refusal(capsys, "run", "x.csv", "--spark", master)
    for master in ("spark://127.0.0.1", "local[two]", "cluster"):
        assert "not a Spark master" in refusal(capsys, "run", "x.csv", "--spark", master)


@pytest.mark.parametrize("table", ["sales", "=x.csv", "iris=x.csv", "a/b=x.csv"])
def test_a_published_table_needs_a_free_name(capsys, table):
    assert "NAME=PATH" in refusal(capsys, "--spark", "local", "--table", table)


def test_the_rest_of_the_product_never_loads_pyspark(tmp_path):
    script = (
        "import sys, pathlib, analytics, analytics.spark, dashboard.cli, dashboard.server;"
        "analytics.analyse('iris'); dashboard.server.create_app(pathlib.Path(sys.argv[1]));"
        "sys.exit('pyspark' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path], check=False).returncode == 0
