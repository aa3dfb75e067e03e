"""Games: the store, searched and paged, with each player's record."""

import streamlit as st

from hearts_events.api.demo import add_demo_games
from hearts_events.api.exporting import EXPORT_FORMATS, export
from hearts_events.api.store import GameSummary, Search, Store, find_games, player_records
from hearts_events.wording import count, listing

from .. import navigation, text

_GAMES_A_PAGE = 10
_SUFFIXES = {"events": "jsonl", "notation": "hearts", "openspiel": "txt", "csv": "csv"}


def show() -> None:
    store = Store()
    text.heading("Games", "Everything in your store, newest first.")
    if not find_games(store, Search(archived=True), limit=1)[1]:
        _welcome(store)
        return
    search = _filters()
    view = st.segmented_control(
        "Show", ["Games", "Players", "Export"], default="Games", label_visibility="collapsed"
    )
    if view == "Players":
        _players(store, search)
        return
    listed = st.container(gap="xsmall")
    total = find_games(store, search, limit=0)[1]
    games, _ = find_games(store, search, _GAMES_A_PAGE, text.page_of(total, _GAMES_A_PAGE, "games"))
    with listed:
        st.caption(count(total, "game") if total else "No game matches.")
        if view == "Export" and games:
            _export(store, games)
            return
        for game in games:
            _game(game)


def _welcome(store: Store) -> None:
    with st.container(border=True):
        st.subheader("No games yet", anchor=False)
        st.write("The demo games show a revoke, a disputed score sheet, a safety shoot and more.")
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button("Add the demo games", type="primary"):
                add_demo_games(store)
                st.rerun()
            navigation.link("check", "Check a log of your own →")
            navigation.link("record", "Record a game →")


def _filters() -> Search:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        words = st.text_input(
            "Search",
            placeholder="Search by title, player, file or id",
            label_visibility="collapsed",
        )
        with st.popover("Filters"):
            player = st.text_input("Player")
            verdict = st.selectbox(
                "Verdict", ["clean", "partial", "faulty"], None, placeholder="Any"
            )
            rules = st.text_input("Rules", placeholder="Such as standard, or spot")
            since, until = (st.date_input(name, None) for name in ("From", "Until"))
            archived = st.checkbox("Include archived games")
    dates = [day.isoformat() if day else None for day in (since, until)]
    return Search(words, player, verdict, rules, dates[0], dates[1], archived)


def _game(game: GameSummary) -> None:
    totals = [str(total) for total in game.totals or ()] or ["?"] * len(game.players)
    scores = " · ".join(f"{name} {total}" for name, total in zip(game.players, totals, strict=True))
    winners = listing(game.players[seat] for seat in game.winners)
    facts = [
        game.date,
        game.rules,
        count(game.hands, "hand"),
        f"won by {winners}" if winners else "no winner yet",
        count(game.findings, "finding") if game.findings else "",
        "archived" * game.archived,
    ]
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        text.game(game.title or f"Game {game.id[:8]}", game.verdict, scores, facts)
        navigation.link("replay", "Replay", game=game.id)
        navigation.link("adjudicate", "Adjudicate", game=game.id)


def _players(store: Store, search: Search) -> None:
    rows = [
        [
            p.name,
            p.games,
            p.wins,
            f"{p.points / p.hands:.1f}" if p.hands else "–",
            p.moons,
            p.queens,
        ]
        for p in player_records(store, search)
    ]
    text.table(["Player", "Games", "Wins", "Points a hand", "Moons", "Queens"], rows, numeric=True)
    st.caption("Over the games that match. Queens are counted only where the cards were logged.")


def _export(store: Store, games: list[GameSummary]) -> None:
    names = {game.id: f"{game.title or ', '.join(game.players)} · {game.id[:8]}" for game in games}
    game = st.selectbox("Game", names, format_func=names.__getitem__)
    to = st.radio("Format", EXPORT_FORMATS, horizontal=True)
    exported = export(store.load(game), to)
    for warning in exported.warnings[:5]:
        text.notice(warning.replace("--to events", "the events format").capitalize())
    st.download_button("Download", exported.text, f"hearts-{game[:8]}.{_SUFFIXES[to]}")
