"""Opening a store safely, and its transactions.

The store has a rollback journal, so that a commit is in the file itself and a plain copy has it.
A store from an earlier release is in WAL mode, until a write finds that nobody else has it open.
"""

import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path, PurePath
from threading import Lock
from typing import TypeVar
from urllib.parse import quote

from sqlite_utils import Database as Database

from hearts_events import permission
from hearts_events.advice import Message, advised, joined
from hearts_events.errors import StoreError
from hearts_events.store import schema
from hearts_events.wording import printable

T = TypeVar("T")

MAGIC = b"SQLite format 3\0"

_WAIT_SECONDS = 3600  # A writer waits out even a very long import.
_TRY_SECONDS = 0.1  # SQLite ignores Ctrl-C while it waits, so it waits only this long at a time.
_QUIET_SECONDS = 1
_QUEUE_SECONDS = 2  # A longer wait is left to `_when_free`, which says that it is waiting.
# A write shuts readers out once it touches the file, so it holds up to 250 MB until it commits.
_PAGES_HELD = 61_000
_ADVICE: dict[str, Message] = {
    "SQLITE_READONLY_ROLLBACK": (
        "a write to it was interrupted, and someone who can write to it must open it first"
    ),
    "SQLITE_FULL": "the disk is full; free some space and try again",
    "SQLITE_IOERR": "the disk failed to read or write, and may be full; check it and try again",
    "SQLITE_READONLY": advised("it or its folder is read-only", "; choose another place with --db"),
    "SQLITE_CANTOPEN": "it cannot be opened; check that its folder exists and can be written to",
    "SQLITE_NOTADB": advised("it is not a hearts-events store", "; choose another file with --db"),
    "SQLITE_CORRUPT": "the file is damaged; restore it from a copy",
    "SQLITE_BUSY": "another program has kept it busy for an hour",
}
_queues: dict[Path, Lock] = {}


def _kind(error: sqlite3.Error) -> str:
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """One consistent view. A store that does not exist reads as empty, and is not created."""
    permission.caller()  # Refuses a call that has no key.
    with _explained(path):
        if path.exists():
            with _view(path, _is_protected(path)) as (db, version):
                if version == len(schema.MIGRATIONS):
                    yield db
                    return
            if version:
                with writing_or_on_a_copy(path) as db:
                    yield db
                return
        with closing(_temporary()) as empty:
            schema.migrate(empty, 0)
            yield empty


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
            raise StoreError(joined(f"cannot use {path}: ", _ADVICE["SQLITE_READONLY"]))
        _unprotect_side_files(path)
        with _in_turn(path), closing(_connect(path, "mode=rwc")) as db:
            _when_free(path, lambda: _lock(db, path))
            if (version := _version(db, path)) < len(schema.MIGRATIONS):
                schema.migrate(db, version)
            yield db
            _when_free(path, lambda: db.execute("COMMIT"), "reading")
            _when_free(path, lambda: _empty_the_log(db), "reading")


@contextmanager
def _in_turn(path: Path) -> Iterator[None]:
    """This program's threads queue here. At SQLite's lock they would sleep past their turn."""
    queue = _queues.setdefault(path, Lock())
    has_turn = queue.acquire(timeout=_QUEUE_SECONDS)
    try:
        yield
    finally:
        if has_turn:
            queue.release()


@contextmanager
def writing_or_on_a_copy(path: Path) -> Iterator[Database]:
    """For upkeep that a reader needs. A store that cannot be written is copied for that."""
    if _is_protected(path) or not os.access(path.resolve().parent, os.W_OK):
        with private_copy(path) as copy:
            yield copy
        return
    # The upkeep is done again next time, so a disk that is too full to keep it stops nothing.
    has_read = False
    try:
        with writing(path, any_key=True) as db:
            yield db
            has_read = True
    except StoreError:
        if not has_read:
            raise


@contextmanager
def private_copy(path: Path, name: str | None = None) -> Iterator[Database]:
    """A temporary copy with today's schema. The store itself is left exactly as it is."""
    name = name or str(path)
    with _explained(name), closing(_temporary()) as copy:
        with _view(path, True, name) as (db, version):
            db.conn.backup(copy.conn)
        copy.execute("BEGIN")
        schema.migrate(copy, version)
        yield copy


def copy_to_file(path: Path, target: Path) -> None:
    with (
        _explained(path),
        _view(path, _is_protected(path)) as (db, _),
        _explained(f"the backup of {path}"),
        closing(_connect(target, "mode=rw")) as copy,
    ):
        db.conn.backup(copy.conn)
        copy.execute("PRAGMA journal_mode = DELETE")


