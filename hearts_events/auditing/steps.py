"""The steps of one hand."""

from collections.abc import Iterator
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.ledger import HandResult
from hearts_events.events.decisions import Event
from hearts_events.events.observations import CardPlayed, CardsPassed
from hearts_events.game.reducer import HandState, empty_table, evolve, is_over, seat_to_move
from hearts_events.rules.cards import Mask, mask_of
from hearts_events.rules.model import Rules


class Moment(NamedTuple):
    """The reducer's state after the event at index `at` of the record."""

    at: int
    event: Event
    state: HandState
    sizes: tuple[int, ...]
    passing: bool = False
    scored: bool = False


def moments_of(adjudication: AuditedGame, entry: HandResult) -> Iterator[Moment]:
    record, log = adjudication.record, entry.log
    rules = record.rules
    state = empty_table(rules)._replace(held=_as_dealt(entry))
    sizes = [rules.hand_size] * rules.players
    ends = [*log.play_indexes[-1:], *([log.claim.at] if log.claim else [])]
    scored_at = max(ends) if ends and entry.score else entry.reported.at
    if entry.score is None and not log.scores:
        scored_at = log.stop - 1
    last_pass = max((noted.at for noted in log.passes if not noted.plays_before), default=log.start)
    pass_is_due = entry.hand.direction not in ("hold", "any") or bool(log.passes)
    waits_for_pass = pass_is_due and not log.plays and len(log.passes) < rules.players
    for index in range(log.start, log.stop):
        event = record.events[index]
        if isinstance(event, CardPlayed):
            if not state.begun and entry.hand.held:
                state = state._replace(held=_at_first_play(entry, state))
            state = evolve(rules, state, event)
            seat = last_play(state)[0] if state.begun else None
            if seat is not None:
                sizes[seat] -= 1
                event = event if event.seat is not None else CardPlayed(seat=seat, card=event.card)
        elif index != log.start or log.deal is None:
            moved = evolve(rules, state, event)
            if isinstance(event, CardsPassed) and moved is not state:
                sizes[event.seat] -= len(event.cards or ())
                sizes[event.to] += len(event.cards or ())
            state = moved
        passing = index < last_pass or waits_for_pass
        scored = index >= scored_at and not entry.under_way
        yield Moment(index, event, state, tuple(sizes), passing, scored)


def last_play(state: HandState) -> tuple[int | None, str]:
    return (state.trick or state.tricks[-1].plays)[-1]


def _as_dealt(entry: HandResult) -> tuple[Mask, ...]:
    """Each seat's cards at the deal, with those that only hindsight shows."""
    hand = entry.hand
    passes = [noted.event for noted in entry.log.passes if not noted.plays_before]
    seats = len(hand.deal.dealt)
    held = list(hand.held or hand.deal.dealt)
    for event in passes:
        held[event.to] &= ~mask_of(event.cards or ())
    for event in passes:
        held[event.seat] |= mask_of(event.cards or ())
    all_shown = len(passes) == seats and all(event.cards is not None for event in passes)
    if hand.deal.after_pass or all_shown or not passes:
        shown = [not hidden and not hand.deal.after_pass for hidden in hand.deal.hidden]
        return tuple(hand.deal.dealt[s] if shown[s] else held[s] for s in range(seats))
    return hand.deal.dealt


def _at_first_play(entry: HandResult, state: HandState) -> tuple[Mask, ...]:
    """After a pass that the log does not show, only hindsight says who holds what."""
    pass_shown = all(unchecked.what != "pass" for unchecked in entry.log.unchecked)
    keep = state.held if pass_shown else (0,) * len(state.held)
    return tuple(kept | proved for kept, proved in zip(keep, entry.hand.held, strict=True))


def next_to_play(rules: Rules, entry: HandResult, moment: Moment) -> tuple[int | None, HandState]:
    """The seat to move, and the state in which it chooses its card."""
    state = moment.state
    if moment.passing or moment.scored or is_over(rules, state):
        return None, state
    if not state.begun and entry.hand.held:
        state = state._replace(held=_at_first_play(entry, state))
    seat = seat_to_move(rules, state)
    if seat is None and not state.begun and entry.log.plays:
        seat = entry.log.plays[0][0]
    return seat, state
