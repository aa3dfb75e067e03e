"""Evening: the draw, the tables as they play, closing time, and the results."""

import streamlit as st

from hearts_events.services.evening.tables import day_of_next_draw, latest_evening
from hearts_events.services.keeping.store import Store
from hearts_events.wording import day_in_words

from ...shell import navigation
from ...widgets import board, text
from . import acting, attendance, closing, phones, seats


def show() -> None:
    evening = latest_evening(Store())
    playing = [table for table in evening if table.is_open]
    is_tonight = bool(playing or (evening and evening[0].day == day_of_next_draw(evening)))
    about = (
        day_in_words(evening[0].day) if is_tonight else "Tick who has come, and draw the tables."
    )
    text.heading("Evening", about)
    acting.show_outcome()
    phones.how_to_start()
    if playing:
        board.show(evening)
        closing.calls(evening)
        with st.container(horizontal=True, vertical_alignment="center"):
            closing.last_hand(playing)
            navigation.link("board", "The board, for a wall screen →")
        for part in (phones.codes, seats.moving, seats.substituting):
            with st.container():  # An open expander would shut if one above it went away.
                part(playing)
        with st.expander("Draw more tables"):
            attendance.show(evening)
        closing.end_a_table(playing)
    elif is_tonight:
        board.show(evening)
        closing.calls(evening)
        board.results(evening)
        st.subheader("The next round", anchor=False)
        attendance.show(evening)
    else:
        attendance.show([])
    board.redraw_when_it_moves_on(evening)
