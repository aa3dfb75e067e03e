"""The last games of a growing log, read again as lines arrive. Older games are let go."""

from typing import NamedTuple

from hearts_events import limits
from hearts_events.errors import FormatError
from hearts_events.events.game import Game
from hearts_events.events.observations import CardPlayed, ScoreReported
from hearts_events.formats.base import Failure, ReadOptions, Stopped
from hearts_events.formats.files.document import Document
from hearts_events.formats.inputs import KNOWN_BY_SHAPE, Input, identify
from hearts_events.formats.reading import games_in

# A layout that is guessed from less than two hands is often wrong. One that has held for many
# hands is kept.
_PLAYS_TO_GUESS_FROM, _PLAYS_TO_BE_SURE = 104, 2_000
_ROWS_TO_GUESS_FROM = 3
_MOST_WITH_NO_READING = 4 * limits.MEGABYTE
_GAMES_KEPT = 2


class Seen(NamedTuple):
    """The games from number `first` on, counting from 0. `waits` says why there are none yet."""

    first: int
    games: list[Game | Failure]
    waits: Failure | None = None


class Window:
    def __init__(self, name: str, options: ReadOptions) -> None:
        self._name, self._options = name, options
        self._format: str | None = None  # Once it is sure.
        self._text, self._first_line, self._first_game = "", 1, 0
        self._preamble: str | None = None  # What comes before the first game, such as a header.

    def add(self, text: str) -> None:
        self._text += text

    def read(self, is_whole: bool) -> Seen:
        """With `is_whole`, no more is to come, so the best reading is taken."""
        document = self._document(self._text, self._first_line)
        known = [Input(document, self._format)] if self._format else None
        (found,) = known or identify([document], self._options)
        if isinstance(found, Failure):
            games: list[Game | Failure] = [found]
        else:
            games = list(games_in(found, self._options))
        if is_whole:
            return Seen(self._first_game, games)
        if isinstance(found, Failure) or not any(isinstance(g, Game) for g in games):
            failure = next(each for each in games if isinstance(each, Failure))
            if len(self._text) > _MOST_WITH_NO_READING:
                raise FormatError(failure.message)
            return Seen(self._first_game, [], failure)
        if self._format and isinstance(last := games[-1], Stopped):
            raise FormatError(last.message)
        if self._format is None and not self._may_be_read_as(found, games):
            return Seen(self._first_game, [])
        seen = Seen(self._first_game, games)
        if self._format:
            self._let_go(games, self._format)
        return seen

    def _document(self, text: str, first_line: int) -> Document:
        ignored = self._options.ignored_columns
        content = text.encode()
        return Document(
            self._name, content, first_line, known_encoding="utf-8", ignored_columns=ignored
        )

    def _may_be_read_as(self, found: Input, games: list[Game | Failure]) -> bool:
        kinds = [type(event) for game in games if isinstance(game, Game) for event in game.events]
        plays, rows = kinds.count(CardPlayed), kinds.count(ScoreReported)
        is_guessed = found.format == "discovered" or (
            found.format in KNOWN_BY_SHAPE and not self._options.format
        )
        if not is_guessed or plays >= _PLAYS_TO_BE_SURE:
            self._format = found.format
            if found.format == "discovered":
                from hearts_events.formats.discovery.reading import discover

                profile = discover(found.document, self._options.rules).profile
                self._options = self._options._replace(profile=profile)
            return True
        return plays >= _PLAYS_TO_GUESS_FROM or (not plays and rows >= _ROWS_TO_GUESS_FROM)

    def _let_go(self, games: list[Game | Failure], format_name: str) -> None:
        """Drops the older games' lines, if the others read just the same without them."""
        first, kept = games[0], games[-_GAMES_KEPT:]
        if len(games) <= _GAMES_KEPT or not isinstance(kept[0], Game):
            return
        lines = self._text.split("\n")
        if self._preamble is None:
            before = _first_line_of(first) - 1 if isinstance(first, Game) else 0
            self._preamble = "".join(line + "\n" for line in lines[:before])
        line = _first_line_of(kept[0])
        text = self._preamble + "\n".join(lines[line - self._first_line :])
        first_line = line - self._preamble.count("\n")
        again = games_in(Input(self._document(text, first_line), format_name), self._options)
        if list(map(_essence, again)) == list(map(_essence, kept)):
            self._text, self._first_line = text, first_line
            self._first_game += len(games) - _GAMES_KEPT


def _first_line_of(game: Game) -> int:
    return min((line for line in game.lines if line), default=1)


def _essence(game: Game | Failure) -> object:
    return (game.events, game.lines[1:]) if isinstance(game, Game) else game
