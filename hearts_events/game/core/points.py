"""What the cards taken in a hand are worth."""

from typing import NamedTuple

from hearts_events.game.core.ending import Standing, game_ends, lowest_sides
from hearts_events.rules.cards import HEARTS, Mask, lowest
from hearts_events.rules.table import ADD, MULTIPLY, NO_MOON, SAFETY, SUBTRACT, RuleTable


class Taken(NamedTuple):
    """What each seat took. Cards and tricks are counted apart, as a kitty would be no trick."""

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


def sole_taker(table: RuleTable, taken: Taken) -> int | None:
    """The seat that took every point card in play, if one did."""
    # By cards, not by points: spot cards add up to 154 and a dead card lowers the total.
    takers = [seat for seat, cards in enumerate(taken.cards) if cards & table.point_cards]
    return takers[0] if len(takers) == 1 else None


def shooter_of(table: RuleTable, taken: Taken) -> int | None:
    return None if table.moon == NO_MOON else sole_taker(table, taken)


def plain_points(table: RuleTable, taken: Taken) -> list[int]:
    return [
        points_for(table, cards, taken.ace_exposed) if taken.tricks[seat] else table.no_trick_points
        for seat, cards in enumerate(taken.cards)
    ]


def is_sun(table: RuleTable, taken: Taken, shooter: int) -> bool:
    return table.has_sun and taken.tricks[shooter] == sum(taken.tricks)


def moon_points(table: RuleTable, taken: Taken, shooter: int, award: int) -> list[int]:
    # A card worth less than 0 stays with its taker.
    points = [points_for(table, cards & ~table.point_cards) for cards in taken.cards]
    size = table.sun_points if is_sun(table, taken, shooter) else table.moon_points
    if award == MULTIPLY:
        moon = points_for(table, taken.cards[shooter], taken.ace_exposed) - points[shooter]
        points[shooter] += moon * table.moon_multiplier
    elif award == SUBTRACT:
        points[shooter] -= size
    else:
        points = [own + (0 if seat == shooter else size) for seat, own in enumerate(points)]
    return points


def moon_award(table: RuleTable, taken: Taken, shooter: int, before: Standing) -> int:
    """A safety shoot is subtracted where adding it would lose the game and this would not."""
    if table.moon != SAFETY:
        return table.moon
    if_added = _totals_after(before, moon_points(table, taken, shooter, ADD))
    if_subtracted = _totals_after(before, moon_points(table, taken, shooter, SUBTRACT))
    adding_loses = game_ends(table, before, if_added) and shooter not in lowest_sides(if_added)
    return SUBTRACT if adding_loses and not game_ends(table, before, if_subtracted) else ADD


def _totals_after(before: Standing, points: list[int]) -> list[int]:
    return [total + points[seat] for seat, total in enumerate(before.totals)]
