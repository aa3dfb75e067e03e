"""Practising mistakes, by Leitner's boxes.

A right answer moves a position up a box, where it waits longer. A miss sends it back to the first.
"""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from hearts_events import permission
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.errors import NotAllowedError, StoreError
from hearts_events.services.keeping.store import Store
from hearts_events.services.league.players import Mistake
from hearts_events.services.table.reviewing import FAULTS, Move
from hearts_events.store import practice
from hearts_events.store.connection import reading, writing

WAITS = (timedelta(minutes=2), *(timedelta(days=days) for days in (1, 3, 7, 21)))


class Progress(NamedTuple):
    box: int
    due: datetime


# By each mistake's `place`.
Boxes = dict[tuple[str, str], Progress]


class Practice:
    """`unsaved` takes what the store may not: a viewer's answers, or any in a read-only store."""

    def __init__(self, store: Store, unsaved: Boxes) -> None:
        permission.require_every_game()
        self._store, self._unsaved = store, unsaved
        with reading(store.path) as db:
            self._saved = {
                (game_id, step): Progress(box, datetime.fromtimestamp(due, UTC))
                for game_id, step, box, due in practice.load(db)
            }

    def progress(self, mistake: Mistake) -> Progress | None:
        return self._unsaved.get(mistake.place) or self._saved.get(mistake.place)

    def queue(self, mistakes: Iterable[Mistake], now: datetime) -> list[Mistake]:
        """Those that are due, lowest box first; the new ones, as given; then those just missed."""
        known = [(self.progress(each), each) for each in mistakes]
        new = [each for progress, each in known if not progress]
        tried = sorted(((p, each) for p, each in known if p), key=lambda pair: pair[0])
        due = [each for progress, each in tried if progress.due <= now]
        missed = [each for progress, each in tried if progress.due > now and not progress.box]
        return [*due, *new, *missed]

    def record(self, mistake: Mistake, is_right: bool, now: datetime) -> Progress:
        before = self.progress(mistake)
        box = min((before.box if before else 0) + 1, len(WAITS) - 1) if is_right else 0
        progress = Progress(box, now + WAITS[box])
        try:
            with writing(self._store.path) as db:
                practice.save(db, *mistake.place, box, int(progress.due.timestamp()))
        except (NotAllowedError, StoreError):
            self._unsaved[mistake.place] = progress
        else:
            self._saved[mistake.place] = progress
            self._unsaved.pop(mistake.place, None)
        return progress


def choice_in(line: Sequence[str], move: Move) -> list[str] | None:
    """The cards with which another line begins, if they take the place of this move."""
    if not line or ("." in line[0]) != (move.kind == "pass"):
        return None
    return line[0].split(".")[1:] if move.kind == "pass" else [line[0]]


def is_right(cards: Sequence[str], move: Move, game: AuditedGame) -> bool:
    """Whether the choice costs too little to be marked. A review weighs only some passes."""
    from hearts_events.engine.review.grading import cost_instead
    from hearts_events.engine.review.search import scale_of

    known = [option.cost for option in move.options if option.cards == list(cards)]
    cost = known[0] if known else cost_instead(game, move, cards)
    return cost < min(FAULTS.values()) * scale_of(game.record.rules)
