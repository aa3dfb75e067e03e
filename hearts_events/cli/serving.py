"""Starting Streamlit: on loopback unless told otherwise, and with no usage statistics."""

import os
import socket
import threading
import time
import webbrowser
from importlib.resources import files
from pathlib import Path

from hearts_events import limits
from hearts_events.cli.output import warn
from hearts_events.errors import HeartsError

_FIRST_PORT = 8501
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_THEME = {
    "light.primaryColor": "#1d6b48",
    "dark.primaryColor": "#38996c",
    "baseRadius": "8px",
}


def serve(store: Path, address: str, port: int | None, open_browser: bool) -> None:
    from streamlit.web import cli

    port = _free_port(address, [port] if port else list(range(_FIRST_PORT, _FIRST_PORT + 50)))
    host = "127.0.0.1" if address in ("0.0.0.0", "::") else address
    url = f"http://{f'[{host}]' if ':' in host else host}:{port}"
    os.environ["HEARTS_EVENTS_DB"] = str(store.resolve())
    settings = {
        "server.address": address,
        "server.port": port,
        # Headless skips Streamlit's request for an e-mail address; we open the browser ourselves.
        "server.headless": "true",
        "server.fileWatcherType": "none",
        "server.maxUploadSize": limits.UPLOAD // limits.MEGABYTE,
        "browser.serverAddress": host,
        "browser.gatherUsageStats": "false",
        "client.toolbarMode": "minimal",
        "client.showErrorDetails": "none",
        "logger.hideWelcomeMessage": "true",
        # A pager always has a default, so restoring its page would print a warning.
        "global.disableWidgetStateDuplicationWarning": "true",
        "runner.magicEnabled": "false",
        # Else a session's next run starts beside the last, and both can act on one click.
        "runner.fastReruns": "false",
    } | {f"theme.{name}": value for name, value in _THEME.items()}
    warn(f"The dashboard is at {url}, on the store {store}. Ctrl-C stops it.")
    if open_browser:
        threading.Thread(target=_open_when_ready, args=(host, port, url), daemon=True).start()
    script = str(files("hearts_events.dashboard") / "server.py")
    flags = [f"--{name}={value}" for name, value in settings.items()]
    if address in _LOOPBACK:
        # Else a web page could reach the store by pointing a name of its own at 127.0.0.1.
        flags += [f"--server.allowedHosts={name}" for name in _LOOPBACK]
    cli.main(["run", script, *flags], prog_name="streamlit", standalone_mode=False)


def _free_port(address: str, ports: list[int]) -> int:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    problem = None
    for port in ports:
        try:
            socket.create_server((address, port), family=family).close()
        except OSError as error:
            problem = error.strerror
        else:
            return port
    raise HeartsError(f"cannot listen on {address}:{ports[0]} ({problem}); try another --port")


def _open_when_ready(host: str, port: int, url: str) -> None:
    for _ in range(300):
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            time.sleep(0.1)
        else:
            webbrowser.open(url)
            return
