"""Servers in their own processes, for benchmarks that go through HTTP."""

import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import requests


@dataclass(frozen=True)
class Server:
    address: str
    pid: int

    def upload(self, path: Path) -> str:
        with path.open("rb") as body:
            response = requests.post(f"{self.address}/datasets?name={path.name}", body)
        response.raise_for_status()
        return response.json()["id"]


@contextmanager
def running(*arguments: str) -> Iterator[Server]:
    """`arguments` follow `python`; `{port}` among them stands for a free port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, *(argument.format(port=port) for argument in arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                try:
                    requests.get(f"http://127.0.0.1:{port}/healthz")
                    break
                except requests.ConnectionError:
                    time.sleep(0.05)
            yield Server(f"http://127.0.0.1:{port}", process.pid)
        finally:
            process.terminate()


@contextmanager
def factoscope() -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory() as folder,
        running("app.py", "--port", "{port}", "--data-dir", folder) as server,
    ):
        yield server
