"""How a computer player picks a card in a play-out, from its own cards and those that have fallen.

A card's appeal is a sum of weights, one from each of a few small tables of its features. The
features speak of big cards and bonus cards, not of the queen and the jack, so they serve all rules.
`tools/train_habits.py` learns the weights by self-play.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts_events.game.core.play import winning_card
from hearts_events.game.core.points import shoot_together
from hearts_events.kernel.compiling import inner
from hearts_events.kernel.hands import suit_of
from hearts_events.kernel.luck import mixed
from hearts_events.kernel.records import Record
from hearts_events.rules.cards import CLUBS, Mask, highest, lowest
from hearts_events.rules.table import NO_MOON

Weights = NDArray[np.float32]

LEADING, DUCKING, WINNING, DISCARDING, PASSING = range(5)
_PLAIN, _SMALL_POINTS, _BIG, _OVER_BIG, _UNDER_BIG, _BESIDE_OWN_BIG, _BONUS, _OVER_BONUS = range(8)
_UNDER_BONUS = 8
_ROLES = 9
NO_POINTS_YET, OURS, MOSTLY_OURS, ONE_RIVALS, MOSTLY_ONE_RIVALS, SHARED = range(6)

_SIZES = (6 * 7, 6 * 6 * 3, 4 * 5 * 3 * 4, 3 * 3 * 4 * 3, 6 * 3 * 2 * 2 * 3, 5 * 3 * 3 * 3)
_STARTS = tuple(sum(_SIZES[:table]) for table in range(len(_SIZES)))
_ROW = sum(_SIZES)
# After the cards' weights come the points that going for the moon gains, in each kind of spot.
MOON_GAINS = 2 * 5 * _ROLES * _ROW
WEIGHTS = MOON_GAINS + 3 * 4 * 5 * 24
WEIGHTS_FILE = Path(__file__).with_name("habits.npz")
WEIGHT_STEP = 1 / 16


def load_weights() -> Weights:
    with np.load(WEIGHTS_FILE) as saved:
        return np.asarray(saved["weights"] * WEIGHT_STEP, np.float32)


class Outlook(NamedTuple):
    """What is the same for every card that a seat is choosing among."""

    held: Mask
    out: Mask  # Not seen yet.
    shooting: int
    spot: int  # The place of its moon gain, or 0 if a moon is out of reach.
    race: int
    stake: int
    ahead: int  # Who is winning the trick: 1 for a rival who may shoot, 2 for a partner.
    to_come: int
    stage: int
    void_once: Mask  # Suits that a seat still to play has shown out of.
    void_twice: Mask
    exits: Mask  # Cards that every card still out in their suit would beat.


@inner
def _losers(rules: Record, held: Mask, out: Mask) -> int:
    """Cards that may be beaten when led. A point card counts twice, as losing it ends a moon."""
    losers = 0
    for shift in range(0, 52, 13):
        own, rivals = held & CLUBS << shift, out & CLUBS << shift
        beaten = own & highest(rivals) - 1 if rivals else 0
        if 2 * (own & ~beaten).bit_count() < rivals.bit_count():
            losers += beaten.bit_count() + (beaten & rules.point_cards).bit_count()
    return losers


@inner
def _race(rules: Record, hand: Record, seat: int) -> int:
    if rules.moon == NO_MOON:
        return SHARED
    if not hand.takers:
        return NO_POINTS_YET
    first, last = lowest(hand.takers).bit_length() - 1, hand.takers.bit_length() - 1
    if hand.takers.bit_count() > 2 or not shoot_together(rules, first, last):
        return SHARED
    gone = (hand.fallen & rules.point_cards).bit_count() + 3 * (hand.fallen & rules.big_cards != 0)
    most = 2 * gone >= rules.point_cards.bit_count()
    if shoot_together(rules, seat, first):
        return MOSTLY_OURS if most else OURS
    if seat % rules.sides == first % rules.sides:
        return SHARED
    return MOSTLY_ONE_RIVALS if most else ONE_RIVALS


@inner
def outlook(rules: Record, weights: Weights, hand: Record, seat: int, passing: bool) -> Outlook:
    held = hand.held[seat]
    out = rules.deck & ~(held | hand.fallen | hand.trick)
    race = _race(rules, hand, seat)
    stake = 1 + min(2, (hand.trick & rules.point_cards).bit_count())
    stake = 4 if hand.trick & rules.big_cards else 0 if hand.trick & rules.bonus_cards else stake
    ahead = 0
    if hand.trick and rules.sides < rules.seats and abs(hand.winner - seat) == rules.sides:
        ahead = 2
    elif hand.trick and race != SHARED and hand.takers >> hand.winner & 1:
        ahead = 1
    once = twice = exits = 0
    for other in range(rules.seats):
        if other != seat and not hand.played >> other & 1:
            twice |= once & hand.voids[other]
            once |= hand.voids[other]
    for shift in range(0, 52, 13):
        rivals = out & CLUBS << shift
        exits |= held & CLUBS << shift & max(0, lowest(rivals) - 1)
    left = rules.hand_size - hand.finished
    stage = 0 if not hand.finished else 1 if left > 9 else 2 if left > 6 else 3 if left > 3 else 4
    to_come = min(3, rules.seats - 1 - hand.played.bit_count())
    spot = shooting = 0
    if race <= MOSTLY_OURS:
        kind = 4 * min(2, max(0, rules.seats - 3)) + (3 if passing else race)
        spot = MOON_GAINS + (kind * 5 + stage) * 24 + min(23, _losers(rules, held, out))
        shooting = int(hand.shooting >> seat & 1 == 1 or (weights[spot] > 0 and not passing))
    return Outlook(
        held, out, shooting, spot, race, stake, ahead, to_come, stage, once, twice, exits
    )


@inner
def _role(rules: Record, seen: Outlook, card: Mask, suit: Mask) -> int:
    if card & rules.big_cards:
        return _BIG
    if card & rules.point_cards:
        return _SMALL_POINTS
    if card & rules.bonus_cards:
        return _BONUS
    big, bonus = rules.big_cards & suit & seen.out, rules.bonus_cards & suit & seen.out
    if big:
        return _OVER_BIG if card > lowest(big) else _UNDER_BIG
    if rules.big_cards & suit & seen.held:
        return _BESIDE_OWN_BIG
    if bonus:
        return _OVER_BONUS if card > lowest(bonus) else _UNDER_BONUS
    return _PLAIN


@inner
def features(
    rules: Record, hand: Record, seen: Outlook, card: Mask, passing: bool
) -> tuple[int, int, int, int, int, int]:
    """The places of the card's weights."""
    suit = suit_of(card)
    own, rivals, alike = seen.held & suit, seen.out & suit, seen.held & suit
    if passing or not hand.trick:
        doing = PASSING if passing else LEADING
    elif winning_card(rules, hand.trick | card, hand.led) == card:
        doing, alike = WINNING, own & -highest(hand.trick & suit | 1)
    elif suit == hand.led:
        doing, alike = DUCKING, own & highest(hand.trick & suit) - 1
    else:
        doing = DISCARDING
    out = rivals.bit_count()
    lower = (rivals & card - 1).bit_count()
    higher = out - lower
    few_lower, few_higher = min(lower, 2), min(higher, 2)
    edge = 2 * (alike < 2 * card) + (alike & card - 1 == 0)
    voids = (seen.void_once & suit != 0) + (seen.void_twice & suit != 0)
    big = 1 if rules.big_cards & seen.out else 2 if rules.big_cards & seen.held else 0
    guards = min(2, (own & card - 1).bit_count())
    ways_out = 2 if seen.exits & own & ~card else 1 if seen.exits & ~card else 0
    in_play = 2 * seen.ahead + (seen.stake > 1)
    row = ((seen.shooting * 5 + doing) * _ROLES + _role(rules, seen, card, suit)) * _ROW
    return (
        row + _STARTS[0] + min(lower, 5) * 7 + min(higher, 6),
        row
        + _STARTS[1]
        + ((min(own.bit_count(), 6) - 1) * 6 + min(5, (out + 1) // 2)) * 3
        + guards,
        row + _STARTS[2] + ((seen.to_come * 5 + seen.stake) * 3 + few_higher) * 4 + edge,
        row + _STARTS[3] + ((voids * 3 + big) * 4 + min(3, (out + 1) // 3)) * 3 + few_lower,
        row + _STARTS[4] + ((seen.race * 6 + in_play) * 2 + (seen.to_come > 0)) * 3 + few_higher,
        row + _STARTS[5] + ((seen.stage * 3 + few_lower) * 3 + few_higher) * 3 + ways_out,
    )


@inner
def choose(
    rules: Record,
    weights: Weights,
    hand: Record,
    seat: int,
    cards: Mask,
    passing: bool,
    whim: float,
) -> Mask:
    """The most appealing of these cards, once each has up to `whim` added by luck."""
    if not cards & cards - 1:
        return cards
    seen = outlook(rules, weights, hand, seat, passing)
    luck = mixed(hand.luck, hand.held[seat].bit_count() * 16 + seat)
    best, most = 0, -np.inf
    while cards:
        card = lowest(cards)
        cards ^= card
        a, b, c, d, e, f = features(rules, hand, seen, card, passing)
        appeal = weights[a] + weights[b] + weights[c] + weights[d] + weights[e] + weights[f]
        appeal += whim / 255 * (luck >> card.bit_length() & 255)
        if appeal > most:
            best, most = card, appeal
    return best
