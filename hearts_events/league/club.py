"""A club's settings: the rules at its tables, and how its season is counted."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import isfinite
from typing import Self

from hearts_events.errors import RefusedError
from hearts_events.events.rule_sources import for_seats
from hearts_events.rules.model import Rules
from hearts_events.rules.presets import PRESET_FOR_PLAYERS

TABLE_SIZES = tuple(PRESET_FOR_PLAYERS)


@dataclass(frozen=True, kw_only=True)
class Club:
    """`rules` are names, by the size of the table. With `best_evenings` 0, all of them count.

    A player with fewer finished games than `least_games` has no rank.
    """

    rules: Mapping[int, str] = field(default_factory=dict)
    place_points: tuple[float, ...] = (4.0, 2.0, 1.0, 0.0)
    best_evenings: int = 0
    least_games: int = 0

    def __post_init__(self) -> None:
        if not self.place_points or not all(map(isfinite, self.place_points)):
            raise RefusedError("write each place's points, as 4/2/1/0")
        if min(self.best_evenings, self.least_games) < 0:
            raise RefusedError("a number of evenings or games cannot be below 0")
        # In one form, so that clubs with the same settings are equal.
        names = {
            _seatable(size): for_seats(Rules.parse(name), size).name
            for size, name in sorted(self.rules.items())
        }
        own = {size: name for size, name in names.items() if name != PRESET_FOR_PLAYERS[size]}
        object.__setattr__(self, "rules", own)
        object.__setattr__(self, "place_points", tuple(map(float, self.place_points)))

    def rules_for(self, players: int) -> str:
        return self.rules.get(players) or PRESET_FOR_PLAYERS[_seatable(players)]

    def with_rules(self, rules: Rules) -> Self:
        """With these rules at the tables of their size."""
        return replace(self, rules={**self.rules, rules.players: rules.name})


def _seatable(players: int) -> int:
    if players not in TABLE_SIZES:
        sizes = f"{TABLE_SIZES[0]} to {TABLE_SIZES[-1]}"
        raise RefusedError(f"a club's table has {sizes} players, not {players}")
    return players
