"""Whether any way of taking the cards gives a row of points: all that a score sheet can prove."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from hearts_events.game.core.points import (
    Haul,
    points_for,
    shoot_together,
    shooter_of,
    sole_taker,
    value_of,
)
from hearts_events.game.ending import Row, narrowed
from hearts_events.game.scoring import moon_score
from hearts_events.rules.cards import BIT, Mask, cards_in
from hearts_events.rules.model import Rules
from hearts_events.rules.options import HOUSE_RULES

_MOST_PLACINGS = 5_000
_MOST_POINT_CARDS = 20
# This search works back from a score, so it cannot learn a new house rule from `game/core`.
# Under any but these it rules out no row, and so accuses nobody.
_ALLOWED_FOR = {"kitty", "moon_needs", "hand_floor", "exact_totals", "teams", "team_moon"}


def _has_other_house_rules(rules: Rules) -> bool:
    others = (name for name in HOUSE_RULES if name not in _ALLOWED_FOR)
    return any(getattr(rules, name) != getattr(Rules, name) for name in others)


def can_be_searched(rules: Rules) -> bool:
    """False only for card values far beyond any known variant's, and for new house rules."""
    special = (rules.table.scoring_cards & ~rules.table.point_cards).bit_count()
    uneven = sum(points > 1 for _, points in rules.card_points)
    return (
        (rules.players + 1) ** special <= _MOST_PLACINGS
        and uneven <= _MOST_POINT_CARDS
        and not _has_other_house_rules(rules)
        and not (rules.moon == "multiply" and (unscored_cards(rules) or rules.table.team_moon))
    )


def has_a_fixed_sum(rules: Rules) -> bool:
    """Whether every hand without a moon adds up to the same."""
    varies = rules.no_trick_points or rules.doubling_card or rules.hand_floor is not None
    varies = varies or rules.exposed_ace_doubles or unscored_cards(rules)
    return not (varies or _has_other_house_rules(rules))


def unscored_cards(rules: Rules) -> int:
    """How many cards go to nobody."""
    return 0 if rules.table.kitty else rules.table.dead_count


@lru_cache(maxsize=4096)
def is_plain_row(rules: Rules, row: Row) -> bool:
    """Whether a hand without a moon can give the row, which is by seat or by team."""
    table = rules.table
    for exposed, (special, dead) in product(_exposures(rules), _special_placings(rules)):
        values = _values(rules, exposed)
        for needed in _points_needed(rules, row, special, sum(values)):
            if not _can_share(values, tuple(sorted(needed)), dead):
                continue
            # Any point card stands in for those that the seat took.
            cards = (
                own | table.point_cards * bool(n) for own, n in zip(special, needed, strict=True)
            )
            if shooter_of(table, Haul(tuple(cards), ())) is None:
                return True
    return False


@lru_cache(maxsize=1024)
def moon_rows(rules: Rules) -> dict[Row, list[Haul]]:
    """Each row that a moon can give, by seat or by team, with the hauls that give it."""
    awards = {"none": (), "safety": ("add", "subtract"), "choose": ("add", "subtract")}
    rows: dict[Row, list[Haul]] = {}
    seats = range(rules.players)
    for shooter, exposed, (special, _) in product(
        seats, _exposures(rules), _special_placings(rules)
    ):
        cards = tuple(special[s] | (rules.table.point_cards if s == shooter else 0) for s in seats)
        if sole_taker(rules.table, Haul(cards, ())) is None:
            continue
        tricks = [(1,) * rules.players]
        if not any(
            special[seat] for seat in seats if not shoot_together(rules.table, seat, shooter)
        ):
            tricks.append(tuple(int(seat == shooter) for seat in seats))
        for won, award in product(tricks, awards.get(rules.moon, (rules.moon,))):
            haul = Haul(cards, won, exposed)
            row = moon_score(rules, haul, shooter, award).points
            for either in {row, narrowed(row, rules.table.sides)}:
                rows.setdefault(either, []).append(haul)
    return rows


def is_possible(rules: Rules, row: Row) -> bool:
    """Leaves aside which way a safety shoot must go, which depends on the totals."""
    return row in moon_rows(rules) or is_plain_row(rules, row)


def _exposures(rules: Rules) -> tuple[bool, ...]:
    return (False, True) if rules.exposed_ace_doubles else (False,)


