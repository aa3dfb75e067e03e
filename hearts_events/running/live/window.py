"""The last games of a growing log, read again as lines arrive. Older games are let go."""

from dataclasses import replace
from typing import NamedTuple

from hearts_events import limits
from hearts_events.advice import Message
from hearts_events.errors import FormatError
from hearts_events.events.decisions import Event
from hearts_events.events.game import Game
from hearts_events.events.observations import CardPlayed, GameStarted, HandDealt
from hearts_events.events.questions import Question
from hearts_events.reading.base import Failure, ReadOptions, Stopped
from hearts_events.reading.files.document import Document
from hearts_events.reading.files.ignoring import without_ignored_lines
from hearts_events.reading.games import games_in
from hearts_events.reading.inputs import Input, identify
from hearts_events.running.live.abridging import Abridged, Games, abridge
from hearts_events.views.questions import why_it_is_a_guess

_PLAYS_TO_KNOW_A_FORMAT = 8  # Before any, a program's `Players:` line looks like our notation.
_PLAYS_TO_KEEP_A_GUESS = 2_000
_MOST_WITH_NO_READING = 4 * limits.MEGABYTE
_GAMES_KEPT = 2
_GROWTH_BETWEEN_WHOLE_READINGS = 1.5  # They hold a game to the limits, at little cost a line.


class Seen(NamedTuple):
    """The games from number `first` on, counting from 0. Those before `first_open` are over.

    `waits` says why there are none yet. If `is_tentative`, the last game's new lines were read
    without its middle, on which they might depend.
    """

    first: int
    first_open: int
    games: Games
    waits: str | None = None
    is_tentative: bool = False


