"""From a gesture to the repainted figures, in Chromium, beside a plain Dash page."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks.servers import Server, factoscope, running
from benchmarks.timing import Comparison, in_turns, measurements, write_csv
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
CLICKS = 15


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


def drop(user: Visitor, server: Server, files: Iterator[Path]) -> float:
    arrive(user, server)
    return lap(user, ["plane"], "#upload input", next(files))


def click(user: Visitor, graphs: Sequence[str], selector: str, window: str) -> float:
    user.driver.switch_to.window(window)
    return lap(user, graphs, selector)


def measure() -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as folder, start_chromium() as driver, factoscope() as ours:
        driver.set_script_timeout(120)
        user, our_tab = Visitor(driver, ours.address), driver.current_window_handle
        driver.switch_to.new_window("tab")
        their_tab = driver.current_window_handle
        user.resize(1440, 900)
        their_click = partial(click, user, ["plane"], "#scale", their_tab)
        files = [
            write_csv(measurements(100_000, seed=i), Path(folder, f"{i}.csv")) for i in range(7)
        ]
        with running("-m", "benchmarks.plain_page", "{port}") as plain:
            mine, theirs = in_turns(
                partial(drop, user, ours, iter(files)),
                partial(drop, user, plain, iter(files)),
                len(files),
            )
            yield Comparison("Drop to plane, 100,000 × 40", mine, "plain Dash page", theirs, 3)

            large = ours.upload(write_csv(measurements(1_000_000), Path(folder, "large.csv")))
            driver.switch_to.window(our_tab)
            arrive(user, ours, f"/?data={large}")
            omitted = count()

            def new_click() -> float:
                """On a choice of variables not seen before, so the rows are projected anew."""
                driver.switch_to.window(our_tab)
                user.script(f"factoscope.change({{omit: 'v{next(omitted)}', scale: null}})")
                return lap(user.settle(), ["plane"], OUR_CLICK)

            mine, theirs = in_turns(new_click, their_click, CLICKS)
            peer = "plain Dash page, 100,000 rows"
            yield Comparison("Click to plane, 1M × 40", mine, peer, theirs, 3)

        for name in ("iris", "texture"):
            with running("-m", "benchmarks.plain_page", "{port}", name) as bare:
                arrive(user, bare)
                driver.switch_to.window(our_tab)
                arrive(user, ours, f"/?data={name}")
                our_click = partial(click, user, ALL_THREE, OUR_CLICK, our_tab)
                mine, theirs = in_turns(our_click, their_click, CLICKS)
            work, peer = f"Click to three figures, {name}", "bare Dash page, one plane"
            yield Comparison(work, mine, peer, theirs, 1 / 2)
