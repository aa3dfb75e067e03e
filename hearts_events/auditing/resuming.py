"""Going on from an earlier audit of a game that has grown. It saves work, and changes no result."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.correct.corrections import Corrected, apply_corrections
from hearts_events.auditing.correct.record import Record
from hearts_events.auditing.cut.clock import Clock, read_clock
from hearts_events.auditing.cut.hand_log import HandLog, hands_from, split_hands
from hearts_events.auditing.score.ledger import HandResult, Tally, empty_tally
from hearts_events.events.decisions import Decision
from hearts_events.events.game import Game

if TYPE_CHECKING:
    from hearts_events.auditing.screen.screening import Part

OPEN_HANDS = 2  # New events can change the last hand, and the one before, which looks ahead to it.
_HANDS_BETWEEN_MOVES = 16


class Progress(NamedTuple):
    """A game that is corrected and cut. `entries` and `tally` are of the hands already audited."""

    corrected: Corrected
    clock: Clock
    before_play: HandLog
    to_audit: Iterable[HandLog]
    entries: list[HandResult]
    tally: Tally
    parts: Sequence["Part"] = ()
    screen: Any = None  # Gives parts in the place of hands, where there is no tape to do so.


def from_the_start(game: Game) -> Progress:
    """For a game with no decision. No event is read until the audit comes to it."""
    corrected = apply_corrections(game.as_of(0)).extended(game)
    record = corrected.record
    logs, tally = hands_from(record, 0, 0), empty_tally(record.rules.players)
    return Progress(corrected, read_clock(record), next(logs), logs, [], tally)


def is_up_to_date(earlier: AuditedGame, game: Game) -> bool:
    was = earlier.record.game
    return len(game.events) <= len(was.events) and not was.rivals


def resume(earlier: AuditedGame, game: Game) -> Progress | None:
    """None if the new events may change any of the hands."""
    was, new = earlier.record, game.events[len(earlier.record.game.events) :]
    has_a_decision = any(isinstance(event, Decision) for event in new)
    if has_a_decision or was.game.rivals or len(earlier.entries) <= OPEN_HANDS:
        return None
    corrected = earlier.corrected.extended(game)
    record = corrected.record
    if not _goes_on_from(record, was):
        return None
    clock = read_clock(record, earlier.clock)
    if clock.start != earlier.clock.start:
        return None
    entries, first = earlier.entries[:-OPEN_HANDS], earlier.entries[-OPEN_HANDS].log
    logs = split_hands(record, first.number, first.start)
    if first.number // _HANDS_BETWEEN_MOVES < logs[-OPEN_HANDS].number // _HANDS_BETWEEN_MOVES:
        entries = [_moved_to(record, entry) for entry in entries]
    parts = [part.up_to(first) for part in earlier.parts if part.numbers.start < first.number]
    return Progress(corrected, clock, earlier.before_play, logs, entries, earlier.settled, parts)


def _goes_on_from(record: Record, earlier: Record) -> bool:
    """A new event can change what follows from a corrected score, even in an earlier hand."""
    if record.shared_seats != earlier.shared_seats:
        return False
    if not record.derived and not earlier.derived:
        return True
    return list(record.events[: len(earlier.events)]) == list(earlier.events)


def _moved_to(record: Record, entry: HandResult) -> HandResult:
    """A hand holds the record that it was checked in. Unmoved, each would keep a copy alive."""
    if entry.is_passed:
        return entry
    log = replace(entry.log, record=record.in_hand(entry.log.number))
    return replace(entry, hand=entry.hand._replace(log=log))
