"""Writes from a screen. Each says which state of the game it was made from, and is applied once."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from hearts_events.auditing.admission import admit
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.passes import adjudicate
from hearts_events.errors import ConflictError
from hearts_events.events.decisions import BaseDecision, Event
from hearts_events.events.game import Game
from hearts_events.services.keeping.change import Change
from hearts_events.services.keeping.store import Store, audited
from hearts_events.store.logged import logged_events, readdressed

MakeEvents = Callable[[AuditedGame], Sequence[Event]]


class Appended(NamedTuple):
    """`length` is the game's number of events just after this write."""

    length: int
    change: Change


def append_once(store: Store, game_id: str, seen: int, make: MakeEvents) -> Appended:
    """`make` is given the game as it was with `seen` events, which is what the screen showed.

    A write that arrives twice has the same answer twice. Any other change in between refuses it.
    """
    game = audited(store, game_id)
    if len(game.record.game.events) == seen:
        events = make(game)
        try:
            return Appended(seen + len(events), store.append(game_id, events, expect=seen))
        except ConflictError:
            game = audited(store, game_id)
    stored = game.record.game
    if 0 < seen < len(stored.events):
        before = adjudicate(stored.as_of(seen - 1))
        events = admit(before, make(before), datetime.now(UTC))
        length = seen + len(events)
        if _timeless(events) == _timeless(stored.events[seen:length]):
            after = adjudicate(stored.as_of(length - 1), before)
            return Appended(length, Change(seen, before, after))
    raise ConflictError(
        "the game was changed in another window just before this, so nothing was stored; "
        "it now shows that change"
    )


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
