"""How far each mistake has been practised. The first answer makes the table."""

from sqlite_utils import Database


def save(db: Database, game_id: str, step: str, box: int, due: int) -> None:
    db.execute(
        "CREATE TABLE IF NOT EXISTS practice"
        " (game_id TEXT, step TEXT, box INTEGER, due INTEGER, PRIMARY KEY (game_id, step))"
    )
    db.execute("INSERT OR REPLACE INTO practice VALUES (?, ?, ?, ?)", [game_id, step, box, due])


def load(db: Database) -> list[tuple[str, str, int, int]]:
    query = "SELECT game_id, step, box, due FROM practice"
    return db.execute(query).fetchall() if db.table("practice").exists() else []


def copy_missing(theirs: Database, ours: Database, own_ids: dict[str, str]) -> None:
    practised = {(game_id, step) for game_id, step, *_ in load(ours)}
    for their_id, step, box, due in load(theirs):
        if their_id in own_ids and (own_ids[their_id], step) not in practised:
            save(ours, own_ids[their_id], step, box, due)
