"""The first screen: what this is, a hand being played, and the ways in."""

from typing import Any

import streamlit as st

from hearts_events.services.keeping.store import Search, Store, find_games
from hearts_events.services.logs.demo_files import demo_documents
from hearts_events.services.logs.files import ReadOptions
from hearts_events.services.logs.games import adjudicate, read_all
from hearts_events.views.replay.replay_data import replay_data

from ...shell import kept, navigation
from ...shell.kept_files import DAYS_KEPT
from ...widgets import game_list, text
from ...widgets.components import component

_WAYS = {
    "Learn": (
        ("replay", "Replay a game", "Step through it, see your mistakes, and try another line."),
        ("play", "Play against the computer", "A whole game, under your rules, with a review."),
        ("ask", "Ask about a position", "Tap the cards that you remember, and see what to play."),
    ),
    "Keep score": (
        ("evening", "Run a club's evening", "Draw the tables, and keep their scores from phones."),
        ("board", "Watch the board", "Each table's hand and totals, as they come in."),
        ("record", "Score one table", "A score pad, which adds up for you."),
        ("adjudicate", "Settle a score", "Paste a sheet, find the slip, and print the ruling."),
        ("standings", "See the standings", "Who leads the season, and each evening's results."),
    ),
    "Check a program": (
        ("check", "Check its logs", "Every card and score is checked against the rules."),
    ),
}


def show() -> None:
    st.html(
        '<div class="he-hero"><h1>Hearts events</h1>'
        "<p>Replay any game of Hearts, and find out exactly where it went wrong.</p></div>"
    )
    _ways_in()
    table, games = st.columns(2, gap="large")
    with table:
        component("showcase.js", "cards.css", "table.css")(key="showcase", data=_sample_hand())
    with games:
        _latest_games()
    _offer_to_forget()


def _is_a_way_in(page: str) -> bool:
    """A director reaches the board from Evening."""
    return navigation.is_offered(page) and not (
        page == "board" and navigation.is_offered("evening")
    )


def _ways_in() -> None:
    offered = {
        purpose: some
        for purpose, ways in _WAYS.items()
        if (some := [way for way in ways if _is_a_way_in(way[0])])
    }
    for column, (purpose, ways) in zip(st.columns(len(offered)), offered.items(), strict=True):
        with column, st.container(gap="xsmall"):
            st.html(f'<h2 class="he-purpose">{purpose}</h2>')
            for page, label, line in ways:
                with st.container(gap="xxsmall"):
                    navigation.link(page, f"**{label} →**")
                    text.item("", line)


def _latest_games() -> None:
    if game_list.is_empty():
        game_list.offer_demo_games()
        return
    st.subheader("Your latest games", anchor=False)
    with st.container(gap="xsmall"):
        for game in find_games(Store(), Search(), 3)[0]:
            game_list.row(game, game_list.open_links)
    navigation.link("games", "All your games →")


def _offer_to_forget() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        text.item("", f"What you type or upload is kept for this browser for {DAYS_KEPT} days.")
        with st.popover("Forget what I typed"):
            st.write("Uploads and unsaved games go too. Your saved games stay.")
            if st.button("Forget it all", on_click=kept.forget_everything):
                text.notice("It is forgotten.", "good")


@st.cache_resource(show_spinner=False)
def _sample_hand() -> dict[str, Any]:
    game = adjudicate(next(read_all(demo_documents()[-1:], ReadOptions())))
    return replay_data(game, [1], None)
