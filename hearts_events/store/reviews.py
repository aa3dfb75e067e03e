"""Reviewed hands. A cache: it can be dropped, and a review is then made again when asked for."""

import hashlib
from collections.abc import Iterator

from sqlite_utils import Database


def _has_table(db: Database) -> bool:
    columns = ["game_id", "hand", "settings", "basis", "moves", "seal"]
    return list(db.table("reviews").columns_dict) == columns


def _seal(*row: object) -> str:
    """A row that no longer fits its seal is ignored."""
    return hashlib.sha256(repr(row).encode()).hexdigest()


def save(db: Database, game_id: str, hand: int, settings: str, basis: str, moves: str) -> None:
    """`basis` is a hash of all that the grades depend on, besides the settings."""
    if not _has_table(db):
        db.execute("DROP TABLE IF EXISTS reviews")
        db.execute(
            "CREATE TABLE reviews (game_id TEXT, hand INTEGER, settings TEXT, basis TEXT,"
            " moves TEXT, seal TEXT, PRIMARY KEY (game_id, hand, settings))"
        )
    row = [game_id, hand, settings, basis, moves]
    db.execute("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?, ?)", [*row, _seal(*row)])


def load(db: Database, game_id: str, settings: str) -> Iterator[tuple[int, str, str]]:
    """Each hand's number, basis and moves."""
    if _has_table(db):
        query = "SELECT hand, basis, moves, seal FROM reviews WHERE game_id = ? AND settings = ?"
        for hand, basis, moves, seal in db.execute(query, [game_id, settings]):
            if seal == _seal(game_id, hand, settings, basis, moves):
                yield hand, basis, moves


def reviewed_games(db: Database) -> set[str]:
    query = "SELECT DISTINCT game_id FROM reviews"
    return {game_id for (game_id,) in db.execute(query)} if _has_table(db) else set()


def drop(db: Database, game_id: str) -> None:
    if _has_table(db):
        db.execute("DELETE FROM reviews WHERE game_id = ?", [game_id])
