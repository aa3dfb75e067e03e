"""Replay: frames are made here, a few hands at a time, and stepped through in the browser."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from hearts_events import permission
from hearts_events.errors import RefusedError
from hearts_events.services.exports.replay_page import replay_page
from hearts_events.services.logs.games import AuditedGame
from hearts_events.services.logs.source_lines import source_lines
from hearts_events.services.table.matches import level_of
from hearts_events.views.replay.chances import chances_data
from hearts_events.views.replay.moments import hand_at, index_of_step
from hearts_events.views.replay.replay_data import outline, replay_data
from hearts_events.views.verdict import GameReport, verdict_sentence

from ...shell import navigation
from ...widgets import exporting, game_list, reviewing, text
from ...widgets.components import component, state_of
from ...widgets.progress_bar import progress_bar
from ...widgets.scoreboard import scores_table, totals_chart
from ...widgets.watching import redraw_when_it_grows


def show() -> None:
    with progress_bar("Opening"):
        opened = navigation.opened_game()
    if opened is None:
        text.heading("Replay", "Step through a game card by card.")
        game_list.choose("replay", "Replay")
        return
    game = opened.game
    if any(entry.log.plays or any(entry.hand.deal.held) for entry in game.entries):
        _table(opened)
    else:
        _scores(game, opened.report())
    if not opened.draft and not game.ending.winners:
        redraw_when_it_grows(game)
    with st.container(horizontal=True):
        navigation.link("adjudicate", "Scores and decisions →", **opened.address)
        label = "Download this replay as one file"
        if opened.draft:
            page = partial(replay_page, reviewing.review_of(opened))
            st.download_button(label, page, "replay.html", on_click="ignore")
        else:
            exporting.button(label, opened.address["game"], "html")
        if not opened.draft and level_of(game.record.game) and not game.ending.winners:
            navigation.link("play", "Go on playing →", **opened.address)
        if opened.draft:
            navigation.link("check", "← Back to the checked logs (not saved)")


def _scores(game: AuditedGame, report: GameReport) -> None:
    title = outline(game)["title"]
    if not game.entries:
        text.heading(title, "No hand has been dealt in this game.")
        return
    text.heading(title, "This game has scores and no cards, so there is nothing to step through.")
    text.notice(verdict_sentence(report))
    scores, chart = st.columns([3, 2], gap="medium")
    with scores:
        scores_table(report)
    with chart:
        totals_chart(report)
        if chances := chances_data(game):
            graph = component("chances.js", "cards.css", "chances.css")
            graph(key=f"chances-{report.id}", data=chances)


def _table(opened: navigation.Opened) -> None:
    """The table asks for what it lacks through its state `want`. At first the address does."""
    game, key = opened.game, f"table-{'-'.join(opened.address.values())}"
    want = state_of(key, "want") or {"seat": _linked_seat(game)}
    index = _index(game, str(want.get("step") or st.query_params.get("step", "0")))
    step = str(game.record.addresses[index])
    number = min(max(1, int(want.get("hand") or hand_at(game, index))), len(game.entries))
    # Two ahead, as the steps taken while an answer arrives are the slow ones.
    nearby = range(max(1, number - 1), min(len(game.entries), number + 2) + 1)
    seats = range(len(game.record.players))
    seat = next((seat for seat in seats if str(seat) == str(want.get("seat"))), None)

    def lines(numbers: set[int]) -> Mapping[int, str]:
        source = opened.source()
        return source_lines(source, numbers) if source else {}

    asked = state_of(key, "review") or {}
    data = replay_data(game, nearby, seat, reviewing.answer(opened, asked), lines)
    data |= {
        "step": step,
        "answers": want.get("id"),
        "line": reviewing.line_from(game, step, want["line"], seat) if want.get("line") else None,
    }
    data["review"] |= {"answers": asked.get("id"), "mayChange": permission.is_director()}
    table = component("replay.js", "cards.css", "table.css", "chances.css")
    table(key=key, data=data, on_want_change=lambda: None, on_review_change=lambda: None)


def _linked_seat(game: AuditedGame) -> int | str | None:
    """In a link, a player's name wins over a seat's number."""
    named, players = st.query_params.get("seat"), game.record.players
    return players.index(named) if named in players else named


def _index(game: AuditedGame, step: str) -> int:
    try:
        return max(index_of_step(game, step), game.entries[0].log.start)
    except RefusedError:
        st.toast("The game has no such step, so this is its start.")
        return game.entries[0].log.start