class Window:
    def __init__(self, name: str, options: ReadOptions) -> None:
        self._name, self._options = name, options
        self._format: str | None = None  # Once it is sure.
        self._questions: tuple[Question, ...] = ()  # Those that the kept guess left open.
        self._lines, self._first_line, self._first_game = [""], 1, 0
        self._preamble: str | None = None  # What comes before the first game, such as a header.
        self._abridged: Abridged | None = None
        self._lines_when_read = 0

    @property
    def _text(self) -> str:
        return "\n".join(self._lines)

    def add(self, text: str) -> None:
        self._lines[-1:] = (self._lines[-1] + text).split("\n")

    def read_on(self) -> Seen | None:
        """The same games with the last one grown, where it is enough to read its last hands."""
        abridged, lines, first = self._abridged, self._lines, self._first_game
        if abridged is None or len(lines) > _GROWTH_BETWEEN_WHOLE_READINGS * self._lines_when_read:
            return None
        if (game := abridged.grown(lines, self._first_line)) is None:
            return None
        games = [*abridged.games[:-1], game]
        if abridged.has_a_new_hand(game):
            if self._format is None:  # Each hand is more evidence for the guess.
                return None
            self._abridged = abridge(games, abridged.read, lines, self._first_line)
        first_open = first + len(games) - 1 if self._format else first
        return Seen(first, first_open, games, is_tentative=self._format != "events")

    def read(self, is_whole: bool) -> Seen:
        """With `is_whole`, no more is to come, so the best reading is taken."""
        first, self._abridged = self._first_game, None
        found, games = self._reading(self._text, self._first_line)
        if is_whole:
            return Seen(first, first + len(games), games)
        if found is None or not any(isinstance(game, Game) for game in games):
            return self._waiting(next(each.message for each in games if isinstance(each, Failure)))
        if self._format is None and (doubt := self._doubt_of(found, games)):
            return self._waiting(doubt)
        if self._format is None:  # Another reading may yet cut the log into other games.
            self._abridge(found, games)
            return Seen(first, first, games)
        if isinstance(last := games[-1], Stopped):
            raise FormatError(last.message)
        self._let_go(games)
        self._abridge(found, games[self._first_game - first :])
        return Seen(first, first + len(games) - 1, games)

    def _abridge(self, found: Input, games: Games) -> None:
        options = self._options if self._format else self._pinned(found)

        def read(text: str) -> Games:
            return list(games_in(Input(self._document(text, 1), found.format), options))

        self._abridged = abridge(games, read, self._lines, self._first_line)
        self._lines_when_read = len(self._lines)

    def _pinned(self, found: Input) -> ReadOptions:
        """The options with which a layout is not discovered again."""
        if found.format != "discovered":
            return self._options
        from hearts_events.reading.guessing.discovery.reading import discover

        return self._options._replace(profile=discover(found.document, self._options))

    def _waiting(self, why: Message) -> Seen:
        if len(self._text) > _MOST_WITH_NO_READING:
            raise FormatError(why)
        return Seen(self._first_game, self._first_game, [], str(why))

    def _document(self, text: str, first_line: int) -> Document:
        ignored = self._options.ignored_columns
        document = Document(
            self._name, text.encode(), first_line, known_encoding="utf-8", ignored_columns=ignored
        )
        return without_ignored_lines(document, self._options.ignore)

    def _reading(self, text: str, first_line: int) -> tuple[Input | None, Games]:
        document = self._document(text, first_line)
        known = [Input(document, self._format)] if self._format else None
        (found,) = known or identify([document], self._options)
        if isinstance(found, Failure):
            return None, [found]
        return found, [self._still_asking(game) for game in games_in(found, self._options)]

    def _still_asking(self, game: Game | Failure) -> Game | Failure:
        if isinstance(game, Failure) or game.questions:
            return game
        return replace(game, questions=self._questions) if self._questions else game

    def _doubt_of(self, found: Input, games: Games) -> str | None:
        """Why the reading cannot be trusted yet. One that is beyond doubt is kept from now on."""
        plays = sum(isinstance(event, CardPlayed) for event in _events_of(games))
        read = [game for game in games if isinstance(game, Game)]
        if found.format == "score-sheet":
            return "it looks like a score sheet, which is checked only once it has ended"
        if found.format not in ("discovered", "plays-table"):
            is_known = found.format in ("events", "profile") or self._options.format
            if not is_known and plays < _PLAYS_TO_KNOW_A_FORMAT:
                return "too few cards have been played to be sure of its format"
            self._format = found.format
        elif not self._reads_alike_without_its_last_hand(games):
            return "too little has arrived to be sure of its layout"
        elif plays >= _PLAYS_TO_KEEP_A_GUESS:
            if guess := next((game for game in read if game.rivals), None):
                raise FormatError(why_it_is_a_guess(guess))
            self._format = found.format
            self._questions = next((game.questions for game in read if game.questions), ())
            self._options = self._pinned(found)
        return None

    def _reads_alike_without_its_last_hand(self, games: Games) -> bool:
        """A hand that is half logged can mislead a guess."""
        deals = [
            line
            for game in games
            if isinstance(game, Game)
            for event, line in zip(game.events, game.lines, strict=False)
            if isinstance(event, HandDealt) and line
        ]
        if len(deals) < 2:
            return False
        earlier = "\n".join(self._lines[: deals[-1] - 1])
        events = _events_of(self._reading(earlier, 1)[1])
        while events and not isinstance(events[-1], CardPlayed):
            events.pop()
        return bool(events) and events == _events_of(games)[: len(events)]

    def _let_go(self, games: Games) -> None:
        """Drops the older games' lines, if the others read just the same without them."""
        first, kept = games[0], games[-_GAMES_KEPT:]
        if len(games) <= _GAMES_KEPT or not isinstance(kept[0], Game):
            return
        lines = self._lines
        if self._preamble is None:
            before = _first_line_of(first) - 1 if isinstance(first, Game) else 0
            self._preamble = "".join(line + "\n" for line in lines[:before])
        line = _first_line_of(kept[0])
        text = self._preamble + "\n".join(lines[line - self._first_line :])
        first_line = line - self._preamble.count("\n")
        if list(map(_essence, self._reading(text, first_line)[1])) == list(map(_essence, kept)):
            self._lines, self._first_line = text.split("\n"), first_line
            self._first_game += len(games) - _GAMES_KEPT


def _events_of(games: Games) -> list[Event]:
    """With each game's start cut down to its players, since its id changes as it grows."""
    return [
        event
        for game in games
        if isinstance(game, Game)
        for event in (GameStarted(players=game.players), *game.events[1:])
    ]


def _first_line_of(game: Game) -> int:
    return min((line for line in game.lines if line), default=1)


def _essence(game: Game | Failure) -> object:
    return (game.events, game.lines[1:]) if isinstance(game, Game) else game
