"""Starting Spark, and giving its executors this package."""

import atexit
import os
import re
import shutil
import socket
import sys
import tempfile
import warnings
import zipfile
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from analytics.messages import InputError

if TYPE_CHECKING:
    from pyspark import SparkContext
    from pyspark.sql import SparkSession

LOOPBACK = "127.0.0.1"
MASTER = re.compile(r"local(\[(\*|\d+)(, *\d+)?\])?|yarn|(spark|k8s)://.+")
CONNECT_SECONDS = 5
# Unless the site's configuration says otherwise.
SQL_DEFAULTS = {
    # Spark would cut files by the cores at hand: rows would be renumbered when a worker left.
    "spark.sql.files.minPartitionNum": "8",
    "spark.sql.execution.arrow.maxRecordsPerBatch": "25000",
    # For CSV in Windows encodings.
    "spark.sql.legacy.javaCharsets": "true",
}


def ignore_pandas_warning() -> None:
    """It is about conversions to pandas, and none is made."""
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")


def connect(master: str) -> SparkSession:
    """A session on `master`, such as `local[4]` or `spark://host:7077`."""
    ignore_pandas_warning()
    try:
        from py4j.protocol import Py4JError
        from pyspark.errors import PySparkException
        from pyspark.sql import SparkSession
    except ImportError:
        raise InputError("spark_missing") from None
    if not MASTER.fullmatch(master):
        raise InputError("spark_bad_master", master=master)
    home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=str(Path(home, "bin")) if home else None):
        raise InputError("java_missing")

    # Spark's web page has no password, and shows paths and plans.
    options = {"spark.ui.enabled": False, "spark.ui.showConsoleProgress": sys.stderr.isatty()}
    builder = SparkSession.builder.master(master).appName("Factoscope").config(map=dict(options))
    if master.startswith("local") or _reached_host(master) in (LOOPBACK, "localhost"):
        os.environ.setdefault("SPARK_LOCAL_IP", LOOPBACK)
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    os.environ.setdefault(
        "LOG4J_CONFIGURATION_FILE", str(Path(__file__).with_name("log4j2.properties"))
    )
    try:
        session = builder.getOrCreate()
    except (Py4JError, PySparkException) as error:
        raise InputError("spark_not_started", master=master, reason=cause(error)) from error
    for key, value in SQL_DEFAULTS.items():
        if session.conf.get(key, None) is None:
            session.conf.set(key, value)
    return session


def _reached_host(master: str) -> str | None:
    """Knocks at a standalone master, since Spark takes a minute to give up on one."""
    if not master.startswith("spark://"):
        return None
    for address in master.removeprefix("spark://").split(","):
        try:
            url = urlsplit(f"//{address}")
            if not (url.hostname and url.port):
                raise ValueError(address)
            socket.create_connection((url.hostname, url.port), CONNECT_SECONDS).close()
        except ValueError:
            raise InputError("spark_bad_master", master=master) from None
        except OSError as error:
            reason = error.strerror or str(error)
        else:
            return url.hostname
    raise InputError("spark_unreachable", master=master, reason=reason)


def cause(error: Exception) -> str:
    """The line of a Java or Python stack trace that says what went wrong."""
    text = str(error)
    if "Traceback (most recent" in text:
        return text.strip().splitlines()[-1][:300]
    if java := getattr(error, "java_exception", None) or getattr(error, "_origin", None):
        while java.getCause() is not None:
            java = java.getCause()
        text = java.getMessage() or java.toString()
    return (text.strip().partition("\n")[0] or type(error).__name__).rstrip(".")[:300]


@cache
def ship(context: SparkContext) -> None:
    """Executors run the driver's own copy of `analytics`, so the two cannot differ."""
    folder = tempfile.mkdtemp(prefix="factoscope-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    package = Path(__file__).parents[1]
    with zipfile.ZipFile(archive := Path(folder, "factoscope-analytics.zip"), "w") as bundle:
        for module in package.rglob("*.py"):
            bundle.write(module, module.relative_to(package.parent))
    context.addPyFile(str(archive))
