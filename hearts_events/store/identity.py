"""Whether an imported game is new, already stored, or a stored game that has since grown."""

from collections.abc import Container, Iterable
from dataclasses import replace

from sqlite_utils import Database

from hearts_events.advice import advised
from hearts_events.errors import ConflictError
from hearts_events.events.decisions import BaseDecision
from hearts_events.events.game import Game, bodies_of, dated_id, id_of_bodies
from hearts_events.events.observations import LineUnreadable
from hearts_events.store import files, lookup, story, streams
from hearts_events.store.logged import (
    StoredVersion,
    as_logged,
    brought_up_to,
    by_hand,
    logged_events,
)
from hearts_events.store.versions import Versions
from hearts_events.wording import printable


def told_apart(db: Database, game: Game) -> Game:
    """The game with its date in its id, if a game of another day is stored under the plain id."""
    if game.start.played_on is None or not streams.exists(db, game.id) or has_own_id(game):
        return game
    if not on_different_days(streams.load(db, game.id, most=1), game):
        return game
    start = game.start.model_copy(update={"id": dated_id(game.start, _content_id(game))})
    return replace(game, events=(start, *game.events[1:]))


def on_different_days(one: Game, other: Game) -> bool:
    """An undated game matches any date."""
    return len({one.start.played_on, other.start.played_on} - {None}) > 1


def find_match(
    db: Database, game: Game, versions: Versions, number: int, taken: Container[str]
) -> StoredVersion | None:
    """`number` is the game's place in its file, and `taken` has the ids of the games before it."""
    is_stored = streams.exists(db, game.id)

    def candidates(ids: list[str]) -> Iterable[Game]:
        # A game that is stored under its id, or brings one of its own, is that game and no other.
        for game_id in ids:
            is_free = game_id == game.id or not (is_stored or has_own_id(game))
            if is_free and game_id not in taken:
                stored = streams.load(db, game_id)
                if _begins_alike(stored, game):
                    yield stored

    for stored in candidates(versions.shorter(number)):
        if match := brought_up_to(stored, game):
            return match
    for stored in candidates(versions.longer(number)):
        return StoredVersion(stored, [])
    if is_stored:
        return _same_id(streams.load(db, game.id), game)
    return _same_story(db, game, versions.file, versions.same_bytes(number))


def may_be_stored(db: Database, game: Game) -> bool:
    """Whether a game too short to be looked up is the start of a recent one from its source."""
    if len(game.events) > story.EVENTS_IN_AN_OPENING:
        return False
    query = "SELECT id FROM streams WHERE source = ? ORDER BY position DESC LIMIT 20"
    rows = db.execute(query, [printable(game.source or "")]).fetchall()
    starts = (streams.load(db, game_id, most=len(game.events)) for (game_id,) in rows)
    return any(old.players == game.players and old.events[1:] == game.events[1:] for old in starts)


def has_own_id(game: Game) -> bool:
    plain = _content_id(game)
    return game.id not in (plain, dated_id(game.start, plain))


def _content_id(game: Game) -> str:
    return id_of_bodies(game.start, bodies_of(game)[1:])


def stored_as_it_is(db: Database, game: Game) -> Game | None:
    """The stored game, if it has just these events. None of them is decoded."""
    if not streams.exists(db, game.id) or streams.bodies(db, game.id) != bodies_of(game):
        return None
    lines = streams.lines(db, game.id)
    return replace(game, format=game.start.source_format or "events", lines=lines)


def _begins_alike(stored: Game, game: Game) -> bool:
    """A cut can change how many games a file seems to hold, so their places alone prove nothing."""
    if game.format == "discovered":
        # More evidence can change which lines are read, but games still follow one another.
        old, new = ([line for line in each.lines if line] or [0] for each in (stored, game))
        return min(old) <= max(new) and min(new) <= max(old)
    return any(stored.line_of(seq) in (None, game.line_of(seq)) for seq in (0, 1))


def _same_story(db: Database, game: Game, file: str, earlier: list[str]) -> StoredVersion | None:
    openings = list(story.openings(game))
    rows = db.execute(
        f"SELECT id FROM streams WHERE opening IN ({', '.join('?' * len(openings))})"
        " ORDER BY position DESC LIMIT 20",
        openings,
    )
    # A game that was first stored cut short may no longer open as it did then.
    ids = [*(game_id for (game_id,) in rows), *lookup.games_opening_like(db, game, file), *earlier]
    if not ids or has_own_id(game):
        return None
    for game_id in dict.fromkeys(ids):
        stored = streams.load(db, game_id)
        logged = as_logged(stored)
        if (logged.players, logged.title) != (game.players, game.title):
            continue
        if on_different_days(logged, game):
            continue
        match = _continues(stored, game)
        is_as_long = len(story.seqs(logged.events)) == len(story.seqs(game.events))
        if match and (is_as_long or file not in files.files_of(db, game_id)):
            return match
        is_answered = set(logged.start.unread) - set(game.start.unread)
        if match and game_id in earlier and not match.new and not is_answered:
            return match
    return None


def _with(stored: Game, game: Game, seqs: Iterable[int]) -> StoredVersion:
    return StoredVersion(stored, [(game.events[seq], game.line_of(seq)) for seq in seqs])


def _continues(stored: Game, game: Game) -> StoredVersion | None:
    """A match if one game's story is the start of the other's."""
    logged = as_logged(stored)
    old, new = story.seqs(logged.events), story.seqs(game.events)
    if any(logged.events[a] != game.events[b] for a, b in zip(old, new, strict=False)):
        return None
    said, now = story.footers(logged, old), story.footers(game, new)
    if any(said[at] != now[at] for at in said.keys() & now.keys()):
        return None
    if len(new) < len(old):
        return StoredVersion(stored, [])
    rest = range((new[len(old) - 1] if old else 0) + 1, len(game.events))
    return _with(stored, game, rest[len(now.get(len(old), ())) :] if len(old) in said else rest)


def _same_id(stored: Game, game: Game) -> StoredVersion:
    pairs = enumerate(zip(stored.events, game.events, strict=False))
    parting = next((seq for seq, (old, new) in pairs if seq and old != new), None)
    if parting is None:
        return _with(stored, game, range(len(stored.events), len(game.events)))
    undecided = not any(isinstance(event, BaseDecision) for event in game.events)
    if undecided and (match := _continues(stored, game)):
        return match
    if (match := brought_up_to(stored, game)) and _corrects_only_a_cut_line(match):
        return match
    raise ConflictError(
        advised(
            f"game {game.id} is stored with a different history from seq {parting}",
            "; import it into another store, or make the changes with `correct`",
        )
    )


def _corrects_only_a_cut_line(match: StoredVersion) -> bool:
    """With no earlier copy of the file to go by, a cut shows as a last line that is unreadable."""
    if edited := match.corrected:
        seq, last = logged_events(match.stored).popitem()
        return edited == {seq} and isinstance(last, LineUnreadable)
    return not match.new or not by_hand(match.stored)
