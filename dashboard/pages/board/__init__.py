"""Board: the evening's tables, for a screen on the wall."""

import streamlit as st

from hearts_events.services.evening.tables import latest_evening
from hearts_events.services.keeping.store import Store
from hearts_events.wording import day_in_words

from ...widgets import board, text


def show() -> None:
    evening = latest_evening(Store())
    if not evening:
        text.heading("Board", "The tables appear here as soon as they are drawn.")
    else:
        text.heading(day_in_words(evening[0].day))
        with st.container(key="he-wall"):
            board.show(evening)
            if not any(table.is_open for table in evening):
                board.results(evening)
    board.redraw_when_it_moves_on(evening)
