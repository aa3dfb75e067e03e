"""Games: the store, searched and paged, to open or export."""

from functools import partial

import streamlit as st

from hearts_events.api.exporting import export_zip
from hearts_events.api.matches import finished_hands
from hearts_events.api.rules import Rules, rules_in_words
from hearts_events.api.store import GameSummary, Search, Store, find_games, rules_in_use

from .. import exporting, game_list, text
from ..kept import forget, kept, memory

_GAMES_A_PAGE = 10
_EXPORTS = {
    "html": "A replay that opens in any browser",
    "events": "The whole record, as an event log",
    "notation": "The cards and scores, as text",
    "csv": "The official scores, for a spreadsheet",
}


def show() -> None:
    text.heading("Games", "Everything in your store, evening by evening.")
    if game_list.is_empty():
        game_list.offer_demo_games()
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        search = _filters()
        _export_many(search)
    game_list.show(search, _GAMES_A_PAGE, "all", _actions)


def _filters() -> Search:
    words = game_list.search_box("games-search")
    with st.popover("Filters"):
        player = kept(st.text_input, "Player", key="games-player", placeholder="Any part of a name")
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
        days = [kept(st.date_input, name, None, key=f"games-{name}") for name in ("From", "Until")]
        archived = kept(st.checkbox, "Include archived games", key="games-archived")
    since, until = (str(day) if day else None for day in days)
    return Search(words, None, verdict, rules, since, until, archived, player or "", by_date=True)


def _ticked() -> set[str]:
    ticked: set[str] = memory().setdefault("ticked-games", set())
    return ticked


def _actions(game: GameSummary) -> None:
    game_list.open_links(game)
    with st.popover("Export", key=f"export-{game.id}"):
        for to, label in _EXPORTS.items():
            exporting.button(label, game.id, to)
    tick = partial(_ticked().symmetric_difference_update, [game.id])
    st.checkbox("Select", game.id in _ticked(), key=f"tick-{game.id}", on_change=tick, width=80)


def _export_many(search: Search) -> None:
    """The games that are selected, or else all that are listed."""
    ticked, listed = sorted(_ticked()), find_games(Store(), search, limit=0)[1]

    def zipped(to: str) -> bytes:
        ids = ticked or [game.id for game in reversed(find_games(Store(), search)[0])]
        return export_zip((finished_hands(Store().load(each)) for each in ids), to, Store())

    which = f"the {len(ticked):,} selected" if ticked else f"all {listed:,}"
    with st.popover(f"Export {which}", disabled=not (ticked or listed)):
        for to, label in _EXPORTS.items():
            st.download_button(label, partial(zipped, to), f"hearts-{to}.zip", on_click="ignore")
        if ticked:
            st.button("Select none", on_click=_untick)


def _untick() -> None:
    _ticked().clear()
    forget("tick-")
