"""A class of thirty on one server, and ten million rows. These have bounds rather than peers."""

import json
import os
import random
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain, count, takewhile
from pathlib import Path

import psutil
import requests

from analytics.settings import Settings
from benchmarks.servers import Server, factoscope
from benchmarks.timing import Comparison, measurements, write_csv

CLIENTS, PAUSE, DURATION = 30, 2, 60
GB = 2**30


def ask(
    session: requests.Session, server: Server, query: str, patient: bool = False, ticket: int = 1
) -> dict:
    """The request that the browser makes for a link. A newer one may cancel a patient one."""
    address = {
        "path": "/",
        "query": query,
        "tab": str(id(session)),
        "ticket": ticket,
        "patient": patient,
    }
    body = {
        "output": "reply.data",
        "outputs": {"id": "reply", "property": "data"},
        "inputs": [{"id": "address", "property": "data", "value": address}],
        "changedPropIds": ["address.data"],
    }
    response = session.post(f"{server.address}/_dash-update-component", json=body)
    response.raise_for_status()
    if patient and response.status_code == 204:
        return {}
    reply = json.loads(response.content)["response"]["reply"]["data"]
    assert '"className":"error"' not in reply["tree"], query
    assert reply["query"] == Settings.from_query(query).query()
    return reply


def any_view(chance: random.Random) -> str:
    x, y = chance.sample(range(1, 6), 2)
    method = chance.choice(["method=pca", "method=pca&scale=centered", "method=lda"])
    return f"data=texture&{method}&omit=A{chance.randint(1, 40)}&x={x}&y={y}"


def student(server: Server, number: int, start: threading.Barrier) -> list[float]:
    """The time to each view's figures. As in a browser, the slow parts are asked for next, and
    the following gesture does not wait for them."""
    chance, times, query, later = random.Random(number), [], "data=texture", []
    with requests.Session() as session, ThreadPoolExecutor(2) as pool:
        start.wait()
        first = time.perf_counter()
        for turn in range(1, DURATION // PAUSE + 1):
            asked = time.perf_counter()
            unfinished = ask(session, server, query, ticket=turn)["unfinished"]
            times.append(time.perf_counter() - asked)
            if unfinished:
                later.append(pool.submit(ask, session, server, query, True, turn))
            query = any_view(chance)
            time.sleep(max(0, first + PAUSE * (turn + number / CLIENTS) - time.perf_counter()))
    for job in later:
        job.result()
    return times


def classroom(server: Server) -> float:
    start = threading.Barrier(CLIENTS)
    with ThreadPoolExecutor(CLIENTS) as pool:
        times = list(chain(*pool.map(lambda n: student(server, n, start), range(CLIENTS))))
    return statistics.quantiles(times, n=20)[-1]


@contextmanager
def factorising(server: Server, data: str) -> Iterator[None]:
    done = threading.Event()

    def work() -> None:
        with requests.Session() as session:
            for seed in takewhile(lambda _: not done.is_set(), count()):
                ask(session, server, f"data={data}&method=nmf&k=10&seed={seed}")

    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(work)
        try:
            yield
        finally:
            done.set()
        job.result()


def private_bytes(server: Server) -> int:
    memory = psutil.Process(server.pid).memory_info()
    return memory.rss - memory.shared


def upload_to_plane(path: Path) -> tuple[float, int]:
    """On a new server: the time, and the peak of private memory."""
    with factoscope() as server, requests.Session() as session, ThreadPoolExecutor(1) as pool:
        ask(session, server, "", patient=True)
        start, peak = time.perf_counter(), 0
        job = pool.submit(lambda: ask(session, server, f"data={server.upload(path)}"))
        while not job.done():
            peak = max(peak, private_bytes(server))
            time.sleep(0.02)
        job.result()
        return time.perf_counter() - start, peak


def measure() -> Iterator[Comparison | str]:
    with tempfile.TemporaryDirectory() as folder:
        with factoscope() as server:
            yield Comparison(
                "30 clients on texture, 95th percentile", classroom(server), "the bound", 0.5, 1
            )
        with factoscope() as server, requests.Session() as session:
            counts = write_csv(
                measurements(100_000, 100).iloc[:, :-1].abs(), Path(folder, "nmf.csv")
            )
            with factorising(server, server.upload(counts)):
                yield Comparison(
                    "The same, beside NMF of 100,000 × 100", classroom(server), "the bound", 0.5, 1
                )
        with factoscope() as server, requests.Session() as session:
            chance, memory = random.Random(0), []
            for number in range(1, 1001):
                ask(session, server, f"{any_view(chance)}&sup_row={number}", patient=True)
                memory += [f"{private_bytes(server) / GB:.2f}"] * (number % 250 == 0)
            work = "Private memory after 250, 500, 750 and 1,000 settings"
            yield f"| {work} | {', '.join(memory)} GB | | | | flat |"

        million = write_csv(measurements(1_000_000), Path(folder, "million.csv"))
        ten_million = Path(folder, "ten-million.csv")
        header, _, body = million.read_bytes().partition(b"\n")
        with ten_million.open("wb") as file:
            file.writelines([header, b"\n", *[body] * 10])
        os.environ["FACTOSCOPE_MAX_FILE_MB"] = "8192"
        (short, _), (long, peak) = upload_to_plane(million), upload_to_plane(ten_million)
        yield Comparison("Upload to plane, 10M × 40", long, "Factoscope on 1M", short, 1 / 12)
        yield f"| Peak private memory, 10M × 40 | {peak / GB:.2f} GB | | | | under 2 GB |"
