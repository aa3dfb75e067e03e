"""What import looks things up in: files by name, and games by how they open.

A cache: it can be dropped, and is rebuilt.
"""

from pathlib import PureWindowsPath

from sqlite_utils import Database

from hearts_events.errors import StoreError
from hearts_events.events.game import Game
from hearts_events.store import story, streams
from hearts_events.wording import printable

_MOST = 20


def ensure_tables(db: Database) -> None:
    db.execute("CREATE INDEX IF NOT EXISTS idx_origins_game_id ON origins (game_id)")
    columns = [list(db.table(name).columns_dict) for name in ("file_names", "openings")]
    if columns != [["path", "name", "file"], ["game_id", "opening"]]:
        rebuild(db)


def rebuild_if_incomplete(db: Database) -> None:
    """A row that is lost would have a game stored twice. One that is wrong only suggests a game,
    which is then compared in full."""
    ensure_tables(db)
    query = (
        "SELECT 1 FROM origins WHERE game_id NOT IN (SELECT game_id FROM openings)"
        " OR file NOT IN (SELECT file FROM file_names) LIMIT 1"
    )
    if db.execute(query).fetchone():
        rebuild(db)


def rebuild(db: Database) -> None:
    db.execute("DROP TABLE IF EXISTS file_names")
    db.execute("DROP TABLE IF EXISTS openings")
    db.execute("CREATE TABLE file_names (path TEXT, name TEXT, file TEXT, UNIQUE (path, file))")
    db.table("file_names").create_index(["name"])
    db.table("file_names").create_index(["path"])
    db.execute("CREATE TABLE openings (game_id TEXT PRIMARY KEY, opening TEXT)")
    db.table("openings").create_index(["opening"])
    for file, path in db.execute(
        "SELECT file, name FROM origins JOIN streams ON id = game_id"
        " GROUP BY file, name ORDER BY max(position)"
    ):
        note_file(db, file, path)
    for (game_id,) in db.execute("SELECT id FROM streams ORDER BY position"):
        try:
            note_game(db, streams.load(db, game_id, most=story.EVENTS_IN_AN_OPENING))
        except StoreError:
            continue  # One damaged game must not stop every import; `verify` reports it.


def _last_part(path: str) -> str:
    return PureWindowsPath(printable(path)).name  # It knows both kinds of slash.


def note_file(db: Database, file: str, path: str) -> None:
    row = [printable(path), _last_part(path), file]
    db.execute("INSERT OR REPLACE INTO file_names VALUES (?, ?, ?)", row)


def files_at(db: Database, path: str, most: int = _MOST) -> list[str]:
    """The latest files that were imported from this path."""
    query = "SELECT file FROM file_names WHERE path = ? ORDER BY rowid DESC LIMIT ?"
    return [file for (file,) in db.execute(query, [printable(path), most])]


def files_called(db: Database, path: str) -> list[str]:
    """Also those of that name elsewhere: a path can be written in many ways, or not be known."""
    query = "SELECT file FROM file_names WHERE name = ? ORDER BY rowid DESC LIMIT ?"
    return files_at(db, path) + [file for (file,) in db.execute(query, [_last_part(path), _MOST])]


def note_game(db: Database, game: Game) -> None:
    db.execute("INSERT OR REPLACE INTO openings VALUES (?, ?)", [game.id, story.bare_opening(game)])


def games_opening_like(db: Database, game: Game, file: str) -> list[str]:
    """The latest games from other files that open as this one does, whatever their titles."""
    rows = db.execute(
        "SELECT game_id FROM (SELECT game_id FROM openings WHERE opening = ?"
        " ORDER BY rowid DESC LIMIT ?) AS alike"
        " WHERE game_id IN (SELECT id FROM streams) AND NOT EXISTS"
        " (SELECT 1 FROM origins WHERE origins.game_id = alike.game_id AND file = ?)",
        [story.bare_opening(game), _MOST, file],
    )
    return [game_id for (game_id,) in rows]
