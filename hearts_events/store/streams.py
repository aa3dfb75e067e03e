"""Each game's events, as rows chained by their hashes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from itertools import chain as joined
from itertools import count, islice, repeat

from sqlite_utils import Database

from hearts_events import limits, permission
from hearts_events.advice import advised
from hearts_events.errors import RefusedError, StoreError
from hearts_events.events.codec import decode
from hearts_events.events.decisions import Event
from hearts_events.events.game import Game, chain
from hearts_events.events.observations import GameStarted
from hearts_events.wording import excerpt, printable

# Much of an insert's cost is the statement's, and each size of statement must be compiled.
_ROWS_A_STATEMENT = (192, 48, 12, 3, 1)
_PAGES_CACHED = 61_000  # As many as a write may hold, so that the pages that it reads stay too.


def find_id(db: Database, start: str) -> str:
    """The one game whose id begins so."""
    prefix = printable(start.strip().lower())
    permission.require_game(prefix)
    rows = db.execute(
        "SELECT id FROM streams WHERE id >= ? AND id < ? LIMIT 2", [prefix, prefix + "~"]
    ).fetchall()
    if not rows or not prefix:
        raise StoreError(
            advised(f"no stored game has an id that begins {excerpt(start)}", "; see `games`")
        )
    if len(rows) > 1:
        raise StoreError(f"several games have an id that begins {excerpt(start)}; give more of it")
    return str(rows[0][0])


def exists(db: Database, game_id: str) -> bool:
    return db.execute("SELECT 1 FROM streams WHERE id = ?", [game_id]).fetchone() is not None


def ids(db: Database) -> list[str]:
    """In the order in which they were stored."""
    return [game_id for (game_id,) in db.execute("SELECT id FROM streams ORDER BY position")]


def bodies(db: Database, game_id: str) -> list[str]:
    query = "SELECT body FROM events WHERE game_id = ? ORDER BY seq"
    return [body for (body,) in db.execute(query, [game_id])]


def lines(db: Database, game_id: str) -> list[int | None]:
    query = "SELECT line FROM events WHERE game_id = ? ORDER BY seq"
    return [line for (line,) in db.execute(query, [game_id])]


def last_event(db: Database, game_id: str, table: str = "events") -> tuple[int, str]:
    """The last seq and the head of the chain; -1 and "" for a game with no events.

    The table `heads` has them as of the last append. The two differ only if events were lost.
    """
    query = f"SELECT seq, hash FROM {table} WHERE game_id = ? ORDER BY seq DESC LIMIT 1"
    return db.execute(query, [game_id]).fetchone() or (-1, "")


def fingerprint(db: Database, game_id: str, seq: int) -> object:
    """The head of the chain at `seq`, and where the game came from, which no hash covers."""
    return db.execute(
        "SELECT hash, line, source, added_at FROM events JOIN streams ON id = game_id"
        " WHERE game_id = ? AND seq = ?",
        [game_id, seq],
    ).fetchone()


def read(db: Database, game_id: str, first: int, most: int = -1) -> list[tuple[Event, int | None]]:
    """The events from this seq on, each with its line."""
    rows = db.execute(
        "SELECT seq, body, line FROM events WHERE game_id = ? AND seq >= ? ORDER BY seq LIMIT ?",
        [game_id, first, most],
    ).fetchall()
    found = []
    for expected, (seq, body, line) in enumerate(rows, first):
        try:
            if seq != expected:
                raise ValueError("it is missing")
            found.append((decode(str(body)), line))
        except ValueError as error:
            raise StoreError(
                f"event {expected} of game {game_id} cannot be read ({error}); "
                "run `verify`, or upgrade if a newer release wrote it"
            ) from None
    return found


def load(db: Database, game_id: str, known: Game | None = None, most: int = -1) -> Game:
    """`known` is a start of the game, whose events are not read again. `most` limits the rest."""
    first = len(known.events) if known else 0
    rows = read(db, game_id, first, most)
    if known and not rows:
        return known
    events = [*(known.events if known else ()), *(event for event, _ in rows)]
    lines = [*known.lines, *repeat(None, first - len(known.lines))] if known else []
    if not events or not isinstance(events[0], GameStarted):
        raise StoreError(f"game {game_id} has lost its first event; run `verify`")
    (source,) = db.execute("SELECT source FROM streams WHERE id = ?", [game_id]).fetchone()
    return Game(
        events=tuple(events),
        source=source,
        format=events[0].source_format or "events",
        lines=(*lines, *(line for _, line in rows)),
    )


def begin(
    db: Database,
    game_id: str,
    source: str | None,
    opening: str | None = None,
    added_at: str | None = None,
) -> None:
    added_at = added_at or datetime.now(UTC).isoformat(timespec="seconds")
    db.execute(
        "INSERT INTO streams SELECT ?, coalesce(max(position), 0) + 1, ?, ?, ?, NULL FROM streams",
        [game_id, added_at, printable(source) if source else None, opening],
    )


@cache
def _insert(rows: int) -> str:
    return f"INSERT INTO events VALUES {', '.join(['(?1, ?, ?, ?, ?)'] * rows)}"


@contextmanager
def in_bulk(db: Database) -> Iterator[None]:
    """Within one transaction, so nobody else sees the table without its trigger.

    That trigger doubles the cost of a row, and is there for INSERT OR REPLACE. The primary key
    refuses our own plain inserts as well as it does.
    """
    guard = db.execute("SELECT sql FROM sqlite_master WHERE name = 'events_no_replace'").fetchone()
    db.execute(f"PRAGMA cache_size = {_PAGES_CACHED}")
    db.execute("DROP TRIGGER IF EXISTS events_no_replace")
    yield  # After an error, the rollback brings it back.
    if guard:
        db.execute(guard[0])


def append(
    db: Database, game_id: str, bodies: Sequence[str], lines: Sequence[int | None] = ()
) -> str:
    """Gives the new head."""
    last, head = last_event(db, game_id)
    if last + len(bodies) > limits.EVENTS_IN_A_GAME:
        raise RefusedError(f"a game holds at most {limits.EVENTS_IN_A_GAME:,} events")
    long = (body for body in bodies if len(body) > limits.LINE_LENGTH // 4)
    if any(len(body.encode()) > limits.LINE_LENGTH for body in long):
        raise RefusedError("an event is too long to be exported and read again")
    hashes = chain(bodies, head)
    recorded, recorded_hash = last_event(db, game_id, "heads")
    # Only the very events that were lost may go in their place.
    if recorded > last and recorded_hash not in hashes:
        raise StoreError(
            f"game {game_id[:8]} has lost its events from seq {last + 1} on, so nothing can be "
            "added to it; import a backup of the store to restore them"
        )
    if last + len(hashes) > max(last, recorded):
        db.execute("INSERT INTO heads VALUES (?, ?, ?)", [game_id, last + len(hashes), hashes[-1]])
    rows = zip(count(last + 1), bodies, hashes, joined(lines, repeat(None)))
    left = len(hashes)
    for size in _ROWS_A_STATEMENT:
        while left >= size:
            db.execute(_insert(size), [game_id, *joined.from_iterable(islice(rows, size))])
            left -= size
    return hashes[-1] if hashes else head
