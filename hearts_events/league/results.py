"""One game as the standings need it. It is small, and is stored as JSON beside the game."""

from collections.abc import Sequence
from operator import itemgetter, mul
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.game.ending import narrowed
from hearts_events.rules.cards import QUEEN_OF_SPADES


class PlayerResult(NamedTuple):
    """A name may have several seats, as a bot's does, and then scores their average.

    `points` and `squares` are sums over the hands. `queens` is None if no hand had cards.
    """

    name: str
    seats: Sequence[int]
    points: float
    squares: float
    moons: int
    queens: int | None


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
    with_cards = [haul.cards for hand in hands if (haul := hand.hand.haul)]
    shooters = [hand.shooter for hand in hands]
    players = []
    for seats, points in zip(seats_by_name(game).values(), points_by_name(game), strict=True):
        queens = len([s for s in seats for taken in with_cards if taken[s] & QUEEN_OF_SPADES])
        moons = sum(map(shooters.count, seats))
        sums = sum(points), sum(map(mul, points, points)), moons, queens if with_cards else None
        players.append(PlayerResult(record.players[seats[0]], seats, *sums))
    day = record.played_on.isoformat() if record.played_on else None
    disputed = any(not found.ruled for found in game.findings)
    return GameResult(
        record.game.id, day, record.rules.name, len(hands), _places(game), disputed, players
    )


def scored_hands(game: AuditedGame) -> list[HandResult]:
    return [hand for hand in game.counted if hand.ruled.points and not hand.ruled.void]


def seats_by_name(game: AuditedGame) -> dict[str, list[int]]:
    """Capitals make no difference to a name."""
    seats: dict[str, list[int]] = {}
    for seat, name in enumerate(game.record.players):
        seats.setdefault(name.casefold(), []).append(seat)
    return seats


def points_by_name(game: AuditedGame) -> list[Sequence[float]]:
    """Each name's points in each scored hand. Where only a team's are known, each has half."""
    size = game.record.rules.players
    rows = (hand.ruled.points or () for hand in scored_hands(game))
    whole = [row if len(row) == size else [points / 2 for points in row] * 2 for row in rows]
    columns = [list(map(itemgetter(seat), whole)) for seat in range(size)]
    return [
        [sum(own) / len(own) for own in zip(*(columns[seat] for seat in seats), strict=True)]
        if seats[1:]
        else columns[seats[0]]
        for seats in seats_by_name(game).values()
    ]


def _places(game: AuditedGame) -> list[int]:
    """A winner comes first whatever the totals, as an exact total can win the game."""
    winners, totals = game.ending.winners, game.official_totals
    if not winners or totals is None:
        return []
    totals = narrowed(totals, game.record.rules.table.sides)
    order = [(0, 0) if side in winners else (1, total) for side, total in enumerate(totals)]
    return [1 + sum(other < own for other in order) for own in order]
