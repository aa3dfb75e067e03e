"""Play: one person against the computer. Each move is appended as it is made."""

import streamlit as st

from hearts_events import limits
from hearts_events.errors import RefusedError
from hearts_events.services.keeping.store import Search, Store, audited, find_games
from hearts_events.services.rules import Rules
from hearts_events.services.table import matches

from ...shell import kept, navigation
from ...widgets import game_list, text
from ...widgets.components import component, state_of
from ...widgets.new_game import start_once
from ...widgets.outbox import store_taps
from ...widgets.reviewing import start_the_engine
from ...widgets.rules_editor import edit_rules
from ...widgets.watching import redraw_when_it_grows

_LEVELS = {
    "easy": "Knows the basics, and often slips.",
    "medium": "Has sound habits, and does not look ahead.",
    "hard": "Plays each choice out on many possible deals.",
}


def show() -> None:
    opened = navigation.opened_game()
    if opened is None or opened.draft:
        _set_up()
        return
    if not matches.level_of(opened.game.record.game):
        raise RefusedError("that game was not played against the computer")
    start_the_engine()
    from hearts_events.services.table import playing

    game_id = opened.address["game"]
    key = f"play-{game_id}"
    answers = store_taps(key, game_id, playing.events_for)
    game = playing.dealt(Store(), audited(Store(), game_id))
    data = playing.screen(game) | {"game": game_id, "answers": answers}
    if (state_of(key, "hint") or {}).get("length") == data["length"]:
        data["hint"] = playing.hint(game)
    table = component("play.js", "cards.css", "table.css")
    table(key=key, data=data, on_outbox_change=lambda: None, on_hint_change=lambda: None)
    with st.container(horizontal=True):
        navigation.link("replay", "Replay →", **opened.address)
        navigation.link("player", "My mistakes →", name=game.record.name(matches.PERSONS_SEAT))
        navigation.link("play", "Start another game →")
    redraw_when_it_grows(game)


def _set_up() -> None:
    text.heading("Play against the computer", "The game is saved as you go, to review afterwards.")
    new, stored = st.columns(2, gap="large")
    with stored:
        search = Search(kind="computer", unfinished=True)
        if find_games(Store(), search, limit=0)[1]:
            st.write("**Or go on with a game**")
            game_list.show(search, 4, "play", lambda g: navigation.link("play", "Go on", game=g.id))
    with new:
        name = kept.kept(
            st.text_input, "Your name", key="play-name", max_chars=limits.NAME_LENGTH, width=250
        )
        level = kept.kept(
            st.radio,
            "The computer's level",
            list(_LEVELS),
            key="play-level",
            start="medium",
            format_func=str.capitalize,
            captions=list(_LEVELS.values()),
        )
        button = st.container()
        rules = edit_rules(Rules.parse("standard"), "play")
        if not button.button("Deal", type="primary"):
            return
        if rules is None:
            with button:
                text.problem("Put the rules below right first.")
            return
        game_id = start_once("play", lambda: matches.start(Store(), name or "", rules, level))
    navigation.go("play", game=game_id)
