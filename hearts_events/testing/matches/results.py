"""What a match comes to. One deal, over all its rotations, is one sample."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from hearts_events.league.chance import FALSE_ALARMS, FEWEST_HANDS, Comparison
from hearts_events.league.table import Sums

_SHOWN_OF_EACH_KIND = 3


@dataclass(frozen=True, kw_only=True)
class Fault:
    """`game` and `hand` say where it is in the log, and `played` has the cards used instead."""

    kind: str
    message: str
    deal: int
    game: int
    hand: int
    trick: int | None
    seat: int
    question: dict[str, Any]
    played: list[str]
    errors: str


@dataclass(frozen=True, kw_only=True)
class BotResult:
    """`margin` is the 95% margin of error of `points_per_hand`. It needs two deals."""

    name: str
    points_per_hand: float
    margin: float | None
    faults: int
    faults_by_kind: dict[str, int]
    first_faults: list[Fault]


@dataclass(frozen=True, kw_only=True)
class MatchResult:
    rules: str
    seed: int
    deals: int
    hands: int
    bots: list[BotResult]
    comparisons: list[Comparison]


@dataclass
class Faults:
    """One bot's: all are counted, and the first few of each kind are kept."""

    counts: Counter[str] = field(default_factory=Counter)
    first: list[Fault] = field(default_factory=list)

    def add(self, counts: Counter[str], faults: Iterable[Fault]) -> None:
        self.counts += counts
        for fault in faults:
            if sum(each.kind == fault.kind for each in self.first) < _SHOWN_OF_EACH_KIND:
                self.first.append(fault)


@dataclass
class Played:
    """Some deals. `points` has a row a deal, with each bot's points from all the seats."""

    points: list[list[int]]
    faults: list[Faults]
    log: str


class Scoreboard:
    """It sums whole points, so that no rounding can part two copies of a bot."""

    def __init__(self, names: Sequence[str], seats: int) -> None:
        self.deals = 0
        self._names, self._seats = names, seats
        self._points = [Sums() for _ in names]
        self._gaps: defaultdict[tuple[int, int], Sums] = defaultdict(Sums)
        self._faults = [Faults() for _ in names]

    def add(self, played: Played) -> None:
        for row in played.points:
            self.deals += 1
            for sums, points in zip(self._points, row, strict=True):
                sums.add(1, points, points**2)
            for one, other in combinations(range(len(row)), 2):
                gap = row[other] - row[one]
                self._gaps[one, other].add(1, gap, gap**2)
        for faults, more in zip(self._faults, played.faults, strict=True):
            faults.add(more.counts, more.first)

    def result(self, rules: str, seed: int) -> MatchResult:
        bots = [
            BotResult(
                name=name,
                points_per_hand=self._a_hand(sums.mean),
                margin=self._a_hand(sums.margin()) if self.deals > 1 else None,
                faults=faults.counts.total(),
                faults_by_kind=dict(faults.counts),
                first_faults=faults.first,
            )
            for name, sums, faults in zip(self._names, self._points, self._faults, strict=True)
        ]
        return MatchResult(
            rules=rules,
            seed=seed,
            deals=self.deals,
            hands=self._hands,
            bots=bots,
            comparisons=[self._comparison(*pair) for pair in self._gaps if self.deals > 1],
        )

    def _comparison(self, one: int, other: int) -> Comparison:
        gaps = self._gaps[one, other]
        better, worse = (one, other) if gaps.mean >= 0 else (other, one)
        margin = gaps.margin(1 - FALSE_ALARMS / len(self._gaps))
        return Comparison(
            players=(self._names[better], self._names[worse]),
            hands=self._hands,
            difference=self._a_hand(abs(gaps.mean)),
            margin=self._a_hand(margin),
            beyond_chance=self._hands >= FEWEST_HANDS and abs(gaps.mean) > margin,
        )

    @property
    def _hands(self) -> int:
        return self.deals * len(self._names)

    def _a_hand(self, points_a_deal: float) -> float:
        """Over a deal's rotations, a bot holds each seat's cards once."""
        return round(points_a_deal / self._seats, 3)
