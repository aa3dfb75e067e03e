"""A long table, cut where no later row can belong to what came before, so that it can stream."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from hearts_events import limits
from hearts_events.errors import FormatError, past_limit
from hearts_events.reading.files.tables import Row
from hearts_events.reading.guessing.plays_table.rows import (
    GameKey,
    GameKeys,
    PlayRow,
    mark_misplaced,
)
from hearts_events.reading.numbers import whole_number

PLAYS_IN_A_STRETCH = 10_000


class Numbering(NamedTuple):
    """What the whole table shows. `first_hand` is None if hand numbers run on across games."""

    first_hand: int | None
    first_trick: int


@dataclass(slots=True)
class _Game:
    """It may be cut between two hands only if they come one after another, in rising order."""

    lowest: int
    highest: int
    hand: str
    plays: int = 0
    last: int = 0
    is_in_order: bool = True


class Stretch(NamedTuple):
    """`others` are the rows with no play. With `goes_on`, the next stretch has more of its game."""

    plays: list[PlayRow]
    others: list[Row]
    goes_on: bool


class Survey:
    """One pass over the table finds where each game ends, as it may be sorted in any way."""

    def __init__(self, entries: Iterable[PlayRow | Row]) -> None:
        self._games: dict[GameKey, _Game] = {}
        keys, first_hand, first_trick = GameKeys(), 1, 1
        for number, play in enumerate(each for each in entries if isinstance(each, PlayRow)):
            game = self._games.get(key := keys.of(play))
            if game is None or play.hand != game.hand:
                hand = whole_number(play.hand)
                game = game or self._games.setdefault(key, _Game(hand or 0, -1, play.hand))
                if hand is not None:
                    game.is_in_order &= hand > game.highest or play.hand == str(game.highest)
                game.lowest, game.highest = (
                    min(game.lowest, hand or 0),
                    max(game.highest, hand or 0),
                )
                game.hand, first_hand = play.hand, 0 if play.hand == "0" else first_hand
            game.plays, game.last = game.plays + 1, number
            if game.plays > limits.ROWS and not play.hand:
                raise _too_many_rows()
            first_trick = 0 if play.trick == "0" else first_trick
        spans = sorted((game.lowest, game.highest) for game in self._games.values())
        runs_on = len(spans) > 1 and all(a[1] < b[0] for a, b in pairwise(spans))
        self.numbering = Numbering(None if runs_on else first_hand, first_trick)

    def stretches(self, entries: Iterable[PlayRow | Row]) -> Iterator[Stretch]:
        keys, plays, others = GameKeys(), list[PlayRow](), list[Row]()
        number, current, others_end = 0, None, -1
        for entry in entries:
            if len(plays) + len(others) > limits.ROWS:
                raise _too_many_rows()
            if not isinstance(entry, PlayRow):
                others.append(entry)
                continue
            game = self._games[keys.of(entry)]
            if current and game is not current:
                others_end = max(others_end, current.last)
            is_far_enough = len(plays) >= PLAYS_IN_A_STRETCH and others_end < number
            if is_far_enough and _may_cut(plays[-1], entry, game, game is current):
                yield _stretch(plays, others, goes_on=game is current)
                plays, others = [], []
            plays.append(entry)
            number, current = number + 1, game
        yield _stretch(plays, others, goes_on=False)


def _too_many_rows() -> FormatError:
    advice = " that can only be read together; give it a column of hands, and sort it by that"
    return past_limit("has", limits.ROWS, "rows", advice)


def _may_cut(before: PlayRow, after: PlayRow, game: _Game, is_one_game: bool) -> bool:
    """Never beside a stray word among numbers, which belongs with the rows around it."""
    if not is_one_game:
        return before.game.isdigit() == after.game.isdigit()
    are_two_hands = before.hand != after.hand and before.hand.isdigit() and after.hand.isdigit()
    return are_two_hands and game.is_in_order and game.plays > 2 * PLAYS_IN_A_STRETCH


def _stretch(plays: list[PlayRow], others: list[Row], goes_on: bool) -> Stretch:
    for role in ("game", "hand", "trick"):
        mark_misplaced(plays, role)
    return Stretch(plays, others, goes_on)
