"""Closing time, for all of the evening's tables at once."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial

from hearts_events import permission
from hearts_events.services.adjudicating.deciding import make_event
from hearts_events.services.adjudicating.ending import end_after_this_hand, end_now
from hearts_events.services.evening.seating import take_back_draw
from hearts_events.services.evening.tables import Table, latest_evening
from hearts_events.services.keeping.store import Store, audited


def is_closing(table: Table) -> bool:
    return table.game.record.last_hand is not None


def call_last_hand(store: Store, by: str) -> None:
    for table in latest_evening(store):
        if table.is_open:
            end_after_this_hand(store, table.id, by)


def allow_for_late_rows(store: Store, game_id: str, typed: Mapping[int, datetime]) -> None:
    """The last hand is the one that the table was playing at the call, however late its rows are.

    `typed` says when each row was typed that a phone has yet to store, by its hand.
    """
    game = audited(store, game_id)
    hand, calls = game.record.last_hand, game.corrected.endings()
    if not hand or game.ending.winners or len(calls) != 1 or permission.caller().kind == "viewer":
        return
    ((seq, call),) = calls.items()
    while call.at and hand in typed and typed[hand] < call.at:
        hand += 1
    if hand != game.record.last_hand:
        signed = {"by": call.by, "reason": "The table's phone was behind at the call"}
        moved = make_event("ruling_made", action="end", last_hand=hand, at=call.at, **signed)
        events = [make_event("decision_withdrawn", seq=seq, **signed), moved]
        # It carries out the director's own call, which a scorer's key could not touch.
        with permission.calling_as(partial(permission.Caller, "director", permission.caller().key)):
            store.append(game_id, events)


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
