"""Which edges of the rules a position, a scored hand or a game's totals are on, a bit each.

`game/situations.py` has the catalogue that names them.
"""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_events.game.core.ending import (
    Standing,
    by_side,
    game_ends,
    landing,
    limit_met,
    reaches_target,
    totals_after,
    winning_sides,
)
from hearts_events.game.core.points import (
    Haul,
    is_sun,
    moon_award,
    moon_points,
    shoot_together,
    sole_taker,
)
from hearts_events.game.core.turns import opening_card
from hearts_events.rules.cards import HEARTS, QUEEN_OF_SPADES, Mask
from hearts_events.rules.table import ADD, NO_MOON, SAFETY, SUBTRACT, RuleTable

(
    OPENING_LEAD,
    OPENING_CLUB_UNDEALT,
    FOLLOW_SUIT,
    FOLLOW_WITH_QUEEN,
    FIRST_TRICK_HEART,
    FIRST_TRICK_QUEEN,
    FIRST_TRICK_ONLY_HEARTS,
    FIRST_TRICK_ONLY_HEARTS_AND_QUEEN,
    DISCARD_HEART_UNBROKEN,
    DISCARD_QUEEN_UNBROKEN,
    LEAD_UNBROKEN,
    LEAD_QUEEN_UNBROKEN,
    LEAD_ONLY_HEARTS,
    LEAD_ONLY_HEARTS_AND_QUEEN,
    LEAD_AFTER_HEART_DISCARD,
    LEAD_AFTER_HEART_LEAD,
    LEAD_AFTER_FIRST_TRICK_HEART,
    LEAD_AFTER_QUEEN,
    LEAD_AFTER_PLAIN_DISCARD,
    MOON,
    SUN,
    MOON_WITH_BONUS,
    MOON_WITHOUT_BONUS,
    MOON_BY_PARTNERS,
    MOON_WITH_UNDEALT_POINTS,
    MOON_WINS_GAME,
    MOON_LOSES_GAME,
    SAFETY_SHOOT,
    NEAR_MOON_QUEEN,
    NEAR_MOON_HEART,
    NO_TRICKS,
    TOTAL_JUST_SHORT,
    TOTAL_JUST_ENOUGH,
    TOTAL_BEYOND,
    TWO_TOTALS_ENOUGH,
    EXACT_TOTAL,
    TIE_FOR_FIRST,
    TIE_IN_THE_MIDDLE,
    TIE_FOR_LAST,
    PASS_CYCLE_REPEATS,
) = (1 << place for place in range(40))

HEARTS_AND_QUEEN = HEARTS | QUEEN_OF_SPADES

# What each function can find, so that it need not be asked once those have been seen.
IN_A_POSITION = MOON - OPENING_LEAD
IN_A_GAMES_MOON = MOON_WINS_GAME | MOON_LOSES_GAME | SAFETY_SHOOT
IN_A_HAND = (TOTAL_JUST_SHORT - MOON) & ~IN_A_GAMES_MOON
IN_THE_TOTALS = PASS_CYCLE_REPEATS - TOTAL_JUST_SHORT

_ONLY_AT_THE_START = (
    OPENING_LEAD
    | OPENING_CLUB_UNDEALT
    | FIRST_TRICK_HEART
    | FIRST_TRICK_QUEEN
    | FIRST_TRICK_ONLY_HEARTS
    | FIRST_TRICK_ONLY_HEARTS_AND_QUEEN
    | LEAD_AFTER_FIRST_TRICK_HEART
)
_ONLY_UNBROKEN = (
    DISCARD_HEART_UNBROKEN
    | DISCARD_QUEEN_UNBROKEN
    | LEAD_UNBROKEN
    | LEAD_QUEEN_UNBROKEN
    | LEAD_ONLY_HEARTS
    | LEAD_ONLY_HEARTS_AND_QUEEN
)


class Position(NamedTuple):
    """What the seat to play faces. `led` is 0 for a lead, and `ever_led` is 0 in the first trick.

    `fallen` has every card played so far, and `discarded` those that did not follow suit.
    """

    held: Mask
    led: Mask
    ever_led: Mask
    fallen: Mask
    discarded: Mask
    broken: bool


def _has_a_choice(held: Mask, cards: Mask) -> bool:
    """Whether the seat holds one of these cards, and another that is no heart nor the queen."""
    return held & cards != 0 and held & ~HEARTS_AND_QUEEN != 0


def _only_hearts_and_queen(held: Mask) -> bool:
    return not held & ~HEARTS_AND_QUEEN and held & HEARTS != 0 and held & QUEEN_OF_SPADES != 0


def _at_a_discard(position: Position) -> int:
    held = position.held
    heart, queen = _has_a_choice(held, HEARTS), _has_a_choice(held, QUEEN_OF_SPADES)
    if not position.ever_led:
        return (
            FIRST_TRICK_HEART * heart
            | FIRST_TRICK_QUEEN * queen
            | FIRST_TRICK_ONLY_HEARTS * (not held & ~HEARTS)
            | FIRST_TRICK_ONLY_HEARTS_AND_QUEEN * _only_hearts_and_queen(held)
        )
    return 0 if position.broken else DISCARD_HEART_UNBROKEN * heart | DISCARD_QUEEN_UNBROKEN * queen


