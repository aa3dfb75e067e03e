"""A real dashboard on loopback, and a browser to drive it. The benchmark uses these too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = os.environ.get("HEARTS_EVENTS_CHROMIUM") or shutil.which("chromium")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def dashboard(store, command=(sys.executable, "-m", "hearts_events"), *more, cwd=None):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = ["dashboard", "--no-browser", "--port", str(port), "--db", str(store), *more]
    with subprocess.Popen([*command, *arguments], cwd=cwd) as server:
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
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        try:
            yield chromium
        finally:
            chromium.close()
