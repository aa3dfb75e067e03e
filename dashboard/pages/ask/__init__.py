"""Ask: a position from memory, and what each choice in it costs."""

import streamlit as st

from hearts_events.errors import HeartsError, RulesError
from hearts_events.services.table.advising import Advice, Memory, advice_on_memory
from hearts_events.services.table.reviewing import ESTIMATES
from hearts_events.views.advice import COSTS, headline, option_rows

from ...widgets import text
from ...widgets.reviewing import start_the_engine
from . import address, form


def show() -> None:
    text.heading(
        "Ask about a position", "Tap your cards, the trick, and whatever else you remember."
    )
    address.keep_in_step()
    question, answer = st.columns(2, gap="medium")
    with question:
        try:
            form.show(address.memory(with_points=False))
        except HeartsError as error:
            text.problem(error)
            if isinstance(error, RulesError):
                st.button("Use the standard rules", on_click=address.change_rules, args=[""])
            st.button("Start again", on_click=address.clear)
            return
        with st.container(horizontal=True):
            st.button("Ask", type="primary", on_click=address.ask, width=120)
            st.button("Start again", on_click=address.clear)
    if address.is_asked():
        # On a phone, the style sheet puts the answer to a link above the form.
        with answer, st.container(key="he-ask-linked" if address.came_by_link() else None):
            try:
                _answer(address.memory())
            except HeartsError as error:
                text.problem(error)


def _answer(memory: Memory) -> None:
    if address.came_by_link():
        form.list_the_cards(memory)
    start_the_engine()
    advice = _advice(repr(memory), memory)
    text.notice(headline(advice), "good")
    for option, row in zip(advice.options, option_rows(advice), strict=True):
        cost = "★ best" if row.cost == "best" else f"costs {row.cost}"
        win = f" · {row.win} to win the game" if row.win else ""
        moon = f" · {row.moon} to shoot the moon" if option.moon else ""
        text.item(f"{row.cards} · {cost}{win}{moon}", row.reason, bold=True)
    st.write("**What this assumes**")
    text.lines(advice.assumed)
    text.item("", COSTS, ESTIMATES, "To share this position, copy the page's address.")


@st.cache_data(max_entries=100, show_spinner="Playing each choice out…")
def _advice(position: str, _memory: Memory) -> Advice:
    return advice_on_memory(_memory)
