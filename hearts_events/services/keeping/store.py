"""The store, as programs use it."""

import os
import re
import secrets
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from hearts_events import permission
from hearts_events.auditing.admission import admit
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.passes import adjudicate
from hearts_events.errors import ConflictError, FormatError, RefusedError, StoreError
from hearts_events.events.codec import decode, encode, explain
from hearts_events.events.decisions import Event
from hearts_events.events.game import Game
from hearts_events.events.observations import GameStarted
from hearts_events.reading.files.document import Document
from hearts_events.rules.model import Rules
from hearts_events.running.bulk.batch import Batch
from hearts_events.services.access.signing import signed
from hearts_events.services.evening.open_tables import check_newcomers, refuse_if_seated
from hearts_events.services.keeping import merging
from hearts_events.services.keeping.change import Change
from hearts_events.services.keeping.imported import Imported
from hearts_events.services.keeping.importing import import_sources
from hearts_events.services.keeping.recent_games import audit_stored, remember
from hearts_events.services.keeping.summarising import rebuild_outdated, save_summary
from hearts_events.services.logs.games import (
    Cells,
    Columns,
    Rows,
    as_game,
    read_options,
    rules_name,
)
from hearts_events.store import copying, files, lookup, streams, summaries
from hearts_events.store.connection import Database, reading, writing, writing_or_on_a_copy
from hearts_events.store.summaries import GameSummary as GameSummary
from hearts_events.store.summaries import Search as Search
from hearts_events.store.verification import Damage, Verification, verify


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Store:
    """Games in one SQLite file, which is made by the first write.

    Each call is one transaction on its own connection, so threads and processes may share a
    store. A game is named by its id, or by a unique start of it.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        if path is None:
            from platformdirs import user_data_path

            chosen = os.environ.get("HEARTS_EVENTS_DB")
            path = chosen or user_data_path("hearts-events", False) / "hearts.db"
        self.path = Path(path).expanduser()

    def new(
        self, players: Sequence[str], rules: Rules | str | None = None, *, title: str | None = None
    ) -> str:
        """Starts a game and gives its id. No player may be at an open table of an evening."""
        game = new_game(rules, players=tuple(players), title=title)
        with writing(self.path) as db:
            refuse_if_seated(db, self.path, game.players, day=None)
            return begin_in(db, game)

    def append(
        self,
        game: str,
        events: Iterable[Event],
        *,
        expect: int | None = None,
        strict: bool = False,
        dry_run: bool = False,
    ) -> Change:
        """Appends observations or decisions: all of them, or none.

        `expect` is the seq that the first must get. `strict` refuses events that are themselves
        at fault, but not those that prove an earlier fault.
        """
        events = list(events)
        with reading(self.path) as db:  # First, so that naming no game creates no store.
            game_id = streams.find_id(db, game)
        with reading(self.path) if dry_run else writing(self.path, any_key=True) as db:
            return append_in(db, self.path, game_id, events, expect, strict, dry_run)

    def import_file(
        self,
        path: str | os.PathLike[str],
        *,
        rules: Rules | str | None = None,
        format: str | os.PathLike[str] | None = None,
        columns: Columns | None = None,
        scores: str | None = None,
        encoding: str | None = None,
        rows: Rows | None = None,
        cells: Cells | None = None,
        layout: str | None = None,
        ignore: str | Sequence[str] = (),
        reading: int | None = None,
    ) -> list[str]:
        """Stores the games of a file or folder that are not stored yet, and gives all their ids.

        If a file could not be stored, FormatError is raised after the others have been.
        """
        batch = Batch(keep=0)
        options = read_options(
            rules, format, columns, scores, encoding, rows, cells, layout, ignore, reading
        )
        imported = import_sources(self.path, [path], options, batch)
        if batch.errors:
            raise FormatError(f"{batch.errors[0].source}: {batch.errors[0].message}")
        return imported.ids

    def backup(self, path: str | os.PathLike[str]) -> Verification:
        """Writes a whole, verified copy of the store. Others may be writing to it meanwhile."""
        permission.require_director("back up the store")
        return copying.back_up(self.path, Path(path).expanduser())

    def merge(
        self, path: str | os.PathLike[str] | Document, *, theirs: str | Sequence[str] = ()
    ) -> Imported:
        """Adds all that another store has and this one lacks, and leaves the other as it is.

        A game that both have decided on stays as it is here, unless `theirs` names it.
        """
        other = merging.store_in(path)
        if other is None:
            name = path.name if isinstance(path, Document) else path
            raise StoreError(f"{name} is not a hearts-events store, or cannot be read")
        return merging.merge(self.path, other, [theirs] if isinstance(theirs, str) else theirs)

    def load(self, game: str) -> Game:
        with reading(self.path) as db:
            return streams.load(db, streams.find_id(db, game))

    def head(self, game: str) -> str:
        """The hash at the end of the game's chain."""
        with reading(self.path) as db:
            return streams.last_event(db, streams.find_id(db, game))[1]

    def games(self, *, archived: bool = False) -> list[GameSummary]:
        """Newest first. Archived and superseded games are left out unless asked for."""
        return find_games(self, Search(archived=archived))[0]

    def verify(self, game: str | None = None, *, head: str | None = None) -> Verification:
        """Checks every chain, or one game's; with `head`, also that a chain passes through it."""
        if head is not None and not re.fullmatch("[0-9a-f]{64}", head := head.strip().lower()):
            raise RefusedError("a head is 64 hex digits; copy all of it from the report")
        permission.require_every_game()
        with reading(self.path) as db:
            game_id = None if game is None else streams.find_id(db, game)
            result = verify(db, game_id, head)
            altered = [each for each in summaries.altered(db) if game_id in (None, each)]
        if altered and result.ok:
            with writing_or_on_a_copy(self.path) as db:
                rebuild_outdated(db)
                lookup.rebuild(db)
        for each in altered:
            message = (
                f"game {each}: its summary for lists and standings was changed by hand. "
                "A changed summary is never used, and is made again from the events"
            )
            result.problems.append(Damage(game=each, seq=None, message=message))
        return result


