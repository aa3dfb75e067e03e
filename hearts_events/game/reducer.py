"""The state of one hand, and its reducer. It applies each card as played and never judges."""

from typing import NamedTuple

from hearts_events.events.decisions import Event
from hearts_events.events.observations import (
    CardPlayed,
    CardsPassed,
    HandDealt,
    RestClaimed,
    TrickReported,
    misfit,
)
from hearts_events.rules.cards import (
    BIT,
    CLUBS,
    HEARTS,
    SPADES,
    SUIT_OF,
    Card,
    Mask,
    lowest,
    mask_of,
    union,
)
from hearts_events.rules.model import Rules

# The seat is None where the log leaves it out and nothing shows it.
Play = tuple[int | None, Card]


class Trick(NamedTuple):
    plays: tuple[Play, ...]
    cards: Mask
    winner: int | None
    reported_winner: int | None = None


class HandState(NamedTuple):
    held: tuple[Mask, ...]
    trick: tuple[Play, ...] = ()
    tricks: tuple[Trick, ...] = ()
    turn: int | None = None
    broken: bool = False
    claimer: int | None = None

    @property
    def suit_led(self) -> Mask:
        return SUIT_OF[self.trick[0][1]] if self.trick else 0

    @property
    def begun(self) -> bool:
        return bool(self.tricks or self.trick)


def empty_table(rules: Rules) -> HandState:
    return HandState((0,) * rules.players)


def evolve(rules: Rules, state: HandState, event: Event) -> HandState:
    """The hand after one more event. Total: an event that cannot apply changes nothing."""
    if misfit(event, rules.players):
        return state
    match event:
        case CardPlayed(seat=seat, card=card):
            seat = seat_of_play(rules, state, card) if seat is None else seat
            return play_card(rules, state, seat, card)
        case HandDealt(hands=hands):
            dealt = [mask_of(cards or ()) for cards in hands or ()] + [0] * rules.players
            return HandState(tuple(dealt[: rules.players]))
        case CardsPassed(seat=seat, to=to, cards=cards) if not state.begun:
            held, passed = list(state.held), mask_of(cards or ())
            held[seat] &= ~passed
            held[to] |= passed
            return state._replace(held=tuple(held))
        case TrickReported(winner=winner) if state.tricks and not state.trick:
            last = state.tricks[-1]._replace(reported_winner=winner)
            turn = winner if last.winner is None else last.winner
            return state._replace(tricks=(*state.tricks[:-1], last), turn=turn)
        case RestClaimed(seat=seat):
            return state._replace(claimer=seat)
    return state


def play_card(rules: Rules, state: HandState, seat: int | None, card: Card) -> HandState:
    held, trick, tricks, _, broken, _ = state
    if not broken:
        broken = breaks_hearts(rules, card, state.suit_led, 0 if seat is None else held[seat])
    if seat is not None:
        hands = list(held)
        hands[seat] &= ~BIT[card]
        held = tuple(hands)
    trick += ((seat, card),)
    if len(trick) < rules.players:
        return HandState(held, trick, tricks, _next_seat(rules.players, trick), broken)
    finished = finish_trick(rules, trick)
    return HandState(held, (), (*tricks, finished), finished.winner, broken)


def _next_seat(seats: int, trick: tuple[Play, ...]) -> int | None:
    """Clockwise, passing over any seat that has already played out of turn."""
    seat = trick[-1][0]
    if seat is None:
        return None
    while True:
        seat = (seat + 1) % seats
        for played, _ in trick:
            if played == seat:
                break
        else:
            return seat


def breaks_hearts(rules: Rules, card: Card, led: Mask, held: Mask) -> bool:
    """What may have broken hearts unseen counts as having done so."""
    bit = BIT[card]
    if not bit or bit & HEARTS:
        return True
    if rules.broken_by == "point_card":
        return bool(bit & rules._point_cards)
    if rules.broken_by == "discard":
        return bool(led and not bit & led) or not (held | bit) & ~SPADES
    return False


def finish_trick(rules: Rules, plays: tuple[Play, ...]) -> Trick:
    """The trick with its winner, who is unknown if a card in it was not seen."""
    cards = best = 0
    winner: int | None = None
    # Hearts are the highest bits, so a trump outranks the suit led by plain comparison.
    contenders = SUIT_OF[plays[0][1]] | (HEARTS if rules.hearts_trump else 0)
    all_seen = True
    for seat, card in plays:
        bit = BIT[card]
        cards |= bit
        if not bit:
            all_seen = False
        elif bit & contenders and bit > best:
            best, winner = bit, seat
    return Trick(plays, cards, winner if all_seen else None)


def holder(state: HandState, cards: Mask) -> int | None:
    return next((seat for seat, held in enumerate(state.held) if held & cards), None)


def seat_to_move(rules: Rules, state: HandState) -> int | None:
    """None when the hand is over, when any seat may open, or when the log does not show it."""
    if is_over(rules, state):
        return None
    if state.begun or rules.opening == "any_card":
        return state.turn
    in_hands = union(state.held)
    all_known = in_hands.bit_count() == rules.players * rules.hand_size
    return holder(state, lowest((in_hands if all_known else rules._deck) & CLUBS))


def is_over(rules: Rules, state: HandState) -> bool:
    return state.claimer is not None or len(state.tricks) >= rules.hand_size


def seat_of_play(rules: Rules, state: HandState, card: Card) -> int | None:
    """Who played a card that the log gives without a seat."""
    if state.turn is None:
        seat = holder(state, BIT[card])
        return seat_to_move(rules, state) if seat is None else seat
    if not state.trick and state.tricks:
        reported = state.tricks[-1].reported_winner
        # A program that gave the trick to the wrong seat goes on from that seat.
        if reported is not None and not state.held[state.turn] & BIT[card]:
            return reported
    return state.turn
