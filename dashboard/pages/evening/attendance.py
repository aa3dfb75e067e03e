"""Who has come, and the draw."""

import streamlit as st

from hearts_events.services.evening import seating
from hearts_events.services.evening.tables import Table
from hearts_events.services.keeping.store import Store
from hearts_events.wording import count, listing

from ...shell import kept
from ...widgets import club_settings, text
from . import acting

_FIELDS = "evening-draw-"
_MOST_OFFERED = 120


def show(evening: list[Table], club: list[str]) -> None:
    """After a round, those who played in it are ticked already."""
    busy = {name.casefold() for table in evening if table.is_open for name in table.players}
    last_round = [n for table in evening if table.round == evening[-1].round for n in table.players]
    known = {n.casefold(): n for n in [*last_round, *club]}
    offered = sorted(list(known)[:_MOST_OFFERED])
    stays = (
        set() if busy or kept.value(f"{_FIELDS}given") else {name.casefold() for name in last_round}
    )
    fields = f"{_FIELDS}{len(evening)}-{bool(busy)}-"
    with st.container(horizontal=True, key="he-attendance"):
        ticked = [
            known[key]
            for key in offered
            if key not in busy
            and kept.kept(
                st.checkbox, text.literal(known[key]), key=fields + key, value=key in stays
            )
        ]
    label = "New players, one on each line" if known else "The players, one on each line"
    typed = kept.kept(st.text_area, label, key=f"{_FIELDS}new", width=420) or ""
    new = [line.strip() for line in typed.splitlines() if line.strip()]
    names = ticked + [known.get(name.casefold(), name) for name in new]

    def draw() -> None:
        seating.draw_tables(Store(), names)
        kept.forget(_FIELDS)

    text.item("", _plan(len(names)))
    acting.button("Draw", draw, type="primary")
    if not busy:
        club_settings.show()


def start_with(names: list[str]) -> None:
    """In place of the last round's players."""
    kept.forget(_FIELDS)
    kept.put(f"{_FIELDS}given", True)
    kept.put(f"{_FIELDS}new", "\n".join(names))


def _plan(players: int) -> str:
    sizes = seating.table_sizes(players) if players > 1 else []
    kinds = (f"{count(sizes.count(size), 'table')} of {size}" for size in dict.fromkeys(sizes))
    return count(players, "player") + (f": {listing(kinds)}." if sizes else ".")