def append_in(
    db: Database,
    path: Path,
    game_id: str,
    events: list[Event],
    expect: int | None = None,
    strict: bool = False,
    dry_run: bool = False,
) -> Change:
    before = audit_stored(db, path, game_id)
    change, after = append_after(db, path, game_id, before, events, expect, strict, dry_run)
    if not dry_run:
        remember(db, path, after)
    return change


def append_after(
    db: Database,
    path: Path,
    game_id: str,
    before: AuditedGame,
    events: list[Event],
    expect: int | None,
    strict: bool,
    dry_run: bool = False,
    audit: Callable[[Game, AuditedGame], AuditedGame] = adjudicate,
) -> tuple[Change, AuditedGame]:
    """`before` is the audit of the game as `db` has it. Gives the new audit too."""
    events = signed(before.record.game, events)
    seq = len(before.record.game.events)
    if expect not in (None, seq):
        raise ConflictError(
            f"the next seq of game {game_id[:8]} is {seq}, not {expect}; nothing was stored"
        )
    stored = [_as_stored(event) for event in admit(before, events, _now())]
    after = audit(before.record.game.extended(event for _, event in stored), before)
    if not dry_run:
        check_newcomers(db, path, before, after)
    change = Change(seq, before, after)
    at_fault = [found for found in change.findings if found.seq >= seq]
    if strict and at_fault:
        raise RefusedError(f"{at_fault[0].code}: {at_fault[0].message}; nothing was stored")
    if not dry_run:
        summaries.ensure_tables(db)
        save_summary(db, after, streams.append(db, game_id, [body for body, _ in stored]))
    return change, after


def append_to_each(
    store: Store,
    search: Search,
    decide: Callable[[AuditedGame], list[Event]],
    dry_run: bool,
    only: Container[str] | None = None,
) -> int:
    """Appends to every game that is found, or to none. Gives the number of games changed."""
    if not store.path.exists():
        return 0
    changed = 0
    with summarised(store) if dry_run else writing(store.path) as db:
        if not dry_run:
            rebuild_outdated(db)
        found = summaries.find(db, search, None, 0)
        for game in (game for game in found if only is None or game.id in only):
            try:
                if events := decide(audit_stored(db, store.path, game.id)):
                    append_in(db, store.path, game.id, events, dry_run=dry_run)
                    changed += 1
            except RefusedError as error:
                raise type(error)(f"game {game.id[:8]}: {error}; nothing was stored") from None
    return changed


def begin(store: Store, rules: Rules | str | None, /, **fields: Any) -> str:
    """Starts a game whose first event has these fields, and gives its id."""
    game = new_game(rules, **fields)  # First, so that a refusal creates no store.
    with writing(store.path) as db:
        return begin_in(db, game)


def new_game(rules: Rules | str | None, /, played_on: date | None = None, **fields: Any) -> Game:
    try:
        day = played_on or date.today()
        start = GameStarted(**fields, id=secrets.token_hex(16), at=_now(), played_on=day)
    except ValidationError as error:
        raise RefusedError(explain(error)) from None
    return as_game([start], rules_name(rules))


def begin_in(db: Database, game: Game) -> str:
    summaries.ensure_tables(db)
    streams.begin(db, game.id, game.source)
    save_summary(db, adjudicate(game), streams.append(db, game.id, [encode(game.start)]))
    return game.id


def _as_stored(event: Event) -> tuple[str, Event]:
    """The body, and the event that it reads back as. What is stored is for ever, so it must."""
    try:
        body = encode(event)
        body.encode()
        return body, decode(body)
    except ValueError as error:
        raise RefusedError(f"{event.type} cannot be stored: {error}") from None


@contextmanager
def summarised(store: Store) -> Iterator[Database]:
    """The store, with every game's summary up to date."""
    permission.require_every_game()
    with reading(store.path) as db:
        if not summaries.outdated(db):
            yield db
            return
    with writing_or_on_a_copy(store.path) as db:
        rebuild_outdated(db)
        yield db


def find_games(
    store: Store, search: Search, limit: int | None = None, offset: int = 0
) -> tuple[list[GameSummary], int]:
    """One page of games, and how many there are in all."""
    with summarised(store) as db:
        return summaries.find(db, search, limit, offset), summaries.how_many(db, search)


def rules_in_use(store: Store) -> list[str]:
    with summarised(store) as db:
        return summaries.rules_in_use(db)


def length_of(store: Store, game_id: str) -> int:
    """The number of the game's events, at the cost of reading one."""
    with reading(store.path) as db:
        return streams.last_event(db, streams.find_id(db, game_id))[0] + 1


def audited(store: Store, game: str) -> AuditedGame:
    """The stored game as it stands. Only what is new since the last call is audited."""
    with reading(store.path) as db:
        return audit_stored(db, store.path, streams.find_id(db, game))


def original_files(store: Store, game: str) -> list[tuple[str, bytes]]:
    with reading(store.path) as db:
        return files.originals(db, streams.find_id(db, game))
