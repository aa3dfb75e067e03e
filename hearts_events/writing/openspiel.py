"""One hand as an OpenSpiel trajectory."""

from collections.abc import Sequence

from hearts_events.events.observations import CardsPassed
from hearts_events.reading.known.openspiel.actions import CARD_IDS, HAND_SIZE, PASS_SIZE, SEATS
from hearts_events.rules.cards import UNSEEN, Card


def trajectory(
    dealt: Sequence[Sequence[Card]], passes: Sequence[CardsPassed], plays: Sequence[Card]
) -> str:
    """Raises ValueError, with the reason, for a hand that an action list cannot hold."""
    if len(dealt) != SEATS or any(len(cards) != HAND_SIZE for cards in dealt):
        raise ValueError("it needs a known deal of 13 cards to each of four seats")
    by_seat = sorted(passes, key=lambda event: event.seat)
    offsets = {(event.to - event.seat) % SEATS for event in passes}
    if passes and ([event.seat for event in by_seat] != list(range(SEATS)) or len(offsets) > 1):
        raise ValueError("it needs every seat to pass the same way")
    if any(len(event.cards or ()) != PASS_SIZE for event in passes):
        raise ValueError("it needs three known cards in each pass")
    cards = [
        *(card for turn in zip(*dealt, strict=True) for card in turn),
        *(card for event in by_seat for card in event.cards or ()),
        *plays,
    ]
    if UNSEEN in cards:
        raise ValueError("it has no way to write an unseen card")
    return " ".join(map(str, [min(offsets, default=0), *(CARD_IDS[card] for card in cards)]))
