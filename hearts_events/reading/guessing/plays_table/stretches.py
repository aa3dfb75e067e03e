"""A long table, cut where no later row can belong to what came before, so that it can stream."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, pairwise
from operator import itemgetter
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
    plays_seen: int = 0
    last_cut: int = 0

    @property
    def has_two_long_parts(self) -> bool:
        """Each part must show by itself what order its rows are in, and what its columns mean."""
        before, after = self.plays_seen - self.last_cut, self.plays - self.plays_seen
        return min(before, after) >= PLAYS_IN_A_STRETCH


class Stretch(NamedTuple):
    """`others` are the rows with no play. With `goes_on`, the next stretch has more of its game."""

    plays: list[PlayRow]
    others: list[Row]
    goes_on: bool


class Survey:
    """One pass over the table finds where each game ends, as it may be sorted in any way."""

    def __init__(self, entries: Iterable[PlayRow | Row]) -> None:
        self._games: dict[GameKey, _Game] = {}
        keys, first_hand, first_trick, rows = GameKeys(), 1, 1, count()
        plays = (each for each, _ in zip(entries, rows, strict=False) if isinstance(each, PlayRow))
        for number, play in enumerate(plays):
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
        if next(rows) <= limits.ROWS:
            self._hold_back_later_games()

    def _hold_back_later_games(self) -> None:
        """Games are given by their numbers, so each waits for those with lower ones."""
        numbered = [(whole_number(label), game) for (label, _), game in self._games.items()]
        in_order = sorted((pair for pair in numbered if pair[0] is not None), key=itemgetter(0))
        for (_, earlier), (_, later) in pairwise(in_order):
            later.is_in_order &= later.last > earlier.last
            later.last = max(later.last, earlier.last)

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
                plays, others, game.last_cut = [], [], game.plays_seen
            plays.append(entry)
            game.plays_seen += 1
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
    return are_two_hands and game.is_in_order and game.has_two_long_parts


def _stretch(plays: list[PlayRow], others: list[Row], goes_on: bool) -> Stretch:
    for role in ("game", "hand", "trick"):
        mark_misplaced(plays, role)
    return Stretch(plays, others, goes_on)
