"""For saves that hold a hand's state rather than its history."""

from collections.abc import Iterator, Sequence

from hearts_events.events.observations import CardsPassed, HandDealt
from hearts_events.reading.base import Draft
from hearts_events.reading.known.echoes import Echo, check_echo
from hearts_events.rules.cards import UNSEEN, Card, repeated

Piles = Sequence[Sequence[Card]]


def deal_from_state(
    held: Piles, plays: Sequence[tuple[int, Card]], passed: Piles, received: Piles
) -> HandDealt:
    """The deal is what was played or is still held, less what was received, plus the pass."""
    hands = []
    for seat, cards in enumerate(held):
        hand = [*cards, *(card for who, card in plays if who == seat)]
        for card in received[seat]:
            if card in hand:
                hand.remove(card)
        hands.append((*hand, *passed[seat]))
    # With nothing held, the deal only repeats the plays, and a fault is better shown in them.
    sound = len(set(map(len, hands))) == 1 and not repeated(c for hand in hands for c in hand)
    return HandDealt(hands=tuple(hands) if sound or any(held) else None)


def padded(cards: Sequence[Card], size: int) -> tuple[Card, ...]:
    """A record that stops in the deal or the pass has not shown the rest of those cards."""
    return (*cards, *[UNSEEN] * (size - len(cards)))


def passes_from_state(passed: Piles, offset: int, size: int = 0) -> Iterator[CardsPassed]:
    """Each goes `offset` seats on. With a `size`, a shorter pass is one that is under way."""
    for seat, cards in enumerate(passed):
        if cards:
            to = (seat + offset) % len(passed)
            yield CardsPassed(seat=seat, to=to, cards=padded(cards, size))


def check_received(draft: Draft, passed: Piles, received: Piles, offset: int, line: int) -> None:
    """A state lists each pass twice: as it was given, and as it was received."""
    for seat, cards in enumerate(received):
        if cards:
            given = passed[(seat - offset) % len(passed)]
            check_echo(draft, Echo(line, "received cards", cards), given, "pass", ignorable=False)