def _what_came_before_a_lead(table: RuleTable, position: Position) -> int:
    """The ways of breaking hearts, each where no other way could have done it."""
    fallen = position.fallen
    if not fallen & HEARTS:
        if fallen & QUEEN_OF_SPADES:
            return LEAD_AFTER_QUEEN
        return LEAD_AFTER_PLAIN_DISCARD if position.discarded else 0
    if fallen.bit_count() == table.seats:
        return LEAD_AFTER_FIRST_TRICK_HEART
    if not position.ever_led & HEARTS:
        return LEAD_AFTER_HEART_DISCARD
    return 0 if position.discarded & HEARTS else LEAD_AFTER_HEART_LEAD


def _at_a_lead(table: RuleTable, position: Position) -> int:
    held = position.held
    heart = _has_a_choice(held, HEARTS)
    found = _what_came_before_a_lead(table, position) if heart else 0
    if position.broken:
        return found
    return (
        found
        | LEAD_UNBROKEN * heart
        | LEAD_QUEEN_UNBROKEN * _has_a_choice(held, QUEEN_OF_SPADES)
        | LEAD_ONLY_HEARTS * (not held & ~HEARTS)
        | LEAD_ONLY_HEARTS_AND_QUEEN * _only_hearts_and_queen(held)
    )


def of_position(table: RuleTable, position: Position) -> int:
    held, led = position.held, position.led
    if held & led:
        if not held & ~led:
            return 0
        return FOLLOW_SUIT | FOLLOW_WITH_QUEEN * (held & led == QUEEN_OF_SPADES)
    if led:
        return _at_a_discard(position)
    if position.ever_led:
        return _at_a_lead(table, position)
    usual_club = opening_card(table, table.deck)
    return OPENING_LEAD | OPENING_CLUB_UNDEALT * (usual_club & ~held != 0)


def may_yet_arise(table: RuleTable, sought: int, position: Position) -> bool:
    """Whether this position, or a later one of its hand, could be in a situation that is sought."""
    if position.fallen.bit_count() > table.seats:
        sought &= ~_ONLY_AT_THE_START
    if position.broken:
        sought &= ~_ONLY_UNBROKEN
    return sought & IN_A_POSITION != 0


def bonus_cards(table: RuleTable) -> Mask:
    """The cards that change a score and are no point cards, such as the jack of diamonds."""
    return table.scoring_cards & table.deck & ~table.point_cards


def _of_a_moon(table: RuleTable, taken: Haul, shooter: int) -> int:
    own = 0
    for seat, cards in enumerate(taken.cards):
        if shoot_together(table, seat, shooter):
            own |= cards
    return (
        MOON
        | SUN * is_sun(table, taken, shooter)
        | MOON_WITH_BONUS * (bonus_cards(table) & own != 0)
        | MOON_WITHOUT_BONUS * (bonus_cards(table) & ~own != 0)
        | MOON_BY_PARTNERS * (own & table.point_cards & ~taken.cards[shooter] != 0)
        | MOON_WITH_UNDEALT_POINTS * (table.deck & table.point_cards & ~own != 0)
    )


def of_hand(table: RuleTable, taken: Haul) -> int:
    """For a hand that was played out."""
    shooter = sole_taker(table, taken)
    found = 0 if shooter is None else _of_a_moon(table, taken, shooter + 0)
    for seat, cards in enumerate(taken.cards):
        missed = table.deck & table.point_cards & ~cards
        if shooter is None and missed.bit_count() == 1:
            found |= NEAR_MOON_QUEEN * (missed == QUEEN_OF_SPADES)
            found |= NEAR_MOON_HEART * (missed & HEARTS != 0)
        found |= NO_TRICKS * (taken.tricks[seat] == 0)
    return found


def of_moon_in_game(table: RuleTable, taken: Haul, before: Standing) -> int:
    """What adding this hand's moon, if it has one, does to the game."""
    taker = sole_taker(table, taken)
    if taker is None or table.moon == NO_MOON:
        return 0
    shooter = taker + 0
    if table.moon == SAFETY and moon_award(table, taken, shooter, before, ADD) == SUBTRACT:
        return SAFETY_SHOOT
    totals = totals_after(table, before.totals, moon_points(table, taken, shooter, ADD))
    if not game_ends(table, before, totals):
        return 0
    wins = shooter % table.sides in winning_sides(table, before, totals)
    return MOON_WINS_GAME if wins else MOON_LOSES_GAME


def _of_ties(sums: Sequence[int]) -> int:
    found = 0
    for side in range(len(sums)):
        for other in range(side):
            if sums[side] == sums[other] == min(sums):
                found |= TIE_FOR_FIRST
            elif sums[side] == sums[other]:
                found |= TIE_FOR_LAST if sums[side] == max(sums) else TIE_IN_THE_MIDDLE
    return found


def of_totals(table: RuleTable, before: Standing, points: Sequence[int]) -> int:
    """For the totals that a hand with these points leaves."""
    totals = totals_after(table, before.totals, points)
    sums = by_side(table.sides, totals)
    highest, enough = max(sums), 0
    for total in sums:
        enough += reaches_target(table, total)
    found = (
        TOTAL_JUST_SHORT * (highest == table.target - 1)
        | TOTAL_JUST_ENOUGH * (highest == table.target)
        | TOTAL_BEYOND * (highest > table.target)
        | TWO_TOTALS_ENOUGH * (enough > 1)
    )
    if table.exact_count:
        moves = by_side(table.sides, points)
        for side, total in enumerate(by_side(table.sides, before.totals)):
            if moves[side] and landing(table, total + moves[side]) != total + moves[side]:
                found |= EXACT_TOTAL
    return found | _of_ties(sums) if limit_met(table, before, totals) else found


def of_pass(cycle_length: int, passes_before: int) -> int:
    return PASS_CYCLE_REPEATS * (passes_before >= cycle_length)
