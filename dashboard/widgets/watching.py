"""A page that follows the store while something else adds to it.

The browser does the looking. A timed `st.fragment` cannot: when a tap arrives while it runs,
Streamlit draws the whole page inside the fragment, and the page soon breaks.
"""

from collections.abc import Callable

import streamlit as st
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from hearts_events.errors import HeartsError
from hearts_events.services.keeping.store import Store, length_of
from hearts_events.services.logs.games import AuditedGame

from .components import component

_LENGTH = "/game-length/{game}"


def redraw_when_it_grows(game: AuditedGame) -> None:
    stored = game.record.game
    redraw_when_it_changes(_LENGTH.format(game=stored.id), len(stored.events))


def redraw_when_it_changes(address: str, stamp: int | str) -> None:
    """`stamp` is what the address would have answered for the page as it is drawn."""
    watcher = component("watch.js")
    with st.container(key="he-watch"):
        data = {"address": address, "stamp": stamp}
        watcher(key="watch", data=data, on_changed_change=lambda: None)


def answer_with(look: Callable[[Request], object]) -> Callable[[Request], JSONResponse]:
    def answer(request: Request) -> JSONResponse:
        try:
            found = look(request)
        except HeartsError:
            found = None  # The page stays as it is, and its next use says what is wrong.
        return JSONResponse(found, headers={"Cache-Control": "no-store"})

    return answer


LENGTH_ROUTE = Route(
    _LENGTH, answer_with(lambda asked: length_of(Store(), asked.path_params["game"]))
)
