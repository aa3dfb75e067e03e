"""Checks that the stored events are those that were appended."""

import hashlib
from dataclasses import dataclass, field

from sqlite_utils import Database

from hearts_events.events.game import chain
from hearts_events.progress import counted


@dataclass(frozen=True, kw_only=True)
class Damage:
    game: str | None
    seq: int | None
    message: str


@dataclass(kw_only=True)
class Verification:
    """`head_game` and `head_seq` say where the head that was asked for was found."""

    games: int = 0
    events: int = 0
    problems: list[Damage] = field(default_factory=list)
    head_game: str | None = None
    head_seq: int | None = None

    @property
    def ok(self) -> bool:
        return not self.problems


def verify(db: Database, game_id: str | None, head: str | None) -> Verification:
    result = Verification()
    everywhere = (
        "SELECT id FROM streams UNION SELECT game_id FROM events UNION SELECT game_id FROM origins"
        " UNION SELECT game_id FROM heads"
    )
    for (each,) in counted("game", [(game_id,)] if game_id else db.execute(everywhere).fetchall()):
        result.games += 1
        if fault := _verify_game(db, each, head, result):
            seq, what = fault
            message = f"game {each}, event {seq}: {what}"
            result.problems.append(Damage(game=each, seq=seq, message=message))
    if not game_id:
        result.problems += _damaged_files(db)
    if head and result.head_game is None:
        message = (
            f"no intact chain {'of this game' if game_id else 'in this store'} reaches {head}: "
            "that history was shortened, rewritten or never stored here"
        )
        result.problems.append(Damage(game=game_id, seq=None, message=message))
    return result


def _verify_game(
    db: Database, game_id: str, head: str | None, result: Verification
) -> tuple[int, str] | None:
    """The first event at which the chain breaks, and how."""
    rows = db.execute(
        "SELECT seq, CAST(body AS BLOB), hash FROM events WHERE game_id = ? ORDER BY seq", [game_id]
    ).fetchall()
    bodies = [body.decode(errors="replace") for _, body, _ in rows]
    result.events += len(rows)
    for expected, ((seq, _, stored), computed) in enumerate(zip(rows, chain(bodies), strict=True)):
        if seq != expected:
            return expected, "the event is missing"
        if stored != computed:
            return seq, "the event was changed or moved after it was stored"
        if seq == 0 and f'"id": "{game_id}"' not in bodies[0]:
            return 0, "the events belong to another game"
        if computed == head:
            result.head_game, result.head_seq = game_id, seq
    heads = db.execute("SELECT seq, hash FROM heads WHERE game_id = ? ORDER BY seq", [game_id])
    for seq, recorded in heads.fetchall() or [(0, None)]:
        if seq >= len(rows):
            return len(rows), "the game has lost its events from here on"
        if recorded not in (None, rows[seq][2]):
            return seq, "the chain up to here was rewritten after it was stored"
    if not db.execute("SELECT 1 FROM streams WHERE id = ?", [game_id]).fetchone():
        return 0, "the game is missing from the store's list of games"
    return None


def _damaged_files(db: Database) -> list[Damage]:
    """The imported files that are no longer kept as they came."""
    problems = []
    query = "SELECT CAST(bytes AS BLOB) FROM file_parts WHERE file = ? ORDER BY part"
    for file, name, game_id in db.execute("SELECT file, name, game_id FROM origins GROUP BY file"):
        digest = hashlib.sha256()
        for (part,) in db.execute(query, [file]):
            digest.update(part)
        if digest.hexdigest() != file:
            message = f"game {game_id}: the kept copy of {name} was changed or lost"
            problems.append(Damage(game=game_id, seq=None, message=message))
    return problems