def has_unfinished_work(path: Path) -> bool:
    """Whether a file lies beside it that SQLite would apply to whatever takes its place."""
    return any(_side_file(path, kind).exists() for kind in ("wal", "journal"))


@contextmanager
def _explained(name: Path | str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        advice = _ADVICE.get(getattr(error, "sqlite_errorname", "")) or _ADVICE.get(_kind(error))
        raise StoreError(joined(f"cannot use {name}: ", advice or str(error))) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StoreError(f"cannot use {name}: {error.strerror or error}") from None


def uri_of(path: PurePath) -> str:
    """With no authority, which SQLite refuses: a network path's server stays in the path."""
    text = path.as_posix()
    return "file://" + quote(os.fsencode(text if text.startswith("/") else f"/{text}"), safe="/:")


def _connect(path: Path, mode: str) -> Database:
    uri = f"{uri_of(path.resolve())}?{mode}"
    connection = sqlite3.connect(uri, uri=True, timeout=_TRY_SECONDS, isolation_level=None)
    return Database(connection, execute_plugins=False)


def _temporary() -> Database:
    return Database(sqlite3.connect("", isolation_level=None), execute_plugins=False)


@contextmanager
def _view(path: Path, read_only: bool, name: str | None = None) -> Iterator[tuple[Database, int]]:
    """The store as it is now, and the version of its schema."""
    read_only = read_only or not os.access(path.resolve().parent, os.W_OK)
    mode = "mode=ro" if read_only else "mode=rw"
    with ExitStack() as stack:
        # To lock a store in WAL mode, SQLite would make side files that it cannot remove.
        stamp, has_log = _stamp(path), _side_file(path, "wal").exists()
        if read_only and not has_log and _is_in_wal_mode(path, stamp):
            mode = "immutable=1"
            stack.callback(_refuse_if_changed, path, stamp)
        db = stack.enter_context(closing(_connect(path, mode)))
        db.execute("BEGIN")  # The view begins with the first read.
        yield db, _when_free(path, lambda: _version(db, path, name))


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


@lru_cache
def _is_in_wal_mode(path: Path, stamp: tuple[int, ...]) -> bool:
    """Remembered, because closing a file drops every lock that the process has on it."""
    with path.open("rb") as file:
        return file.read(19)[18:] == b"\x02"


def _refuse_if_changed(path: Path, stamp: tuple[int, ...]) -> None:
    if _stamp(path) != stamp:
        raise StoreError(f"another program wrote to {path} while it was being read; try again")


def _version(db: Database, path: Path, name: str | None = None) -> int:
    """0 for an empty file. Anything that is not ours is refused before a byte is written."""
    application, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    # SQLite takes a file of one byte for an empty database.
    not_a_database = not tables and 0 < path.stat().st_size < 512
    if not_a_database or (application != schema.APPLICATION_ID and (application or tables)):
        raise StoreError(f"cannot use {name or path}: {_ADVICE['SQLITE_NOTADB']}")
    if version > len(schema.MIGRATIONS):
        raise StoreError(
            f"cannot use {name or path}: a newer release made it (schema {version}, and this one "
            f"reads up to {len(schema.MIGRATIONS)}); upgrade hearts-events"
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
    # This fails while another program has a store in WAL mode open. `_empty_the_log` covers that.
    with suppress(sqlite3.OperationalError):
        db.execute("PRAGMA journal_mode = DELETE")
    db.execute("PRAGMA synchronous = EXTRA")
    db.execute(f"PRAGMA cache_spill = {_PAGES_HELD}")
    # A trigger makes each insert keep a journal, which must not go to a file.
    db.execute("PRAGMA temp_store = MEMORY")
    db.execute("BEGIN IMMEDIATE")


def _empty_the_log(db: Database) -> None:
    """Moves a commit that was made in WAL mode into the store's own file."""
    is_blocked, _, _ = db.execute("PRAGMA wal_checkpoint(FULL)").fetchone()
    if is_blocked:
        busy = sqlite3.OperationalError("database is locked")
        busy.sqlite_errorname = "SQLITE_BUSY"
        raise busy


def _when_free(path: Path, attempt: Callable[[], T], doing: str = "writing to") -> T:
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
                "waiting for another program to finish %s %s; press Ctrl-C to give up",
                doing,
                printable(str(path)),
            )
        time.sleep(0.02)  # Some statements fail at once, without waiting.
