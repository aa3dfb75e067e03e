"""Which games have taken the place of which. Of the versions of one game, only one counts."""

from collections.abc import Container
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from sqlite_utils import Database

Why = Literal["mended", "reread"]  # The file was edited, or the same bytes were read another way.


class Replacement(NamedTuple):
    at: str
    old: str
    new: str
    why: Why


def every(db: Database) -> list[Replacement]:
    """Oldest first."""
    rows = db.execute("SELECT at, old, new, why FROM replacements ORDER BY at, old, new")
    return list(map(Replacement._make, rows))


def keep(db: Database, row: Replacement) -> None:
    query = "SELECT 1 FROM replacements WHERE at = ? AND old = ? AND new = ?"
    if not db.execute(query, row[:3]).fetchone():
        db.execute("INSERT INTO replacements VALUES (?, ?, ?, ?)", row)


def note(db: Database, old: str, new: str, why: Why) -> None:
    now = datetime.now(UTC)
    # The latest replacement decides, so this one must come last even if a clock was wrong.
    if latest := db.execute("SELECT max(at) FROM replacements").fetchone()[0]:
        now = max(now, datetime.fromisoformat(latest) + timedelta(microseconds=1))
    keep(db, Replacement(now.isoformat(timespec="microseconds"), old, new, why))


def successors(db: Database, archived: Container[str] = ()) -> dict[str, str]:
    """Each superseded game, with the version of it that counts.

    Archiving a new reading of a file gives the place back to the reading before it.
    """
    query = (
        "SELECT old, new, why FROM replacements WHERE new IN (SELECT id FROM streams)"
        " ORDER BY at, old, new"
    )
    versions: dict[str, set[str]] = {}
    counting: dict[str, str] = {}
    for old, new, why in db.execute(query).fetchall():
        family = versions.get(old, {old}) | versions.get(new, {new})
        gives_way = why == "reread" and new in archived
        latest = counting.get(old, old) if gives_way else new
        for game_id in family:
            versions[game_id], counting[game_id] = family, latest
    return {old: new for old, new in counting.items() if old != new}
