"""A page that follows a stored game while something else adds to it.

The browser does the looking. A timed `st.fragment` cannot: when a tap arrives while it runs,
Streamlit draws the whole page inside the fragment, and the page soon breaks.
"""

import streamlit as st
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from hearts_events.errors import HeartsError
from hearts_events.services.keeping.store import Store, length_of
from hearts_events.services.logs.games import AuditedGame

from .components import component

_ADDRESS = "/game-length/{game}"


def redraw_when_it_grows(game: AuditedGame) -> None:
    stored = game.record.game
    data = {"address": _ADDRESS.format(game=stored.id), "length": len(stored.events)}
    watcher = component("watch.js")
    with st.container(key="he-watch"):
        watcher(key="watch", data=data, on_grown_change=lambda: None)


def _length(request: Request) -> JSONResponse:
    try:
        length = length_of(Store(), request.path_params["game"])
    except HeartsError:
        length = None  # The page stays as it is, and its next use says what is wrong.
    return JSONResponse(length, headers={"Cache-Control": "no-store"})


LENGTH_ROUTE = Route(_ADDRESS, _length)
