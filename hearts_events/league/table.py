"""The table itself: places, league points, averages and ratings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from math import sqrt

from hearts_events.league.club import Club
from hearts_events.league.ratings import ratings_of
from hearts_events.league.results import GameResult
from hearts_events.league.student import standard_errors
from hearts_events.rules.model import Rules

_USUAL = Club()
_USUAL_TABLE = 4


@dataclass(frozen=True, kw_only=True)
class Average:
    """`margin` is the 95% margin of error of `points_per_hand`. It needs two hands."""

    name: str
    hands: int
    points_per_hand: float | None
    margin: float | None


@dataclass(frozen=True, kw_only=True)
class PlayerStanding(Average):
    """`rank` is None for a player with too few finished games."""

    rank: int | None
    games: int
    wins: int
    league_points: float
    moons: int
    queens: int | None
    rating: float | None


@dataclass(frozen=True, kw_only=True)
class Averages:
    """Over the games with the size of table and the card values of these `rules`."""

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

    @property
    def deviation(self) -> float:
        return sqrt(max(0.0, self.squares / self.hands - self.mean**2))

    def margin(self, confidence: float = 0.95) -> float:
        """The margin of error of the mean, for two hands or more."""
        spread = max(0.0, self.squares - self.points * self.mean) / (self.hands - 1)
        return standard_errors(confidence, self.hands) * sqrt(spread / self.hands)


@dataclass(slots=True)
class _Season:
    name: str
    games: int = 0
    finished: int = 0
    wins: int = 0
    evenings: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    moons: int = 0
    queens: int | None = None
    sums: defaultdict[int, Sums] = field(default_factory=lambda: defaultdict(Sums))

    def league_points(self, best_evenings: int) -> float:
        return sum(sorted(self.evenings.values(), reverse=True)[: best_evenings or None])


@cache
def card_values(rules: str) -> tuple[object, ...]:
    parsed = Rules.parse(rules)
    return tuple(sorted(parsed.card_points)), parsed.doubling_card


@cache
def kind_of(rules: str) -> tuple[object, ...]:
    """Points a hand can be compared only between games of one kind."""
    return Rules.parse(rules).players, *card_values(rules)


def spread(place_points: Sequence[float], sides: int) -> list[float]:
    """The points of each place at a table of this size, evenly along the list from first to last.

    A list of fewer than four is for a table of four, whose other places get nothing.
    """
    points = [*place_points, *[0.0] * (_USUAL_TABLE - len(place_points))]
    along = (divmod(place * (len(points) - 1), sides - 1) for place in range(sides))
    return [
        points[at] + (points[at + 1] - points[at]) * part / (sides - 1) if part else points[at]
        for at, part in along
    ]


@cache
def shares(places: tuple[int, ...], place_points: tuple[float, ...]) -> list[float]:
    """Each side's league points. Sides that tie share the points of the places that they fill."""
    points = spread(place_points, len(places))
    return [sum(points[p - 1 : p - 1 + places.count(p)]) / places.count(p) for p in places]


def table_of(results: Sequence[GameResult], club: Club = _USUAL, rated: bool = True) -> LeagueTable:
    """`results` are in the order of play, which the ratings depend on."""
    kinds = _kinds(results)
    numbers = {rules: place for place, kind in enumerate(kinds) for rules in kind}
    seasons: dict[str, _Season] = {}
    for game in results:
        places, kind = tuple(game.places), numbers[game.rules]
        earned = shares(places, club.place_points)
        for name, seats, points, squares, moons, queens, hands, placed in game.players:
            own = seasons.get(key := name.casefold()) or seasons.setdefault(key, _Season(name))
            own.games += 1
            own.moons += moons
            own.queens = own.queens if queens is None else (own.queens or 0) + queens
            own.sums[kind].add(hands, points, squares)
            if places and hands:
                own.finished += 1
                sides = [seat % len(places) for seat in seats]
                own.wins += placed and 1 in map(places.__getitem__, sides)
                evening = game.played_on or game.id  # A game with no date is an evening by itself.
                of_the_seat = sum(map(earned.__getitem__, sides)) / len(sides)
                own.evenings[evening] += of_the_seat * (hands / game.hands)
    averages = [
        Averages(rules=kind.most_common(1)[0][0], games=kind.total(), players=_averages(seasons, n))
        for n, kind in enumerate(kinds)
    ]
    players = _ranked(seasons, ratings_of(results) if rated else {}, club)
    return LeagueTable(games=len(results), players=players, averages=averages)


def _kinds(results: Sequence[GameResult]) -> list[Counter[str]]:
    """The rules in use, grouped by their kind, with the commonest group first."""
    kinds: defaultdict[object, Counter[str]] = defaultdict(Counter)
    for rules, games in Counter(game.rules for game in results).items():
        kinds[kind_of(rules)][rules] = games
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


def _against_the_field(seasons: dict[str, _Season]) -> dict[str, float]:
    """How far each player's hands are above the average of their kind, in its deviations."""
    fields: defaultdict[int, Sums] = defaultdict(Sums)
    for own in seasons.values():
        for kind, sums in own.sums.items():
            fields[kind].add(sums.hands, sums.points, sums.squares)

    def excess(own: _Season) -> float:
        played = {kind: sums for kind, sums in own.sums.items() if sums.hands}
        hands = sum(sums.hands for sums in played.values())
        over = sum(
            sums.hands * (sums.mean - fields[kind].mean) / (fields[kind].deviation or 1)
            for kind, sums in played.items()
        )
        return over / hands if hands else float("inf")

    return {key: excess(own) for key, own in seasons.items()}


def _ranked(
    seasons: dict[str, _Season], ratings: dict[str, float], club: Club
) -> list[PlayerStanding]:
    excess = _against_the_field(seasons)
    merits = {
        key: (
            own.finished < club.least_games,
            -round(own.league_points(club.best_evenings), 6),
            round(excess[key], 9),
        )
        for key, own in seasons.items()
    }
    ranks: dict[tuple[bool, float, float], int] = {}
    rows = []
    for place, key in enumerate(sorted(seasons, key=lambda key: (merits[key], key)), 1):
        own = seasons[key]
        league_points = round(own.league_points(club.best_evenings), 3)
        has_a_rank = own.finished >= club.least_games
        rows.append(
            PlayerStanding(
                **vars(_average(own, 0)),
                rank=ranks.setdefault(merits[key], place) if has_a_rank else None,
                games=own.games,
                wins=own.wins,
                league_points=league_points if league_points % 1 else int(league_points),
                moons=own.moons,
                queens=own.queens,
                rating=round(ratings[key], 2) if key in ratings else None,
            )
        )
    return rows
