"""The audit's steps through a hand, with whether the pass is over and the hand is scored."""

from collections.abc import Iterator
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.play import as_play_begins, steps_of
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.events.decisions import Event
from hearts_events.events.observations import CardPlayed
from hearts_events.game.chances import is_over_at
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.passing import passes_each
from hearts_events.game.reducer import Due, HandState, is_over, seat_to_move
from hearts_events.rules.cards import Mask
from hearts_events.rules.model import Rules


class Moment(NamedTuple):
    """The reducer's state after the event at index `at` of the record."""

    at: int
    event: Event
    state: HandState
    passing: bool = False
    scored: bool = False


def moments_of(adjudication: AuditedGame, entry: HandResult) -> Iterator[Moment]:
    log, rules = entry.log, adjudication.record.rules
    ends = [*log.play_indexes[-1:], *([log.claim.at] if log.claim else [])]
    scored_at = max(ends) if ends and entry.score else entry.reported.at
    if entry.score is None and not log.scores:
        scored_at = log.stop - 1
    last_pass = max((noted.at for noted in log.passes if not noted.plays_before), default=log.start)
    pass_is_due = entry.hand.due.direction not in ("hold", "any") or bool(log.passes)
    passes = rules.players * passes_each(rules.table, entry.hand.known.at_deal.due.scatters)
    waits_for_pass = pass_is_due and not log.plays and len(log.passes) < passes

    for index, _, event, before, state in steps_of(log, entry.hand.known):
        if isinstance(event, CardPlayed) and event.seat is None and state is not before:
            event = CardPlayed(seat=last_play(state)[0], card=event.card)
        if log.passes and index == last_pass and not waits_for_pass:
            state = as_play_begins(entry.hand.known, state)
        passing = index < last_pass or waits_for_pass
        scored = index >= scored_at and not entry.under_way
        yield Moment(index, event, state, passing, scored)


def last_play(state: HandState) -> tuple[int | None, str]:
    return (state.trick or state.tricks[-1].plays)[-1]


def has_ended(rules: Rules, entry: HandResult, moment: Moment) -> bool:
    """A hand has its score once the points are gone, but goes on unless the log closes it."""
    may_go_on = bool(entry.log.plays) and entry.score is not None and not entry.log.closed
    return is_over(rules, moment.state) or (moment.scored and not may_go_on)


def next_to_play(rules: Rules, entry: HandResult, moment: Moment) -> tuple[int | None, HandState]:
    """The seat to move, and the state in which it chooses its card."""
    state = moment.state
    if moment.passing or has_ended(rules, entry, moment):
        return None, state
    state = as_play_begins(entry.hand.known, state)
    seat = seat_to_move(rules, state)
    if seat is None and not state.begun and entry.log.plays:
        seat = entry.log.plays[0][0]
    return seat, state


def own_cards(entry: HandResult, seat: int) -> tuple[Mask, Mask]:
    """What the seat was dealt, and what it held as play began, as far as the log proves."""
    known = entry.hand.known
    return known.at_deal.held[seat], known.at_play.held[seat] if known.at_play else 0


def due_in(entry: HandResult) -> Due:
    """What every seat knew of the pass and the opening."""
    return entry.hand.known.at_deal.due


def standing_in(entry: HandResult) -> Standing | None:
    """The totals that the players went by, if those are known and had not ended the game."""
    before, table = entry.before.table or entry.before.official, entry.log.record.rules.table
    return before._replace(time_up=False) if before and not is_over_at(table, before) else None
