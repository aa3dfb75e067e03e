"""A game as a list of integers, which is how the kernel is given one to check.

A play is one number, of 0 or more. Any other event is a mark, below 0, and then its numbers.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from hearts_events.events.decisions import BaseDecision
from hearts_events.kernel.records import Integers
from hearts_events.limits import PLAYERS
from hearts_events.rules.cards import DECK, Mask
from hearts_events.rules.table import ADD, NEVER, SUBTRACT

(
    DEAL,  # Whether it is after the pass, the dead cards, and each seat's cards or HIDDEN.
    PASS,  # The giver, the receiver, and the cards or HIDDEN.
    EXPOSURE,  # The seat and the card.
    TRICK,  # Its winner.
    MOON,  # The award that was chosen.
    SCORE,  # Each seat's points, and then each seat's total, or BLANK.
    END,  # The winners, a bit a seat.
    CLOCK,
    ODD,  # Any observation that only the fold takes.
) = range(-1, -10, -1)
HIDDEN = -1
BLANK = NEVER
SEAT_SHIFT = 6  # Above its card's place in the deck, a play has its seat plus one, or 0.

_AWARDS = {"add": ADD, "subtract": SUBTRACT}
# Plain dicts, since they are asked a hundred times a hand.
_PLACES = {card: place for place, card in enumerate(DECK)}
_BITS = {card: 1 << place for card, place in _PLACES.items()}
_PLAYS: dict[object, dict[str, int]] = {
    seat: {card: seat + 1 << SEAT_SHIFT | place for card, place in _PLACES.items()}
    for seat in range(PLAYERS)
}


def tape_of(events: Iterable[Any], seats: int) -> Integers | None:
    """The events after a game's first. None if one is a decision, which may change any other."""
    tape: list[int] = []
    for event in events:
        try:
            if event.type != "card_played":
                tape += _marked(event.type, event, seats)
            elif (seat := event.seat) is not None:
                tape.append(_PLAYS[seat][event.card])
            else:
                tape.append(_PLACES[event.card])
        except (KeyError, ValueError):
            if isinstance(event, BaseDecision):
                return None
            tape.append(ODD)
    return np.array(tape, np.int64)


def _marked(kind: str, event: Any, seats: int) -> Sequence[int]:
    match kind:
        case "cards_passed":
            cards = _mask(event.cards) if isinstance(event.cards, tuple) else HIDDEN
            return PASS, event.seat, event.to, cards
        case "trick_reported":
            return TRICK, event.winner
        case "hand_dealt":
            shown = event.hands if isinstance(event.hands, tuple) else [None] * seats
            hands = [HIDDEN if cards is None else _mask(cards) for cards in shown]
            return DEAL, bool(event.after_pass), _mask(event.dead or ()), *_whole(hands, seats)
        case "score_reported":
            return SCORE, *_row(event.points, seats), *_row(event.totals, seats)
        case "end_reported":
            if any(seat >= seats for seat in event.winners or ()):
                raise ValueError("there is no such seat")
            return END, sum(1 << seat for seat in set(event.winners or ()))
        case "card_exposed":
            return EXPOSURE, event.seat, _BITS[event.card]
        case "moon_chosen":
            return MOON, _AWARDS[event.choice]
        case "time_expired":
            return (CLOCK,)
    raise ValueError(kind)


def _mask(cards: Sequence[str]) -> Mask:
    mask = 0
    for card in cards:
        mask |= _BITS[card]
    if mask.bit_count() != len(cards):
        raise ValueError("a card is listed twice")
    return mask


def _row(row: object, seats: int) -> Sequence[int]:
    if not isinstance(row, tuple):
        return [BLANK] * seats
    return _whole([BLANK if number is None else number for number in row], seats)


def _whole(numbers: Sequence[int], seats: int) -> Sequence[int]:
    if len(numbers) != seats:
        raise ValueError("there is not one for each seat")
    return numbers
