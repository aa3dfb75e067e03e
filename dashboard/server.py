"""The web server's entry point.

Opened at /replay, Streamlit's page first looks for its server under /replay/, and logs two
errors. Telling it where the server is spares every deep link those.
"""

from importlib.resources import files
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Route

_PAGES = ("replay", "check", "adjudicate", "record")
_WHERE = '<head><script>window.__streamlit = {BACKEND_BASE_URL: location.origin + "/"}</script>'


def _page(request: Request) -> HTMLResponse:
    page = (files("streamlit") / "static" / "index.html").read_text(encoding="utf-8")
    return HTMLResponse(page.replace("<head>", _WHERE, 1), headers={"Cache-Control": "no-cache"})


app = st.App(
    Path(__file__).with_name("app.py"), routes=[Route(f"/{name}", _page) for name in _PAGES]
)
