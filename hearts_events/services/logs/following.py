"""Auditing a log while it is being written."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from hearts_events.advice import Message, joined
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.errors import FormatError
from hearts_events.events.game import Game
from hearts_events.reading.base import Failure, ReadOptions
from hearts_events.running.bulk.batch import Batch
from hearts_events.running.live.feeds import Feed as Feed
from hearts_events.running.live.feeds import Restart
from hearts_events.running.live.feeds import from_file as from_file
from hearts_events.running.live.feeds import from_pipe as from_pipe
from hearts_events.running.live.lines import WholeLines
from hearts_events.running.live.telling import Found as Found
from hearts_events.running.live.telling import OpenGame
from hearts_events.running.live.telling import Withdrawn as Withdrawn
from hearts_events.running.live.window import Seen, Window
from hearts_events.views.questions import Asked, why_it_is_a_guess

if TYPE_CHECKING:
    from hearts_events.services.keeping.live_import import LiveImport

_LINES_BEFORE_A_DOUBT = 300


class Notice(NamedTuple):
    message: Message


News = Found | Notice | Failure | Asked


def follow(
    name: str, feed: Feed, options: ReadOptions, batch: Batch, keeper: "LiveImport | None" = None
) -> Iterator[News]:
    """What there is to tell, as it happens. Each game is added to the batch once it is over."""
    log = _Log(name, options, batch, keeper)
    try:
        for arrived in feed:
            if isinstance(arrived, bytes):
                yield from log.add(arrived)
            elif isinstance(arrived, Restart):
                yield from log.end(has_last_line=False)
                yield Notice(f"{name} {arrived.why}, so it is read again from its start")
                log = _Log(name, options, batch, keeper)
            else:
                yield from log.end(has_last_line=True)
                return
    except FormatError as error:
        yield from log.give_up(Failure(name, error.message))
    else:
        yield from log.end(has_last_line=False)


class _Log:
    def __init__(
        self, name: str, options: ReadOptions, batch: Batch, keeper: "LiveImport | None"
    ) -> None:
        self._name, self._batch, self._keeper = name, batch, keeper
        self._lines, self._window = WholeLines(options.encoding), Window(name, options)
        self._open: dict[int, OpenGame] = {}
        self._over = self._lines_read = 0
        self._has_doubted = False

    def add(self, data: bytes) -> Iterator[News]:
        if self._keeper:
            self._keeper.add_bytes(data)
        if text := self._lines.add(data):
            yield from self._read(text, is_whole=False)

    def end(self, has_last_line: bool) -> Iterator[News]:
        """Where a log stops by itself, its last line needs no line end."""
        text = self._lines.add(b"", is_last=True) if has_last_line else ""
        if self._lines.has_half_a_line:
            self._batch.unchecked["end"] += 1
            yield Notice(f"the last line of {self._name} was half written, and was not read")
        if text or self._lines_read or has_last_line:
            yield from self._read(text, is_whole=True)
        if self._keeper:
            self._keeper.close()

    def give_up(self, failure: Failure) -> Iterator[News]:
        for game in self._open.values():
            if game.audited:
                yield from self._count(game.audited)
        self._batch.errors.append(failure)
        if self._keeper:
            self._keeper.close()
        yield failure

    def _count(self, game: AuditedGame) -> Iterator[News]:
        """Adds a game that is over, and asks what no earlier game has asked."""
        asked = len(self._batch.questions)
        self._batch.add_game(game)
        yield from islice(self._batch.questions.values(), asked, None)

    def _seen(self, is_whole: bool) -> Seen:
        """Nothing is told from a tentative reading, and no stored game is looked for by a part."""
        if is_whole or (seen := self._window.read_on()) is None:
            return self._window.read(is_whole)
        at, game = seen.first + len(seen.games) - 1, seen.games[-1]
        assert isinstance(game, Game)
        lacks_its_id = self._keeper and not self._keeper.is_growing(at)
        if lacks_its_id or (seen.is_tentative and self._open[at].has_news(game)):
            return self._window.read(is_whole)
        return seen

    def _read(self, text: str, is_whole: bool) -> Iterator[News]:
        self._window.add(text)
        self._lines_read += text.count("\n")
        first, first_open, games, waits, _ = self._seen(is_whole)
        if waits and self._lines_read >= _LINES_BEFORE_A_DOUBT and not self._has_doubted:
            self._has_doubted = True
            yield Notice(f"nothing in {self._name} can be checked yet: {waits}")
        if not games:
            return
        places = {at: game for at, game in enumerate(games, first) if at >= self._over}
        if self._keeper:
            places = {at: _refused_if_a_guess(game) for at, game in places.items()}
            readable = {at: game for at, game in places.items() if isinstance(game, Game)}
            self._keeper.keep(readable, first_open)
        for at in [at for at in self._open if not isinstance(places.get(at), Game)]:
            yield from self._open.pop(at).withdrawals()
        for at, game in places.items():
            if isinstance(game, Game):
                followed = self._open.setdefault(at, OpenGame(at + 1))
                yield from followed.news(game, is_over=at < first_open)
                if at < first_open and (audited := self._open.pop(at).audited):
                    yield from self._count(audited)
            elif at < first_open and game not in self._batch.errors[-1:]:
                self._batch.errors.append(game)
                yield game
        self._over = max(self._over, first_open)


def _refused_if_a_guess(game: Game | Failure) -> Game | Failure:
    if isinstance(game, Game) and game.rivals:
        return Failure(game.source or "", joined(why_it_is_a_guess(game), " (it was not stored)"))
    return game
