"""What the director does while the tables play: answering calls, and closing time."""

from functools import partial

import streamlit as st

from hearts_events.services.evening import closing
from hearts_events.services.evening.calls import dismiss
from hearts_events.services.evening.tables import Table
from hearts_events.services.keeping.store import Store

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
