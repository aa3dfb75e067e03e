"""Writes from a screen. Each says which state of the game it was made from, and is applied once."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import filterfalse
from typing import NamedTuple

from hearts_events.auditing.admission import admit
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.passes import adjudicate
from hearts_events.errors import ConflictError
from hearts_events.events.decisions import SCOREKEEPER, BaseDecision, Event
from hearts_events.events.game import Game
from hearts_events.services.keeping.change import Change
from hearts_events.services.keeping.store import Store, audited
from hearts_events.services.table.live_game import is_an_aside
from hearts_events.store.logged import logged_events, readdressed

MakeEvents = Callable[[AuditedGame], Sequence[Event]]


class Appended(NamedTuple):
    """`length` is the game's number of events just after this write."""

    length: int
    change: Change


def append_once(store: Store, game_id: str, seen: int, make: MakeEvents) -> Appended:
    """`make` is given the game as it was with `seen` events, which is what the screen showed.

    A write that arrives twice has the same answer twice. Any other change in between refuses it,
    except a director's decision that leaves a tap at the table meaning what it meant.
    """
    while True:
        game = audited(store, game_id)
        stored = game.record.game
        if not 0 < seen <= len(stored.events):
            break
        shown = _with_length(game, seen)
        events = make(shown)
        start = _place_for(events, stored.events, seen)
        before = shown if start == seen else _with_length(game, start)
        if start > seen and not (
            list(before.record.addresses) == list(shown.record.addresses)
            and _timeless(make(before)) == _timeless(events)
        ):
            break
        length = start + len(events)
        if start == len(stored.events):
            with suppress(ConflictError):  # Something has just been stored, so look again.
                return Appended(length, store.append(game_id, events, expect=start))
            continue
        admitted = admit(before, events, datetime.now(UTC))
        if _timeless(admitted) != _timeless(stored.events[start:length]):
            break
        after = adjudicate(stored.as_of(length - 1), before)
        return Appended(length, Change(start, before, after))
    raise ConflictError(
        "the game was changed in another window just before this, so nothing was stored; "
        "it now shows that change"
    )


def _with_length(game: AuditedGame, length: int) -> AuditedGame:
    stored = game.record.game
    return game if length == len(stored.events) else adjudicate(stored.as_of(length - 1))


def _place_for(events: Sequence[Event], stored: Sequence[Event], seen: int) -> int:
    """The first seq after those of the director's decisions that these events may follow.

    What happened at the table may follow any, and the pad's own decisions only an aside.
    """
    deciders = {event.by for event in events if isinstance(event, BaseDecision)}

    def may_follow(seq: int) -> bool:
        if deciders:
            return deciders == {SCOREKEEPER} and is_an_aside(stored, seq)
        return isinstance(event := stored[seq], BaseDecision) and event.by != SCOREKEEPER

    return next(filterfalse(may_follow, range(seen, len(stored))), len(stored))


def append_to_saved(store: Store, game_id: str, read: Game, decision: Event) -> Change:
    """For a decision that was made on `read`, a file's game, before it was saved.

    The store may have held that game already, with decisions that have shifted its seqs.
    """
    stored = store.load(game_id)
    in_the_file = [each for each in read.events if isinstance(each, BaseDecision)]
    places = dict(enumerate(logged_events(stored, in_the_file)))
    return store.append(game_id, [readdressed(decision, places)], expect=len(stored.events))


def _timeless(events: Sequence[Event]) -> list[str]:
    return [event.model_dump_json(exclude={"at", "access_key"}) for event in events]
