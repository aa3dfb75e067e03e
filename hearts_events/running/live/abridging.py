"""Reading a growing log without the middle of its games, so that each line costs the same.

A reader is given each game's first hand and its last few, and what it makes of the last two is
joined to the game as it was read before. That is done only while it reads those hands just as it
did among all the others.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from hearts_events.events.game import Game
from hearts_events.events.observations import HandDealt
from hearts_events.reading.base import Failure

_HANDS_JOINED = 2
_HANDS_READ = _HANDS_JOINED + 1  # A hand's points may follow from the totals of the one before.

Games = list[Game | Failure]
Read = Callable[[str], Games]  # It numbers the text's lines from 1.


@dataclass(frozen=True)
class Abridged:
    """`games` are those of the whole text. The last is joined at `seq`, to `short` at `own_seq`.

    The lines that are read are those numbered in `kept`, and all from `rest` on.
    """

    games: Games
    read: Read
    kept: list[int]
    rest: int
    short: Game
    seq: int
    own_seq: int

    def grown(self, lines: Sequence[str], first_line: int) -> Game | None:
        """The last game as it is now; None if the new lines do more than go on with it."""
        whole, was, cut = self.games[-1], self.short, self.own_seq
        now = _last_of(self.read, len(self.games), lines, first_line, self.kept, self.rest)
        if now is None or not isinstance(whole, Game) or not begins_alike(was, now, cut + 1):
            return None
        if len(now.questions) != len(was.questions):
            return None
        events = whole.events[: self.seq] + now.events[cut:]
        game = replace(whole, events=events, lines=[*whole.lines[: self.seq], *now.lines[cut:]])
        vars(game)["rules"] = whole.rules
        return game

    def has_a_new_hand(self, game: Game) -> bool:
        return sum(type(event) is HandDealt for event in game.events[self.seq :]) > _HANDS_JOINED


def abridge(games: Games, read: Read, lines: Sequence[str], first_line: int) -> Abridged | None:
    """`games` were read from all of `lines`. None if they would be read otherwise."""
    whole = games[-1]
    if not isinstance(whole, Game) or any(isinstance(each, Game) and each.rivals for each in games):
        return None
    kept, rest = list[int](), first_line
    for middle in (_middle_of(game) for game in games if isinstance(game, Game)):
        if middle and middle.start >= rest:
            kept, rest = [*kept, *range(rest, middle.start)], middle.stop
    deals = list(islice(_deals(whole, reversed(range(len(whole.events)))), _HANDS_JOINED))
    if len(deals) < _HANDS_JOINED:
        return None
    short = _last_of(read, len(games), lines, first_line, kept, rest)
    if short is None or short.players != whole.players:
        return None
    seq = deals[-1]
    own_seq = seq - len(whole.events) + len(short.events)
    is_alike = own_seq > 0 and short.events[own_seq:] == whole.events[seq:]
    if not is_alike or list(short.lines[own_seq:]) != list(whole.lines[seq:]):
        return None
    return Abridged(games, read, kept, rest, short, seq, own_seq)


def begins_alike(old: Game, game: Game, length: int | None = None) -> bool:
    """In so many events, or all of the old one's. The id changes as a game grows."""
    length = length or len(old.events)
    is_same_start = old.start.model_copy(update={"id": game.start.id}) == game.start
    return is_same_start and old.events[1:length] == game.events[1:length]


def _deals(game: Game, seqs: Iterable[int]) -> Iterator[int]:
    return (seq for seq in seqs if type(game.events[seq]) is HandDealt)


def _middle_of(game: Game) -> range:
    """The lines from the second hand's first to the first of the hands that are read."""
    seqs = range(len(game.events))
    first = list(islice(_deals(game, seqs), 3))
    last = list(islice(_deals(game, reversed(seqs)), _HANDS_READ))
    if len(last) < _HANDS_READ or last[-1] <= first[1]:
        return range(0)
    hands = (game.lines[first[1] : first[2]], game.lines[last[-1] : last[-2]])
    start, stop = (min(filter(None, lines), default=0) for lines in hands)
    return range(start, stop) if start else range(0)


def _last_of(
    read: Read, number: int, lines: Sequence[str], first_line: int, kept: list[int], rest: int
) -> Game | None:
    """The last game, with its lines' own numbers, if the text has this `number` of games."""
    numbers = [*kept, *range(rest, first_line + len(lines))]
    games = read("\n".join([lines[line - first_line] for line in numbers]))
    if len(games) != number or not isinstance(game := games[-1], Game) or game.rivals:
        return None
    return replace(game, lines=[line and numbers[line - 1] for line in game.lines])
