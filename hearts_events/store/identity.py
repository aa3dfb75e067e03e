"""Whether an imported game is new, already stored, or a stored game that has since grown."""

import hashlib
from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlite_utils import Database

from hearts_events.errors import ConflictError
from hearts_events.events.codec import encode
from hearts_events.events.decisions import BaseDecision, Event
from hearts_events.events.game import Game, content_id
from hearts_events.events.observations import GameStarted, ScoreReported
from hearts_events.store import streams

# A game is looked up by its first events. Fewer than two say nothing of which game it is.
_OPENING = range(2, 13)


class Match(NamedTuple):
    """A stored game, and the seqs in the imported game of the events that it lacks."""

    stored: Game
    new: Sequence[int]


def opening_of(game: Game) -> str | None:
    openings = list(_openings(game))
    return openings[-1] if openings else None


def _openings(game: Game) -> Iterator[str]:
    digest = hashlib.sha256(encode(GameStarted(players=game.players, title=game.title)).encode())
    seqs = _story(game.events[: 2 * _OPENING.stop])[: _OPENING[-1]]
    for length, seq in enumerate(seqs, start=1):
        digest.update(encode(game.events[seq]).encode())
        if length in _OPENING:
            yield digest.hexdigest()[:32]


def _story(events: Sequence[Event]) -> list[int]:
    """The seqs of what happened at the table: no decisions, and no sheet's row of sums."""
    return [
        seq
        for seq in range(1, len(events))
        if not isinstance(events[seq], BaseDecision) and not _is_footer(events, seq)
    ]


def _is_footer(events: Sequence[Event], seq: int) -> bool:
    event = events[seq]
    sums = isinstance(event, ScoreReported) and event.points is None
    return sums and isinstance(events[seq - 1], ScoreReported)


def find_match(db: Database, game: Game, file: str, earlier: list[str]) -> Match | None:
    """`earlier` are the games that were read from the same place in the same file."""
    if streams.exists(db, game.id):
        return _same_id(streams.load(db, game.id), game)
    openings = list(_openings(game))
    rows = db.execute(
        f"SELECT id, EXISTS (SELECT 1 FROM origins WHERE file = ? AND game_id = id) FROM streams"
        f" WHERE opening IN ({', '.join('?' * len(openings))}) ORDER BY position DESC LIMIT 20",
        [file, *openings],
    ).fetchall()
    # A game that brings an id of its own is that game, and no other.
    if not rows or game.id != content_id(game.start, game.events[1:]):
        return None
    for game_id, from_this_file in rows:
        match = _continues(streams.load(db, game_id), game)
        if match and (not from_this_file or _same_length(match.stored, game)):
            return match
        if match and game_id in earlier and not match.new:
            return match
    return None


def _same_length(stored: Game, game: Game) -> bool:
    return len(_story(stored.events)) == len(_story(game.events))


def _continues(stored: Game, game: Game) -> Match | None:
    """A match if one game's story is the start of the other's."""
    old, new = _story(stored.events), _story(game.events)
    if any(stored.events[a] != game.events[b] for a, b in zip(old, new, strict=False)):
        return None
    said, now = _footers(stored, old), _footers(game, new)
    if any(said[at] != now[at] for at in said.keys() & now.keys()):
        return None
    if len(new) < len(old):
        return Match(stored, ())
    rest = range((new[len(old) - 1] if old else 0) + 1, len(game.events))
    return Match(stored, rest[len(now.get(len(old), ())) :] if len(old) in said else rest)


def _footers(game: Game, story: list[int]) -> dict[int, list[Event]]:
    """The rows of sums, by how much of the story comes before them."""
    rows: dict[int, list[Event]] = {}
    for seq, event in enumerate(game.events):
        if _is_footer(game.events, seq):
            rows.setdefault(bisect(story, seq), []).append(event)
    return rows


def _same_id(stored: Game, game: Game) -> Match:
    pairs = enumerate(zip(stored.events, game.events, strict=False))
    parting = next((seq for seq, (old, new) in pairs if seq and old != new), None)
    if parting is None:
        return Match(stored, range(len(stored.events), len(game.events)))
    undecided = not any(isinstance(event, BaseDecision) for event in game.events)
    if undecided and (match := _continues(stored, game)):
        return match
    raise ConflictError(
        f"game {game.id} is stored with a different history from seq {parting}; "
        "import it into another store, or make the changes with `correct`"
    )
