"""Who sits with whom: tables of four where possible, away from recent opponents."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, islice
from random import Random

FULL_TABLE = 4
# A meeting counts this much less with each game that the two have played since.
_FADING = 0.85
# A turn at an odd table weighs as much as meeting two of the last game's opponents again.
_ODD_TURN = 2.0
_FRESH_STARTS = 20


def table_sizes(players: int) -> list[int]:
    """As many fours as can be, and as few players as can be at other tables."""
    if players <= FULL_TABLE + 1:
        return [players]
    odd = {0: [], 1: [5], 2: [3, 3], 3: [3]}[players % FULL_TABLE]
    return [FULL_TABLE] * ((players - sum(odd)) // FULL_TABLE) + odd


def draw(players: Sequence[str], earlier: Iterable[Sequence[str]], luck: Random) -> list[list[str]]:
    """The tables, each in its order of seats. `earlier` has past tables, the latest first."""
    costs = _Costs(players, earlier)
    tries = [costs.improved(_at_random(len(players), luck)) for _ in range(_FRESH_STARTS)]
    best = min(tries, key=lambda tables: sum(map(costs.of_table, tables)))
    return [[players[each] for each in luck.sample(table, len(table))] for table in best]


def _at_random(players: int, luck: Random) -> list[list[int]]:
    order = iter(luck.sample(range(players), players))
    return [list(islice(order, size)) for size in table_sizes(players)]


class _Costs:
    """What speaks against each pair, and against each player's sitting at an odd table."""

    def __init__(self, players: Sequence[str], earlier: Iterable[Sequence[str]]) -> None:
        numbers = {name.casefold(): number for number, name in enumerate(players)}
        self._met = [[0.0] * len(players) for _ in players]
        self._odd = [0.0] * len(players)
        weight: dict[int, float] = defaultdict(lambda: 1.0)
        for table in earlier:
            here = {numbers[key] for name in table if (key := name.casefold()) in numbers}
            for one, other in combinations(here, 2):
                recent = max(weight[one], weight[other])
                self._met[one][other] = self._met[other][one] = self._met[one][other] + recent
            for each in here:
                self._odd[each] += _ODD_TURN * (len(table) != FULL_TABLE) * weight[each] ** 0.25
                weight[each] *= _FADING

    def of_table(self, table: list[int]) -> float:
        pairs = sum(self._met[one][other] for one, other in combinations(table, 2))
        return pairs + (len(table) != FULL_TABLE) * sum(self._odd[each] for each in table)

    def _of_seat(self, player: int, table: list[int], instead_of: int) -> float:
        met = self._met[player]
        pairs = sum(met[other] for other in table) - met[instead_of]
        return pairs + (len(table) != FULL_TABLE) * self._odd[player]

    def improved(self, tables: list[list[int]]) -> list[list[int]]:
        """Swaps players between tables until no swap helps."""
        seats = [(table, seat) for table in tables for seat in range(len(table))]
        has_improved = True
        while has_improved:
            has_improved = False
            for (here, seat), (there, other_seat) in combinations(seats, 2):
                if here is there:
                    continue
                one, other = here[seat], there[other_seat]
                now = self._of_seat(one, here, one) + self._of_seat(other, there, other)
                swapped = self._of_seat(other, here, one) + self._of_seat(one, there, other)
                if swapped < now - 1e-9:  # Rounding must not swap two players back and forth.
                    here[seat], there[other_seat] = other, one
                    has_improved = True
        return tables
