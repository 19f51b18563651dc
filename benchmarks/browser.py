"""From a gesture to the repainted figures, in Chromium, beside a plain Dash page."""

import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.servers import Server, factoscope, running
from benchmarks.timing import Comparison, measurements, write_csv
from tests.browser.driving import Visitor, start_chromium

# Starts the clock at the next click or choice of file; stops it one frame after each of the graphs
# has drawn other data than it holds now.
STOPWATCH = """
const plot = id => document.querySelector(`#${id} .js-plotly-plot`);
const before = arguments[0].map(id => [id, plot(id)?.calcdata]);
window.lap = new Promise(resolve => {
  let start;
  for (const type of ['click', 'change'])
    document.addEventListener(type, () => start ??= performance.now(), {capture: true, once: true});
  (function watch() {
    const redrawn = ([id, old]) => plot(id)?.calcdata?.length && plot(id).calcdata !== old;
    const stop = () => {
      // WebGL draws in another process; reading a pixel waits until it has.
      for (const canvas of document.querySelectorAll('.gl-canvas-context')) {
        const gl = canvas.getContext('webgl');
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      }
      resolve(performance.now() - start);
    };
    if (start && before.every(redrawn)) Promise.all(
      [...document.querySelectorAll('#plane image')].map(image => image.decode().catch(() => {}))
    ).then(() => requestAnimationFrame(() => setTimeout(stop)));
    else requestAnimationFrame(watch);
  })();
});
"""
OUR_CLICK = (
    '[data-control="scale"] :is([data-value="normed"], [data-value="centered"]):not(.chosen)'
)
ALL_THREE = ("plane", "variables", "scree")


def lap(user: Visitor, graphs: Sequence[str], selector: str, file: Path | None = None) -> float:
    time.sleep(1)  # lets whatever follows the last gesture finish
    user.script(STOPWATCH, list(graphs))
    if file:
        user.find(selector).send_keys(str(file))
    else:
        user.script("document.querySelector(arguments[0]).click()", selector)
    return user.driver.execute_async_script("window.lap.then(arguments[0])") / 1000


def arrive(user: Visitor, server: Server, link: str = "/") -> None:
    user.driver.get(server.address + link)
    user.find("#plane .js-plotly-plot .main-svg")


def clicks(user: Visitor, graphs: Sequence[str], selector: str) -> float:
    return statistics.median(lap(user, graphs, selector) for _ in range(9))


def drops(user: Visitor, server: Server, files: Sequence[Path]) -> float:
    times = []
    for file in files:
        arrive(user, server)
        times.append(lap(user, ["plane"], "#upload input", file))
    return statistics.median(times)


def measure() -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as folder, start_chromium() as driver, factoscope() as ours:
        driver.set_script_timeout(120)
        user = Visitor(driver, ours.address)
        files = [
            write_csv(measurements(100_000, seed=i), Path(folder, f"{i}.csv")) for i in range(5)
        ]
        with running("-m", "benchmarks.plain_page", "{port}") as plain:
            plain_drop, plain_click = drops(user, plain, files), clicks(user, ["plane"], "#scale")
        yield Comparison(
            "Drop to plane, 100,000 × 40",
            drops(user, ours, files),
            "plain Dash page",
            plain_drop,
            3,
        )

        large = ours.upload(write_csv(measurements(1_000_000), Path(folder, "large.csv")))
        arrive(user, ours, f"/?data={large}")
        # Each click is on a choice of variables not seen before, so the rows are projected anew.
        times = []
        for j in range(9):
            user.script(f"factoscope.change({{omit: 'v{j}', scale: null}})")
            times.append(lap(user.settle(), ["plane"], OUR_CLICK))
        peer = "plain Dash page, 100,000 rows"
        yield Comparison("Click to plane, 1M × 40", statistics.median(times), peer, plain_click, 3)

        for name in ("iris", "texture"):
            with running("-m", "benchmarks.plain_page", "{port}", name) as bare:
                arrive(user, bare)
                bare_click = clicks(user, ["plane"], "#scale")
            arrive(user, ours, f"/?data={name}")
            work, peer = f"Click to three figures, {name}", "bare Dash page, one plane"
            yield Comparison(work, clicks(user, ALL_THREE, OUR_CLICK), peer, bare_click, 1 / 2)
