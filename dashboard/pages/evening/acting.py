"""The page's buttons. Each does one thing to the store, and the page is then drawn from it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from hearts_events.errors import HeartsError

from ...shell import kept
from ...widgets import text

_OUTCOME = "evening-outcome"


def button(label: str, act: Callable[[], str | None], **options: Any) -> None:
    """`act` may give a sentence that says what was done."""
    if not st.button(label, **options):
        return
    try:
        st.session_state[_OUTCOME] = act()
    except HeartsError as error:
        text.problem(error)
    else:
        st.rerun()


def show_outcome() -> None:
    with st.container():  # Always there, so that what follows keeps its place and stays open.
        if said := st.session_state.pop(_OUTCOME, None):
            text.notice(said, "good")


def director() -> str:
    return str(kept.value("decided-by") or "").strip() or "Director"
