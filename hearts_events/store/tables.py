"""Finding the games that a draw began. Their first event says which table they are."""

from collections.abc import Iterator

from sqlite_utils import Database

FIELD = "drawn_table"


def latest_first(db: Database) -> Iterator[str]:
    """Read as they are wanted, so that tonight's tables are found without the whole season."""
    query = (
        "SELECT id FROM streams CROSS JOIN events ON game_id = id AND seq = 0"
        " WHERE instr(body, ?) ORDER BY position DESC"
    )
    return (game_id for (game_id,) in db.execute(query, [f'"{FIELD}":']))
