"""Games: the store, searched and paged, with each player's record."""

import streamlit as st

from hearts_events.api.exporting import export
from hearts_events.api.matches import finished_hands
from hearts_events.api.rules import Rules, rules_in_words
from hearts_events.api.store import GameSummary, Search, Store, player_records, rules_in_use

from .. import game_list, text
from ..kept import kept
from ..paging import paged

_GAMES_A_PAGE = 10
_EXPORTS = {
    "events": ("The whole game, as an event log", "jsonl"),
    "notation": ("The cards and scores, as text", "hearts"),
    "csv": ("The official scores, for a spreadsheet", "csv"),
}


def show() -> None:
    text.heading("Games", "Everything in your store, newest first.")
    if game_list.is_empty():
        game_list.offer_demo_games()
        return
    search = _filters()
    games, players = st.tabs(["Games", "Players"])
    with games:
        game_list.show(search, _GAMES_A_PAGE, "all", _actions)
    with players:
        _players(search)


def _filters() -> Search:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        words = game_list.search_box("games-search")
        with st.popover("Filters"):
            player = kept(
                st.text_input, "Player", key="games-player", placeholder="Any part of a name"
            )
            verdict = kept(
                st.selectbox,
                "Verdict",
                ["clean", "partial", "faulty"],
                None,
                text.verdict_words,
                key="games-verdict",
                placeholder="Any",
            )
            rules = kept(
                st.selectbox,
                "Rules",
                rules_in_use(Store()),
                None,
                lambda name: rules_in_words(Rules.parse(name)),
                key="games-rules",
                placeholder="Any",
            )
            days = [
                kept(st.date_input, name, None, key=f"games-{name}") for name in ("From", "Until")
            ]
            archived = kept(st.checkbox, "Include archived games", key="games-archived")
    since, until = (str(day) if day else None for day in days)
    return Search(words, None, verdict, rules, since, until, archived, player or "")


def _actions(game: GameSummary) -> None:
    game_list.open_links(game)
    with st.popover("Export", key=f"export-{game.id}"):
        for to, (label, suffix) in _EXPORTS.items():
            st.download_button(
                label,
                lambda to=to: export(finished_hands(Store().load(game.id)), to).text,  # type: ignore[misc]
                f"hearts-{game.id[:8]}.{suffix}",
                key=f"{to}-{game.id}",
                on_click="ignore",
            )


def _players(search: Search) -> None:
    with paged(player_records(Store(), search), 25, "players") as records:
        rows = [
            [p.name, p.games, p.wins, f"{p.points / p.hands:.1f}" if p.hands else "–", p.moons]
            for p in records
        ]
        text.table(["Player", "Games", "Wins", "Points a hand", "Moons"], rows, numeric=True)
