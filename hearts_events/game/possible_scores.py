"""Whether any way of taking the cards gives a row of points: all that a score sheet can prove."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from hearts_events.game.core.points import Taken, points_for, value_of
from hearts_events.game.ending import Row
from hearts_events.game.scoring import moon_score
from hearts_events.rules.cards import BIT, Mask, cards_in
from hearts_events.rules.model import Rules

_MOST_PLACINGS = 5_000
_MOST_POINT_CARDS = 20


def can_be_searched(rules: Rules) -> bool:
    """False only for card values far beyond those of any known variant."""
    special = (rules.table.scoring_cards & ~rules.table.point_cards).bit_count()
    uneven = sum(points > 1 for _, points in rules.card_points)
    return (
        (rules.players + 1) ** special <= _MOST_PLACINGS
        and uneven <= _MOST_POINT_CARDS
        and not (rules.moon == "multiply" and rules.table.dead_count)
    )


@lru_cache(maxsize=4096)
def is_plain_row(rules: Rules, row: Row) -> bool:
    """Whether a hand without a moon can give the row."""
    for exposed, (special, dead) in product(_exposures(rules), _special_placings(rules)):
        for needed in _points_needed(rules, row, special):
            one_taker = sum(points > 0 for points in needed) == 1
            if one_taker and rules.moon != "none":
                continue
            if _can_share(_values(rules, exposed), tuple(sorted(needed)), dead):
                return True
    return False


@lru_cache(maxsize=1024)
def moon_rows(rules: Rules) -> dict[Row, list[Taken]]:
    """Each row that a moon can give, with the ways of taking the cards that give it."""
    awards = {"none": (), "safety": ("add", "subtract"), "choose": ("add", "subtract")}
    rows: dict[Row, list[Taken]] = {}
    seats = range(rules.players)
    for shooter, exposed, (special, _) in product(
        seats, _exposures(rules), _special_placings(rules)
    ):
        cards = tuple(special[s] | (rules.table.point_cards if s == shooter else 0) for s in seats)
        tricks = [(1,) * rules.players]
        if not any(special[seat] for seat in seats if seat != shooter):
            tricks.append(tuple(int(seat == shooter) for seat in seats))
        for won, award in product(tricks, awards.get(rules.moon, (rules.moon,))):
            haul = Taken(cards, won, exposed)
            rows.setdefault(moon_score(rules, haul, shooter, award).points, []).append(haul)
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
        dead_left = rules.table.dead_count - masks.pop().bit_count()
        if dead_left >= 0:
            placings.append((tuple(masks), dead_left))
    return placings


def _points_needed(rules: Rules, row: Row, special: tuple[Mask, ...]) -> Iterator[Row]:
    """What each seat must have taken in point cards, given its other cards."""
    choices = []
    for points, cards in zip(row, special, strict=True):
        factor = 2 if rules.doubling_card and cards & BIT[rules.doubling_card] else 1
        needed, odd = divmod(points - points_for(rules.table, cards), factor)
        ways = {needed} if needed >= 0 and not odd else set()
        if points == rules.no_trick_points and not cards:
            ways.add(0)
        choices.append(ways)
    return product(*choices)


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
    if special:
        return None
    rows = {(0,) * rules.players}
    for _, value in rules.card_points:
        taken = {
            (*row[:seat], row[seat] + value, *row[seat + 1 :])
            for row in rows
            for seat in range(rules.players)
        }
        rows = taken | rows if rules.table.dead_count else taken
        if len(rows) > 2 * _MOST_PLACINGS:
            return None
    return frozenset(row for row in rows if is_plain_row(rules, row)) | set(moon_rows(rules))


def is_two_hands(rules: Rules, step: Row) -> bool | None:
    """Whether two hands together can give the step; None if that is too much to search."""
    rows = _all_rows(rules) if can_be_searched(rules) else None
    if rows is None:
        return None
    return any(tuple(a - b for a, b in zip(step, row, strict=True)) in rows for row in rows)
