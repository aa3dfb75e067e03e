"""Changing who sits where: freely before a table begins, and as a substitute after that."""

import streamlit as st

from hearts_events.errors import RefusedError
from hearts_events.services.adjudicating.substituting import substitute
from hearts_events.services.evening import seating
from hearts_events.services.evening.tables import Table
from hearts_events.services.keeping.store import Store
from hearts_events.services.table.live_game import hand_to_score

from ...shell import kept
from ...widgets import text
from . import acting, attendance

_MOVE, _SUBSTITUTE = "evening-move-", "evening-substitute-"


def _anyone(
    label: str, first: list[str], playing: list[Table], club: list[str], key: str
) -> str | None:
    """One of `first`, a player of the club who is at no table, or a new name."""
    busy = {name.casefold() for table in playing for name in table.players}
    free = [name for name in club if name.casefold() not in busy]
    chosen: str | None = kept.kept(
        st.selectbox,
        label,
        [*first, *sorted(free, key=str.casefold)],
        None,
        key=key,
        accept_new_options=True,
        placeholder="Choose, or type a new name",
    )
    return chosen


def moving(playing: list[Table], club: list[str]) -> None:
    waiting = [table for table in playing if not table.has_begun]
    if not waiting:
        return
    places: dict[str, tuple[str | None, str | None]] = {
        f"{table.title}, in an extra chair": (table.id, None) for table in waiting
    }
    places |= {
        f"In place of {name} ({t.title})": (t.id, name) for t in waiting for name in t.players
    }
    places["Nowhere: they are not playing"] = None, None
    with st.expander("Move a player, or seat a late arrival"):
        text.item("", "Until a table's first hand is stored. Its QR code stays the same.")
        seated = [name for table in waiting for name in table.players]
        who = _anyone("Who", seated, playing, club, f"{_MOVE}who")
        where = kept.kept(st.selectbox, "Where to", places, None, key=f"{_MOVE}where")

        def move() -> str:
            if not who or where not in places:
                raise RefusedError("choose who moves, and where to")
            table, instead_of = places[where]
            seating.move(Store(), who, table, acting.director(), instead_of)
            kept.forget(_MOVE)
            return f"{who} is {'seated' if table else 'not playing'}."

        def take_back() -> None:
            seating.take_back_draw(Store(), [table.id for table in waiting], acting.director())
            attendance.start_with(seated)

        acting.button("Move", move, type="primary")
        acting.button("Clear the tables that have not begun", take_back)


def substituting(playing: list[Table], club: list[str]) -> None:
    seats = {f"{name} ({t.title})": (t, name) for t in playing if t.has_begun for name in t.players}
    if not seats:
        return
    with st.expander("Give a seat to a substitute"):
        leaving = kept.kept(st.selectbox, "Who leaves", seats, None, key=f"{_SUBSTITUTE}old")
        new = _anyone("Who takes the seat", [], playing, club, f"{_SUBSTITUTE}new")
        if leaving not in seats:
            return
        table, old = seats[leaving]
        now = hand_to_score(table.game)
        key = f"{_SUBSTITUTE}hand-{table.id}"
        hand = int(kept.kept(st.number_input, "From hand", 1, value=now, key=key, width=160))

        def give() -> str:
            if not new:
                raise RefusedError("choose who takes the seat")
            substitute(Store(), table.id, old, new, hand, acting.director(), "A change of player")
            kept.forget(_SUBSTITUTE)
            return f"{new} has {old}'s seat from hand {hand}."

        acting.button("Give the seat", give, type="primary")
