"""The table itself: places, league points, averages and ratings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from math import sqrt

from hearts_events.league.ratings import ratings_of
from hearts_events.league.results import GameResult
from hearts_events.league.student import standard_errors
from hearts_events.rules.model import Rules

PLACE_POINTS = (4.0, 2.0, 1.0, 0.0)


@dataclass(frozen=True, kw_only=True)
class Average:
    """`margin` is the 95% margin of error of `points_per_hand`. It needs two hands."""

    name: str
    hands: int
    points_per_hand: float | None
    margin: float | None


@dataclass(frozen=True, kw_only=True)
class PlayerStanding(Average):
    rank: int
    games: int
    wins: int
    league_points: float
    moons: int
    queens: int | None
    rating: float | None


@dataclass(frozen=True, kw_only=True)
class Averages:
    """Over the games whose cards have the same values as under these `rules`."""

    rules: str
    games: int
    players: list[Average]


@dataclass(frozen=True, kw_only=True)
class LeagueTable:
    """The players' own averages are the first of `averages`, which is the commonest kind."""

    games: int
    players: list[PlayerStanding]
    averages: list[Averages]


@dataclass(slots=True)
class Sums:
    hands: int = 0
    points: float = 0
    squares: float = 0

    def add(self, hands: int, points: float, squares: float) -> None:
        self.hands += hands
        self.points += points
        self.squares += squares

    @property
    def mean(self) -> float:
        return self.points / self.hands

    def margin(self, confidence: float = 0.95) -> float:
        """The margin of error of the mean, for two hands or more."""
        spread = max(0.0, self.squares - self.points * self.mean) / (self.hands - 1)
        return standard_errors(confidence, self.hands) * sqrt(spread / self.hands)


@dataclass(slots=True)
class _Season:
    name: str
    games: int = 0
    wins: int = 0
    league_points: float = 0
    moons: int = 0
    queens: int | None = None
    sums: defaultdict[int, Sums] = field(default_factory=lambda: defaultdict(Sums))


@cache
def card_values(rules: str) -> tuple[object, ...]:
    parsed = Rules.parse(rules)
    return tuple(sorted(parsed.card_points)), parsed.doubling_card


@cache
def shares(places: tuple[int, ...], place_points: tuple[float, ...]) -> list[float]:
    """Each side's league points. Sides that tie share the points of the places that they fill."""
    return [sum(place_points[p - 1 : p - 1 + places.count(p)]) / places.count(p) for p in places]


def table_of(
    results: Sequence[GameResult], place_points: Sequence[float] = PLACE_POINTS, rated: bool = True
) -> LeagueTable:
    """`results` are in the order of play, which the ratings depend on."""
    kinds = _kinds(results)
    kind_of = {rules: place for place, kind in enumerate(kinds) for rules in kind}
    seasons: dict[str, _Season] = {}
    for game in results:
        places, kind = tuple(game.places), kind_of[game.rules]
        earned = shares(places, tuple(place_points))
        for name, seats, points, squares, moons, queens in game.players:
            own = seasons.get(key := name.casefold()) or seasons.setdefault(key, _Season(name))
            own.games += 1
            own.moons += moons
            own.queens = own.queens if queens is None else (own.queens or 0) + queens
            own.sums[kind].add(game.hands, points, squares)
            if places:
                sides = [seat % len(places) for seat in seats]
                own.wins += 1 in map(places.__getitem__, sides)
                own.league_points += sum(map(earned.__getitem__, sides)) / len(sides)
    averages = [
        Averages(rules=kind.most_common(1)[0][0], games=kind.total(), players=_averages(seasons, n))
        for n, kind in enumerate(kinds)
    ]
    players = _ranked(seasons, ratings_of(results) if rated else {})
    return LeagueTable(games=len(results), players=players, averages=averages)


def _kinds(results: Sequence[GameResult]) -> list[Counter[str]]:
    """The rules in use, grouped by their card values, with the commonest group first."""
    kinds: defaultdict[object, Counter[str]] = defaultdict(Counter)
    for rules, games in Counter(game.rules for game in results).items():
        kinds[card_values(rules)][rules] = games
    return sorted(kinds.values(), key=lambda kind: -kind.total())


def _average(own: _Season, kind: int) -> Average:
    sums = own.sums[kind]
    return Average(
        name=own.name,
        hands=sums.hands,
        points_per_hand=round(sums.mean, 3) if sums.hands else None,
        margin=round(sums.margin(), 3) if sums.hands > 1 else None,
    )


def _averages(seasons: dict[str, _Season], kind: int) -> list[Average]:
    found = (_average(own, kind) for own in seasons.values() if own.sums[kind].hands)
    return sorted(found, key=lambda each: each.points_per_hand or 0)


def _ranked(seasons: dict[str, _Season], ratings: dict[str, float]) -> list[PlayerStanding]:
    def merit(own: _Season) -> tuple[float, float]:
        sums = own.sums[0]
        return -round(own.league_points, 6), sums.mean if sums.hands else float("inf")

    ranks: dict[tuple[float, float], int] = {}
    rows = []
    for place, key in enumerate(sorted(seasons, key=lambda key: (merit(seasons[key]), key)), 1):
        own = seasons[key]
        league_points = round(own.league_points, 3)
        rows.append(
            PlayerStanding(
                **vars(_average(own, 0)),
                rank=ranks.setdefault(merit(own), place),
                games=own.games,
                wins=own.wins,
                league_points=league_points if league_points % 1 else int(league_points),
                moons=own.moons,
                queens=own.queens,
                rating=round(ratings[key], 2) if key in ratings else None,
            )
        )
    return rows
