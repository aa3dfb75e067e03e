"""What the last `append` command knew of a long game. A cache: the first write makes the table."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

from sqlite_utils import Database

from hearts_events.events.decisions import Event
from hearts_events.events.game import Game
from hearts_events.store import streams, summaries

_FORMAT = 1  # Raise it whenever the text of a checkpoint would come out differently.
_EVENTS_A_READ = 64


class Checkpoint(NamedTuple):
    """`text` is about the game's first `length` events."""

    length: int
    text: str


def _has_table(db: Database) -> bool:
    return list(db.table("checkpoints").columns_dict) == ["game_id", "length", "text", "seal"]


def _seal(db: Database, game_id: str, kept: Checkpoint) -> str:
    """Of the row, this release, and the chain up to there.

    The triggers must be dropped to change or remove an event, and that moves the schema's version.
    So after any such meddling the events are all read again, and what is damaged is refused.
    """
    query = "SELECT hash FROM events WHERE game_id = ? AND seq = ? - 1"
    head = db.execute(query, [game_id, kept.length]).fetchone()
    schema = db.execute("PRAGMA schema_version").fetchone()
    sealed = (_FORMAT, summaries.VERSION, schema, game_id, head, *kept)
    return hashlib.sha256(repr(sealed).encode()).hexdigest()


def load(db: Database, game_id: str) -> Checkpoint | None:
    query = "SELECT length, CAST(text AS BLOB), seal FROM checkpoints WHERE game_id = ?"
    row = db.execute(query, [game_id]).fetchone() if _has_table(db) else None
    kept = Checkpoint(row[0], (row[1] or b"").decode(errors="replace")) if row else None
    return kept if row and kept and row[2] == _seal(db, game_id, kept) else None


def save(db: Database, game_id: str, kept: Checkpoint) -> None:
    if not _has_table(db):
        db.execute("DROP TABLE IF EXISTS checkpoints")
        db.execute(
            "CREATE TABLE checkpoints"
            " (game_id TEXT PRIMARY KEY, length INTEGER, text TEXT, seal TEXT)"
        )
    row = [game_id, *kept, _seal(db, game_id, kept)]
    db.execute("INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?, ?)", row)


class _Rows:
    """A game's events, each with its line, read a few at a time as they are asked for."""

    def __init__(self, db: Database, game_id: str) -> None:
        self._db, self._game_id = db, game_id
        self.known: dict[int, tuple[Event, int | None]] = {}

    def at(self, seq: int) -> tuple[Event, int | None]:
        if seq not in self.known:
            rows = streams.read(self._db, self._game_id, seq, _EVENTS_A_READ)
            for at, row in enumerate(rows, seq):
                self.known.setdefault(at, row)
        return self.known[seq]


class _Column(Sequence[Any]):
    def __init__(self, rows: _Rows, place: int, length: int) -> None:
        self.rows, self._place, self._seqs = rows, place, range(length)

    def __len__(self) -> int:
        return len(self._seqs)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(seq := self._seqs[index], range):
            return tuple(map(self.__getitem__, seq))
        return self.rows.at(seq)[self._place]


class _UnreadGame(Game):
    def extended(self, events: Iterable[Event]) -> Game:
        rows, length = cast(_Column, self.events).rows, len(self.events)
        new = {seq: (event, None) for seq, event in enumerate(events, length)}
        rows.known |= new
        return _with_columns(self, rows, length + len(new))


def _with_columns(game: Game, rows: _Rows, length: int) -> Game:
    events = cast(tuple[Event, ...], _Column(rows, 0, length))
    return replace(game, events=events, lines=_Column(rows, 1, length))


def unread_game(db: Database, game_id: str) -> Game:
    """The game, whose events are read only if they are asked for while `db` is open."""
    first = streams.load(db, game_id, most=1)
    game = _UnreadGame(events=(), source=first.source, format=first.format)
    return _with_columns(game, _Rows(db, game_id), streams.last_event(db, game_id)[0] + 1)
