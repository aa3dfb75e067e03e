"""Reviewed hands. A cache: it can be dropped, and a review is then made again when asked for."""

from collections.abc import Iterator

from sqlite_utils import Database


def _has_table(db: Database) -> bool:
    return "reviews" in db.table_names()


def save(db: Database, game_id: str, hand: int, settings: str, basis: str, moves: str) -> None:
    """`basis` is a hash of all that the grades depend on, besides the settings."""
    db.execute(
        "CREATE TABLE IF NOT EXISTS reviews (game_id TEXT, hand INTEGER, settings TEXT,"
        " basis TEXT, moves TEXT, PRIMARY KEY (game_id, hand, settings))"
    )
    db.execute(
        "INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)",
        [game_id, hand, settings, basis, moves],
    )


def load(db: Database, game_id: str, settings: str) -> Iterator[tuple[int, str, str]]:
    """Each hand's number, basis and moves."""
    if _has_table(db):
        query = "SELECT hand, basis, moves FROM reviews WHERE game_id = ? AND settings = ?"
        yield from db.execute(query, [game_id, settings])


def reviewed_games(db: Database) -> set[str]:
    query = "SELECT DISTINCT game_id FROM reviews"
    return {game_id for (game_id,) in db.execute(query)} if _has_table(db) else set()


def drop(db: Database, game_id: str) -> None:
    if _has_table(db):
        db.execute("DELETE FROM reviews WHERE game_id = ?", [game_id])
