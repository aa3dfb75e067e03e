"""How an import reads and checks one file: with the kernel if it is large, as an audit does."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.passes import adjudicate
from hearts_events.errors import FormatError
from hearts_events.events.game import Game
from hearts_events.reading.base import Failure, ReadOptions, Stopped
from hearts_events.reading.games import games_in
from hearts_events.reading.inputs import Input
from hearts_events.running.bulk.batch import Batch
from hearts_events.running.bulk.pieces import look_ahead, parcels
from hearts_events.views.questions import why_it_is_a_guess

if TYPE_CHECKING:
    from hearts_events.running.bulk.passed import PassedGame

Checked: TypeAlias = "AuditedGame | PassedGame"


class Intake:
    def __init__(self, found: Input, options: ReadOptions, batch: Batch) -> None:
        self.found, self._options, self._batch = found, options, batch
        self.is_large, _ = look_ahead(parcels([found]))

    def games(self, passed_over: list[Failure] | None) -> Iterator[tuple[int, Game]]:
        """Each with its place in the file. With nowhere to note a failure, it is raised."""
        for number, game in enumerate(self._read()):
            if isinstance(game, Game) and game.rivals:
                raise FormatError(why_it_is_a_guess(game))
            if isinstance(game, Game):
                yield number, game
            elif passed_over is None:
                raise FormatError(game.message)
            else:
                passed_over.append(game)

    def check(self, game: Game) -> Checked:
        if not self.is_large:
            return adjudicate(game)
        from hearts_events.running.bulk.screen import checked

        result = checked(game, self._batch)
        return adjudicate(result) if isinstance(result, Game) else result

    def _read(self) -> Iterator[Game | Failure]:
        if not self.is_large or self.found.format != "events":
            yield from games_in(self.found, self._options)
            return
        from hearts_events.running.bulk.screen import scanned

        for piece in (piece for parcel in parcels([self.found]) for piece in parcel):
            if isinstance(piece, Failure):
                yield piece
                return
            for game in scanned(piece, self._options, piece.document.first_line > 1, writes=True):
                yield game
                if isinstance(game, Stopped):
                    return
