"""The rules and a hand as NumPy records, which compiled code passes about as pointers.

The rules' record has the fields of `RuleTable`, so the rule functions read either. A function that
writes to a record's arrays must hold no comprehension, or Numba drops those writes as dead code.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearts_events.game.core.points import value_of
from hearts_events.limits import PLAYERS
from hearts_events.rules.cards import mask_of
from hearts_events.rules.model import Rules

Record = Any
Records = NDArray[np.void]
Bytes = NDArray[np.uint8]
Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

_BIG_SHARE = 0.15  # A card worth this share of the points is played round as the queen is.


def _field(name: str, value: object) -> tuple[Any, ...]:
    if isinstance(value, tuple):
        return name, np.int64, (len(value),)
    return name, np.bool_ if isinstance(value, bool) else np.int64


_RULES = np.dtype(
    [
        *(_field(name, value) for name, value in Rules().table._asdict().items()),
        ("big_cards", np.int64),
        ("bonus_cards", np.int64),
    ],
    align=True,
)

HAND = np.dtype(
    [
        *((name, np.int64, (PLAYERS,)) for name in ("held", "taken", "tricks", "voids")),
        *(
            (name, np.int64)
            for name in (
                "dead",
                "fallen",  # The cards of the finished tricks.
                "finished",  # How many tricks those are.
                "trick",
                "led",
                "played",  # The seats that have played to this trick, a bit each, as below.
                "winner",  # Of this trick so far.
                "turn",  # Below 0 while any seat may open.
                "takers",  # The seats that have taken a point card.
                "shooting",  # The seats that try for the moon however poor their cards.
                "kitty_taker",  # Below 0 until there is one.
                "luck",  # Seeds the players' whims.
            )
        ),
        ("broken", np.bool_),
        ("ace_exposed", np.bool_),
    ],
    align=True,
)


@lru_cache(maxsize=64)
def rules_record(rules: Rules) -> Records:
    whole = value_of(rules.table, rules.table.point_cards)
    big = mask_of(
        card for card, points in rules.card_points if points >= max(2, _BIG_SHARE * whole)
    )
    bonus = mask_of(card for card, points in rules.card_points if points < 0)
    return np.array([(*rules.table, big, bonus)], _RULES)


def new_hand() -> Records:
    hand = np.zeros(1, HAND)
    hand["turn"] = hand["kitty_taker"] = -1
    return hand
