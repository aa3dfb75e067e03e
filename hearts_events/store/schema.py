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


def _append_only(db: Database, table: str, columns: str, same_row: str) -> None:
    refuse = "BEGIN SELECT RAISE(ABORT, 'the store is append-only'); END"
    layout = "" if table == "file_parts" else " WITHOUT ROWID"
    db.execute(f"CREATE TABLE {table} ({columns}){layout}")
    db.execute(f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} {refuse}")
    db.execute(f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} {refuse}")
    # INSERT OR REPLACE slips past the other two.
    db.execute(
        f"CREATE TRIGGER {table}_no_replace BEFORE INSERT ON {table}"
        f" WHEN EXISTS (SELECT 1 FROM {table} WHERE {same_row}) {refuse}"
    )


def _format_1(db: Database) -> None:
    for table, (columns, same_row) in _HISTORY.items():
        _append_only(db, table, columns, same_row)
    db.table("streams").create_index(["position"])
    db.table("streams").create_index(["opening"])


def _heads_and_replacements(db: Database) -> None:
    _append_only(
        db,
        "heads",
        "game_id TEXT NOT NULL, seq INTEGER NOT NULL, hash TEXT NOT NULL,"
        " PRIMARY KEY (game_id, seq)",
        "game_id = NEW.game_id AND seq = NEW.seq",
    )
    db.execute("INSERT INTO heads SELECT game_id, max(seq), hash FROM events GROUP BY game_id")
    if "summary" in db.table("games").columns_dict:
        # Until now, only a game's summary could show that its last events were lost.
        db.execute(
            "WITH said AS (SELECT id, json_extract(summary, '$.events') - 1 AS last,"
            " json_extract(summary, '$.head') AS head FROM games WHERE json_valid(summary))"
            " INSERT INTO heads SELECT id, last, head FROM said WHERE head NOT NULL"
            " AND last > (SELECT coalesce(max(seq), -1) FROM events WHERE game_id = id)"
        )
    _append_only(
        db,
        "replacements",
        "at TEXT NOT NULL, old TEXT NOT NULL, new TEXT NOT NULL, why TEXT NOT NULL,"
        " PRIMARY KEY (at, old, new)",
        "at = NEW.at AND old = NEW.old AND new = NEW.new",
    )
    # The position stands in for the microseconds, to keep the order within one second.
    db.execute(
        "INSERT INTO replacements SELECT printf('%s.%06d+00:00', substr(added_at, 1, 19),"
        " position % 1000000), supersedes, id, 'reread' FROM streams WHERE supersedes NOT NULL"
    )
    db.execute("DROP TABLE IF EXISTS players")


# Add to the end and never edit. Do not use `transform()` on these tables: it drops triggers.
MIGRATIONS: Sequence[Callable[[Database], None]] = (_format_1, _heads_and_replacements)


def migrate(db: Database, version: int) -> None:
    """Called with the write lock held."""
    for migration in MIGRATIONS[version:]:
        migration(db)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
