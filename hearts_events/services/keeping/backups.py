"""Backups and whole exports, for commands and pages."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hearts_events.services.keeping import store_notes
from hearts_events.services.keeping.store import Store, summarised
from hearts_events.store.connection import reading
from hearts_events.store.verification import verify


def backup_bytes(store: Store) -> bytes:
    with TemporaryDirectory() as folder:
        store.backup(path := Path(folder, "backup.db"))
        return path.read_bytes()


def export_notes(store: Store) -> dict[str, str]:
    """The line to write after a game's events, for each game that needs one."""
    with summarised(store) as db:
        return store_notes.lines_for(db)


def damage_in(store: Store) -> list[str]:
    """An export has no hashes, so whoever imports it could not find this out."""
    with reading(store.path) as db:
        return [problem.message for problem in verify(db, None, None).problems]
