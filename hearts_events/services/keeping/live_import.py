"""Storing a log's games while it is being written."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.passes import adjudicate
from hearts_events.errors import ConflictError, RefusedError
from hearts_events.events.codec import encode_all
from hearts_events.events.decisions import DECISION_TYPES
from hearts_events.events.game import Game, content_id
from hearts_events.events.observations import CardPlayed, EndReported
from hearts_events.running.live.abridging import begins_alike
from hearts_events.services.keeping import import_warnings
from hearts_events.services.keeping.imported import Imported
from hearts_events.services.keeping.importing import add_game, extend_game
from hearts_events.services.keeping.summarising import save_summary
from hearts_events.store import files, identity, logged, lookup, story, streams, summaries
from hearts_events.store.connection import Database, writing
from hearts_events.store.versions import Versions

_A_BACKLOG = 3  # Games that arrive at once.


class _Kept(NamedTuple):
    """An open game as it was last read, and as the store then had it, up to `head`."""

    as_read: Game
    stored: AuditedGame
    head: str


class LiveImport:
    """Cards are stored as they come. The log's own bytes are stored once, when it ends."""

    def __init__(self, store: Path, name: str) -> None:
        self._store, self._name = store, name
        self.imported = Imported()
        self._bytes = tempfile.TemporaryFile()  # noqa: SIM115 (It lasts as long as this does.)
        self._ids: dict[int, str] = {}
        # What has been done with each open game that this log is known to be the source of.
        self._growing: dict[int, str] = {}
        self._latest: dict[int, _Kept] = {}

    def is_growing(self, at: int) -> bool:
        return at in self._growing

    def add_bytes(self, data: bytes) -> None:
        self._bytes.write(data)

    def keep(self, games: dict[int, Game], first_open: int) -> None:
        """The games are by their places in the log. Those before `first_open` are over."""
        games = {
            at: game if at < first_open else _settled(game, self.is_growing(at))
            for at, game in games.items()
        }
        # Behind a backlog, more of the open game is about to come, which helps to recognise it.
        fewest = story.EVENTS_IN_AN_OPENING if len(games) > _A_BACKLOG else 2
        begun = {at: g for at, g in games.items() if len(g.events) >= fewest or at < first_open}
        if not begun:
            return
        with writing(self._store) as db:
            summaries.ensure_tables(db)
            lookup.ensure_tables(db)
            for at, game in begun.items():
                is_new = at >= first_open and at not in self._growing
                if is_new and identity.may_be_stored(db, game):
                    continue  # Its next lines will show.
                result = Imported()
                try:
                    if not (stored := at >= first_open and self._go_on(db, at, game)):
                        stored = self._keep(db, at, game, result)
                    head = streams.last_event(db, self._ids[at])[1]
                    self._latest[at] = _Kept(game, stored, head)
                except (ConflictError, RefusedError) as error:
                    result.warn(f"{self._name}: game {at + 1} was not stored whole: {error}")
                if at < first_open:
                    self._latest.pop(at, None)
                    done = self._growing.pop(at, None)
                    self.imported.counts.update([done] if done else result.counts)
                    for warning in result.messages:
                        self.imported.warn(warning)

    def _go_on(self, db: Database, at: int, as_read: Game) -> AuditedGame | None:
        """Appends new observations without reading the stored game, if nothing else has changed."""
        if not self.is_growing(at) or (kept := self._latest.get(at)) is None:
            return None
        known, stored = len(kept.as_read.events), kept.stored.record.game
        new, lines = as_read.events[known:], as_read.lines[known:]
        is_untouched = streams.last_event(db, stored.id)[1] == kept.head
        is_plain = known > story.EVENTS_IN_AN_OPENING and DECISION_TYPES.isdisjoint(map(type, new))
        if not (is_untouched and is_plain and begins_alike(kept.as_read, as_read)):
            return None
        audited = adjudicate(
            replace(stored.extended(new), lines=[*stored.lines, *lines]), kept.stored
        )
        if new:
            save_summary(db, audited, streams.append(db, stored.id, encode_all(new), lines))
        return audited

    def _keep(self, db: Database, at: int, as_read: Game, result: Imported) -> AuditedGame:
        if at in self._growing:
            match = logged.brought_up_to(streams.load(db, self._ids[at]), as_read)
            if match is None:
                raise RefusedError("its log no longer agrees with what was entered by hand")
            return extend_game(db, match, as_read, result)
        # The start of a game can be the start of a stored one too, so a match binds only when
        # the log goes beyond what is stored.
        game, versions = identity.told_apart(db, as_read), Versions(db, [("", "")])
        if match := identity.find_match(db, game, versions, at, ()):
            stored = extend_game(db, match, game, result)
        else:
            result.warn(import_warnings.about_new_game(db, game, versions, at))
            stored = add_game(db, game, result)
        self._ids[at] = stored.record.game.id
        if not result.counts["unchanged"]:
            (self._growing[at],) = result.counts
        return stored

    def close(self) -> None:
        """The log has ended. Any more bytes are those of another."""
        if self._ids:
            with writing(self._store) as db:
                self._bytes.seek(0)
                file = files.keep(db, self._bytes)
                for at, game_id in self._ids.items():
                    files.note_origin(db, file, at, game_id, self._name)
                lookup.note_file(db, file, self._name)
        self._bytes.seek(0)
        self._bytes.truncate()
        self._ids, self._growing, self._latest = {}, {}, {}


def _settled(game: Game, is_stored: bool) -> Game:
    """The part of an open game that later lines will not change. In other programs' logs, a deal
    or a row of scores may take several lines."""
    if game.format == "events":
        return game
    kinds = (CardPlayed, EndReported)
    seqs = reversed(range(len(game.events)))
    last = next((seq for seq in seqs if isinstance(game.events[seq], kinds)), 0)
    start, events = game.start, game.events[1 : last + 1]
    if not is_stored:
        start = start.model_copy(update={"id": content_id(start, events)})
    return replace(game, events=(start, *events), lines=game.lines[: last + 1])
