"""The record as it stands: a game's observations with the corrections in force applied."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from hearts_events.auditing.correct.record import Record
from hearts_events.auditing.correct.seating import seating_of
from hearts_events.auditing.correct.stated_scores import with_stated_scores
from hearts_events.errors import RulesError
from hearts_events.events import decisions as dec
from hearts_events.events.decisions import Address, Event
from hearts_events.events.game import Game
from hearts_events.events.observations import GameStarted
from hearts_events.events.rule_sources import Settled, resettle

Place = tuple[int, ...]


class Corrected(NamedTuple):
    record: Record
    rules_origin: str
    decisions: dict[int, dec.Decision]
    withdrawn: set[int]
    stale: set[int]

    def in_force(self) -> dict[int, dec.Decision]:
        return {seq: d for seq, d in self.decisions.items() if seq not in self.withdrawn}

    def extended(self, game: Game) -> "Corrected":
        """For the same game with more observations. Only a corrected score can reach them."""
        if any(isinstance(each, dec.ScoreCorrected) for each in self.decisions.values()):
            return apply_corrections(game)
        old, seqs = self.record, range(len(game.events))
        record = replace(old, game=game, events=game.events, addresses=seqs)
        if self.decisions:
            new = slice(len(old.game.events), None)
            events, addresses = [*old.events, *game.events[new]], [*old.addresses, *seqs[new]]
            record = replace(record, events=events, addresses=addresses)
        return self._replace(record=record)


class EditedEvents:
    """A struck event stays as None, so that later edits can still point at it.

    Each event has a place, which sorts as the event stands in the record.
    """

    def __init__(self) -> None:
        self.events: dict[Address, Event | None] = {}
        self.places: dict[Address, Place] = {}

    def put(self, address: Address, event: Event | None, place: Place = ()) -> None:
        self.events[address] = event
        self.places.setdefault(address, place)

    def apply(self, seq: int, edits: Sequence[dec.Edit]) -> None:
        for number, edit in enumerate(edits):
            if edit.op == "insert":  # Next to its anchor, before any that were inserted earlier.
                self.put(f"{seq}.{number}", edit.event, (*self.places[edit.seq], -seq, number))
            else:
                self.put(edit.seq, edit.event)


def apply_corrections(game: Game) -> Corrected:
    start = game.start
    settled = Settled(game.rules, start.rules_origin or "log", start.assumed)
    if dec.DECISION_TYPES.isdisjoint(map(type, game.events)):
        addresses = range(len(game.events))
        record = Record(game, game.rules, start.assumed, game.players, game.events, addresses)
        return Corrected(record, settled.origin, {}, set(), set())

    decisions = {seq: e for seq, e in enumerate(game.events) if isinstance(e, dec.Decision)}
    withdrawn, stale = _withdrawals(decisions)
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
            if any(edit.seq not in events or objection(edit, seats) for edit in event.edits):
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

    order = sorted((at for at in events if events[at] is not None), key=edited.places.__getitem__)
    kept = [each for at in order if (each := events[at]) is not None]
    players = kept[0].players if isinstance(kept[0], GameStarted) else game.players
    record = Record(game, settled.rules, settled.assumed, players, kept, order, details)
    in_force = {seq: each for seq, each in decisions.items() if seq not in withdrawn}
    if (seating := seating_of(players, in_force.values())).substitutes:
        record = replace(record, players=seating.seat_names(), shared_seats=seating)
    endings = {seq: each.last_hand for seq, each in in_force.items() if dec.is_an_ending(each)}
    stale |= {seq for seq, hand in endings.items() if hand is None}
    record = replace(record, last_hand=min(filter(None, endings.values()), default=None))
    if scores:
        record, unplaced = with_stated_scores(record, scores)
        stale |= unplaced
    return Corrected(record, settled.origin, decisions, withdrawn, stale)


def _reads_again(correction: dec.RecordCorrected, game: Game) -> bool:
    """Whether it changes only how the log was read, and so must not undo a renaming."""
    starts = (edit.event for edit in correction.edits if isinstance(edit.event, GameStarted))
    return any(start.rules_origin and start.players == game.players for start in starts)


def _renamed(start: Event | None, details: dec.DetailsCorrected) -> Event | None:
    if not isinstance(start, GameStarted) or len(details.players) != len(start.players):
        return start
    names = zip(details.players, start.players, strict=True)
    return start.model_copy(update={"players": tuple(new or old for new, old in names)})


def _withdrawals(decisions: dict[int, dec.Decision]) -> tuple[set[int], set[int]]:
    withdrawn: set[int] = set()
    stale = set()
    # Latest first, because a withdrawal can itself be withdrawn.
    for seq, decision in reversed(decisions.items()):
        if isinstance(decision, dec.DecisionWithdrawn) and seq not in withdrawn:
            if decision.seq in decisions and decision.seq < seq:
                withdrawn.add(decision.seq)
            else:
                stale.add(seq)
    return withdrawn, stale


def objection(edit: dec.Edit, seats: int) -> str | None:
    """Why no record could take this edit."""
    if edit.seq != 0 or edit.op == "insert":
        return "a game has only one game_started" if isinstance(edit.event, GameStarted) else None
    if not isinstance(edit.event, GameStarted) or len(edit.event.players) != seats:
        return f"seq 0 can only be replaced by a game_started with {seats} players"
    if edit.event.rules:
        return "replacing seq 0 changes names only; correct the rules by themselves"
    return None
