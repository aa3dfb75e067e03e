"""Practise: a player's mistakes, one at a time, as the replay's "Try it again" shows them."""

import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import streamlit as st

from hearts_events.services.keeping.store import Store
from hearts_events.services.league import players
from hearts_events.services.table import practising
from hearts_events.services.table.reviewing import THEMES
from hearts_events.views.replay.replay_data import replay_data
from hearts_events.views.replay.review import ReviewSoFar, place_of, verdict_of, what_was_done
from hearts_events.wording import count, day_in_words

from ...shell import kept, navigation
from ...widgets import reviewing, text
from ...widgets.components import component, state_of


@dataclass
class _Turn:
    """The position on the screen. Its `key` is new each time, and so is its table."""

    mistake: players.Mistake
    waiting: int
    outcome: str | None = None
    key: str = field(default_factory=lambda: f"practice-{secrets.token_hex(8)}")


@dataclass
class _Sitting:
    turn: _Turn | None = None
    skipped: list[tuple[str, str]] = field(default_factory=list)


def show() -> None:
    name, theme = st.query_params.get("name", "").strip(), st.query_params.get("theme")
    if not name:
        navigation.go("standings")
    sitting = st.session_state.setdefault(f"sitting-{theme}-{name}", _Sitting())
    unsaved = kept.memory().setdefault("practice", {})
    practice = practising.Practice(Store(), unsaved)
    title = f"Practice for {name}" + (f": {THEMES[theme].name.lower()}" if theme in THEMES else "")
    if (last := sitting.turn) and state_of(last.key, "next"):
        sitting.skipped += [] if last.outcome else [last.mistake.place]
        sitting.turn = None
    mistakes = []
    if sitting.turn is None:
        every = players.reviewed(Store(), name).mistakes
        mistakes = [each for each in every if theme not in THEMES or each.theme == theme]
        sitting.turn = _next_turn(practice.queue(mistakes, datetime.now(UTC)), sitting.skipped)
    if turn := sitting.turn:
        waiting = f"{count(turn.waiting, 'position')} to practise, with this one."
        text.heading(title, f"{place_of(turn.mistake.move)}. {waiting}")
        _table(turn, practice)
    else:
        text.heading(title)
        _nothing_is_due(mistakes, practice)
    if unsaved:
        text.item("", "Your answers cannot be stored, so they last only until the dashboard stops.")
    navigation.link("player", "← The player's page", name=name)


def _next_turn(queue: list[players.Mistake], skipped: list[tuple[str, str]]) -> _Turn | None:
    """Those that were skipped come last, and the latest of them last of all."""
    lateness = {place: number for number, place in enumerate(skipped, 1)}
    first = min(queue, key=lambda each: lateness.get(each.place, 0), default=None)
    if first is None:
        return None
    skipped[:] = [place for place in skipped if place != first.place]
    return _Turn(first, len(queue))


def _nothing_is_due(mistakes: list[players.Mistake], practice: practising.Practice) -> None:
    dues = [progress.due for each in mistakes if (progress := practice.progress(each))]
    if dues:
        day = day_in_words(min(dues).astimezone().date())
        text.notice(f"That is all for now. The next position comes back on {day}.", "good")
    else:
        text.notice("There is no mistake to practise in this player's reviewed games.")
    text.item("", reviewing.how_to_review())


def _table(turn: _Turn, practice: practising.Practice) -> None:
    game, move = navigation.stored_game(turn.mistake.game), turn.mistake.move
    want: dict[str, Any] = state_of(turn.key, "want") or {}
    data = replay_data(game, [move.hand], move.seat, ReviewSoFar({move.hand: [move]}))
    line = want.get("line") and reviewing.line_from(game, want["step"], want["line"], move.seat)
    chosen = line and practising.choice_in(line["cards"], move)
    if turn.outcome is None and (chosen or want.get("sawAnswer")):
        is_right = not want.get("sawAnswer") and practising.is_right(chosen or (), move, game)
        turn.outcome = _outcome(practice.record(turn.mistake, is_right, datetime.now(UTC)))
    did = what_was_done(move, game.record.seating.in_hand(move.hand))
    lesson = f"In the game, {did}. {verdict_of(move)}."
    data |= {
        "step": str(move.address),
        "answers": want.get("id"),
        "line": line,
        "practice": {"outcome": turn.outcome, "lesson": f"{lesson} {move.reason}"},
    }
    table = component("practice.js", "cards.css", "table.css")
    table(key=turn.key, data=data, on_want_change=lambda: None, on_next_change=lambda: None)


def _outcome(progress: practising.Progress) -> str:
    if not progress.box:
        return "✕ Missed. It comes back soon."
    return f"✓ Right. It comes back in {count(practising.WAITS[progress.box].days, 'day')}."
