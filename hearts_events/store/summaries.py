"""A row a game, for lists and standings.

A cache: a row that is lost, changed or out of date is made again before any is used.
"""

import json
import zlib
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlite_utils import Database

from hearts_events import version
from hearts_events.store import replacements
from hearts_events.wording import searchable

# Raise it whenever a summary would come out differently, and every store makes its own afresh.
VERSION = f"5 {version.VERSION}"

_COLUMNS = {
    "id": "TEXT PRIMARY KEY",
    "position": "INTEGER",
    "date": "TEXT",
    "verdict": "TEXT",
    "archived": "INTEGER",
    "rules": "TEXT",
    "words": "TEXT",
    "players": "TEXT",
    "version": "TEXT",
    "head": "TEXT",
    "kind": "TEXT",
    "renamed": "INTEGER",
    "result": "TEXT",
    "summary": "TEXT",
}
# A checksum of the row, which shows a change that was made by hand.
_SEAL = f"crc32(CAST(printf('{'%s|' * len(_COLUMNS)}', {', '.join(_COLUMNS)}) AS BLOB), 0)"
_HEAD = "(SELECT hash FROM events WHERE game_id = games.id ORDER BY seq DESC LIMIT 1)"


@dataclass(frozen=True, kw_only=True)
class GameSummary:
    """One stored game in a list. `date` is when it was played if known, else when it was stored."""

    id: str
    title: str | None
    players: list[str]
    rules: str
    verdict: str
    findings: int
    hands: int
    totals: list[int] | None
    finished: bool
    winners: list[int]
    archived: bool
    date: str | None
    events: int
    head: str
    played_on: str | None = None
    rulings: int = 0
    under_way: bool = False  # Nothing is wrong or unchecked, but it stops in a hand.
    superseded_by: str | None = None


class Arrival(NamedTuple):
    id: str
    played_on: str | None
    added_at: str
    source: str | None
    kind: str


class Search(NamedTuple):
    text: str | None = None
    player: str | None = None
    verdict: str | None = None
    rules: str | None = None
    since: str | None = None
    until: str | None = None
    archived: bool = False  # Also those that are archived or superseded.
    part_of_a_name: str = ""
    kind: str | None = None
    unfinished: bool = False
    renamed: bool = False
    by_date: bool = False  # The latest played first, and not the latest stored.


def ensure_tables(db: Database) -> None:
    if _has_tables(db):
        return
    db.execute("DROP TABLE IF EXISTS games")
    columns = ", ".join(f"{name} {kind}" for name, kind in _COLUMNS.items())
    db.execute(f"CREATE TABLE games ({columns}, seal INTEGER)")
    db.table("games").create_index(["position"])
    db.table("games").create_index(["date", "position"])


def _has_tables(db: Database) -> bool:
    return list(db.table("games").columns_dict) == [*_COLUMNS, "seal"]


def _crc32(data: bytes, start: int) -> int:
    """sqlite-utils reads a function's signature at each call, which is slow for zlib's own."""
    return zlib.crc32(data, start)


def _with_checksum(db: Database) -> Database:
    db.register_function(_crc32, deterministic=True, name="crc32")
    return db


def outdated(db: Database) -> list[str]:
    """The games that lack a sound summary by this release, and any rows that are of no game."""
    if not _has_tables(db):
        return [game_id for (game_id,) in db.execute("SELECT id FROM streams")]
    query = (
        "SELECT id FROM streams WHERE NOT EXISTS (SELECT 1 FROM games WHERE id = streams.id)"
        f" UNION SELECT id FROM games WHERE version IS NOT ? OR head IS NOT {_HEAD}"
        f" OR seal IS NOT {_SEAL}"
    )
    return [game_id for (game_id,) in _with_checksum(db).execute(query, [VERSION])]


def altered(db: Database) -> list[str]:
    """The games whose summary is not as it was saved."""
    query = f"SELECT id FROM games WHERE seal IS NOT {_SEAL}"
    return [each for (each,) in _with_checksum(db).execute(query)] if _has_tables(db) else []


def drop(db: Database, game_id: str) -> None:
    db.execute("DELETE FROM games WHERE id IS ?", [game_id])


def successors(db: Database) -> dict[str, str]:
    """Each superseded game, with the game that counts in its place."""
    query = "SELECT new FROM replacements JOIN games ON id = new WHERE archived"
    archived = {game_id for (game_id,) in db.execute(query)} if _has_tables(db) else set()
    return replacements.successors(db, archived)


