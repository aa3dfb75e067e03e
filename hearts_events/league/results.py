"""One game as the standings need it. It is small, and is stored as JSON beside the game."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter, countOf, mul
from statistics import fmean
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.correct.record import Record
from hearts_events.auditing.score.ledger import HandResult, Outcome
from hearts_events.game.ending import Row, narrowed

_POINTS, _SHOOTER, _QUEEN = map(attrgetter, ("points", "shooter", "queen"))


class PlayerResult(NamedTuple):
    """A name may have several seats, as a bot's does, and then scores their average.

    `points` and `squares` are sums over their own `hands`. `queens` is None if none had cards.
    Of those who shared a seat, the one who played most is `placed`, and has its win and rating.
    """

    name: str
    seats: Sequence[int]
    points: float
    squares: float
    moons: int
    queens: int | None
    hands: int
    placed: bool = True


class GameResult(NamedTuple):
    """`places` has each side's place, from 1, and is empty unless the game is finished."""

    id: str
    played_on: str | None
    rules: str
    hands: int
    places: Sequence[int]
    disputed: bool
    players: Sequence[PlayerResult]


def result_of(game: AuditedGame) -> GameResult:
    disputed = any(not found.ruled for found in game.findings)
    hands, winners = _scored_hands(game), game.ending.winners
    return result_from(game.record, hands, winners, game.official_totals, disputed)


def result_from(
    record: Record, hands: list[Outcome], winners: Row, totals: Row | None, disputed: bool
) -> GameResult:
    """`hands` are those that count and have a score."""
    stints = _stints(record, hands)
    holders = _holders(stints)
    players = []
    for key, own in stints.items():
        points = _points(own, record.rules.players)
        moons, queens = 0, []
        for seat, some in own.hands.items():
            moons += countOf(map(_SHOOTER, some), seat)
            queens += [queen >> seat & 1 for queen in map(_QUEEN, some) if queen is not None]
        players.append(
            PlayerResult(
                name=own.name,
                seats=list(own.hands),
                points=sum(points),
                squares=sum(map(mul, points, points)),
                moons=moons,
                queens=sum(queens) if queens else None,
                hands=len(points),
                placed=any(holders[seat] == key for seat in own.hands),
            )
        )
    day = record.played_on.isoformat() if record.played_on else None
    places = _places(record, winners, totals)
    return GameResult(record.game.id, day, record.rules.name, len(hands), places, disputed, players)


def _scored_hands(game: AuditedGame) -> list[Outcome]:
    hands: list[Outcome] = []
    for each in game.stretches():
        hands += [each.outcome] if isinstance(each, HandResult) else each.outcomes()
    return [hand for hand in hands[: len(game.counted)] if hand.points]


def points_by_name(game: AuditedGame) -> dict[str, dict[int, float]]:
    """By folded name, the points in each scored hand that they played, by its number."""
    stints, size = _stints(game.record, _scored_hands(game)), game.record.rules.players
    return {
        key: dict(zip(own.numbers(), _points(own, size), strict=True))
        for key, own in stints.items()
    }


class _Stint(NamedTuple):
    """The scored hands that one name played, by seat."""

    name: str
    hands: dict[int, list[Outcome]]

    def numbers(self) -> list[int]:
        return sorted({hand.number for some in self.hands.values() for hand in some})


def _stints(record: Record, hands: list[Outcome]) -> dict[str, _Stint]:
    """By folded name, as capitals make no difference to a name."""
    seating, stints = record.seating, dict[str, _Stint]()
    firsts = sorted({1, *(first for first, _ in seating.substitutes)})
    cuts = [bisect_left(hands, first, key=attrgetter("number")) for first in firsts]
    tables = [hands[start:stop] for start, stop in pairwise([*cuts, len(hands)]) if start < stop]
    for seat, starter in enumerate(seating.in_hand(1)):
        spells = [(seating.in_hand(some[0].number)[seat], some) for some in tables]
        for name, some in spells or [(starter, [])]:
            own = stints.setdefault(name.casefold(), _Stint(name, {}))
            own.hands.setdefault(seat, []).extend(some)
    return stints


def _holders(stints: dict[str, _Stint]) -> dict[int, str]:
    """Who played most of each seat's hands, and of equals the one who played last."""
    claims = sorted(
        (len(some), some[-1].number if some else 0, seat, key)
        for key, own in stints.items()
        for seat, some in own.hands.items()
    )
    return {seat: key for *_, seat, key in claims}


def _points(own: _Stint, size: int) -> list[float]:
    """In the order of the hands. Where only a team's points are known, each partner has half."""
    columns = [
        [row[seat] if len(row) == size else row[seat % len(row)] / 2 for row in map(_POINTS, some)]
        for seat, some in own.hands.items()
    ]
    if len(columns) == 1:
        return columns[0]
    by_hand = defaultdict(list)
    for some, column in zip(own.hands.values(), columns, strict=True):
        for hand, points in zip(some, column, strict=True):
            by_hand[hand.number].append(points)
    return [fmean(by_hand[number]) for number in own.numbers()]


def _places(record: Record, winners: Row, totals: Row | None) -> list[int]:
    """A winner comes first whatever the totals, as an exact total can win the game."""
    if not winners or totals is None:
        return []
    totals = narrowed(totals, record.rules.table.sides)
    order = [(0, 0) if side in winners else (1, total) for side, total in enumerate(totals)]
    return [1 + sum(other < own for other in order) for own in order]
