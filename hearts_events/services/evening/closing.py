"""Closing time, for all of the evening's tables at once."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import Any

from hearts_events import permission
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.passes import adjudicate
from hearts_events.errors import HeartsError
from hearts_events.events.decisions import RulingMade, is_an_ending
from hearts_events.services.adjudicating.deciding import make_event
from hearts_events.services.adjudicating.ending import end_after_this_hand, end_now
from hearts_events.services.evening.calls import call_director
from hearts_events.services.evening.seating import take_back_draw
from hearts_events.services.evening.tables import Table, latest_evening
from hearts_events.services.keeping.store import Store, audited
from hearts_events.services.table.live_game import events_for, hand_to_score

# Only the phone knows when a tap was made, so past this many hands the director decides.
_MOST_HANDS_BEHIND = 3


def is_closing(table: Table) -> bool:
    return table.game.record.last_hand is not None


def call_last_hand(store: Store, by: str) -> None:
    for table in latest_evening(store):
        if table.is_open:
            end_after_this_hand(store, table.id, by)


def allow_for_late_taps(store: Store, game: AuditedGame, taps: Sequence[Mapping[str, Any]]) -> None:
    """The last hand is the one that the table was playing at the call, however late its taps are.

    `taps` are those that a phone is sending. Each was `madeAt` a time by the server's clock.
    """
    calls = game.corrected.endings()
    if not taps or len(calls) != 1 or game.ending.winners or permission.caller().kind == "viewer":
        return
    ((seq, call),) = calls.items()
    if not call.at or not 0 < (seen := taps[0]["seen"]) <= seq:  # The phone knew of the call.
        return
    called_at = call.at.timestamp() * 1000
    earlier = takewhile(lambda tap: (tap.get("madeAt") or called_at) < called_at, taps)
    hand = _hand_reached(adjudicate(game.record.game.as_of(seen - 1)), earlier)
    limit = _first_called(game, call) + _MOST_HANDS_BEHIND
    if hand > limit:
        call_director(store, game.record.game.id, limit, f"behind at {call.at}")
    if (hand := min(hand, limit)) > (game.record.last_hand or hand):
        signed = {"by": call.by, "reason": "The table's phone was behind at the call"}
        moved = make_event("ruling_made", action="end", last_hand=hand, at=call.at, **signed)
        events = [make_event("decision_withdrawn", seq=seq, **signed), moved]
        # It carries out the director's own call, which a scorer's key could not touch.
        with permission.calling_as(partial(permission.Caller, "director", permission.caller().key)):
            store.append(game.record.game.id, events)


def _first_called(game: AuditedGame, call: RulingMade) -> int:
    """The hand that the director's call named. It keeps its time when it is moved."""
    endings = filter(is_an_ending, game.corrected.decisions.values())
    return min(each.last_hand or game.hands_in for each in endings if each.at == call.at)


def _hand_reached(game: AuditedGame, taps: Iterable[Mapping[str, Any]]) -> int:
    """A row that may be refused still shows that its hand was played."""
    with suppress(HeartsError):
        for tap in taps:
            events = events_for({**tap, "sure": True}, game)
            game = adjudicate(game.record.game.extended(events), game)
    return hand_to_score(game)


def play_on(store: Store, by: str) -> None:
    """Takes the last hand back at the tables that are still playing it."""
    signed = {"by": by, "reason": "Play goes on"}
    for table in latest_evening(store):
        if table.is_open and (endings := table.game.corrected.endings()):
            withdrawals = [make_event("decision_withdrawn", seq=seq, **signed) for seq in endings]
            store.append(table.id, withdrawals)


def end(store: Store, game_id: str, by: str) -> None:
    """A table that never began has no result, and is cleared away."""
    take_back_draw(store, [game_id], by)
    if not audited(store, game_id).archived:
        end_now(store, game_id, by)
