"""Scorers' calls for the director. They are no part of a game's record, so they take no seq."""

from typing import NamedTuple

from sqlite_utils import Database


class Call(NamedTuple):
    """`id` comes from the phone, and `seen` is the game's number of events when the call came."""

    game: str
    id: str
    hand: int
    seen: int
    dismissed: bool = False


def add(db: Database, call: Call) -> None:
    """A call that arrives twice is stored once. The first call makes the table."""
    db.execute(
        "CREATE TABLE IF NOT EXISTS calls (game_id TEXT, id TEXT, hand INTEGER, seen INTEGER,"
        " dismissed INTEGER, PRIMARY KEY (game_id, id))"
    )
    db.execute("INSERT OR IGNORE INTO calls VALUES (?, ?, ?, ?, ?)", call)


def of_game(db: Database, game_id: str) -> list[Call]:
    """The earliest first."""
    query = "SELECT * FROM calls WHERE game_id = ? ORDER BY rowid"
    return list(map(Call._make, db.execute(query, [game_id]))) if _exist(db) else []


def dismiss(db: Database, game_id: str, hand: int) -> None:
    if _exist(db):
        db.execute("UPDATE calls SET dismissed = 1 WHERE game_id = ? AND hand = ?", [game_id, hand])


def copy_missing(theirs: Database, ours: Database, own_ids: dict[str, str]) -> None:
    for call in map(Call._make, theirs.execute("SELECT * FROM calls") if _exist(theirs) else ()):
        if call.game in own_ids:
            add(ours, call._replace(game=own_ids[call.game]))


def _exist(db: Database) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master WHERE name = 'calls'").fetchone() is not None
