"""The tables and deals on which the computer players are trained."""

import numba
import numpy as np

from hearts_events.kernel.records import rules_record
from hearts_events.rules.model import Rules

_RULES = [
    *["american"] * 6,
    *["openspiel"] * 4,
    *["standard"] * 2,
    *["standard+jd", "standard+jd", "american,teams=opposite", "three-player", "five-player"],
    *["six-player", "black-maria", "two-player", "two-player-52"],
]
TABLES = np.concatenate([rules_record(Rules.parse(name)) for name in _RULES])


@numba.njit
def deal(rules, hand, luck):
    """Fills in a blank hand, and gives the offsets of its pass, which may be none."""
    deck = np.array([1 << bit for bit in range(52) if rules.deck >> bit & 1])
    np.random.shuffle(deck)
    hand.luck = luck
    for place, card in enumerate(deck):
        if place < rules.seats * rules.hand_size:
            hand.held[place % rules.seats] |= card
        else:
            hand.dead |= card
    passes = rules.seats > 2 and np.random.random() < 0.75
    return np.full(3 * passes, np.random.randint(1, rules.seats))


@numba.njit
def strongest(held):
    """The seat with the highest cards."""
    ranks = [sum([bit % 13 for bit in range(52) if cards >> bit & 1]) for cards in held]
    return ranks.index(max(ranks))
