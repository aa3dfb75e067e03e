"""Copying a whole store to a file, and one game's rows from another store."""

from pathlib import Path

from sqlite_utils import Database

from hearts_events.errors import StoreError
from hearts_events.store import connection, files, streams
from hearts_events.store.verification import Verification, verify
from hearts_events.whole_files import replacing


def back_up(path: Path, target: Path) -> Verification:
    """It is the copy that is verified, so the store's writers wait only while it is made."""
    if not path.exists():
        raise StoreError(f"there is no store at {path}, so there is nothing to back up")
    if target.exists() and target.samefile(path):
        raise StoreError(f"{target} is the store itself; name another file")
    if connection.has_unfinished_work(target):
        raise StoreError(f"{target} is a store that is in use; name another file")
    with replacing(target) as draft:
        connection.copy_to_file(path, draft)
        with connection.reading(draft) as copy:
            return intact(copy, str(path), "no backup was written")


def intact(db: Database, name: str, otherwise: str) -> Verification:
    result = verify(db, None, None)
    if not result.ok:
        raise StoreError(f"{name} is damaged ({result.problems[0].message}); {otherwise}")
    return result


def copy_stream(theirs: Database, ours: Database, game_id: str, own_id: str) -> None:
    query = "SELECT added_at, source, opening FROM streams WHERE id = ?"
    added_at, source, opening = theirs.execute(query, [game_id]).fetchone()
    streams.begin(ours, own_id, source, opening, added_at)


def copy_originals(theirs: Database, ours: Database, own_ids: dict[str, str]) -> None:
    known = {file for (file,) in ours.execute("SELECT DISTINCT file FROM file_parts")}
    for row in theirs.execute("SELECT file, part, bytes FROM file_parts"):
        if row[0] not in known:
            ours.execute("INSERT INTO file_parts VALUES (?, ?, ?)", row)
    query = "SELECT file, number, game_id, name, importer FROM origins"
    for file, number, game_id, name, importer in theirs.execute(query):
        files.note_origin(ours, file, number, own_ids[game_id], name, importer)
