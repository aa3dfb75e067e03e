"""The form that starts a game: its players, its title and its rules."""

import time
from collections.abc import Callable

import streamlit as st

from hearts_events import limits
from hearts_events.services.keeping.store import Store
from hearts_events.services.rules import Rules

from ..shell import kept
from . import text
from .rules_editor import edit_rules

_SAME_PRESS_SECONDS = 3


def new_game(key: str) -> str | None:
    """The game's id, once it has been started."""
    people, button = st.container(), st.container()
    rules = edit_rules(Rules.parse("standard"), key)
    seats = kept.memory()[f"{key}-seats"] = (
        rules.players if rules else kept.value(f"{key}-seats", 4)
    )
    with people:
        st.write("**The players, clockwise round the table**")
        with st.container(horizontal=True):
            names = [_name(key, seat) for seat in range(seats)]
        title = kept.kept(st.text_input, "Title", key=f"{key}-title", placeholder="Optional")
    with button:
        if not st.button("Start the game", type="primary"):
            return None
        if rules is None:
            text.problem("Put the rules below right first.")
            return None
        folded = [name.casefold() for name in names]
        if twice := [name for name in names if folded.count(name.casefold()) > 1]:
            text.problem(f"Two players are called {twice[0]}. Give one of them another name.")
            return None
    title = (title or "").strip() or None
    return start_once(key, lambda: Store().new(names, rules, title=title))


def start_once(key: str, start: Callable[[], str]) -> str:
    """A second press that arrives before the page has changed opens the same game."""
    game_id, when = kept.memory().get(f"{key}-started", (None, 0.0))
    if game_id is None or time.time() - when > _SAME_PRESS_SECONDS:
        game_id = start()
        kept.memory()[f"{key}-started"] = game_id, time.time()
    return str(game_id)


def _name(key: str, seat: int) -> str:
    usual = f"Player {seat + 1}"
    typed = kept.kept(st.text_input, usual, key=f"{key}-name-{seat}", max_chars=limits.NAME_LENGTH)
    return (typed or "").strip() or usual
