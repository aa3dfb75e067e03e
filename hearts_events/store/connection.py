"""Opening a store safely, and its transactions."""

import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from sqlite_utils import Database as Database

from hearts_events import permission
from hearts_events.advice import advised
from hearts_events.errors import StoreError
from hearts_events.store import schema
from hearts_events.wording import printable

T = TypeVar("T")

_WAIT_SECONDS = 3600  # A writer waits out even a very long import.
_TRY_SECONDS = 0.1  # SQLite ignores Ctrl-C while it waits, so it waits only this long at a time.
_QUIET_SECONDS = 1
_ADVICE = {
    "SQLITE_FULL": "the disk is full; free some space and try again",
    "SQLITE_IOERR": "the disk failed to read or write, and may be full; check it and try again",
    "SQLITE_READONLY": advised("it or its folder is read-only", "; choose another place with --db"),
    "SQLITE_CANTOPEN": "it cannot be opened; check that its folder exists and can be written to",
    "SQLITE_NOTADB": advised("it is not a hearts-events store", "; choose another file with --db"),
    "SQLITE_CORRUPT": "the file is damaged; restore it from a copy",
    "SQLITE_BUSY": "another program has kept it busy for an hour",
}


def _kind(error: sqlite3.Error) -> str:
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """One consistent view. A store that does not exist reads as empty, and is not created."""
    permission.caller()  # Refuses a call that has no key.
    with _explained(path), closing(_open_to_read(path)) as db:
        db.execute("BEGIN")
        _when_free(path, db.table_names)  # The view begins with the first read.
        yield db


@contextmanager
def writing(path: Path, *, any_key: bool = False) -> Iterator[Database]:
    """All or nothing. The lock is taken first, as a read that becomes a write cannot wait.

    Only a director writes, unless `any_key` says that the write is upkeep or has its own check.
    """
    if not any_key:
        permission.require_director("change the store")
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if _is_protected(path):
            raise StoreError(f"cannot use {path}: " + _ADVICE["SQLITE_READONLY"])
        _unprotect_side_files(path)
        with closing(_connect(path, "mode=rwc")) as db:
            _when_free(path, lambda: _lock(db, path))
            if (version := _version(db, path)) < len(schema.MIGRATIONS):
                schema.migrate(db, version)
            yield db
            db.execute("COMMIT")


@contextmanager
def writing_or_on_a_copy(path: Path) -> Iterator[Database]:
    """For filling a cache. A store that cannot be written is copied into memory for that."""
    if not _is_protected(path) and os.access(path.parent, os.W_OK):
        with writing(path, any_key=True) as db:
            yield db
        return
    with closing(Database(sqlite3.connect(":memory:"), execute_plugins=False)) as copy:
        with reading(path) as db:
            db.conn.backup(copy.conn)
        yield copy


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StoreError(f"cannot use {path}: " + _ADVICE.get(_kind(error), str(error))) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StoreError(f"cannot use {path}: {error.strerror or error}") from None


def _connect(path: Path, mode: str) -> Database:
    uri = f"{path.resolve().as_uri()}?{mode}"
    connection = sqlite3.connect(uri, uri=True, timeout=_TRY_SECONDS, isolation_level=None)
    return Database(connection, execute_plugins=False)


def _open_to_read(path: Path) -> Database:
    if path.exists():
        db, version = _open_existing(path)
        if version == len(schema.MIGRATIONS):
            return db
        db.close()
        if version:
            with writing(path, any_key=True):
                pass
            return _open_existing(path)[0]
    empty = Database(sqlite3.connect(":memory:", isolation_level=None), execute_plugins=False)
    schema.migrate(empty, 0)
    return empty


def _open_existing(path: Path) -> tuple[Database, int]:
    has_log = _side_file(path, "wal").exists()
    # SQLite would give its side files the store's permissions, and could not remove them.
    db = _connect(path, "immutable=1" if _is_protected(path) and not has_log else "mode=rw")
    try:
        return db, _when_free(path, lambda: _version(db, path))
    except (sqlite3.Error, StoreError) as error:
        db.close()
        # In a read-only folder WAL cannot make its index; with no log there, it needs none.
        blocked = isinstance(error, sqlite3.Error) and _kind(error).endswith(("ONLY", "CANTOPEN"))
        if not blocked or _side_file(path, "wal").exists():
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


def _is_protected(path: Path) -> bool:
    return path.exists() and not os.access(path, os.W_OK)


def _side_file(path: Path, kind: str) -> Path:
    return Path(f"{path.resolve()}-{kind}")


def _unprotect_side_files(path: Path) -> None:
    """Any program that read the store while it was write-protected may have left them so."""
    for file in (_side_file(path, "wal"), _side_file(path, "shm")):
        if _is_protected(file):
            with suppress(OSError):
                file.chmod(path.stat().st_mode)


def _lock(db: Database, path: Path) -> None:
    _version(db, path)
    db.enable_wal()
    db.execute("PRAGMA synchronous = FULL")
    # A trigger makes each insert keep a journal, which must not go to a file.
    db.execute("PRAGMA temp_store = MEMORY")
    db.execute("BEGIN IMMEDIATE")


def _when_free(path: Path, attempt: Callable[[], T]) -> T:
    """Tries until no other program is in the way, and says so if that takes a while."""
    began, said = time.monotonic(), False
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            waited = time.monotonic() - began
            if _kind(error) != "SQLITE_BUSY" or waited > _WAIT_SECONDS:
                raise
        if waited > _QUIET_SECONDS and not said:
            said = True
            logging.getLogger("hearts_events").warning(
                "waiting for another program to finish writing to %s; press Ctrl-C to give up",
                printable(str(path)),
            )
        time.sleep(0.02)  # Changing the journal mode fails at once, without waiting.
