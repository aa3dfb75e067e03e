"""What a fair shuffle deals to one seat, and how far luck can stray from that."""

from collections import Counter
from math import comb, exp, lgamma, log
from typing import NamedTuple

from hearts_events.rules.cards import SUIT_MASKS, Mask

Odds = dict[int, float]  # The chance of each number that one hand can have.
_STEEPEST_TILT = 20.0
_HALVINGS = 30


class Pack(NamedTuple):
    """All that the odds of a deal depend on."""

    deck: Mask
    seats: int
    hand_size: int

    @property
    def suits(self) -> list[Mask]:
        return [self.deck & suit for suit in SUIT_MASKS if self.deck & suit]

    @property
    def hands(self) -> int:
        """How many different hands a seat can be dealt."""
        return comb(self.deck.bit_count(), self.hand_size)


def odds_of_cards(pack: Pack, cards: Mask) -> Odds:
    """How many of these cards a hand holds."""
    some, others = (pack.deck & cards).bit_count(), (pack.deck & ~cards).bit_count()
    ways = (comb(some, n) * comb(others, pack.hand_size - n) for n in range(pack.hand_size + 1))
    return {n: each / pack.hands for n, each in enumerate(ways) if each}


def odds_of_voids(pack: Pack) -> Odds:
    """How many suits a hand lacks."""
    ways = Counter({(0, 0): 1})  # By the cards and the voids in the suits so far.
    for suit in pack.suits:
        earlier, ways = ways, Counter()
        for (cards, voids), number in earlier.items():
            for more in range(min(suit.bit_count(), pack.hand_size - cards) + 1):
                ways[cards + more, voids + (not more)] += number * comb(suit.bit_count(), more)
    return {voids: n / pack.hands for (cards, voids), n in ways.items() if cards == pack.hand_size}


def mean_of(odds: Odds) -> float:
    return sum(number * chance for number, chance in odds.items())


def log_chance_of_total(odds: Odds, hands: int, total: int) -> float:
    """At least the log of the chance that so many hands add up to this, or stray further that way.

    It is Chernoff's bound, which holds for any number of hands, also if no deal may come twice.
    Every tilt gives a bound, and the best is the one that moves the mean onto what was seen.
    """
    gaps = [(number - total / hands, chance) for number, chance in odds.items()]
    low, high = -_STEEPEST_TILT, _STEEPEST_TILT
    for _ in range(_HALVINGS):
        tilt = (low + high) / 2
        if sum(gap * chance * exp(tilt * gap) for gap, chance in gaps) < 0:
            low = tilt
        else:
            high = tilt
    return hands * log(sum(chance * exp(tilt * gap) for gap, chance in gaps))


def log_chance_of_repeats(pack: Pack, seats_shown: int, deals: int, repeats: int) -> float:
    """At least the log of the chance that, among so many deals, so many repeat an earlier one.

    Luck repeats a deal only with a tiny deck, or in a very long log that shows one seat.
    """
    log_deals = sum(
        log(comb(pack.deck.bit_count() - seat * pack.hand_size, pack.hand_size))
        for seat in range(seats_shown)
    )
    return repeats * (log(comb(deals, 2)) - log_deals) - lgamma(repeats + 1)
