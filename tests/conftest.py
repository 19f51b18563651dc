import logging
import threading
from contextlib import ExitStack, contextmanager

import pytest

from tests.browser.driving import Visitor, chrome_options, start_chromium


def pytest_setup_options():
    """Dash's hook for the browser of `dash_duo`."""
    return chrome_options()


@contextmanager
def serving(data_dir, **options):
    from dashboard.server import create_app, listen

    app = create_app(data_dir, **options)
    server = listen(app, "127.0.0.1", 0)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()

    def close_all():
        for channel in list(server.active_channels.values()):
            channel.handle_close()
        server.close()

    try:
        yield f"http://127.0.0.1:{server.effective_port}{app.server.config['PREFIX']}"
    finally:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(close_all)  # sockets are closed by the thread that polls them
        thread.join()


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    """The app on a real server."""
    with serving(tmp_path_factory.mktemp("data")) as base:
        yield base


@pytest.fixture
def serve():
    """Starts a server of one's own: `with serve(folder, prefix="/x/") as address`."""
    return serving


@pytest.fixture
def client(tmp_path):
    """Requests without a browser."""
    from dashboard.server import create_app

    return create_app(tmp_path / "data").server.test_client()


@pytest.fixture(scope="session")
def chromium():
    with start_chromium() as driver:
        yield driver


@contextmanager
def visiting(driver, address, caplog):
    visitor = Visitor(driver, address)
    try:
        yield visitor
        foreign = visitor.foreign_requests()
    finally:
        errors = visitor.console_errors()
        driver.get("about:blank")
        driver.execute_cdp_cmd("Network.clearBrowserCookies", {})
        visitor.console_errors()
    assert errors == []
    assert foreign == []
    assert [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


@pytest.fixture
def visitor(chromium, address, caplog):
    """A new user. A console error, a server error or a request to another host fails the test."""
    with visiting(chromium, address, caplog) as user:
        yield user


@pytest.fixture
def newcomer(address, caplog):
    """Opens another browser: `newcomer()`, or `newcomer("fr")`."""
    with ExitStack() as stack:

        def arrive(lang="en"):
            driver = stack.enter_context(start_chromium(lang))
            return stack.enter_context(visiting(driver, address, caplog))

        yield arrive
