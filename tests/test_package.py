import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
USE = """
import pathlib, dashboard.server as server
assert pathlib.Path(server.__file__).is_relative_to(pathlib.Path.cwd())
client = server.create_app(pathlib.Path("data")).server.test_client()
assert "assets/link.js" in client.get("/").text
assert client.get("/assets/icons/flip.svg").status_code == 200
assert client.get("/result.json?data=texture&head=0&lang=fr").json["n"] == 5500
assert "Factoscope" in client.get("/report.html").text
"""


def test_the_wheel_serves_the_app_away_from_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
    assert "factoscope = dashboard.cli:main" in next(site.glob("*/entry_points.txt")).read_text()
    subprocess.run(
        [sys.executable, "-c", USE], cwd=site, check=True, env=os.environ | {"PYTHONPATH": ""}
    )
