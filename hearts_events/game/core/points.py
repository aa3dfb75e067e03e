"""What the cards taken in a hand are worth, and when the rest cannot change that."""

from typing import NamedTuple

from hearts_events.game.core.ending import Standing, game_ends, totals_after, winning_sides
from hearts_events.rules.cards import HEARTS, Mask, lowest
from hearts_events.rules.table import (
    ADD,
    CHOOSE,
    FIRST_POINT,
    FIRST_TRICK,
    LAST_TRICK,
    MULTIPLY,
    NO_MOON,
    SAFETY,
    SUBTRACT,
    RuleTable,
)


class Haul(NamedTuple):
    """What each seat took. Cards and tricks are counted apart, as a kitty is no trick."""

    cards: tuple[Mask, ...]
    tricks: tuple[int, ...]
    ace_exposed: bool = False


def value_of(table: RuleTable, cards: Mask, ace_exposed: bool = False) -> int:
    doubled = HEARTS if ace_exposed and table.exposed_ace_doubles else 0
    points, left = 0, cards & table.scoring_cards
    while left:
        card = lowest(left)
        points += table.card_values[card.bit_length() - 1] * (2 if card & doubled else 1)
        left ^= card
    return points


def points_for(table: RuleTable, cards: Mask, ace_exposed: bool = False) -> int:
    """What one seat's cards come to, with no moon."""
    return value_of(table, cards, ace_exposed) * (2 if cards & table.doubling_card else 1)


def takes_the_kitty(table: RuleTable, number: int, trick: Mask, fallen: Mask) -> bool:
    """Whether the winner of the trick with this number does. `fallen` is every earlier trick."""
    is_last = number == table.hand_size
    if table.kitty == FIRST_POINT:
        return not fallen & table.point_cards and (is_last or trick & table.point_cards != 0)
    return (table.kitty == FIRST_TRICK and number == 1) or (table.kitty == LAST_TRICK and is_last)


def shoot_together(table: RuleTable, seat: int, other: int) -> bool:
    return seat == other or (table.team_moon and seat % table.sides == other % table.sides)


def sole_taker(table: RuleTable, taken: Haul) -> int | None:
    """The seat that took every card that a moon needs, if one did, with its partner if it may."""
    # By cards, not by points: spot cards add up to 154 and a dead card lowers the total.
    first = last = -1
    for seat, cards in enumerate(taken.cards):
        if cards & table.point_cards:
            first, last = seat if first < 0 else first, seat
            if not shoot_together(table, first, seat):
                return None
    if first < 0:
        return None
    missing = table.moon_needs
    for seat, cards in enumerate(taken.cards):
        if shoot_together(table, seat, first):
            missing &= ~cards
    if missing:
        return None
    if first == last:
        return first
    most = value_of(table, taken.cards[last] & table.point_cards)
    return last if most > value_of(table, taken.cards[first] & table.point_cards) else first


def shooter_of(table: RuleTable, taken: Haul) -> int | None:
    return None if table.moon == NO_MOON else sole_taker(table, taken)


def seat_points(table: RuleTable, taken: Haul, seat: int) -> int:
    """The seat's score in a hand with no moon."""
    own = points_for(table, taken.cards[seat], taken.ace_exposed)
    return max(own if taken.tricks[seat] else table.no_trick_points, table.hand_floor)


def plain_points(table: RuleTable, taken: Haul) -> list[int]:
    return [seat_points(table, taken, seat) for seat in range(len(taken.cards))]


def is_sun(table: RuleTable, taken: Haul, shooter: int) -> bool:
    for seat, tricks in enumerate(taken.tricks):
        if tricks and not shoot_together(table, seat, shooter):
            return False
    return table.has_sun


def moon_points(table: RuleTable, taken: Haul, shooter: int, award: int) -> list[int]:
    size = table.sun_points if is_sun(table, taken, shooter) else table.moon_points
    points = [0] * len(taken.cards)
    for seat, cards in enumerate(taken.cards):
        own = points_for(table, cards & ~table.point_cards)  # A card worth less than 0 stays.
        if award == MULTIPLY and cards & table.point_cards:
            moon = points_for(table, cards, taken.ace_exposed) - own
            points[seat] = own + moon * table.moon_multiplier
        elif award == SUBTRACT and seat == shooter:
            points[seat] = own - size
        else:
            pays = award == ADD and seat % table.sides != shooter % table.sides
            points[seat] = max(own + (size if pays else 0), table.hand_floor)
    return points


def moon_award(
    table: RuleTable, taken: Haul, shooter: int, before: Standing | None, choice: int
) -> int:
    """How this moon is awarded. `choice` counts only where the rules let the shooter choose.

    A safety shoot is added, unless that is known to lose the game and subtracting would not.
    """
    if table.moon != SAFETY:
        return choice if table.moon == CHOOSE else table.moon
    if before is None:
        return ADD
    if_added = totals_after(table, before.totals, moon_points(table, taken, shooter, ADD))
    otherwise = totals_after(table, before.totals, moon_points(table, taken, shooter, SUBTRACT))
    wins = shooter % table.sides in winning_sides(table, before, if_added)
    adding_loses = game_ends(table, before, if_added) and not wins
    return SUBTRACT if adding_loses and not game_ends(table, before, otherwise) else ADD


def may_stop(table: RuleTable, taken: Haul, left: Mask) -> bool:
    """Whether a hand may stop early, as no way of taking the cards `left` changes its score."""
    if left & table.scoring_cards:
        return False
    shooter = shooter_of(table, taken)
    if shooter is None:
        return not (table.no_trick_points and 0 in taken.tricks)
    return not is_sun(table, taken, shooter)  # The sun may still be lost.


def surely_may_stop(table: RuleTable, left: Mask) -> bool:
    """As `may_stop`, but whoever took what. It is quick enough to ask after every card."""
    tricks_matter = table.no_trick_points != 0 or table.has_sun or table.kitty != 0
    return not (tricks_matter or left & table.scoring_cards)
