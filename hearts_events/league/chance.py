"""Whether one player's lead over another is more than luck, for comparing programs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import mul

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.league.results import GameResult, points_by_name
from hearts_events.league.table import LeagueTable, Sums, kind_of

FEWEST_HANDS = 30
_MOST_PLAYERS = 6  # With more, only neighbours in the order of their averages are compared.
FALSE_ALARMS = 0.05  # Over all the comparisons together.


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """The first of `players` takes `difference` points a hand fewer, in the hands of both."""

    players: tuple[str, str]
    hands: int
    difference: float
    margin: float
    beyond_chance: bool


class Differences:
    """Taken hand by hand, because two players' points in one hand are not independent."""

    def __init__(self) -> None:
        self._sums: defaultdict[tuple[object, str, str], Sums] = defaultdict(Sums)

    def add(self, game: AuditedGame) -> None:
        kind = kind_of(game.record.rules.name)
        named = sorted(points_by_name(game).items())
        for (one, own), (other, theirs) in combinations(named, 2):
            gaps = [theirs[hand] - own[hand] for hand in own if hand in theirs]
            self._sums[kind, one, other].add(len(gaps), sum(gaps), sum(map(mul, gaps, gaps)))

    def comparisons(self, table: LeagueTable) -> list[Comparison]:
        if not table.averages:
            return []
        names = [each.name for each in table.averages[0].players]
        kind, reach = kind_of(table.averages[0].rules), _MOST_PLAYERS
        met = []
        for place, one in enumerate(names):
            for other in names[place + 1 : place + (reach if len(names) <= reach else 2)]:
                pair = sorted([one, other], key=str.casefold)
                sums = self._sums[kind, pair[0].casefold(), pair[1].casefold()]
                if sums.hands > 1:
                    met.append((pair if sums.mean >= 0 else pair[::-1], sums))
        confidence = 1 - FALSE_ALARMS / max(1, len(met))
        return [
            Comparison(
                players=(better, worse),
                hands=sums.hands,
                difference=round(abs(sums.mean), 3),
                margin=round(sums.margin(confidence), 3),
                beyond_chance=sums.hands >= FEWEST_HANDS
                and abs(sums.mean) > sums.margin(confidence),
            )
            for (better, worse), sums in met
        ]


def always_after_one_player(results: Sequence[GameResult]) -> list[str]:
    """Those who always had the same neighbour. A log shows that, but seldom a seat's number."""
    before: defaultdict[str, list[frozenset[str]]] = defaultdict(list)
    for game in results:
        names = {seat: player.name for player in game.players for seat in player.seats}
        for player in game.players if len(game.players) > 2 else ():
            on_the_right = (names[(seat - 1) % len(names)] for seat in player.seats)
            before[player.name].append(frozenset(on_the_right))
    regulars = {name: own for name, own in before.items() if len(own) >= min(2, len(results))}
    return [name for name, own in regulars.items() if len(set(own)) == 1]
