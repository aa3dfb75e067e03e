"""How a computer player picks a card with no look ahead, as every seat does in a play-out.

A small network gives each card an appeal, in points. There is one for each thing that a seat may
be doing, and for each plan: to play safe, to go for the moon, and to decide between those two.
`tools/train_habits.py` learns their weights by self-play.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hearts_events.kernel.compiling import bare, inner
from hearts_events.kernel.features import (
    FEATURE_ROWS,
    MOSTLY_OURS,
    Outlook,
    of_card,
    outlook,
    situation,
)
from hearts_events.kernel.lanes import rectified_dot, summed
from hearts_events.kernel.luck import mixed
from hearts_events.kernel.records import Record
from hearts_events.rules.cards import Mask, lowest

Weights = NDArray[np.int16]

SAFE, SHOOTING, OWN_CHOICE = range(3)
# A network's rows: its features, a row for each of the two plans, and its output.
PLANS, OUTPUT = FEATURE_ROWS, FEATURE_ROWS + 2
_ROWS = OUTPUT + 1
ALL_ROWS = 3 * 4 * _ROWS
UNIT = 64  # The weight that stands for 1.
WEIGHTS_FILE = Path(__file__).with_name("habits.npz")


def load_weights() -> Weights:
    with np.load(WEIGHTS_FILE) as saved:
        return np.asarray(saved["weights"], np.int16)


@inner
def network(plan: int, doing: int) -> int:
    """Its first row."""
    return (plan * 4 + doing) * _ROWS


@inner
def _own_plan(weights: Weights, seen: Outlook, noticed: tuple[int, ...]) -> int:
    first = network(OWN_CHOICE, seen.doing)
    sums, output = summed(weights, first, noticed), summed(weights, first, (OUTPUT,))
    safe = rectified_dot(sums + summed(weights, first, (PLANS + SAFE,)), output)
    bold = rectified_dot(sums + summed(weights, first, (PLANS + SHOOTING,)), output)
    return SHOOTING if bold > safe else SAFE


@bare
def choose(
    rules: Record,
    weights: Weights,
    hand: Record,
    seat: int,
    cards: Mask,
    passing: int,
    plan: int,
    whim: float,
) -> tuple[Mask, int]:
    """The most appealing card, once each has up to `whim` points added by luck, and the plan."""
    seen = outlook(rules, hand, seat, passing)
    noticed = situation(rules, hand, seat, seen, passing)
    if seen.race > MOSTLY_OURS:
        plan = SAFE
    elif plan == OWN_CHOICE:
        plan = SHOOTING if hand.shooting >> seat & 1 else _own_plan(weights, seen, noticed)
    first = network(plan, seen.doing)
    sums, output = summed(weights, first, noticed), summed(weights, first, (OUTPUT,))
    luck = mixed(hand.luck, seen.held.bit_count() * 16 + seat)
    best, step = -(1 << 62), int(whim * UNIT * UNIT / 255)
    while cards:
        card = lowest(cards)
        cards ^= card
        own = summed(weights, first, of_card(rules, hand, seen, card))
        appeal = rectified_dot(sums + own, output) + step * (luck >> card.bit_length() & 255)
        best = max(best, appeal * 64 + card.bit_length() - 1)  # The low bits name the card.
    return 1 << (best & 63), plan


@inner
def usual_card(rules: Record, weights: Weights, hand: Record, cards: Mask, whim: float) -> Mask:
    """Which of these cards the seat to move would play."""
    if not cards & cards - 1:
        return cards
    return choose(rules, weights, hand, hand.turn, cards, 0, OWN_CHOICE, whim)[0]
