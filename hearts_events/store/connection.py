"""Opening a store safely, and its transactions."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database as Database

from hearts_events.errors import StoreError
from hearts_events.store import schema

_WAIT_SECONDS = 3600  # A writer waits out even a very long import.
_ADVICE = {
    "SQLITE_FULL": "the disk is full; free some space and try again",
    "SQLITE_IOERR": "the disk failed to read or write, and may be full; check it and try again",
    "SQLITE_READONLY": "it or its folder is read-only; choose another place with --db",
    "SQLITE_CANTOPEN": "it cannot be opened; check that its folder exists and can be written to",
    "SQLITE_NOTADB": "it is not a hearts-events store; choose another file with --db",
    "SQLITE_CORRUPT": "the file is damaged; restore it from a copy",
    "SQLITE_BUSY": "another program has kept it busy for an hour",
}


def _kind(error: sqlite3.Error) -> str:
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """One consistent view. A store that does not exist reads as empty, and is not created."""
    with _explained(path), closing(_open_to_read(path)) as db:
        db.execute("BEGIN")
        yield db


@contextmanager
def writing(path: Path) -> Iterator[Database]:
    """All or nothing. The lock is taken first, as a read that becomes a write cannot wait."""
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(_connect(path, "mode=rwc")) as db:
            _version(db, path)
            _use_wal(db)
            db.execute("PRAGMA synchronous = FULL")
            # A trigger makes each insert keep a journal, which must not go to a file.
            db.execute("PRAGMA temp_store = MEMORY")
            db.execute("BEGIN IMMEDIATE")
            if (version := _version(db, path)) < len(schema.MIGRATIONS):
                schema.migrate(db, version)
            yield db
            db.execute("COMMIT")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StoreError(f"cannot use {path}: {_ADVICE.get(_kind(error), error)}") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StoreError(f"cannot use {path}: {error.strerror or error}") from None


def _connect(path: Path, mode: str) -> Database:
    uri = f"{path.resolve().as_uri()}?{mode}"
    connection = sqlite3.connect(uri, uri=True, timeout=_WAIT_SECONDS, isolation_level=None)
    return Database(connection, execute_plugins=False)


def _open_to_read(path: Path) -> Database:
    if path.exists():
        db, version = _open_existing(path)
        if version == len(schema.MIGRATIONS):
            return db
        db.close()
        if version:
            with writing(path):
                pass
            return _open_existing(path)[0]
    empty = Database(sqlite3.connect(":memory:", isolation_level=None), execute_plugins=False)
    schema.migrate(empty, 0)
    return empty


def _open_existing(path: Path) -> tuple[Database, int]:
    db = _connect(path, "mode=rw")
    try:
        return db, _version(db, path)
    except (sqlite3.Error, StoreError) as error:
        db.close()
        # In a read-only folder WAL cannot make its index; with no log there, it needs none.
        blocked = isinstance(error, sqlite3.Error) and _kind(error).endswith(("ONLY", "CANTOPEN"))
        if not blocked or Path(f"{path}-wal").exists():
            raise
    db = _connect(path, "immutable=1")
    return db, _version(db, path)


def _version(db: Database, path: Path) -> int:
    """0 for an empty file. Anything that is not ours is refused before a byte is written."""
    application, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    # SQLite takes a file of one byte for an empty database.
    not_a_database = not tables and 0 < path.stat().st_size < 512
    if not_a_database or (application != schema.APPLICATION_ID and (application or tables)):
        raise StoreError(f"cannot use {path}: {_ADVICE['SQLITE_NOTADB']}")
    if version > len(schema.MIGRATIONS):
        raise StoreError(
            f"cannot use {path}: a newer release made it (schema {version}, and this one reads up "
            f"to {len(schema.MIGRATIONS)}); upgrade hearts-events"
        )
    return int(version) if application else 0


def _use_wal(db: Database) -> None:
    # Changing the journal mode does not wait for a lock, so two creators must take turns.
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            db.enable_wal()
        except sqlite3.OperationalError as error:
            if _kind(error) != "SQLITE_BUSY" or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
        else:
            return
