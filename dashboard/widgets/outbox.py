"""The server's half of `browser/outbox.js`: a component's taps, each stored once and in order."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from hearts_events.errors import DoubtedError, HeartsError
from hearts_events.services.keeping.appending import append_once
from hearts_events.services.keeping.store import Store
from hearts_events.services.logs.games import AuditedGame, Event

from . import text
from .components import state_of

Tap = dict[str, Any]
Answers = dict[str, dict[str, Any]]


def waiting_taps(key: str) -> list[Tap]:
    taps: list[Tap] = (state_of(key, "outbox") or {}).get("taps", [])
    return taps


def store_taps(
    key: str, game_id: str, events_for: Callable[[Tap, AuditedGame], Sequence[Event]]
) -> Answers:
    """Call it before the component with this key is drawn, and send it the answers.

    The first tap says how many events its screen had seen, and each later one follows the last.
    """
    # A plain dict, as Streamlit may stop a run at any use of its state, even just after an append.
    answered: Answers = st.session_state.setdefault(f"answered-{key}", {})
    taps = waiting_taps(key)
    seen = taps[0]["seen"] if taps else 0
    for tap in taps:
        if tap["id"] not in answered:
            try:
                made = append_once(Store(), game_id, seen, partial(events_for, tap))
                answered[tap["id"]] = {"length": made.length}
            except HeartsError as error:
                answered[tap["id"]] = {
                    "refused": text.plain(error),
                    "doubted": isinstance(error, DoubtedError),
                }
        if "refused" in answered[tap["id"]]:
            break
        seen = answered[tap["id"]]["length"]
    return {tap["id"]: answered[tap["id"]] for tap in taps if tap["id"] in answered}
