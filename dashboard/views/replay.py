"""Replay: frames are made here, a few hands at a time, and stepped through in the browser."""

from typing import Any

import streamlit as st

from hearts_events.api.games import AuditedGame
from hearts_events.api.source_lines import source_lines
from hearts_events.errors import RefusedError
from hearts_events.views.frames import hand_frames, other_line
from hearts_events.views.moments import hand_at, index_of_step

from .. import navigation, text
from ..components import card_table, state_of


def show() -> None:
    opened = navigation.opened_game()
    if opened is None:
        text.heading("Replay", "Step through a game card by card.")
        if not navigation.choose_game("replay"):
            navigation.link("games", "There are no games yet. Start with the demo games →")
        return
    game = opened.game
    if not game.entries:
        text.heading(game.record.game.title or "Replay", "No hand has been dealt in this game.")
        return
    key = f"table-{'-'.join(opened.address.values())}"
    want = state_of(key, "want") or {}
    index = _index(game, str(want.get("step") or st.query_params.get("step", "0")))
    step = str(game.record.addresses[index])
    number = min(max(1, int(want.get("hand") or hand_at(game, index))), len(game.entries))
    # Two ahead, as the steps taken while an answer arrives are the slow ones.
    nearby = range(max(1, number - 1), min(len(game.entries), number + 2) + 1)
    line = want.get("line")
    seat = _seat(game, want.get("seat") if want else st.query_params.get("seat"))
    card_table(
        key,
        {
            "title": game.record.game.title or ", ".join(game.record.players),
            "rules": game.record.rules.name,
            "timed": game.record.rules.minutes is not None,
            "players": game.record.players,
            "handCount": len(game.entries),
            "hands": [hand_frames(game, each, seat) for each in nearby],
            "seat": seat,
            # That a card was illegal tells what its player held.
            "findings": _findings(opened, nearby) if seat is None else [],
            "step": step,
            "answers": want.get("id"),
            "line": other_line(game, step, line, seat) if line else None,
        },
    )
    with st.container(horizontal=True):
        navigation.link("adjudicate", "Scores and decisions →", **opened.address)
        if opened.draft:
            navigation.link("check", "← Back to the checked logs (not saved)")


def _seat(game: AuditedGame, wanted: object) -> int | None:
    return next(
        (seat for seat in range(len(game.record.players)) if str(seat) == str(wanted)), None
    )


def _index(game: AuditedGame, step: str) -> int:
    try:
        return max(index_of_step(game, step), game.entries[0].log.start)
    except RefusedError:
        st.toast("The game has no such step, so this is its start.")
        return game.entries[0].log.start


def _findings(opened: navigation.Opened, nearby: range) -> list[dict[str, Any]]:
    """Every finding's place, so that they can be stepped through, and details for those near."""
    findings = [found for found in opened.game.findings if found.hand]
    near = {found.line for found in findings if found.hand in nearby and found.line}
    source = opened.source() if near else None
    lines = source_lines(source, near) if source else {}
    details = {"code", "message", "card", "evidence", "line", "ruled", "trick"}
    return [
        {"hand": found.hand, "step": str(found.address)}
        | (found.model_dump(include=details) if found.hand in nearby else {})
        | ({"source": lines.get(found.line or 0)} if found.hand in nearby else {})
        for found in findings
    ]
