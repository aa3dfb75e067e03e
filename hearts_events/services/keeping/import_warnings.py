"""What an import says when a game is close to one that is stored, or changes it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq

from hearts_events.advice import Message, advised, joined
from hearts_events.auditing.agree import unread_in
from hearts_events.auditing.correct.corrections import apply_corrections
from hearts_events.auditing.correct.record import Record
from hearts_events.events.codec import encode
from hearts_events.events.decisions import Event, GameArchived, RecordCorrected, seq_of
from hearts_events.events.descriptions import describe
from hearts_events.events.game import Game, bodies_of
from hearts_events.events.observations import HandDealt, ScoreReported
from hearts_events.store import lookup, story, streams
from hearts_events.store.connection import Database
from hearts_events.store.identity import on_different_days
from hearts_events.store.logged import IMPORTER, StoredVersion, as_logged
from hearts_events.store.replacements import Why
from hearts_events.store.versions import Versions
from hearts_events.wording import count, listing

_BLANK = HandDealt()


def about_new_game(db: Database, game: Game, versions: Versions, number: int) -> Message | None:
    new = f"game {game.id[:8]}"
    edited = [each for each in versions.edited(number) if not _is_plainly_other(db, each, game)]
    for old in _listed(db, edited):
        if not on_different_days(old, game) and (
            difference := _small_difference(as_logged(old), game)
        ):
            return joined(
                f"{game.source} has changed since it was stored as game {old.id[:8]}: "
                f"{difference}. It is now also stored as {new}, and game {old.id[:8]} is kept",
                _advice(old),
            )
    for old in _listed(db, lookup.games_opening_like(db, game, versions.file)):
        if _is_same_game(as_logged(old), game):
            return advised(
                f"{new} from {game.source} seems to be the same game as {old.id[:8]} from "
                f"{old.source}: the players and every hand are the same. Both are stored",
                f"; to hide the copy, run: hearts-events archive {game.id[:8]}",
            )
    return None


def about_superseding(old: Game, game: Game, why: Why) -> str:
    said = f"game {game.id[:8]} supersedes game {old.id[:8]}"
    if why == "reread":
        return f"{said}, an earlier reading of the same file"
    difference = _small_difference(as_logged(old), as_logged(game))
    said += ", from another copy of the file, and only it counts"
    return f"{said}: {difference}" if difference else said


def about_stored_game(match: StoredVersion, game: Game) -> Iterator[str]:
    stored, edited = match.stored, match.corrected
    for seq, decision in apply_corrections(stored).in_force().items() if edited else ():
        if not isinstance(decision, RecordCorrected) or decision.by == IMPORTER:
            continue
        if edited & {seq_of(edit.seq) for edit in decision.edits}:
            yield (
                f"game {stored.id[:8]} now has the whole of a line that was cut short, which "
                f"{decision.by} had corrected at seq {seq}; withdraw that correction if it is "
                "no longer needed"
            )
    if not match.new and stored.id != game.id:
        logged = as_logged(stored)
        old, new = story.bare(logged.events), story.bare(game.events)
        if (at := _common_start(old, new)) < min(len(old), len(new)):
            yield (
                f"{game.source} is the start of a longer file that is stored, so game "
                f"{stored.id[:8]} stays as it is, although {_difference(old, new, at, game)}"
            )


def about_unread(record: Record) -> str | None:
    if not unread_in(record.game.questions, record.start.unread):
        return None
    return (
        f"part of {record.game.source} was not read, so what is stored is only partly checked; "
        "answer the question and import the file again"
    )


def about_cut_reading(old: Game, source: str, archived: bool) -> Message:
    said = f"game {old.id[:8]} was read from a copy of {source} that was cut short"
    if archived:
        return f"{said}; the longer file reads differently, so that game is now archived"
    return joined(f"{said}, and the longer file reads differently", _advice(old))


def is_archived(game: Game) -> bool:
    decisions = apply_corrections(game).in_force().values()
    return any(isinstance(decision, GameArchived) for decision in decisions)


def _listed(db: Database, ids: list[str]) -> Iterator[Game]:
    return (game for game in (streams.load(db, each) for each in ids) if not is_archived(game))


def _advice(old: Game) -> Message:
    decisions = sum(each.by != IMPORTER for each in apply_corrections(old).in_force().values())
    left = f"; its {count(decisions, 'decision')} did not carry over" if decisions else ""
    return advised(left, f"; to hide it, run: hearts-events archive {old.id[:8]}")


def _is_same_game(old: Game, new: Game) -> bool:
    dates = {game.start.at.date() for game in (old, new) if game.start.at}
    is_one_day = len(dates) < 2 and not on_different_days(old, new)
    return is_one_day and story.bare(old.events) == story.bare(new.events)


def _common_start(old: Sequence[object], new: Sequence[object]) -> int:
    return len(list(takewhile(bool, (a == b for a, b in zip(old, new, strict=False)))))


def _have_little_in_common(was: Sequence[object], now: Sequence[object]) -> bool:
    at_the_ends = _common_start(was, now) + _common_start(was[::-1], now[::-1])
    return 2 * max(sum(map(eq, was, now)), at_the_ends) < min(len(was), len(now))


def _is_plainly_other(db: Database, game_id: str, game: Game) -> bool:
    """Rules out most games of a file whose name is only used again, without decoding them."""
    old, new = map(story.bare_bodies, (streams.bodies(db, game_id), bodies_of(game)))
    if old is None or new is None:
        return False
    blank = encode(_BLANK)
    was, now = ([body for body in bodies if body != blank] for bodies in (old, new))
    return len(was) > 1 and _have_little_in_common(was, now)


def _small_difference(stored: Game, game: Game) -> str | None:
    """None if the games have so little in common that the file's name was only used again."""
    old, new = story.bare(stored.events), story.bare(game.events)
    at = _common_start(old, new)
    # A sheet's hands all begin alike, so only the other events are evidence.
    was, now = ([event for event in events if event != _BLANK] for events in (old, new))
    in_place, shortest = sum(map(eq, was, now)), min(len(was), len(now))
    same_players = stored.players == game.players
    is_one_row = same_players and len(was) == len(now) == 1
    if not shortest or (_have_little_in_common(was, now) and not is_one_row):
        return None
    if not same_players:
        names = f"the players are {listing(game.players)}, and were {listing(stored.players)}"
        return names if at == min(len(old), len(new)) else None
    if at < min(len(old), len(new)):
        others = shortest - in_place - 1 if len(was) == len(now) else 0
        more = f" (and {count(others, 'more difference')})" if others > 0 else ""
        return _difference(old, new, at, game) + more
    if stored.title != game.title:
        return f"the title is {game.title or 'gone'}, and was {stored.title or 'not given'}"
    return "the hands agree, but a row of totals, a time or an extra field differs"


def _difference(old: Sequence[Event], new: Sequence[Event], at: int, game: Game) -> str:
    was, now = old[at], new[at]
    hand = f"in hand {max(1, sum(isinstance(event, HandDealt) for event in new[: at + 1]))}"
    if isinstance(was, ScoreReported) and isinstance(now, ScoreReported):
        for kind, before, after in (
            ("score", was.points, now.points),
            ("total", was.totals, now.totals),
        ):
            changes = [
                f"{name}'s {kind} changes from {_number(a)} to {_number(b)}"
                for name, a, b in zip(game.players, before or (), after or (), strict=False)
                if a != b
            ]
            if changes:
                return f"{hand}, {listing(changes)}"
    if isinstance(was, HandDealt) and isinstance(now, HandDealt):
        return f"{hand}, the deal differs"
    return f'{hand}, "{describe(was, game.players)}" becomes "{describe(now, game.players)}"'


def _number(score: int | None) -> str:
    return "blank" if score is None else str(score)
