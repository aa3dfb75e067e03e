"""A logger that prints each deal beside the plays of the hand before, or of the hand after."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from hearts_events.auditing.score.ledger import HandResult
from hearts_events.rules.cards import BIT, Mask

# With fewer cards in common than this, a deal could fit another hand's plays by chance.
_CARDS_FOR_A_FIT = 8


class _Cards(NamedTuple):
    dealt: tuple[Mask, ...]
    played: tuple[Mask, ...]
    may_be_passed: int


def _fits(deal: _Cards, hand: _Cards) -> bool:
    """Whether each seat that the deal shows played those cards, but for a pass."""
    shown = [pair for pair in zip(deal.dealt, hand.played, strict=False) if pair[0]]
    if any((played & ~dealt).bit_count() > hand.may_be_passed for dealt, played in shown):
        return False
    return sum((played & dealt).bit_count() for dealt, played in shown) >= _CARDS_FOR_A_FIT


@dataclass
class DealFits:
    """How many of a file's deals fit their own hand, the next (`early`) or the last (`late`)."""

    counts: Counter[str] = field(default_factory=Counter)
    first: _Cards | None = None
    last: _Cards | None = None

    def add(self, entry: HandResult) -> None:
        rules = entry.log.record.rules
        played = [0] * rules.players
        for seat, card in entry.log.plays:
            if seat is not None:
                played[seat] |= BIT[card]
        # A pass of half the hand or more would let any deal fit.
        passed = min(rules.pass_size, rules.hand_size // 3)
        hand = _Cards(entry.hand.deal.held, tuple(played), passed)
        self.merge(DealFits(Counter(own=int(_fits(hand, hand))), hand, hand))

    def merge(self, later: "DealFits") -> None:
        self.counts.update(later.counts)
        if self.last and later.first:
            self.counts["early"] += _fits(self.last, later.first)
            self.counts["late"] += _fits(later.first, self.last)
        self.first, self.last = self.first or later.first, later.last or self.last

    def shift(self) -> str | None:
        """One deal may fit its own hand too: that at the end, which has no neighbour to borrow."""
        way = max(("early", "late"), key=lambda way: self.counts[way])
        return way if self.counts[way] >= max(1, self.counts["own"]) else None
