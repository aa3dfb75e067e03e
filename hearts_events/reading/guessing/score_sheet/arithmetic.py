"""The evidence that a sheet is read by: which rows of numbers are possible hands."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from hearts_events.errors import RulesError
from hearts_events.events.rule_sources import FormatRules, settle, usual_preset
from hearts_events.game.ending import Row
from hearts_events.game.possible_scores import (
    can_be_searched,
    is_possible,
    moon_rows,
    unscored_cards,
)
from hearts_events.reading.guessing.cost import Agreement
from hearts_events.rules.catalogue import Tried, changes
from hearts_events.rules.model import Rules

TEAMS = "teams=opposite"
_A_VARIANT = 3.0  # Bits, for rules that the user did not name.
_LIKELY_SUMS = 30  # About as many as a few small numbers can add up to.
_GREATEST_CHANCE = 0.7  # Where dead cards allow almost any sum, a possible row proves little.


class Scoring(NamedTuple):
    """Rules that a sheet may be kept under.

    `sums` are all that a row can add up to, or None if they are not known. `chance` is how often
    a row of other numbers would be possible, and `whole` the points in the deck.
    """

    rules: Rules
    price: float
    chance: float
    sums: frozenset[int] | None
    whole: int

    def allows(self, row: Row) -> bool:
        return (self.sums is None or sum(row) in self.sums) and is_possible(self.rules, row)

    def miss(self, total: int) -> int:
        """How far a row's sum is from a possible one. A negative one is no likely slip's."""
        likely = (n for n in self.sums or [self.whole] if n > 0 or n == total)
        return min((abs(total - n) for n in likely), default=abs(total))

    def cost(self, right: int, rows: int) -> float:
        return self.price + bits(right, rows - right, self.chance)


@lru_cache(maxsize=4096)
def bits(right: int, wrong: int, chance: float) -> float:
    return Agreement(right, wrong, chance).cost


@lru_cache(maxsize=256)
def rules_for(seats: int, user: str | None) -> Rules | None:
    with suppress(RulesError):
        return settle(seats, usual_preset(seats), None, FormatRules(), user).rules
    return None


def plays_in_teams(columns: int, user: str | None) -> bool:
    """Whether the user's rules have a team for each of so many columns."""
    rules = rules_for(2 * columns, user)
    return rules is not None and len(rules.sides) == columns


def with_teams(user: str | None) -> str:
    return f"{user},{TEAMS}" if user else TEAMS


@lru_cache(maxsize=256)
def scorings(columns: int, user: str | None, teams: bool = False) -> tuple[Scoring, ...]:
    """The game's rules, then common variants: those it is played under may not be stated."""
    if teams or plays_in_teams(columns, user):
        own = rules_for(2 * columns, with_teams(user))
    else:
        own = rules_for(columns, user) or rules_for(columns, None)
    if own is None:
        return ()
    found = [own]
    for change in changes(Tried.READING_A_SHEET):
        with suppress(RulesError):
            found.append(own.amend(change))
    if len(own.sides) == own.players and (usual := rules_for(own.players, None)):
        found.append(usual)
    return tuple(
        _scoring(rules, 0 if rules is own else _A_VARIANT)
        for rules in found
        if rules.players == own.players and (rules is own or can_be_searched(rules))
    )


def _scoring(rules: Rules, price: float) -> Scoring:
    values = [points for _, points in rules.card_points]
    whole = sum(points for points in values if points > 0)
    if not can_be_searched(rules):
        return Scoring(rules, price, _GREATEST_CHANCE, frozenset([whole]), whole)
    if rules.doubling_card or rules.exposed_ace_doubles or rules.hand_floor is not None:
        return Scoring(rules, price, 3 / _LIKELY_SUMS, None, whole)
    dead = {(0, 0)}
    for value in values:
        dead |= {(n + 1, lost + value) for n, lost in dead if n < unscored_cards(rules)}
    sums = {sum(values) - lost for _, lost in dead}
    sums = {each + n * (rules.no_trick_points or 0) for each in sums for n in range(rules.players)}
    chance = min(_GREATEST_CHANCE, len(sums) / _LIKELY_SUMS)
    return Scoring(rules, price, chance, frozenset(sums | set(map(sum, moon_rows(rules)))), whole)


def cost_of_sums(sums: Sequence[int], among: Iterable[Scoring]) -> float:
    """A first look at many proposals: adding a row up is quicker than finding its cards."""
    sums = list(filter(None, sums))
    best = bits(0, len(sums), 1 / _LIKELY_SUMS)
    for each in among:
        if right := len(sums) if each.sums is None else sum(map(each.sums.__contains__, sums)):
            best = min(best, each.cost(right, len(sums)))
    return best


def best_scoring(rows: Sequence[Row], among: Sequence[Scoring]) -> tuple[float, Scoring]:
    """The one that explains most, with its cost: a game is kept under one set of rules."""
    found = []
    for scoring in among:
        right = sum(map(scoring.allows, rows))
        found.append((scoring.cost(right, len(rows)), scoring))
        if right == len(rows) and scoring.chance <= 1 / _LIKELY_SUMS:
            break
    return min(found, key=lambda each: each[0])
