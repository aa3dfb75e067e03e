"""A scorer calls the director about a hand. The call waits until it is decided or dismissed."""

from hearts_events import permission
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.errors import RefusedError
from hearts_events.events.decisions import (
    SCOREKEEPER,
    Address,
    RecordCorrected,
    RulingMade,
    ScoreCorrected,
)
from hearts_events.services.keeping.recent_games import audit_stored
from hearts_events.services.keeping.store import Store
from hearts_events.store import calls, streams
from hearts_events.store.connection import Database, reading, writing

# A call may be about a hand whose row is still on its way from the phone.
_HANDS_AHEAD = 50
_ID_LENGTH = 64


def call_director(store: Store, game: str, hand: int, call_id: str) -> None:
    """The phone repeats a call until it is answered, under one `call_id`."""
    if permission.caller().kind == "viewer":
        raise permission.refusal("come to the table")
    with writing(store.path, any_key=True) as db:
        audited = audit_stored(db, store.path, streams.find_id(db, game))
        if not isinstance(hand, int) or not 0 < hand <= len(audited.entries) + _HANDS_AHEAD:
            raise RefusedError("choose a hand of this game")
        stored = audited.record.game
        calls.add(db, calls.Call(stored.id, call_id[:_ID_LENGTH], hand, len(stored.events)))


def dismiss(store: Store, game: str, hand: int) -> None:
    with writing(store.path) as db:
        calls.dismiss(db, streams.find_id(db, game), hand)


def hands_called(store: Store, game: AuditedGame) -> list[int]:
    with reading(store.path) as db:
        return waiting(db, game)


def waiting(db: Database, game: AuditedGame) -> list[int]:
    """The hands about which a call still waits, the earliest call first."""
    made = calls.of_game(db, game.record.game.id)
    left = (call.hand for call in made if not call.dismissed and not _is_decided(call, game))
    return list(dict.fromkeys(left))


def _is_decided(call: calls.Call, game: AuditedGame) -> bool:
    """By the director, since the call. Withdrawing that decision brings the call back."""
    if call.hand > len(game.entries):
        return False
    entry = game.entries[call.hand - 1]
    in_the_hand = set(game.record.addresses[entry.log.start : entry.log.stop])
    return any(
        seq in entry.ruled.rulings or not in_the_hand.isdisjoint(_subjects_of(decision))
        for seq, decision in game.corrected.in_force().items()
        if seq >= call.seen and decision.by != SCOREKEEPER
    )


def _subjects_of(decision: object) -> list[Address]:
    if isinstance(decision, RulingMade | ScoreCorrected) and decision.hand is not None:
        return [decision.hand]
    return [edit.seq for edit in decision.edits] if isinstance(decision, RecordCorrected) else []
