"""What a computer player notices, from its own cards and those that have fallen.

Each feature is the number of a row of weights. The features speak of big cards and bonus cards,
not of the queen and the jack, so they serve all rules. They multiply by conditions where an `if`
would be plainer, because the processor cannot guess which way a card goes.
"""

from math import prod
from typing import NamedTuple

from hearts_events.game.core.play import winning_card
from hearts_events.game.core.points import shoot_together
from hearts_events.kernel.compiling import inner
from hearts_events.kernel.hands import suit_of
from hearts_events.kernel.records import Record
from hearts_events.rules.cards import CLUBS, DIAMONDS, HEARTS, SPADES, Mask, highest, lowest
from hearts_events.rules.table import NO_MOON

LEADING, FOLLOWING, DISCARDING, PASSING = range(4)
NO_POINTS_YET, OURS, MOSTLY_OURS, ONE_RIVALS, MOSTLY_ONE_RIVALS, SHARED = range(6)
_PLAIN, _UNDER_BONUS, _OVER_BONUS, _BESIDE_OWN_BIG, _UNDER_BIG, _OVER_BIG = range(6)
_BONUS, _SMALL_POINTS, _BIG = range(6, 9)
ROLES = 9
_KINDS, _LOWS, _TOPS = 4, 6 * 7 * 4, 5 * 5 * 4

_sizes: list[int] = []


def _table(*counts: int) -> int:
    """Makes room for a row for each combination of some counts, and gives the first row."""
    _sizes.append(prod(counts))
    return sum(_sizes[:-1])


# Of the situation.
_LENGTH = _table(_KINDS, 8, 8)
_LOW = _table(_KINDS, _LOWS)
_TOP = _table(_KINDS, _TOPS)
_AROUND_BIG = _table(3, 3, 6, 3)
_AROUND_BONUS = _table(3, 3, 6, 3)
_STAGE = _table(6, 8, 4)
_THREAT = _table(6, 4, 5, 5)
_POINTS_OUT = _table(6, 7, 4)
_SEATING = _table(5, 4, 2)
_PASS = _table(10)
_TRICK = _table(_KINDS, 4, 4, 4)
# Of a card.
_RANK = _table(ROLES, 7, 7)
_OWN_SUIT = _table(ROLES, 7, 8)
_EDGE = _table(ROLES, 4, 2, 4)
_VOIDS = _table(ROLES, 3, 3, 3)
_KEPT = _table(_KINDS, 6, 5, 4)
_OWN_LOW = _table(_KINDS, _LOWS)
_MOON = _table(ROLES, 6, 2, 3)
FEATURE_ROWS = sum(_sizes)


class Outlook(NamedTuple):
    """What is the same for every card that a seat is choosing among."""

    held: Mask
    out: Mask  # Not seen yet.
    doing: int
    race: int
    big: int  # 2 while another seat may hold a big card, or else 1 if this seat does.
    to_come: int
    void_once: Mask  # Suits that a seat still to play has shown out of.
    void_twice: Mask
    void_anywhere: Mask
    taker_lacks: Mask  # Suits that the first seat with points has shown out of.


@inner
def race_for_the_moon(rules: Record, hand: Record, seat: int) -> int:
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
    if abs(seat - first) == rules.sides:
        return SHARED
    return MOSTLY_ONE_RIVALS if most else ONE_RIVALS


@inner
def outlook(rules: Record, hand: Record, seat: int, passing: int) -> Outlook:
    held = hand.held[seat]
    out = rules.deck & ~(held | hand.fallen | hand.trick)
    once = twice = anywhere = 0
    for other in range(rules.seats):
        voids = hand.voids[other] * (other != seat)
        anywhere |= voids
        voids *= not hand.played >> other & 1
        twice |= once & voids
        once |= voids
    return Outlook(
        held,
        out,
        PASSING if passing else (hand.led != 0) * (1 + (held & hand.led == 0)),
        race_for_the_moon(rules, hand, seat),
        max(2 * (rules.big_cards & out != 0), 1 * (rules.big_cards & held != 0)),
        min(3, rules.seats - 1 - hand.played.bit_count()),
        once,
        twice,
        anywhere,
        hand.voids[max(0, hand.takers.bit_length() - 1)] * (hand.takers.bit_count() == 1),
    )


