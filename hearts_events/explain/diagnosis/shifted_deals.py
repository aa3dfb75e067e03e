"""A logger that prints each deal beside the plays of the hand before, or of the hand after."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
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
    in_common = 0
    for dealt, played in zip(deal.dealt, hand.played, strict=False):
        if dealt:
            if (played & ~dealt).bit_count() > hand.may_be_passed:
                return False
            in_common += (played & dealt).bit_count()
    return in_common >= _CARDS_FOR_A_FIT


def _shown_and_played(entry: HandResult) -> tuple[tuple[Mask, ...], tuple[Mask, ...]]:
    played = [0] * entry.log.record.rules.players
    for seat, card in entry.log.plays:
        if seat is not None:
            played[seat] |= BIT[card]
    return entry.hand.deal.held, tuple(played)


@dataclass
class DealFits:
    """How many of a file's deals fit their own hand, the next (`early`) or the last (`late`)."""

    counts: Counter[str] = field(default_factory=Counter)
    first: _Cards | None = None
    last: _Cards | None = None

    def add(self, game: AuditedGame) -> None:
        rules = game.record.rules
        # A pass of half the hand or more would let any deal fit.
        passed = min(rules.pass_size, rules.hand_size // 3)
        for each in game.stretches():
            for dealt, played in (
                [_shown_and_played(each)]
                if isinstance(each, HandResult)
                else each.shown_and_played()
            ):
                hand = _Cards(dealt, played, passed)
                self.counts["own"] += _fits(hand, hand)
                self._go_on(hand, hand)

    def merge(self, later: "DealFits") -> None:
        self.counts.update(later.counts)
        if later.first and later.last:
            self._go_on(later.first, later.last)

    def _go_on(self, first: _Cards, last: _Cards) -> None:
        if self.last:
            self.counts["early"] += _fits(self.last, first)
            self.counts["late"] += _fits(first, self.last)
        self.first, self.last = self.first or first, last

    def shift(self) -> str | None:
        """One deal may fit its own hand too: that at the end, which has no neighbour to borrow."""
        way = max(("early", "late"), key=lambda way: self.counts[way])
        return way if self.counts[way] >= max(1, self.counts["own"]) else None
