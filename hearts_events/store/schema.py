"""The tables, and the migrations that bring an older store up to date."""

from collections.abc import Callable, Sequence

from sqlite_utils import Database

APPLICATION_ID = 0x48525453  # "HRTS"

_HISTORY = {
    "events": (
        "game_id TEXT NOT NULL, seq INTEGER NOT NULL, body TEXT NOT NULL, hash TEXT NOT NULL,"
        " line INTEGER, PRIMARY KEY (game_id, seq)",
        "game_id = NEW.game_id AND seq = NEW.seq",
    ),
    "streams": (
        "id TEXT PRIMARY KEY, position INTEGER NOT NULL, added_at TEXT NOT NULL, source TEXT,"
        " opening TEXT, supersedes TEXT",
        "id = NEW.id",
    ),
    "origins": (
        "file TEXT NOT NULL, number INTEGER NOT NULL, game_id TEXT NOT NULL, name TEXT NOT NULL,"
        " importer TEXT NOT NULL, PRIMARY KEY (file, number, game_id)",
        "file = NEW.file AND number = NEW.number AND game_id = NEW.game_id",
    ),
    "file_parts": (
        "file TEXT NOT NULL, part INTEGER NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (file, part)",
        "file = NEW.file AND part = NEW.part",
    ),
}


def _format_1(db: Database) -> None:
    refuse = "BEGIN SELECT RAISE(ABORT, 'the store is append-only'); END"
    for table, (columns, same_row) in _HISTORY.items():
        layout = "" if table == "file_parts" else " WITHOUT ROWID"
        db.execute(f"CREATE TABLE {table} ({columns}){layout}")
        db.execute(f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} {refuse}")
        db.execute(f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} {refuse}")
        # INSERT OR REPLACE slips past the other two.
        db.execute(
            f"CREATE TRIGGER {table}_no_replace BEFORE INSERT ON {table}"
            f" WHEN EXISTS (SELECT 1 FROM {table} WHERE {same_row}) {refuse}"
        )
    db.table("streams").create_index(["position"])
    db.table("streams").create_index(["opening"])


# Add to the end and never edit. Do not use `transform()` on these tables: it drops triggers.
MIGRATIONS: Sequence[Callable[[Database], None]] = (_format_1,)


def migrate(db: Database, version: int) -> None:
    """Called with the write lock held."""
    for migration in MIGRATIONS[version:]:
        migration(db)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
