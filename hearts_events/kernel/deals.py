"""Deals of the unseen cards, each as likely as any other that fits what a seat has seen.

Dealing card by card to whoever may hold it would be biased, so the ways are counted first. Holders
who may hold the same cards are pooled, which keeps the count small, and then share by a shuffle.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hearts_events.kernel.compiling import entry, inner
from hearts_events.kernel.luck import below, mixed
from hearts_events.kernel.records import Floats, Integers
from hearts_events.rules.cards import Mask

_SIZE, _MAY_HOLD, _STRIDE = range(3)


class Dealer(NamedTuple):
    """`ways` counts the deals of the last cards, by how much room each pool still has."""

    cards: Integers
    pools: Integers
    holders: Integers  # A row each: its pool, and how many cards it lacks.
    may_hold: Integers  # By holder.
    ways: Floats


def dealer_for(unseen: Mask, lacking: Sequence[int], may_hold: Sequence[Mask]) -> Dealer | None:
    """None if no deal gives each holder the cards that it lacks, out of those that it may hold."""
    if min(lacking) < 0 or sum(lacking) != unseen.bit_count():
        return None
    kinds = [cards & unseen if room else 0 for room, cards in zip(lacking, may_hold, strict=True)]
    pools, stride = [], 1
    for kind in dict.fromkeys(kinds):
        size = sum(room for room, own in zip(lacking, kinds, strict=True) if own == kind)
        pools.append((size, kind, stride))
        stride *= size + 1
    places = list(dict.fromkeys(kinds))
    dealer = Dealer(
        np.array([1 << bit for bit in range(52) if unseen >> bit & 1], np.int64),
        np.array(pools, np.int64),
        np.array(
            [[places.index(k), room] for k, room in zip(kinds, lacking, strict=True)], np.int64
        ),
        np.array(kinds, np.int64),
        np.zeros(stride),
    )
    _count_ways(dealer)
    return dealer if dealer.ways[-1] else None


@entry
def _count_ways(dealer: Dealer) -> None:
    cards, pools, _, _, ways = dealer
    ways[0] = 1
    for state in range(1, len(ways)):
        left = 0
        for pool in pools:
            left += state // pool[_STRIDE] % (pool[_SIZE] + 1)
        for pool in pools:
            if state // pool[_STRIDE] % (pool[_SIZE] + 1) and cards[left - 1] & pool[_MAY_HOLD]:
                ways[state] += ways[state - pool[_STRIDE]]


@inner
def deal(dealer: Dealer, seed: int, room: Integers, dealt: Integers) -> None:
    """Fills `dealt` with each holder's cards. `room` is for rough work, twice as long."""
    cards, pools, holders, _, ways = dealer
    state, at = len(ways) - 1, len(holders)
    for holder in range(at):
        dealt[holder], room[holder] = 0, holders[holder, 1]
    for pool in range(len(pools)):
        room[at + pool] = pools[pool, _SIZE]
    for place in range(len(cards) - 1, -1, -1):
        bits, chosen = mixed(seed, place), 0
        share = (bits & 0x7FFFFFFF) / 0x80000000 * ways[state]
        for pool in range(len(pools)):
            if room[at + pool] and cards[place] & pools[pool, _MAY_HOLD] and share >= 0:
                further = ways[state - pools[pool, _STRIDE]]
                if further:
                    chosen, share = pool, share - further
        slot = below(room[at + chosen], bits)
        state -= pools[chosen, _STRIDE]
        room[at + chosen] -= 1
        for holder in range(at):
            if holders[holder, 0] == chosen:
                if slot < room[holder]:
                    dealt[holder] |= cards[place]
                    room[holder] -= 1
                    break
                slot -= room[holder]


@entry
def sample(dealer: Dealer, seed: int, deals: int) -> Integers:
    """A row a deal, with each holder's cards."""
    dealt = np.zeros((deals, len(dealer.holders)), np.int64)
    room = np.zeros(2 * len(dealer.holders), np.int64)
    for number in range(deals):
        deal(dealer, mixed(seed, number), room, dealt[number])
    return dealt