def save(
    db: Database, summary: GameSummary, people: list[str], result: object, kind: str, renamed: bool
) -> None:
    """`people` are the players with any substitutes. `kind` is "demo", "computer" or empty."""
    position, added, source = db.execute(
        "SELECT position, added_at, source FROM streams WHERE id = ?", [summary.id]
    ).fetchone()
    fields = vars(summary) | {"date": summary.played_on or added[:10]}
    words = " ".join([summary.id, summary.title or "", source or "", *people])
    row: list[object] = [summary.id, position, fields["date"], summary.verdict]
    row += [summary.archived, summary.rules]
    players = json.dumps([name.casefold() for name in people])
    row += [searchable(words), players, VERSION, summary.head, kind, renamed]
    row += [json.dumps(result), json.dumps(fields)]
    db.execute(f"INSERT OR REPLACE INTO games VALUES ({'?, ' * len(row)}NULL)", row)
    _with_checksum(db).execute(f"UPDATE games SET seal = {_SEAL} WHERE id = ?", [summary.id])


def _where(db: Database, search: Search) -> tuple[str, list[Any]]:
    """Each word of the text must be somewhere in the game, in any order."""
    db.conn.create_function("searchable", 1, searchable, deterministic=True)
    by_player = "EXISTS (SELECT 1 FROM json_each(players) WHERE {})"
    tests = [
        *(
            ("instr(words, ?)", word)
            for word in searchable(search.text or "").replace(",", " ").split()
        ),
        (by_player.format("value = ?"), (search.player or "").strip().casefold()),
        (
            by_player.format("instr(searchable(value), ?)"),
            searchable(search.part_of_a_name).strip(),
        ),
        (
            "id NOT IN (SELECT value FROM json_each(?))",
            None if search.archived else json.dumps(list(successors(db))),
        ),
        ("kind = ?", search.kind),
        ("renamed = ?", search.renamed),
        ("json_extract(summary, '$.finished') != ?", search.unfinished),
        ("verdict = ?", search.verdict),
        ("rules = ?", search.rules),
        ("date >= ?", search.since),
        ("date <= ?", search.until),
    ]
    given = [(test, value) for test, value in tests if value]
    conditions = ["1" if search.archived else "NOT archived", *(test for test, _ in given)]
    return " AND ".join(conditions), [value for _, value in given]


def rules_in_use(db: Database) -> list[str]:
    """The commonest first."""
    query = "SELECT rules FROM games GROUP BY rules ORDER BY count(*) DESC, rules"
    return [name for (name,) in db.execute(query)] if _has_tables(db) else []


def find(db: Database, search: Search, limit: int | None, offset: int) -> list[GameSummary]:
    """Newest first."""
    if not _has_tables(db):
        return []
    where, values = _where(db, search)
    order = "date DESC, " * search.by_date + "position DESC"
    rows = db.execute(
        f"SELECT summary FROM games WHERE {where} ORDER BY {order} LIMIT ? OFFSET ?",
        [*values, -1 if limit is None else limit, offset],
    )
    found, counting = [json.loads(summary) for (summary,) in rows], successors(db)
    return [GameSummary(**each | {"superseded_by": counting.get(each["id"])}) for each in found]


def how_many(db: Database, search: Search) -> int:
    if not _has_tables(db):
        return 0
    where, values = _where(db, search)
    return int(db.execute(f"SELECT count(*) FROM games WHERE {where}", values).fetchone()[0])


def results(db: Database) -> list[tuple[list[Any], list[str]]]:
    """Each game's result in the order of play, with any reasons to leave it out of standings."""
    if not _has_tables(db):
        return []
    superseded = successors(db)
    rows = db.execute("SELECT result, archived, kind FROM games ORDER BY date, position").fetchall()
    parsed = json.loads(f"[{','.join(row[0] for row in rows)}]")
    return [
        (
            each,
            ["archived"] * archived
            + [kind] * bool(kind)
            + ["superseded"] * (each[0] in superseded),
        )
        for each, (_, archived, kind) in zip(parsed, rows, strict=True)
    ]


def arrivals(db: Database) -> list[Arrival]:
    """In the order in which they were stored."""
    query = (
        "SELECT id, json_extract(summary, '$.played_on'), added_at, source, kind"
        " FROM games JOIN streams USING (id) ORDER BY streams.position"
    )
    return list(map(Arrival._make, db.execute(query))) if _has_tables(db) else []
