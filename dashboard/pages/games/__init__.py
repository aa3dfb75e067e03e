"""Games: the store, searched and paged, to open or export."""

from functools import partial

import streamlit as st

from hearts_events.progress import counted
from hearts_events.services.exports.exporting import as_zip
from hearts_events.services.keeping.backups import export_notes
from hearts_events.services.keeping.store import GameSummary, Search, Store, audited, find_games
from hearts_events.services.rules import Rules, rules_in_words
from hearts_events.services.table.matches import finished_hands, hidden_from
from hearts_events.wording import count, day_in_words, listing

from ...shell.kept import forget, kept, memory
from ...widgets import exporting, game_list, text
from ...widgets.progress_bar import progress_bar
from . import backups

_GAMES_A_PAGE = 10
# A download shows no progress and may time out, so more games than this are packed first.
_EXPORTED_AT_ONCE = 20
_WHY_LEFT_OUT = "as it would show the computer's cards"
_EXPORTS = {
    "html": "A replay that opens in any browser",
    "events": "The whole record, as an event log",
    "notation": "The cards and scores, as text",
    "csv": "The official scores, for a spreadsheet",
    "plays": "A row for each play, for a spreadsheet or a notebook",
}


def show() -> None:
    text.heading("Games", "Everything in your store, evening by evening.")
    with st.container():  # One element, so that what follows keeps its place and stays open.
        _games()
    backups.show()


def _games() -> None:
    if game_list.is_empty():
        game_list.offer_demo_games()
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        search = _filters()
        _export_many(search)
    if said := _filters_in_words(search):
        also = ", archived ones included" * search.archived
        text.filters_are_on(f"Showing only games {listing(said)}{also}.", "games-")
    elif search.archived:
        text.filters_are_on("Showing archived games too.", "games-")
    game_list.show(search, _GAMES_A_PAGE, "all", _actions)


def _filters() -> Search:
    words = game_list.search_box("games-search")
    with st.popover("Filters"):
        player = kept(st.text_input, "Player", key="games-player", placeholder="Any part of a name")
        verdicts, named = ["clean", "partial", "faulty"], text.VERDICTS.get
        verdict = kept(
            st.selectbox, "Verdict", verdicts, None, named, key="games-verdict", placeholder="Any"
        )
        rules = game_list.rules_filter("games-rules")
        days = [kept(st.date_input, name, None, key=f"games-{name}") for name in ("From", "Until")]
        archived = kept(
            st.checkbox, "Include archived games", help="And superseded ones.", key="games-archived"
        )
    since, until = (str(day) if day else None for day in days)
    return Search(words, None, verdict, rules, since, until, archived, player or "", by_date=True)


def _filters_in_words(search: Search) -> list[str]:
    """Those that are out of sight while their box is closed."""
    said = [
        search.part_of_a_name and f"with a player like “{search.part_of_a_name}”",
        search.verdict and f"marked “{text.VERDICTS[search.verdict]}”",
        search.rules and f"under “{rules_in_words(Rules.parse(search.rules))}”",
        search.since and f"from {day_in_words(search.since)}",
        search.until and f"until {day_in_words(search.until)}",
    ]
    return [each for each in said if each]


def _ticked() -> set[str]:
    ticked: set[str] = memory().setdefault("ticked-games", set())
    return ticked


def _actions(game: GameSummary) -> None:
    game_list.open_links(game)
    with st.popover("Export", key=f"export-{game.id}"):
        if _has_a_hand_under_way(game):
            st.caption(f"The hand that is under way is left out, {_WHY_LEFT_OUT}.")
        for to, label in _EXPORTS.items():
            exporting.button(label, game.id, to)
    tick = partial(_ticked().symmetric_difference_update, [game.id])
    st.checkbox("Select", game.id in _ticked(), key=f"tick-{game.id}", on_change=tick, width=80)


def _has_a_hand_under_way(game: GameSummary) -> bool:
    return not game.finished and hidden_from(audited(Store(), game.id)) is not None


def _export_many(search: Search) -> None:
    """The listed games that are selected, or else all that are listed."""
    listed = find_games(Store(), search, limit=0)[1]
    ticked = [each for each in _ids(search) if each in _ticked()] if _ticked() else []

    def zipped(to: str) -> bytes:
        ids = counted("game", ticked or _ids(search))
        games = (finished_hands(Store().load(each)) for each in ids)
        notes = export_notes(Store()) if to == "events" and search.archived else None
        return as_zip(games, to, Store(), notes=notes)

    which = f"the {len(ticked):,} selected" if ticked else f"all {listed:,}"
    with st.popover(f"Export {which}", disabled=not listed):
        if hidden := len(_ticked()) - len(ticked):
            st.caption(f"Left out: {count(hidden, 'selected game')} that the filters hide.")
        matches = find_games(Store(), search._replace(kind="computer", unfinished=True))[0]
        chosen = (game for game in matches if not ticked or game.id in ticked)
        if under_way := sum(map(_has_a_hand_under_way, chosen)):
            hands = f"the hand that is under way in {count(under_way, 'game')}"
            st.caption(f"Left out: {hands}, {_WHY_LEFT_OUT}.")
        for to, label in _EXPORTS.items():
            name = f"hearts-{to}.zip"
            if (len(ticked) or listed) <= _EXPORTED_AT_ONCE:
                st.download_button(label, partial(zipped, to), name, on_click="ignore")
            elif st.button(label, key=f"zip-{to}"):
                with progress_bar("Exporting"):
                    data = zipped(to)
                st.download_button(
                    f"Download {name}", data, name, on_click="ignore", type="primary"
                )
        if _ticked():
            st.button("Select none", on_click=_untick)


def _ids(search: Search) -> list[str]:
    return [game.id for game in reversed(find_games(Store(), search)[0])]


def _untick() -> None:
    _ticked().clear()
    forget("tick-")
