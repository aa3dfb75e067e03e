"""A real dashboard on loopback, and a browser to drive it. The benchmark uses these too."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright import sync_api

CHROMIUM = (
    os.environ.get("HEARTS_EVENTS_CHROMIUM")
    or shutil.which("chromium-headless-shell")  # It opens a page in two thirds of the time.
    or shutil.which("chromium")
)
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--process-per-site",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def dashboard(
    store, command=(sys.executable, "-m", "hearts_events"), *more, cwd=None, keys=False, port=0
):
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    arguments = ["dashboard", "--no-browser", "--port", str(port), "--db", str(store), *more]
    arguments += ["--public-url", f"http://127.0.0.1:{port}"] if keys else []
    environment = os.environ | {"HEARTS_EVENTS_KEPT": f"{store}-kept"}
    with subprocess.Popen([*command, *arguments], cwd=cwd, env=environment) as server:
        try:
            _wait_for(port, server)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def _wait_for(port, server):
    for _ in range(600):
        assert server.poll() is None, "the dashboard stopped"
        try:
            return socket.create_connection(("127.0.0.1", port)).close()
        except OSError:
            time.sleep(0.1)
    raise TimeoutError("the dashboard did not start")


@contextmanager
def browser():
    with sync_api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        try:
            yield chromium
        finally:
            chromium.close()


class expect:
    """Playwright's `expect`, with a second look at a page that was still being drawn.

    Streamlit keeps the old elements beside the new ones until its script ends, and Playwright
    fails at once, without waiting, when a locator finds several.
    """

    def __init__(self, target):
        self._target = target

    def __getattr__(self, name):
        assertion = getattr(sync_api.expect(self._target), name)

        def check(*arguments, **options):
            try:
                assertion(*arguments, **options)
            except AssertionError as failure:
                if "strict mode violation" not in str(failure):
                    raise
                wait_until_drawn(self._target.page)
                assertion(*arguments, **options)

        return check


def wait_until_drawn(page):
    page.locator("[data-test-script-state=notRunning]").wait_for()


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def steady_box(page, label):
    box = page.get_by_role("combobox", name=label)
    # A list of choices closes if the page scrolls, so the scrolling is done first.
    box.evaluate("box => box.scrollIntoView({block: 'center', behavior: 'instant'})")
    page.wait_for_timeout(500)
    return box


def choose(page, label, choice):
    steady_box(page, label).click()
    click(page, choice, "option")


def upload(page, *files):
    page.goto("/check")
    page.locator("input[type=file]").set_input_files(files)


def download(page, name):
    with page.expect_download() as started:
        click(page, name)
    return Path(started.value.path()).read_text(encoding="utf-8")


def at_step(page, step):
    expect(page.locator(".replay")).to_have_attribute("data-step", str(step))
    expect(page).to_have_url(re.compile(rf"step={step}\b"))


class Connection:
    """A page's connection to the dashboard, which a test can drop. Make it before `goto`."""

    def __init__(self, page):
        self.sent_to_page, self._up, self._sockets = [], True, []
        page.route_web_socket(re.compile("/_stcore/stream"), self._opened)

    def _opened(self, socket):
        if not self._up:
            socket.close()
            return
        server = socket.connect_to_server()
        self._sockets += [socket, server]
        socket.on_message(lambda message: self._up and server.send(message))
        server.on_message(lambda message: self._to_page(socket, message))

    def _to_page(self, socket, message):
        if self._up:
            self.sent_to_page.append(message)
            socket.send(message)

    def drop(self):
        """As a real one does, it fails in silence: both ends go on sending."""
        self._up = False

    def restore(self):
        self._up = True
        sockets, self._sockets = self._sockets, []
        for each in sockets:
            each.close()


def leave_and_return(page):
    """To another page, and then Back."""
    page.wait_for_timeout(400)  # What is typed is sent after a pause.
    page.goto("/games")
    expect(page.get_by_role("heading", name="Games")).to_be_visible()
    page.go_back()


def illegible(page):
    """What is cut, covered or off the screen, in words."""
    return page.evaluate(Path(__file__).with_name("legibility.js").read_text(encoding="utf-8"))
