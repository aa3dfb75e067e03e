"""The web server's entry point.

Opened at /replay, Streamlit's page first looks for its server under /replay/, and logs two
errors. Telling it where the server is spares every deep link those.
"""

import json
import os
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from hearts_events.services.access.site import VARIABLE, Site
from hearts_events.services.table.warming import warming_up

# By name, because this folder is a package only once it is installed.
_COOKIE = import_module("hearts_events.dashboard.shell.kept").COOKIE
_KEPT_FILES = import_module("hearts_events.dashboard.shell.kept_files")
_LENGTH_ROUTE = import_module("hearts_events.dashboard.widgets.watching").LENGTH_ROUTE
_SCRIPT_ROUTE = import_module("hearts_events.dashboard.widgets.components").SCRIPT_ROUTE
_PAD_ROUTE = import_module("hearts_events.dashboard.pages.record.calling").ROUTE
_BOARD_ROUTES = import_module("hearts_events.dashboard.widgets.board").ROUTES
_PAGES = import_module("hearts_events.dashboard.shell.frame").PAGES
_GATE = import_module("hearts_events.dashboard.shell.gate").Gate
_SITE = Site(*json.loads(os.environ[VARIABLE]))
_WHERE = '<head><script>window.__streamlit = {BACKEND_BASE_URL: location.origin + "/"}</script>'


def _page(request: Request) -> HTMLResponse:
    page = (files("streamlit") / "static" / "index.html").read_text(encoding="utf-8")
    return HTMLResponse(page.replace("<head>", _WHERE, 1), headers={"Cache-Control": "no-cache"})


async def _name_the_browser(request: Request, call_next: RequestResponseEndpoint) -> Response:
    """The cookie under which `kept` holds what this browser has typed."""
    response = await call_next(request)
    if "text/html" in response.headers.get("content-type", ""):
        response.set_cookie(
            _COOKIE,
            request.cookies.get(_COOKIE) or secrets.token_hex(16),
            max_age=_KEPT_FILES.SECONDS_KEPT,
            secure=_SITE.url.startswith("https:"),
            httponly=True,
            samesite="lax",  # A strict cookie is withheld when a link is followed from elsewhere.
        )
    return response


@asynccontextmanager
async def _while_serving(_: object) -> AsyncIterator[None]:
    _KEPT_FILES.sweep()
    with warming_up():
        yield


if _SITE.needs_keys:
    import_module("hearts_events.dashboard.shell.callers").require_keys(_SITE)

app = st.App(
    Path(__file__).with_name("app.py"),
    lifespan=_while_serving,
    routes=[
        _LENGTH_ROUTE,
        _PAD_ROUTE,
        *_BOARD_ROUTES,
        _SCRIPT_ROUTE,
        *(Route(f"/{name}", _page) for name in _PAGES),
    ],
    middleware=[
        Middleware(_GATE, site=_SITE),
        Middleware(BaseHTTPMiddleware, dispatch=_name_the_browser),
    ],
)
