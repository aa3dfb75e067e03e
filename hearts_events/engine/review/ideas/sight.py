"""What a seat can tell about two of its choices from the cards alone."""

from typing import NamedTuple

from hearts_events.engine.review.memory import player_at
from hearts_events.engine.review.position import SeatPosition
from hearts_events.game.core.play import winning_card
from hearts_events.game.core.points import value_of
from hearts_events.rules.cards import (
    BIT,
    QUEEN_OF_SPADES,
    SUIT_NAMES,
    SUIT_OF,
    Mask,
    cards_in,
    mask_of,
    pretty_cards,
    union,
)

HIGH, LOW = 0.6, 0.25  # Of `Sight.height`.
ENOUGH_GUARDS = 4  # Lower cards in the suit of a big card.


class Idea(NamedTuple):
    theme: str
    text: str = ""  # Empty where the figures say it all.


def suit_of(card: Mask) -> Mask:
    return SUIT_OF[cards_in(card)[0]]


def suit_name(card: Mask) -> str:
    return SUIT_NAMES[cards_in(card)[0][1]]


def below(card: Mask) -> Mask:
    return suit_of(card) & card - 1


def above(card: Mask) -> Mask:
    return suit_of(card) & ~card & ~below(card)


def each_of(cards: Mask) -> list[Mask]:
    return [BIT[card] for card in cards_in(cards)]


def called(card: Mask) -> str:
    return {QUEEN_OF_SPADES: "the queen", BIT["JD"]: "the jack"}.get(card) or pretty_cards(card)


class Sight:
    """`worse` and `better` are the cards that only that choice plays or passes."""

    def __init__(self, position: SeatPosition, worse: Mask, better: Mask) -> None:
        state, hand = position.table, position.hand[0]
        self.position, self.rules, self.seat = position, position.rules.table, position.seat
        self.worse, self.better, self.both = worse & ~better, better & ~worse, worse & better
        self.worse_name, self.better_name = pretty_cards(self.worse), pretty_cards(self.better)
        self.own, self.led = state.held[self.seat], state.led
        self.trick = mask_of(card for _, card in state.trick)
        gone = union(trick.cards for trick in state.tricks)
        self.out = self.rules.deck & ~gone & ~self.trick & ~self.own
        self.top = winning_card(self.rules, self.trick, self.led)
        self.winner = int(hand["winner"]) if self.trick else None
        seats = range(self.rules.seats)
        self.takers = [seat for seat in seats if hand["takers"] >> seat & 1]
        self.to_come = [s for s in seats if s != self.seat and not hand["played"] >> s & 1]

    def who(self, seat: int) -> str:
        return player_at(self.position.rules, (seat - self.seat) % self.rules.seats)

    def is_ours(self, seat: int) -> bool:
        return seat % self.rules.sides == self.seat % self.rules.sides

    def beats(self, card: Mask) -> bool:
        """Whether the card would be winning the trick, as any lead is."""
        return not self.trick or winning_card(self.rules, self.trick | card, self.led) == card

    def points_with(self, card: Mask) -> int:
        """In the trick once the card is in it, leaving out any bonus."""
        return value_of(self.rules, (self.trick | card) & self.rules.point_cards)

    def height(self, card: Mask) -> float:
        """The share of the others' cards in its suit that it beats. 0 if they have none."""
        return (self.out & below(card)).bit_count() / max(1, (self.out & suit_of(card)).bit_count())

    def is_exit(self, card: Mask) -> bool:
        return bool(self.out & above(card)) and self.height(card) <= LOW

    def void_to_come(self, card: Mask) -> list[int]:
        """The seats still to play that have shown that they lack the card's suit."""
        return [seat for seat in self.to_come if self.position.hand[0]["voids"][seat] & card]

    def guards(self, big: Mask) -> Mask:
        """The seat's cards that can be played under the big card at no cost."""
        return self.own & below(big) & ~self.rules.point_cards

    def exposed_to(self, big: Mask) -> Mask:
        """The seat's cards that may be forced to win the big card: itself, or those above it."""
        return self.own & (above(big) if big & self.out else big)
