"""The club's settings, as one row of JSON. Saving them first makes the table."""

from sqlite_utils import Database


def save(db: Database, settings: str) -> None:
    db.execute("CREATE TABLE IF NOT EXISTS club (id INTEGER PRIMARY KEY, settings TEXT NOT NULL)")
    db.execute("INSERT OR REPLACE INTO club VALUES (1, ?)", [settings])


def load(db: Database) -> str | None:
    row = db.table("club").exists() and db.execute("SELECT settings FROM club").fetchone()
    return row[0] if row else None
