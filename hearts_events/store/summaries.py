"""A row a game and a row a player, for lists and standings.

A cache: it can be dropped, and is rebuilt.
"""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlite_utils import Database

from hearts_events.wording import searchable

# Raise it whenever a summary would come out differently, and every store makes its own afresh.
VERSION = "3"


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


class Search(NamedTuple):
    text: str | None = None
    player: str | None = None
    verdict: str | None = None
    rules: str | None = None
    since: str | None = None
    until: str | None = None
    archived: bool = False
    part_of_a_name: str = ""
    kind: str | None = None
    unfinished: bool = False
    renamed: bool = False
    by_date: bool = False  # The latest played first, and not the latest stored.


def ensure_tables(db: Database) -> None:
    if _has_tables(db):
        return
    db.execute("DROP TABLE IF EXISTS games")
    db.execute("DROP TABLE IF EXISTS players")
    db.execute(
        "CREATE TABLE games (id TEXT PRIMARY KEY, position INTEGER, date TEXT, verdict TEXT,"
        " archived INTEGER, rules TEXT, words TEXT, version TEXT, kind TEXT, renamed INTEGER,"
        " result TEXT, summary TEXT)"
    )
    db.execute(
        "CREATE TABLE players (game_id TEXT, seat INTEGER, folded TEXT,"
        " PRIMARY KEY (game_id, seat)) WITHOUT ROWID"
    )
    db.table("games").create_index(["position"])
    db.table("games").create_index(["date", "position"])
    db.table("players").create_index(["folded"])


def _has_tables(db: Database) -> bool:
    has_both = {"games", "players"} <= set(db.table_names())
    return has_both and "result" in db.table("games").columns_dict


def outdated(db: Database) -> list[str]:
    """The games with no summary by this release."""
    current = " WHERE id NOT IN (SELECT id FROM games WHERE version = :version)"
    query = "SELECT id FROM streams" + (current if _has_tables(db) else "")
    return [game_id for (game_id,) in db.execute(query, {"version": VERSION})]


def save(db: Database, summary: GameSummary, result: object, kind: str, renamed: bool) -> None:
    """`kind` is "demo", "computer" or empty."""
    position, added, source = db.execute(
        "SELECT position, added_at, source FROM streams WHERE id = ?", [summary.id]
    ).fetchone()
    fields = vars(summary) | {"date": summary.played_on or added[:10]}
    words = " ".join([summary.id, summary.title or "", source or "", *summary.players])
    row = [summary.id, position, fields["date"], summary.verdict, summary.archived, summary.rules]
    db.execute(
        "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [*row, searchable(words), VERSION, kind, renamed, json.dumps(result), json.dumps(fields)],
    )
    db.conn.executemany(
        "INSERT OR REPLACE INTO players VALUES (?, ?, ?)",
        [(summary.id, seat, name.casefold()) for seat, name in enumerate(summary.players)],
    )


def _where(db: Database, search: Search) -> tuple[str, list[Any]]:
    """Each word of the text must be somewhere in the game, in any order."""
    db.conn.create_function("searchable", 1, searchable, deterministic=True)
    by_player = "id IN (SELECT game_id FROM players WHERE {})"
    tests = [
        *(
            ("instr(words, ?)", word)
            for word in searchable(search.text or "").replace(",", " ").split()
        ),
        (by_player.format("folded = ?"), (search.player or "").strip().casefold()),
        (
            by_player.format("instr(searchable(folded), ?)"),
            searchable(search.part_of_a_name).strip(),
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
    return [GameSummary(**json.loads(summary)) for (summary,) in rows]


def how_many(db: Database, search: Search) -> int:
    if not _has_tables(db):
        return 0
    where, values = _where(db, search)
    return int(db.execute(f"SELECT count(*) FROM games WHERE {where}", values).fetchone()[0])


def results(db: Database) -> list[tuple[list[Any], list[str]]]:
    """Each game's result in the order of play, with any reasons to leave it out of standings."""
    if not _has_tables(db):
        return []
    query = (
        "SELECT supersedes FROM streams JOIN games USING (id) WHERE supersedes NOT NULL AND NOT"
        " archived"
    )
    superseded = {game_id for (game_id,) in db.execute(query)}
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


def recorded_length(db: Database, game_id: str) -> int | None:
    if not _has_tables(db):
        return None
    query = "SELECT json_extract(summary, '$.events') FROM games WHERE id = ?"
    row = db.execute(query, [game_id]).fetchone()
    return row[0] if row else None
