"""The table at every moment of a game, rebuilt by the reducer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from hearts_events.adjudication.adjudicate import Adjudication
from hearts_events.adjudication.descriptions import describe
from hearts_events.adjudication.ledger import Entry
from hearts_events.game.cards import Mask, cards_in, mask_of
from hearts_events.game.decisions import Address, Event, seq_of
from hearts_events.game.events import CardPlayed, CardsPassed
from hearts_events.game.legality import legal_cards
from hearts_events.game.rules import Rules
from hearts_events.game.scoring import haul_of, points_for
from hearts_events.game.state import HandState, empty_table, evolve, is_over, seat_to_move


@dataclass(frozen=True, kw_only=True)
class PlayedCard:
    seat: int | None
    card: str


@dataclass(frozen=True, kw_only=True)
class PlayedTrick:
    plays: tuple[PlayedCard, ...]
    winner: int | None


@dataclass(frozen=True, kw_only=True)
class State:
    """The game after one event. `hands` holds the cards proved held; `hidden` counts the rest."""

    seq: int
    address: Address
    event: str
    description: str
    hand: int
    trick_number: int
    hands: tuple[tuple[str, ...], ...]
    hidden: tuple[int, ...]
    dead: tuple[str, ...]
    trick: tuple[PlayedCard, ...]
    tricks: tuple[PlayedTrick, ...]
    to_move: int | None
    legal: tuple[str, ...]
    hearts_broken: bool
    points: tuple[int, ...]
    score: tuple[int, ...] | None
    totals: tuple[int, ...] | None
    finished: bool
    winners: tuple[int, ...]

    def seen_by(self, seat: int) -> "State":
        """The same moment with every other seat's cards face down."""
        seats = range(len(self.hands))
        return replace(
            self,
            hands=tuple(self.hands[s] if s == seat else () for s in seats),
            hidden=tuple(self.hidden[s] + (0 if s == seat else len(self.hands[s])) for s in seats),
            dead=(),
            description="A pass" if self.event == "cards_passed" else self.description,
            legal=self.legal if self.to_move == seat else (),
        )


class Moment(NamedTuple):
    """The reducer's state after the event at index `at` of the record."""

    at: int
    event: Event
    state: HandState
    sizes: tuple[int, ...]
    passing: bool = False
    scored: bool = False


def moments_of(adjudication: Adjudication, entry: Entry) -> Iterator[Moment]:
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


def _as_dealt(entry: Entry) -> tuple[Mask, ...]:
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


def _at_first_play(entry: Entry, state: HandState) -> tuple[Mask, ...]:
    """After a pass that the log does not show, only hindsight says who holds what."""
    pass_shown = all(unchecked.what != "pass" for unchecked in entry.log.unchecked)
    keep = state.held if pass_shown else (0,) * len(state.held)
    return tuple(kept | proved for kept, proved in zip(keep, entry.hand.held, strict=True))


def next_to_play(rules: Rules, entry: Entry, moment: Moment) -> tuple[int | None, HandState]:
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


def state_at(adjudication: Adjudication, entry: Entry | None, moment: Moment) -> State:
    record, ending = adjudication.record, adjudication.ending
    rules, state = record.rules, moment.state
    number = entry.log.number if entry else 0
    to_move, choosing = next_to_play(rules, entry, moment) if entry else (None, state)
    hands_scored = min(number - (not moment.scored), ending.counted) if entry else 0
    totals = adjudication.entries[hands_scored - 1].official_totals if hands_scored else None
    finished = bool(ending.winners) and hands_scored == ending.counted
    haul = entry.hand.haul if entry and moment.scored else None
    haul = haul or haul_of(rules.players, state.tricks)
    address = record.addresses[moment.at]
    return State(
        seq=seq_of(address),
        address=address,
        event=moment.event.type,
        description=describe(moment.event, record.players),
        hand=number,
        trick_number=len(state.tricks) + bool(state.trick),
        hands=tuple(cards_in(held) for held in state.held),
        hidden=tuple(
            max(0, size - held.bit_count())
            for size, held in zip(moment.sizes, state.held, strict=True)
        ),
        dead=cards_in(entry.hand.deal.dead) if entry and not entry.hand.impossible else (),
        trick=_cards(state.trick),
        tricks=tuple(PlayedTrick(plays=_cards(t.plays), winner=t.winner) for t in state.tricks),
        to_move=to_move,
        legal=() if to_move is None else cards_in(legal_cards(rules, choosing, to_move)),
        hearts_broken=state.broken,
        points=tuple(points_for(rules, cards, haul.ace_exposed) for cards in haul.cards),
        score=entry.ruled.points if entry and moment.scored else None,
        totals=totals if hands_scored else (0,) * rules.players,
        finished=finished,
        winners=ending.winners if finished else (),
    )


def _cards(plays: tuple[tuple[int | None, str], ...]) -> tuple[PlayedCard, ...]:
    return tuple(PlayedCard(seat=seat, card=card) for seat, card in plays)


def states_of_hand(adjudication: Adjudication, number: int) -> Iterator[State]:
    """Hand 0 is whatever comes before the first deal."""
    record, entries = adjudication.record, adjudication.entries
    if number:
        entry = entries[number - 1]
        yield from (state_at(adjudication, entry, m) for m in moments_of(adjudication, entry))
        return
    table, sizes = empty_table(record.rules), (0,) * record.rules.players
    for index in range(entries[0].log.start if entries else len(record.events)):
        yield state_at(adjudication, None, Moment(index, record.events[index], table, sizes))


def states(adjudication: Adjudication) -> Iterator[State]:
    for number in range(len(adjudication.entries) + 1):
        yield from states_of_hand(adjudication, number)
