"""One game as the standings need it. It is small, and is stored as JSON beside the game."""

from collections import defaultdict
from collections.abc import Sequence
from operator import mul
from statistics import fmean
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.correct.record import Record
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.game.ending import narrowed
from hearts_events.rules.cards import QUEEN_OF_SPADES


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
    record, hands = game.record, scored_hands(game)
    stints = _stints(record, hands)
    holders = _holders(stints)
    players = []
    for key, own in stints.items():
        played = [(hand, seat) for seat, some in own.hands.items() for hand in some]
        taken = [haul.cards[seat] for hand, seat in played if (haul := hand.hand.haul)]
        points = list(_points(own, record.rules.players).values())
        players.append(
            PlayerResult(
                name=own.name,
                seats=list(own.hands),
                points=sum(points),
                squares=sum(map(mul, points, points)),
                moons=sum(hand.shooter == seat for hand, seat in played),
                queens=sum(bool(cards & QUEEN_OF_SPADES) for cards in taken) if taken else None,
                hands=len(points),
                placed=any(holders[seat] == key for seat in own.hands),
            )
        )
    day = record.played_on.isoformat() if record.played_on else None
    disputed = any(not found.ruled for found in game.findings)
    return GameResult(
        record.game.id, day, record.rules.name, len(hands), _places(game), disputed, players
    )


def scored_hands(game: AuditedGame) -> list[HandResult]:
    return [hand for hand in game.counted if hand.ruled.points and not hand.ruled.void]


def points_by_name(game: AuditedGame) -> dict[str, dict[int, float]]:
    """By folded name, the points in each scored hand that they played, by its number."""
    stints = _stints(game.record, scored_hands(game))
    return {key: _points(own, game.record.rules.players) for key, own in stints.items()}


class _Stint(NamedTuple):
    """The scored hands that one name played, by seat."""

    name: str
    hands: dict[int, list[HandResult]]


def _stints(record: Record, hands: list[HandResult]) -> dict[str, _Stint]:
    """By folded name, as capitals make no difference to a name."""
    stints: dict[str, _Stint] = {}
    for seat, starter in enumerate(record.seating.in_hand(1)):
        by_name: defaultdict[str, list[HandResult]] = defaultdict(list)
        for hand in hands:
            by_name[hand.log.record.players[seat]].append(hand)
        for name, some in (by_name or {starter: []}).items():
            own = stints.setdefault(name.casefold(), _Stint(name, {}))
            own.hands.setdefault(seat, []).extend(some)
    return stints


def _holders(stints: dict[str, _Stint]) -> dict[int, str]:
    """Who played most of each seat's hands, and of equals the one who played last."""
    claims = sorted(
        (len(some), some[-1].log.number if some else 0, seat, key)
        for key, own in stints.items()
        for seat, some in own.hands.items()
    )
    return {seat: key for *_, seat, key in claims}


def _points(own: _Stint, size: int) -> dict[int, float]:
    """Where only a team's points are known, each partner has half."""
    columns = [
        {
            hand.log.number: row[seat] if len(row) == size else row[seat % len(row)] / 2
            for hand in some
            if (row := hand.ruled.points)
        }
        for seat, some in own.hands.items()
    ]
    if len(columns) == 1:
        return columns[0]
    numbers = sorted({number for column in columns for number in column})
    return {n: fmean(column[n] for column in columns if n in column) for n in numbers}


def _places(game: AuditedGame) -> list[int]:
    """A winner comes first whatever the totals, as an exact total can win the game."""
    winners, totals = game.ending.winners, game.official_totals
    if not winners or totals is None:
        return []
    totals = narrowed(totals, game.record.rules.table.sides)
    order = [(0, 0) if side in winners else (1, total) for side, total in enumerate(totals)]
    return [1 + sum(other < own for other in order) for own in order]
