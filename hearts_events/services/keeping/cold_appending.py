"""An append by a process that has no audit in memory, and that ends when it is done."""

from functools import cache
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.findings import Finding
from hearts_events.auditing.passes import adjudicate, adjudicate_from
from hearts_events.auditing.resuming import OPEN_HANDS, from_the_start, resume
from hearts_events.auditing.screen.recalling import Recall
from hearts_events.events.decisions import DECISION_TYPES, Event
from hearts_events.events.game import Game
from hearts_events.services.keeping.store import Store, append_after
from hearts_events.store import checkpoints, streams
from hearts_events.store.checkpoints import Checkpoint
from hearts_events.store.connection import reading, writing

_FEWEST_HANDS = 16  # A shorter game is audited too quickly to need a checkpoint.


class Added(NamedTuple):
    """`seq` is that of the first event, and `findings` are those that it brought to light."""

    game_id: str
    seq: int
    findings: list[Finding]


def append_cold(
    store: Store, game: str, events: list[Event], expect: int | None = None, strict: bool = False
) -> Added:
    """As `Store.append`, but it goes on from the game's checkpoint, and leaves a new one."""
    with reading(store.path) as db:  # First, so that naming no game creates no store.
        game_id = streams.find_id(db, game)
    with writing(store.path, any_key=True) as db:
        kept = checkpoints.load(db, game_id)
        stored = checkpoints.unread_game(db, game_id) if kept else streams.load(db, game_id)
        unseen = (*stored.events[kept.length if kept else 0 :], *events)
        is_plain = DECISION_TYPES.isdisjoint(map(type, unseen)) and not stored.rules.minutes
        if kept and not is_plain:
            stored = streams.load(db, game_id)
        whole = cache(lambda: adjudicate(stored))
        recall = Recall(kept and kept.text, lambda number: whole().entries[number - 1])

        def recalled(game: Game, earlier: AuditedGame | None) -> AuditedGame:
            progress = (earlier and resume(earlier, game)) or from_the_start(game)
            return adjudicate_from(progress._replace(screen=recall))

        audit = recalled if is_plain else adjudicate
        before = audit(stored, None)
        change, after = append_after(
            db, store.path, game_id, before, events, expect, strict, audit=audit
        )
        is_worth_keeping = is_plain and len(after.entries) >= _FEWEST_HANDS
        if is_worth_keeping and (
            text := recall.text_with(after.entries[:-OPEN_HANDS], after.tally)
        ):
            checkpoints.save(db, game_id, Checkpoint(len(after.record.game.events), text))
        return Added(game_id, change.seq, change.findings)