@inner
def pass_kind(seats: int, offset: int, cards_left: int) -> int:
    """The `passing` of the other functions here, which is 0 in play."""
    return 3 * min(3, cards_left) - 2 + (offset > 1) + (offset == seats - 1 > 1)


@inner
def kind_of(rules: Record, live: Mask, suit: Mask) -> int:
    has_points = rules.point_cards & ~rules.big_cards & suit != 0
    has_big, has_bonus = rules.big_cards & suit & live != 0, rules.bonus_cards & suit & live != 0
    return int(max(1 * has_points, 2 * has_big, 3 * has_bonus))


@inner
def role_of(rules: Record, held: Mask, out: Mask, card: Mask) -> int:
    """The highest role that fits."""
    suit = suit_of(card)
    big, bonus = rules.big_cards & suit & out, rules.bonus_cards & suit & out
    return int(
        max(
            _UNDER_BONUS * (bonus != 0) + (bonus & card - 1 != 0),
            _BESIDE_OWN_BIG * (rules.big_cards & suit & held != 0),
            _UNDER_BIG * (big != 0) + (big & card - 1 != 0),
            _BONUS * (card & rules.bonus_cards != 0),
            _SMALL_POINTS * (card & rules.point_cards != 0),
            _BIG * (card & rules.big_cards != 0),
        )
    )


@inner
def _under(cards: Mask, rivals: Mask, most: int) -> int:
    """How many rivals the lowest of the cards beats, or one more than `most` if there is none."""
    return max(min(most, (rivals & lowest(cards) - 1).bit_count()), (most + 1) * (cards == 0))


@inner
def _over(cards: Mask, rivals: Mask, most: int) -> int:
    """How many rivals beat the highest of the cards, or one more than `most` if there is none."""
    return max(min(most, (rivals >> cards.bit_length()).bit_count()), (most + 1) * (cards == 0))


@inner
def _low_end(own: Mask, rivals: Mask) -> int:
    second = own & own - 1
    third = _under(second & second - 1, rivals, 8) // 3
    return (_under(own, rivals, 4) * 7 + _under(second, rivals, 5)) * 4 + third


@inner
def _top_end(own: Mask, rivals: Mask) -> int:
    second = own & ~highest(own | 1)
    third = _over(second & ~highest(second | 1), rivals, 2)
    return (_over(own, rivals, 3) * 5 + _over(second, rivals, 3)) * 4 + third


@inner
def _few(count: int) -> int:
    """From 0 to 7. Small counts are kept exactly, and larger ones in pairs."""
    return min(count, (count + 5) >> 1, 7)


@inner
def _of_suit(rules: Record, seen: Outlook, suit: Mask) -> tuple[int, int, int]:
    own, rivals = seen.held & suit, seen.out & suit
    kind = kind_of(rules, own | rivals, suit)
    return (
        _LENGTH + (kind * 8 + min(7, own.bit_count())) * 8 + _few(rivals.bit_count()),
        _LOW + kind * _LOWS + _low_end(own, rivals),
        _TOP + kind * _TOPS + _top_end(own, rivals),
    )


@inner
def _around(seen: Outlook, special: Mask) -> int:
    """Whose the lowest of the special cards is, and who has what above and below it."""
    card = lowest(special & (seen.held | seen.out))
    below, above = suit_of(card) & card - 1, suit_of(card) & -2 * card
    own = min(2, (seen.held & above).bit_count()) * 6 + min(5, (seen.held & below).bit_count())
    whose = 1 + (card & seen.held != 0)
    return ((whose * 18 + own) * 3 + min(2, (seen.out & above).bit_count())) * (card != 0)


