"""The bytes of imported files, and which games came out of each."""

import hashlib
from typing import IO

from sqlite_utils import Database

from hearts_events.version import VERSION
from hearts_events.wording import printable

_PART = 1024 * 1024


def keep(db: Database, stream: IO[bytes]) -> str:
    """Stores the bytes unless they are there already, and gives their SHA-256."""
    digest = hashlib.sha256()
    while part := stream.read(_PART):
        digest.update(part)
    file = digest.hexdigest()
    if db.execute("SELECT 1 FROM file_parts WHERE file = ?", [file]).fetchone() is None:
        stream.seek(0)
        for number, part in enumerate(iter(lambda: stream.read(_PART), b"")):
            db.execute("INSERT INTO file_parts VALUES (?, ?, ?)", [file, number, part])
    return file


def games_from(db: Database, file: str, number: int) -> list[str]:
    """The games that earlier imports made of the same place in the same file, oldest first."""
    rows = db.execute(
        "SELECT game_id FROM origins JOIN streams ON id = game_id"
        " WHERE file = ? AND number = ? ORDER BY position",
        [file, number],
    )
    return [game_id for (game_id,) in rows]


def note_origin(db: Database, file: str, number: int, game_id: str, name: str) -> None:
    if game_id not in games_from(db, file, number):
        row = [file, number, game_id, printable(name), VERSION]
        db.execute("INSERT INTO origins VALUES (?, ?, ?, ?, ?)", row)


def originals(db: Database, game_id: str) -> list[tuple[str, bytes]]:
    """The name and bytes of each file that the game was imported from."""
    files = db.execute(
        "SELECT DISTINCT file, name FROM origins WHERE game_id = ? ORDER BY name", [game_id]
    ).fetchall()
    query = "SELECT bytes FROM file_parts WHERE file = ? ORDER BY part"
    return [(name, b"".join(part for (part,) in db.execute(query, [file]))) for file, name in files]
