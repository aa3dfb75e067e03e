"""The evidence that a sheet is read by: which rows of numbers are possible hands."""

import math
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
from hearts_events.rules.model import Rules

TEAMS = "teams=opposite"
_VARIANTS = (
    "+jd",
    "+spot",
    "+spot+jd",
    "+sun",
    "moon=choose",
    "+jd,moon=choose",
    "moon=none",
    "no_trick_points=-5",
    "two-player-52",
    "black-maria",
)
_OF_A_VARIANT = 0.9
_TELLING = 0.4
_WEAK = 0.4
_BEYOND_CHANCE = 3.5
_LIKELY_SUMS = 30  # About as many as a few small numbers can add up to.


class Scoring(NamedTuple):
    """Rules that a sheet may be kept under.

    `weight` is what one possible row proves: little, where dead cards allow almost any sum.
    `sums` are all that a row can add up to, or None if they are not known.
    """

    rules: Rules
    weight: float
    sums: frozenset[int] | None

    @property
    def is_strict(self) -> bool:
        return self.weight > _WEAK

    def allows(self, row: Row) -> bool:
        return (self.sums is None or sum(row) in self.sums) and is_possible(self.rules, row)


class Fit(NamedTuple):
    """`possible` of `rows` are possible hands, and each proves `weight`."""

    possible: int = 0
    rows: int = 0
    weight: float = 0.0

    @property
    def evidence(self) -> float:
        return self.possible * self.weight

    @property
    def share(self) -> float:
        return self.possible / self.rows if self.rows else 0.0

    @property
    def is_beyond_chance(self) -> bool:
        """Among the many sets of columns that are tried, some add up in a few rows."""
        return self.is_telling and self.evidence >= _BEYOND_CHANCE

    @property
    def is_telling(self) -> bool:
        """Every other row may be one of totals, so less than half will do."""
        return self.share >= _TELLING and self.weight > _WEAK


@lru_cache(maxsize=256)
def rules_for(seats: int, user: str | None) -> Rules | None:
    with suppress(RulesError):
        return settle(seats, usual_preset(seats), None, FormatRules(), user).rules
    return None


def with_teams(user: str | None) -> str:
    return f"{user},{TEAMS}" if user else TEAMS


def plays_in_teams(columns: int, user: str | None) -> bool:
    """Whether the user's rules have a team for each of so many columns."""
    rules = rules_for(2 * columns, user)
    return rules is not None and len(rules.sides) == columns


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
    for change in _VARIANTS:
        with suppress(RulesError):
            found.append(own.amend(change))
    return tuple(
        _scoring(rules, 1 if rules is own else _OF_A_VARIANT)
        for rules in found
        if rules.players == own.players and can_be_searched(rules)
    )


def _scoring(rules: Rules, weight: float) -> Scoring:
    multiplies = rules.doubling_card or rules.exposed_ace_doubles
    if multiplies or rules.hand_floor is not None:
        return Scoring(rules, weight * _OF_A_VARIANT, None)
    values = [points for _, points in rules.card_points]
    dead = {(0, 0)}
    for value in values:
        dead |= {(n + 1, lost + value) for n, lost in dead if n < unscored_cards(rules)}
    sums = {sum(values) - lost for _, lost in dead}
    sums = {each + n * (rules.no_trick_points or 0) for each in sums for n in range(rules.players)}
    weight *= max(0.1, 1 - math.log(len(sums), _LIKELY_SUMS))
    return Scoring(rules, weight, frozenset(sums | set(map(sum, moon_rows(rules)))))


def fit_of(rows: Sequence[Row], among: Iterable[Scoring], only_telling: bool = False) -> Fit:
    """Under the one scoring that explains most: a sheet is kept under the same rules throughout."""
    best, sums = Fit(0, len(rows)), list(map(sum, rows))
    fewest = _TELLING * len(rows) if only_telling else 0
    for scoring in among:
        # Adding a row up is much quicker than finding the cards that give it.
        most = len(rows) if scoring.sums is None else sum(map(scoring.sums.__contains__, sums))
        if most >= fewest and most * scoring.weight > best.evidence:
            fit = Fit(sum(map(scoring.allows, rows)), len(rows), scoring.weight)
            best = fit if fit.evidence > best.evidence else best
    return best
