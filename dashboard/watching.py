"""A page that follows a stored game while something else adds to it."""

import streamlit as st

from hearts_events.api.games import AuditedGame
from hearts_events.api.store import Store, length_of


def redraw_when_it_grows(game: AuditedGame) -> None:
    with st.container(key="he-watch"):
        _watch(game.record.game.id, len(game.record.game.events))


@st.fragment(run_every=2)
def _watch(game_id: str, length: int) -> None:
    if length_of(Store(), game_id) != length:
        st.rerun()
