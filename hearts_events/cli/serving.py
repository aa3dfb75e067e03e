"""Starting Streamlit: on loopback unless told otherwise, and with no usage statistics."""

import json
import os
import socket
import threading
import time
import webbrowser
from contextlib import suppress
from importlib.resources import files
from urllib.parse import urlsplit

from hearts_events import limits
from hearts_events.cli.output import warn
from hearts_events.errors import HeartsError
from hearts_events.services.access import keys
from hearts_events.services.access.site import VARIABLE, Site, is_every_address, site_at
from hearts_events.services.keeping.store import Store

_FIRST_PORT = 8501


def serve(
    store: Store, address: str, port: int | None, public_url: str | None, open_browser: bool
) -> None:
    from streamlit.web import cli

    port = _free_port(address, [port] if port else list(range(_FIRST_PORT, _FIRST_PORT + 50)))
    site = site_at(address, port, public_url)
    os.environ["HEARTS_EVENTS_DB"] = str(store.path.resolve())
    os.environ[VARIABLE] = json.dumps(site)
    link = _announce(store, site)
    if open_browser:
        host = "localhost" if is_every_address(address) else address
        threading.Thread(target=_open_when_ready, args=(host, port, link), daemon=True).start()
    script = str(files("hearts_events.dashboard") / "shell" / "server.py")
    flags = [f"--{name}={value}" for name, value in _settings(site, port).items()]
    # Ctrl-C is the usual way to stop. Calling the command itself would turn it into an error.
    context = cli.main.make_context("streamlit", ["run", script, *flags])
    with suppress(KeyboardInterrupt), context:
        cli.main.invoke(context)


def _announce(store: Store, site: Site) -> str:
    """Gives the link with which the user gets in."""
    warn(f"The dashboard is at {site.url}, on the store {store.path}. Ctrl-C stops it.")
    if not site.needs_keys:
        return site.url
    keys.links_lead_to(store, site.url)
    link = keys.link_to(store, keys.key_for(store, "director"))
    warn("It opens only from a link. This is the director's, so keep it to yourself:")
    warn(link)
    warn("Its Keys page makes links for scorers and viewers.")
    if site.url.startswith("http:"):
        warn("The connection is not encrypted, so use it only on a network that you trust.")
    return link


def _settings(site: Site, port: int) -> dict[str, object]:
    return {
        "server.address": site.address,
        "server.port": port,
        # Headless skips Streamlit's request for an e-mail address; we open the browser ourselves.
        "server.headless": "true",
        "server.fileWatcherType": "none",
        "runner.postScriptGC": "false",  # A full collection after each click took half the time.
        "server.maxUploadSize": limits.UPLOAD // limits.MEGABYTE,
        # Flags outrank the user's own Streamlit settings, which could let other websites in.
        "server.enableCORS": "true",
        "server.corsAllowedOrigins": site.url,
        "server.enableXsrfProtection": "true",
        "server.xsrfCookieSameSite": "lax",
        "server.allowedHosts": "*",  # The gate checks the host, on our routes as well.
        "server.baseUrlPath": "",
        "server.enableStaticServing": "false",
        "server.enableAgentApi": "false",
        "client.allowedOrigins": site.url,
        "global.developmentMode": "false",
        "browser.serverAddress": urlsplit(site.url).hostname,
        "browser.gatherUsageStats": "false",
        "client.toolbarMode": "minimal",
        "client.showErrorDetails": "none",
        # The welcome would look up the machine's public address.
        "logger.hideWelcomeMessage": "true",
        # A pager always has a default, so restoring its page would print a warning.
        "global.disableWidgetStateDuplicationWarning": "true",
        "runner.magicEnabled": "false",
        # Else a session's next run starts beside the last, and both can act on one click.
        "runner.fastReruns": "false",
        "theme.light.primaryColor": "#1d6b48",
        "theme.dark.primaryColor": "#38996c",
        "theme.baseRadius": "8px",
    }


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
