"""Who opens a hand, and whose turn it is. The winner of each trick leads to the next."""

from collections.abc import Sequence

from hearts_events.rules.cards import CLUBS, Mask, lowest
from hearts_events.rules.table import RuleTable


def to_the_left(seats: int, seat: int, places: int) -> int:
    """Seats are numbered going left, which is the way that play goes."""
    return (seat + places) % seats


def places_between(seats: int, seat: int, other: int) -> int:
    """How far to the left of the seat the other sits."""
    return (other - seat) % seats


def holder(held: Sequence[Mask], cards: Mask) -> int | None:
    for seat in range(len(held)):
        if held[seat] & cards:
            return seat
    return None


def lowest_club(in_play: Mask) -> Mask:
    return lowest(in_play & CLUBS)


def opening_card(table: RuleTable, in_play: Mask) -> Mask:
    """The card whose holder opens the hand; 0 if no card decides that."""
    return 0 if table.any_card_opens else lowest_club(in_play)


def opener_due(table: RuleTable, first_opener: int, passes_before: int) -> int | None:
    """Who opens, if that goes round the table with the deal."""
    return to_the_left(table.seats, first_opener, passes_before) if table.opening_rotates else None


def next_in_trick(seats: int, seat: int, played: int) -> int:
    """The first to this seat's left that has not played to the trick. `played` has a bit a seat."""
    waiting = ~played & (1 << seats) - 1
    return lowest(waiting >> seat << seat or waiting).bit_length() - 1
