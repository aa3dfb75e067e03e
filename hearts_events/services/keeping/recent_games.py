"""The audits of the games last appended to, so that the next append can resume from one."""

from collections import OrderedDict
from pathlib import Path
from threading import Lock

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.passes import adjudicate
from hearts_events.store import streams
from hearts_events.store.connection import Database

_MOST_GAMES = 64
_MOST_EVENTS = 200_000

# An audit never changes once made, so threads may share one, and only this table needs the lock.
_recent: OrderedDict[tuple[Path, str], tuple[object, AuditedGame]] = OrderedDict()
_lock = Lock()


def audit_stored(db: Database, path: Path, game_id: str) -> AuditedGame:
    """The game as `db` has it, whoever wrote to it last."""
    with _lock:
        fingerprint, known = _recent.get((path, game_id), (None, None))
    # The write may have failed after the game was remembered, or the file may have been replaced.
    if known and fingerprint != streams.fingerprint(db, game_id, _length(known) - 1):
        known = None
    game = adjudicate(streams.load(db, game_id, known.record.game if known else None), known)
    if game is not known:
        remember(db, path, game)
    return game


def remember(db: Database, path: Path, game: AuditedGame) -> None:
    """The oldest games make room. The newest stays whatever its size, which the store limits."""
    key = (path, game.record.game.id)
    fingerprint = streams.fingerprint(db, game.record.game.id, _length(game) - 1)
    with _lock:
        _recent[key] = (fingerprint, game)
        _recent.move_to_end(key)
        while len(_recent) > 1 and (
            len(_recent) > _MOST_GAMES
            or sum(_length(each) for _, each in _recent.values()) > _MOST_EVENTS
        ):
            _recent.popitem(last=False)


def _length(game: AuditedGame) -> int:
    return len(game.record.game.events)
