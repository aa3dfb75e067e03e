"""The server's half of `browser/outbox.js`: a component's taps, each stored once and in order."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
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


def when_rows_were_typed(key: str) -> dict[int, datetime]:
    """For each waiting row, by its hand. The pad gives the time by the server's clock."""
    return {
        tap["typedFor"]: datetime.fromtimestamp(tap["madeAt"] / 1000, UTC)
        for tap in (state_of(key, "outbox") or {}).get("taps", [])
        if tap.get("typedFor") and tap.get("madeAt")
    }


def store_taps(
    key: str, game_id: str, events_for: Callable[[Tap, AuditedGame], Sequence[Event]]
) -> Answers:
    """Call it before the component with this key is drawn, and send it the answers.

    The first tap says how many events its screen had seen, and each later one follows the last.
    """
    # A plain dict, as Streamlit may stop a run at any use of its state, even just after an append.
    answered: Answers = st.session_state.setdefault(f"answered-{key}", {})
    taps: list[Tap] = (state_of(key, "outbox") or {}).get("taps", [])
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
