"""Stored games, a row each, searched and paged."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

import streamlit as st

from hearts_events import permission
from hearts_events.services.keeping.demo import add_demo_games
from hearts_events.services.keeping.store import (
    GameSummary,
    Search,
    Store,
    audited,
    find_games,
    rules_in_use,
)
from hearts_events.services.logs.games import explained_report
from hearts_events.services.rules import Rules, rules_in_words
from hearts_events.wording import by_name, count, day_in_words, listing

from ..shell import navigation
from ..shell.kept import kept
from . import text
from .paging import page_of

# Explaining a game takes further audits, which a list cannot wait for if the game is very long.
_EVENTS_EXPLAINED = 5_000
Actions = Callable[[GameSummary], None]


def is_empty() -> bool:
    return not find_games(Store(), Search(archived=True), limit=0)[1]


def offer_demo_games() -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        text.item(
            "You have no games yet.",
            "The demo games show a revoke, a disputed score sheet and more.",
        )
        if permission.is_director() and st.button("Add the demo games"):
            add_demo_games(Store())
            st.rerun()


def search_box(key: str) -> str:
    hint = "Search by title, players or file"
    words = kept(st.text_input, "Search", key=key, placeholder=hint, label_visibility="collapsed")
    return words or ""


def rules_filter(key: str, **options: Any) -> str | None:
    """The name of some rules that a stored game has, or None for any."""
    words = {name: rules_in_words(Rules.parse(name)) for name in rules_in_use(Store())}
    chosen: str | None = kept(
        st.selectbox, "Rules", words, None, words.get, key=key, placeholder="Any", **options
    )
    return chosen


def choose(page: str, label: str) -> None:
    """Lists the games, each with a link that opens it on a page."""
    if is_empty():
        offer_demo_games()
    else:
        search = Search(search_box(f"choose-{page}"))
        show(search, 5, page, lambda game: navigation.link(page, label, game=game.id))


def show(search: Search, size: int, key: str, actions: Actions) -> None:
    total = find_games(Store(), search, limit=0)[1]
    if not total:
        st.write("No game matches.")
    with page_of(total, size, f"games-{key}") as places, st.container(gap="xsmall"):
        games = find_games(Store(), search, len(places), places.start)[0]
        for day, some in groupby(games, _day if search.by_date else lambda _: None):
            if day:
                st.html(f'<h2 class="he-evening">{day}</h2>')
            for game in some:
                row(game, actions, with_day=not day)


def _day(game: GameSummary) -> str:
    day = day_in_words(game.date or "")
    return day if game.played_on else f"No date, added on {day}"


def row(game: GameSummary, actions: Actions, with_day: bool = True) -> None:
    winners = listing(game.players[seat] for seat in game.winners)
    scores = by_name(game.players, game.totals) if game.totals else listing(game.players)
    facts = [
        _day(game) * with_day,
        count(game.hands, "hand"),
        rules_in_words(Rules.parse(game.rules)),
        "archived" * game.archived,
        "superseded by a later import" * bool(game.superseded_by),
    ]
    result = f"{winners} won. {scores}." if winners else f"{scores}."
    if game.findings and game.events > _EVENTS_EXPLAINED:
        result = f"As the scores stand: {result}"
    elif game.findings and (outlook := _repair_outlook(game.id, game.head)):
        result = f"{outlook} As written: {scores}."
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        state = "under-way" if game.under_way else game.verdict
        text.game(game.title or "Untitled game", state, result, facts, game.rulings)
        actions(game)


@st.cache_resource(max_entries=500, show_spinner=False)
def _repair_outlook(game_id: str, head: str) -> str | None:
    """While a row is impossible, the result is the repairs' to tell, as on the other pages."""
    return explained_report(audited(Store(), game_id)).repair_outlook


def open_links(game: GameSummary) -> None:
    navigation.link("replay", "Replay", game=game.id)
    navigation.link("adjudicate", "Adjudicate", game=game.id)
