"""Record: make a log at the table. Each tap is an appended event, and undo is a correction."""

import time

import streamlit as st

from hearts_events import permission
from hearts_events.services.evening.calls import hands_called
from hearts_events.services.evening.closing import allow_for_late_taps
from hearts_events.services.evening.tables import former_games, place_of
from hearts_events.services.keeping.store import Store
from hearts_events.services.table import live_game
from hearts_events.services.table.matches import level_of
from hearts_events.services.table.score_pad import pad_data

from ...shell import navigation
from ...widgets import game_list, text
from ...widgets.components import component
from ...widgets.new_game import new_game
from ...widgets.outbox import store_taps, waiting_taps
from ..keys import scorers_link
from . import calling


def show() -> None:
    opened = navigation.opened_game()
    if opened is None or opened.draft:
        _set_up()
        return
    game_id = opened.address["game"]
    if level_of(opened.game.record.game):
        navigation.go("play", game=game_id)
    is_drawn = place_of(opened.game) is not None
    if is_drawn and opened.game.archived:
        text.notice("This table is no longer in play. Ask the director where you now sit.")
        games = [*former_games(opened.game), game_id]
        table = {"games": games, "players": opened.game.record.players}
        component("unsent.js", "cards.css", "pad.css")(key=f"unsent-{game_id}", data=table)
        navigation.link("evening", "The evening's tables →")
        calling.redraw_on_news(opened.game, hands_called(Store(), opened.game))
        return
    key = f"pad-{game_id}"
    allow_for_late_taps(Store(), opened.game, waiting_taps(key))
    answers = store_taps(key, game_id, live_game.events_for) | calling.store_calls(key, game_id)
    game = navigation.stored_game(game_id)
    called = hands_called(Store(), game)
    data = pad_data(game) | {"game": game_id, "answers": answers, "now": time.time() * 1000}
    data |= {"hasDirector": is_drawn, "called": called, "formerGames": former_games(game)}
    pad = component("pad.js", "cards.css", "pad.css")
    pad(key=key, data=data, on_outbox_change=lambda: None, on_calls_change=lambda: None)
    with st.container(horizontal=True):
        navigation.link("adjudicate", "Scores and decisions →", **opened.address)
        navigation.link("replay", "Replay →", **opened.address)
        if permission.is_director():
            navigation.link("record", "Start another game →")
    scorers_link(game_id)
    calling.redraw_on_news(game, called)


def _set_up() -> None:
    text.heading("Record a game", "Type each hand's score, or tap the cards as they fall.")
    new, stored = st.columns(2, gap="large")
    with stored:
        st.write("**Or go on with a stored game**")
        game_list.choose("record", "Go on")
    with new:
        if game_id := new_game("record"):
            navigation.go("record", game=game_id)
