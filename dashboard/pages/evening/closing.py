"""What the director does while the tables play: answering calls, and closing time."""

from functools import partial

import streamlit as st

from hearts_events.services.evening import closing
from hearts_events.services.evening.calls import dismiss
from hearts_events.services.evening.tables import Table, seated_twice
from hearts_events.services.keeping.store import Store
from hearts_events.wording import day_in_words, listing

from ...shell import kept
from ...widgets import text
from . import acting


def calls(evening: list[Table]) -> None:
    with st.container(horizontal=True):
        for table in evening:
            for hand in table.called:
                label = text.literal(f"Clear the call: {table.title}, hand {hand}")
                clear = partial(dismiss, Store(), table.id, hand)
                acting.button(label, clear, key=f"clear-{table.id}-{hand}")


def loose_ends(playing: list[Table], earlier: list[Table]) -> None:
    with st.container():  # Always there, so that what follows keeps its place and stays open.
        for table in earlier:
            text.notice(
                f"{table.title} of {day_in_words(table.day)} is unfinished, so "
                f"{listing(table.players)} can be given no other seat."
            )
            end = partial(closing.end, Store(), table.id, acting.director())
            acting.button("End it where it stands", end, key=f"end-{table.id}")
        if twice := seated_twice(playing):
            titles = sorted({table.title for tables in twice.values() for table in tables})
            text.notice(
                f"At two open tables: {listing(twice)} ({'; '.join(titles)}). A correction can "
                "reopen a game. If it will not be played on, use “End a table now”.",
                "bad",
            )


def last_hand(playing: list[Table]) -> None:
    if all(closing.is_closing(table) for table in playing):
        acting.button("Take back “Last hand”", lambda: closing.play_on(Store(), acting.director()))
        return

    def call() -> str:
        closing.call_last_hand(Store(), acting.director())
        return "Each table ends when the hand that it is playing is stored."

    acting.button("Last hand", call, type="primary")


def end_a_table(playing: list[Table]) -> None:
    with st.expander("End a table now"):
        text.item("", "For a table that stops between hands. The lowest total wins.")
        tables = {table.title: table for table in playing}
        chosen = kept.kept(st.selectbox, "Table", tables, None, key="evening-end")
        if chosen in tables:
            acting.button(
                "End it", partial(closing.end, Store(), tables[chosen].id, acting.director())
            )
