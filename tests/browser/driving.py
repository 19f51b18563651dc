"""Drives the app in Chromium the way a user does."""

import base64
import os
import shutil
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 90
SETTLED = """
const graphs = [...document.querySelectorAll('.graph')];
return document.documentElement.dataset.state === 'ready'
  && !document.documentElement.classList.contains('uploading')
  && !document.querySelector('.dash-graph--pending, .control:empty')
  && graphs.every(graph => graph.querySelector('.js-plotly-plot')?._fullLayout);
"""
# Dash hands a gesture on within a few frames.
FRAMES = "requestAnimationFrame(() => setTimeout(() => requestAnimationFrame(arguments[0]), 30))"
TRACES = """
const plain = values => values == null ? null : Array.from(values);
return document.querySelector(`#${arguments[0]} .js-plotly-plot`)._fullData.map(trace => ({
  type: trace.type, mode: trace.mode, name: trace.name, meta: trace.meta ?? {},
  x: plain(trace.x), y: plain(trace.y), z: plain(trace.z), customdata: plain(trace.customdata),
  text: Array.isArray(trace.text) ? trace.text : null, selected: plain(trace.selectedpoints),
}));
"""
PIXEL = """
const plot = document.querySelector(`#${arguments[0]} .js-plotly-plot`);
plot.scrollIntoView({block: 'nearest'});
const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect();
return arguments[1].map(([x, y]) =>
  [box.left + xaxis._offset + xaxis.d2p(x), box.top + yaxis._offset + yaxis.d2p(y)]
    .map(Math.round));
"""


def chrome_options(lang="en"):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or shutil.which("chromium-browser") or ""
    flags = ["--headless=new", "--enable-unsafe-swiftshader", "--disable-dev-shm-usage"]
    flags += ["--disable-background-networking", "--disable-component-update", "--no-first-run"]
    flags += ["--disable-sync", "--disable-quic", f"--accept-lang={lang}"]
    if getattr(os, "geteuid", lambda: 1)() == 0:
        flags.append("--no-sandbox")  # Chromium's sandbox refuses to start as root
    for flag in flags:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return options


def start_chromium(lang="en"):
    service = webdriver.ChromeService(shutil.which("chromedriver"))
    return webdriver.Chrome(chrome_options(lang), service)


class Visitor:
    """Every gesture returns once the page has caught up with the link."""

    def __init__(self, driver, base):
        self.driver = driver
        self.base = base.rstrip("/")
        self.resize(1440, 900)

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def until(self, condition):
        wait = WebDriverWait(self.driver, PATIENCE, 0.03, [StaleElementReferenceException])
        return wait.until(lambda _: condition())

    def settle(self):
        def steady():
            self.driver.execute_async_script(FRAMES)
            return self.script(SETTLED)

        self.until(lambda: steady() and steady())
        return self

    def open(self, link="/"):
        self.driver.get(link if "://" in link else self.base + link)
        return self.settle()

    @property
    def link(self):
        return self.driver.current_url

    @property
    def query(self):
        """The link's keys: a text each, or a list where the key repeats."""
        pairs = parse_qs(urlsplit(self.link).query, keep_blank_values=True)
        return {key: values[0] if len(values) == 1 else values for key, values in pairs.items()}

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector))[0]

    def text(self, selector="main"):
        return self.find(selector).text.replace("\u00a0", " ").replace("\u202f", " ")

    def click(self, target):
        element = self.find(target) if isinstance(target, str) else target
        self.script(
            "for (let e = arguments[0]; e = e.parentElement?.closest('details');)"
            "  if (arguments[0].tagName !== 'SUMMARY') e.open = true;"
            "arguments[0].scrollIntoView({block: 'center'})",
            element,
        )
        element.click()
        return self.settle()

    def press(self, text, within="body"):
        """Clicks the button or link that reads `text`."""
        buttons = f"{within} :is(button, a, summary)"
        finder = (
            "return [...document.querySelectorAll(arguments[0])]"
            ".find(e => e.textContent.trim().replaceAll('\u00a0', ' ') === arguments[1])"
        )
        return self.click(self.until(lambda: self.script(finder, buttons, text)))

    def choose(self, control, value):
        """A segmented control's value, or the label of an option in a list."""
        scope = f'[data-control="{control}"]'
        if not self.all(f"{scope} .dash-dropdown"):
            return self.click(f'{scope} [data-value="{value}"]')
        self.click(f"{scope} .dash-dropdown")
        for search in self.all(".dash-dropdown-search"):
            search.send_keys(value)
        options = ".dash-dropdown-content .dash-dropdown-option"
        self.until(lambda: [o for o in self.all(options) if o.text == value])[0].click()
        self.settle()
        if self.all(".dash-dropdown-content"):
            ActionChains(self.driver).send_keys(Keys.ESCAPE).perform()
        return self.settle()

    def slide(self, control, steps):
        """Moves a slider with the arrow keys."""
        thumb = self.find(f'[data-control="{control}"] [role=slider]')
        thumb.send_keys(*[Keys.RIGHT if steps > 0 else Keys.LEFT] * abs(steps))
        return self.settle()

    def type(self, control, text):
        box = self.find(f'[data-control="{control}"] input')
        self.click(box)
        box.send_keys(Keys.CONTROL, "a", Keys.NULL, Keys.DELETE, text, Keys.ENTER)
        return self.settle()

    def upload(self, path, zone="#upload"):
        self.find(f"{zone} input").send_keys(str(path))
        return self.settle()

    def traces(self, graph="plane"):
        return self.script(TRACES, graph)

    def points(self, graph="plane"):
        """The rows drawn: their coordinates by their number."""
        rows = [t for t in self.traces(graph) if t["meta"].get("click") == "row" or t["z"]]
        return {
            number: place
            for t in rows
            for number, *place in zip(
                t["customdata"] or (), *(t[a] for a in "xyz" if t[a]), strict=False
            )
        }

    def layout(self, graph="plane"):
        return self.script(f"return document.querySelector('#{graph} .js-plotly-plot').layout")

    def trace_out(self, graph, places):
        """Drags the mouse through places in the figure's own units; a single one is a click."""
        for i, (x, y) in enumerate(pixels := self.script(PIXEL, graph, places)):
            mouse = ActionChains(self.driver, duration=60)
            pointer = mouse.w3c_actions.pointer_action.move_to_location(x, y).pause(0.1)
            if i == 0:
                pointer.pointer_down()
            if i == len(pixels) - 1:
                pointer.pointer_up()
            mouse.perform()
        return self.settle()

    def lasso(self, graph, corners):
        self.script(f"document.querySelector('#{graph} [data-val=lasso]').click()")
        return self.settle().trace_out(graph, [*corners, corners[0]])

    def screenshot(self, path, whole=False):
        if whole:
            width, height = self.script("return [innerWidth, innerHeight]")
            clip = {"x": 0, "y": 0, "width": width, "scale": 1}
            clip["height"] = max(height, self.script("return document.body.scrollHeight"))
            options = {"captureBeyondViewport": True, "clip": clip}
            data = self.driver.execute_cdp_cmd("Page.captureScreenshot", options)["data"]
            return Path(path).write_bytes(base64.b64decode(data))
        return self.driver.save_screenshot(str(path))

    def console_errors(self):
        """Those logged since the last call."""
        return [e["message"] for e in self.driver.get_log("browser") if e["level"] == "SEVERE"]

    def requests(self):
        return self.script("return performance.getEntriesByType('resource').map(r => r.name)")

    def foreign_requests(self):
        own = urlsplit(self.base).netloc
        return [url for url in self.requests() if urlsplit(url).netloc not in (own, "")]