@lru_cache(maxsize=1024)
def _values(rules: Rules, exposed: bool) -> Row:
    values = (
        value_of(rules.table, BIT[card], exposed) for card in cards_in(rules.table.point_cards)
    )
    return tuple(sorted(values, reverse=True))


@lru_cache(maxsize=1024)
def _special_placings(rules: Rules) -> list[tuple[tuple[Mask, ...], int]]:
    """Every way to place the cards that score but are no point cards, with the dead places left."""
    special = cards_in(rules.table.scoring_cards & ~rules.table.point_cards)
    placings = []
    for places in product(range(rules.players + 1), repeat=len(special)):
        masks = [0] * (rules.players + 1)
        for card, place in zip(special, places, strict=True):
            masks[place] |= BIT[card]
        dead_left = unscored_cards(rules) - masks.pop().bit_count()
        if dead_left >= 0:
            placings.append((tuple(masks), dead_left))
    return placings


def _points_needed(rules: Rules, row: Row, special: tuple[Mask, ...], most: int) -> Iterator[Row]:
    """What each seat must have taken in point cards, given its other cards."""
    width, least = len(row), most - unscored_cards(rules) * max(rules.table.card_values) * 2
    choices = [
        _ways_to_score(rules, points, special[column::width], most)
        for column, points in enumerate(row)
    ]
    for ways in product(*choices):
        if least <= sum(map(sum, ways)) <= most:
            yield tuple(ways[seat % width][seat // width] for seat in range(rules.players))


def _ways_to_score(rules: Rules, points: int, special: tuple[Mask, ...], most: int) -> set[Row]:
    """The point cards' values with which one seat, or two partners, score these points."""
    table, cards = rules.table, special[0]
    if special[1:]:
        shares = {points_for(table, cards) + n * _factor(rules, cards) for n in range(most + 1)}
        shares = {max(share, table.hand_floor) for share in {*shares, table.no_trick_points}}
        return {
            own + partner
            for share in shares
            for own in _ways_to_score(rules, share, special[:1], most)
            for partner in _ways_to_score(rules, points - share, special[1:], most)
        }
    if points < table.hand_floor:
        return set()
    needed, odd = divmod(points - points_for(table, cards), _factor(rules, cards))
    ways = {needed} if needed >= 0 and not odd else set()
    if points == table.hand_floor:
        ways.update(range(min(needed, most) + 1))
    if points == max(table.no_trick_points, table.hand_floor) and not cards:
        ways.add(0)
    return {(way,) for way in ways}


def _factor(rules: Rules, cards: Mask) -> int:
    return 2 if cards & rules.table.doubling_card else 1


@lru_cache(maxsize=65_536)
def _can_share(values: Row, needed: Row, dead: int) -> bool:
    """Whether the values, highest first and less at most `dead`, make up exactly these sums."""
    spare = sum(values) - sum(needed)
    if not 0 <= spare <= sum(values[:dead]):
        return False
    if not values:
        return True
    value, rest = values[0], values[1:]
    for place, points in enumerate(needed):
        if points >= value:
            left = tuple(sorted((*needed[:place], points - value, *needed[place + 1 :])))
            if _can_share(rest, left, dead):
                return True
    return dead > 0 and _can_share(rest, needed, dead - 1)


@lru_cache(maxsize=16)
def _all_rows(rules: Rules) -> frozenset[Row] | None:
    """Every possible row, or None where there are too many to list."""
    special = rules.doubling_card or rules.exposed_ace_doubles or rules.no_trick_points
    if special or rules.hand_floor is not None or rules.exact_totals or rules.teams != "none":
        return None
    rows = {(0,) * rules.players}
    for _, value in rules.card_points:
        taken = {
            (*row[:seat], row[seat] + value, *row[seat + 1 :])
            for row in rows
            for seat in range(rules.players)
        }
        rows = taken | rows if unscored_cards(rules) else taken
        if len(rows) > 2 * _MOST_PLACINGS:
            return None
    return frozenset(row for row in rows if is_plain_row(rules, row)) | set(moon_rows(rules))


def is_two_hands(rules: Rules, step: Row) -> bool | None:
    """Whether two hands together can give the step; None if that is too much to search."""
    rows = _all_rows(rules) if can_be_searched(rules) else None
    if rows is None:
        return None
    return any(tuple(a - b for a, b in zip(step, row, strict=True)) in rows for row in rows)