@inner
def situation(
    rules: Record, hand: Record, seat: int, seen: Outlook, passing: int
) -> tuple[int, ...]:
    stake = (1 + min(2, (hand.trick & rules.point_cards).bit_count())) * (
        hand.trick & rules.bonus_cards == 0
    )
    stake = max(stake, 4 * (hand.trick & rules.big_cards != 0))
    # The seat to watch is the one with all the points so far, or else whoever is winning the trick.
    watched = hand.takers.bit_length() - 1 if hand.takers else hand.winner
    has_played = hand.played >> watched & 1
    threat = (1 + has_played + has_played * (watched == hand.winner)) * (seen.race != SHARED)
    won = min(4, hand.tricks[watched]) * (seen.race != SHARED)
    small_out = (seen.out & rules.point_cards & ~rules.big_cards).bit_count()
    big = max(seen.big, 3 * (stake == 4))
    partner, other = 0, seat + rules.sides if seat < rules.sides else seat - rules.sides
    if rules.sides < rules.seats:
        partner = 2 + (hand.winner == other) if hand.played >> other & 1 else 1
    table = (min(4, rules.seats - 2) * 4 + partner) * 2 + hand.broken
    stage = min(6, (rules.hand_size - hand.finished - 1) >> 1) if hand.finished else 7
    ahead, rivals = highest(hand.trick & hand.led | 1), seen.out & hand.led
    led = kind_of(rules, seen.held | seen.out, hand.led) * 4 + min(3, seen.to_come)
    return (
        _of_suit(rules, seen, CLUBS)
        + _of_suit(rules, seen, DIAMONDS)
        + _of_suit(rules, seen, HEARTS)
        + _of_suit(rules, seen, SPADES)
        + (
            _AROUND_BIG + _around(seen, rules.big_cards),
            _AROUND_BONUS + _around(seen, rules.bonus_cards),
            _STAGE + (seen.race * 8 + stage) * 4 + seen.to_come,
            _THREAT + ((seen.race * 4 + threat) * 5 + stake) * 5 + won,
            _POINTS_OUT + (seen.race * 7 + min(6, (small_out + 1) >> 1)) * 4 + big,
            _SEATING + table,
            _PASS + passing
            if passing
            else _TRICK + (led * 4 + _over(ahead, rivals, 3)) * 4 + _under(ahead, rivals, 3),
        )
    )


@inner
def of_card(rules: Record, hand: Record, seen: Outlook, card: Mask) -> tuple[int, ...]:
    suit = suit_of(card)
    own, rivals = seen.held & suit, seen.out & suit
    role, kind = role_of(rules, seen.held, seen.out, card), kind_of(rules, own | rivals, suit)
    wins = winning_card(rules, hand.trick | card, hand.led | suit * (hand.led == 0)) == card
    # The cards that would win if this one does, or lose if it does.
    under_the_trick = highest(hand.trick & suit | 1) - 1
    alike = own & (under_the_trick ^ -1 * (card > under_the_trick))
    edge = 2 * (alike < 2 * card) + (alike & card - 1 == 0)
    higher, kept = _over(card, rivals, 6), own & ~card
    voids = (seen.void_once & suit != 0) + (seen.void_twice & suit != 0)
    shown_out = (seen.void_anywhere & suit != 0) + (rivals == 0)
    after = (kind * 6 + _under(kept, rivals, 4)) * 5 + _over(kept, rivals, 3)
    return (
        _RANK + (role * 7 + _under(card, rivals, 6)) * 7 + higher,
        _OWN_SUIT + (role * 7 + min(6, kept.bit_count())) * 8 + _few(rivals.bit_count()),
        _EDGE + ((role * 4 + edge) * 2 + wins) * 4 + seen.to_come,
        _VOIDS + ((role * 3 + voids) * 3 + shown_out) * 3 + seen.big,
        _KEPT + after * 4 + min(3, (own & card - 1).bit_count()),
        _OWN_LOW + kind * _LOWS + _low_end(own, rivals),
        _MOON + ((role * 6 + seen.race) * 2 + (seen.taker_lacks & suit != 0)) * 3 + min(2, higher),
    )
