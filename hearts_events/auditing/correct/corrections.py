"""The record as it stands: a game's observations with the corrections in force applied."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple

from hearts_events.auditing.correct.editing import EditedEvents, withdrawals
from hearts_events.auditing.correct.numbered_hands import NumberedHands
from hearts_events.auditing.correct.record import Record
from hearts_events.auditing.correct.stated_scores import with_stated_scores
from hearts_events.errors import RulesError
from hearts_events.events import decisions as dec
from hearts_events.events.decisions import Event
from hearts_events.events.game import Game
from hearts_events.events.observations import GameStarted
from hearts_events.events.rule_sources import Settled, resettle

if TYPE_CHECKING:
    from hearts_events.kernel.records import Integers


class Taped(NamedTuple):
    """The kernel's tape, and the very events that it was made from. It serves no others."""

    events: Sequence[Event]
    tape: "Integers"


class Corrected(NamedTuple):
    """`moved` has, by seq, the hand's new number for a decision whose hand was renumbered."""

    record: Record
    rules_origin: str
    decisions: dict[int, dec.Decision]
    withdrawn: set[int]
    stale: set[int]
    moved: Mapping[int, int]
    taped: Taped | None = None

    @property
    def tape(self) -> "Integers | None":
        return self.taped.tape if self.taped and self.taped.events is self.record.events else None

    def in_force(self) -> dict[int, dec.Decision]:
        return {seq: d for seq, d in self.decisions.items() if seq not in self.withdrawn}

    def endings(self) -> dict[int, dec.RulingMade]:
        """The rulings in force that end the game, by seq."""
        return {seq: each for seq, each in self.in_force().items() if dec.is_an_ending(each)}

    def extended(self, game: Game) -> "Corrected":
        """For the same game with more observations. Only some decisions can reach them."""
        kinds = set(map(type, self.decisions.values()))
        has_numbers = self.record.last_hand or self.record.shared_seats or self.moved
        if dec.ScoreCorrected in kinds or (has_numbers and dec.RecordCorrected in kinds):
            return apply_corrections(game)
        old, seqs = self.record, range(len(game.events))
        record = replace(old, game=game, events=game.events, addresses=seqs)
        if self.decisions:
            new = slice(len(old.game.events), None)
            events, addresses = [*old.events, *game.events[new]], [*old.addresses, *seqs[new]]
            record = replace(record, events=events, addresses=addresses)
        return self._replace(record=record, taped=None)


def apply_corrections(game: Game, tape: "Integers | None" = None) -> Corrected:
    """Only a game with no decision has a `tape`. With it, the kernel helps in each audit."""
    start = game.start
    settled = Settled(game.rules, start.rules_origin or "log", start.assumed)
    if tape is not None or dec.DECISION_TYPES.isdisjoint(map(type, game.events)):
        addresses = range(len(game.events))
        record = Record(game, game.rules, start.assumed, game.players, game.events, addresses)
        taped = None if tape is None else Taped(game.events, tape)
        return Corrected(record, settled.origin, {}, set(), set(), {}, taped)

    decisions = {seq: e for seq, e in enumerate(game.events) if isinstance(e, dec.Decision)}
    withdrawn, stale = withdrawals(decisions)
    edited = EditedEvents()
    events, seats = edited.events, len(game.players)
    details: list[dec.DetailsCorrected] = []
    scores: dict[int, dec.ScoreCorrected] = {}
    for seq, event in enumerate(game.events):
        if seq not in decisions:
            edited.put(seq, event, (seq,))
        elif seq in withdrawn:
            continue
        elif isinstance(event, dec.RecordCorrected):
            if not edited.can_take(event.edits, seats):
                stale.add(seq)
                continue
            edited.apply(seq, event.edits)
            if _reads_again(event, game):
                events[0] = reduce(_renamed, details, events[0])
        elif isinstance(event, dec.ScoreCorrected):
            scores[seq] = event
        elif isinstance(event, dec.DetailsCorrected):
            details.append(event)
            events[0] = _renamed(events[0], event)
        elif isinstance(event, dec.PlayerSubstituted) and event.seat >= seats:
            stale.add(seq)
        elif isinstance(event, dec.RulesCorrected):
            try:
                settled = resettle(settled, event.rules)
            except RulesError:
                stale.add(seq)
                continue
            settled = settled._replace(assumed=event.assumed or settled.assumed)

    order, kept = edited.in_order()
    players = kept[0].players if isinstance(kept[0], GameStarted) else game.players
    record = Record(game, settled.rules, settled.assumed, players, kept, order, details)
    numbered = NumberedHands(record, decisions, withdrawn)
    if (seating := numbered.seating()).substitutes:
        record = replace(record, players=seating.seat_names(), shared_seats=seating)
    endings = numbered.endings()
    stale |= {seq for seq, hand in endings.items() if not hand}
    record = replace(record, last_hand=min(filter(None, endings.values()), default=None))
    if scores:
        record, unplaced = with_stated_scores(record, scores)
        stale |= unplaced
    return Corrected(record, settled.origin, decisions, withdrawn, stale, numbered.moved())


def _reads_again(correction: dec.RecordCorrected, game: Game) -> bool:
    """Whether it changes only how the log was read, and so must not undo a renaming."""
    starts = (edit.event for edit in correction.edits if isinstance(edit.event, GameStarted))
    return any(start.rules_origin and start.players == game.players for start in starts)


def _renamed(start: Event | None, details: dec.DetailsCorrected) -> Event | None:
    if not isinstance(start, GameStarted) or len(details.players) != len(start.players):
        return start
    names = zip(details.players, start.players, strict=True)
    return start.model_copy(update={"players": tuple(new or old for new, old in names)})
