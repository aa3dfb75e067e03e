"""Evening: the draw, the tables as they play, closing time, and the results."""

import streamlit as st

from hearts_events.services.evening.seating import known_players
from hearts_events.services.evening.tables import day_of_next_draw, latest_evening, left_open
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
    closing.loose_ends(playing, left_open(Store(), evening))
    known = known_players(Store())
    if playing:
        board.show(evening)
        closing.calls(evening)
        with st.container(horizontal=True, vertical_alignment="center"):
            closing.last_hand(playing)
            navigation.link("board", "The board, for a wall screen →")
        with st.container():  # An open expander would shut if one above it went away.
            phones.codes(playing)
        for part in (seats.moving, seats.substituting):
            with st.container():
                part(playing, known)
        with st.expander("Draw more tables"):
            attendance.show(evening, known)
        closing.end_a_table(playing)
    elif is_tonight:
        board.show(evening)
        closing.calls(evening)
        board.results(evening)
        st.subheader("The next round", anchor=False)
        attendance.show(evening, known)
    else:
        attendance.show([], known)
    board.redraw_when_it_moves_on(evening)
