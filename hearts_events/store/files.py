"""The bytes of imported files, and which games came out of each."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Generator
from contextlib import closing
from itertools import chain
from typing import IO

from sqlite_utils import Database

from hearts_events.version import VERSION
from hearts_events.wording import printable

_PART = 1024 * 1024
_GZIP = b"\x1f\x8b"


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


def is_start_of(db: Database, short: str, long: str) -> bool:
    """Whether one kept file is the other, or the other cut short, whether or not it is gzipped."""
    with closing(_unpacked(db, short)) as ours, closing(_unpacked(db, long)) as theirs:
        try:
            return all(next(theirs, b"").startswith(part) for part in ours)
        except (gzip.BadGzipFile, zlib.error, EOFError):
            return False


def _unpacked(db: Database, file: str) -> Generator[bytes, None, None]:
    query = "SELECT bytes FROM file_parts WHERE file = ? ORDER BY part"
    with closing(db.execute(query, [file])) as rows:
        parts = (part for (part,) in rows)
        if (first := next(parts, b"")).startswith(_GZIP):
            stream = gzip.GzipFile(fileobj=io.BytesIO(b"".join([first, *parts])))
            yield from iter(lambda: stream.read(_PART), b"")
        else:
            yield from chain([first], parts)


def games_from(db: Database, file: str, number: int | None) -> list[str]:
    """The games that earlier imports made of this place in a file, or of any; oldest first."""
    place, values = ("", [file]) if number is None else (" AND number = ?", [file, number])
    rows = db.execute(
        f"SELECT game_id FROM origins JOIN streams ON id = game_id WHERE file = ?{place}"
        " ORDER BY position",
        values,
    )
    return [game_id for (game_id,) in rows]


def files_of(db: Database, game_id: str) -> set[str]:
    return {file for (file,) in db.execute("SELECT file FROM origins WHERE game_id = ?", [game_id])}


def places_of(db: Database, game_id: str) -> list[tuple[str, int]]:
    """The name of each file that the game came from, with the game's place in it."""
    return db.execute("SELECT name, number FROM origins WHERE game_id = ?", [game_id]).fetchall()


def games_near(db: Database, file: str, number: int, reach: int) -> list[str]:
    """The games around this place in a file, the nearest first."""
    rows = db.execute(
        "SELECT game_id FROM origins WHERE file = :file AND number BETWEEN :at - :reach AND"
        " :at + :reach ORDER BY abs(number - :at)",
        {"file": file, "at": number, "reach": reach},
    )
    return [game_id for (game_id,) in rows]


def note_origin(
    db: Database, file: str, number: int, game_id: str, name: str, importer: str = VERSION
) -> None:
    if game_id not in games_from(db, file, number):
        row = [file, number, game_id, printable(name), importer]
        db.execute("INSERT INTO origins VALUES (?, ?, ?, ?, ?)", row)


def originals(db: Database, game_id: str) -> list[tuple[str, bytes]]:
    """The name and bytes of each file that the game was imported from."""
    files = db.execute(
        "SELECT DISTINCT file, name FROM origins WHERE game_id = ? ORDER BY name", [game_id]
    ).fetchall()
    query = "SELECT bytes FROM file_parts WHERE file = ? ORDER BY part"
    return [(name, b"".join(part for (part,) in db.execute(query, [file]))) for file, name in files]
