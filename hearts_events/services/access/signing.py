"""Which events the caller's key may append, and the key's name on each decision."""

from collections.abc import Iterable
from datetime import date

from hearts_events import permission
from hearts_events.auditing.passes import adjudicate
from hearts_events.events.decisions import (
    SCOREKEEPER,
    BaseDecision,
    DecisionWithdrawn,
    Event,
    RecordCorrected,
    ScoreCorrected,
    is_an_ending,
)
from hearts_events.events.game import Game
from hearts_events.store import tables


def signed(game: Game, events: Iterable[Event]) -> list[Event]:
    """The events as the caller may append them to the game. Raises NotAllowedError otherwise."""
    events, caller = list(events), permission.caller()
    permission.require_game(game.id)
    if caller.kind == "viewer":
        raise permission.refusal("change the game")
    if caller.kind == "scorer" and _is_a_past_evenings_result(game):
        raise permission.refusal("change a result of an earlier evening")
    if caller.kind == "scorer" and not all(_keeps_score(game, event) for event in events):
        raise permission.refusal("make this decision")
    if caller.kind == "scorer" and _overrules_the_director(game, events):
        raise permission.refusal("change a hand on which they have made a decision")
    if caller.key is None:
        return events
    signature = {"access_key": caller.key}
    return [e.model_copy(update=signature) if isinstance(e, BaseDecision) else e for e in events]


def _is_a_past_evenings_result(game: Game) -> bool:
    """A table's QR code is there for anyone to photograph, so it lasts only into the next day."""
    day = game.start.played_on if tables.FIELD in game.start.extra else None
    return bool(day and (date.today() - day).days > 1 and adjudicate(game).ending.winners)


def _keeps_score(game: Game, event: Event) -> bool:
    """What happened at the table, a correction or an ending made on the pad, or its undoing."""
    if not isinstance(event, BaseDecision):
        return True
    if isinstance(event, DecisionWithdrawn) and event.by == SCOREKEEPER:
        return any(map(_is_from_the_pad, game.events[event.seq : event.seq + 1]))
    if is_an_ending(event) and event.last_hand not in (None, adjudicate(game).hands_in):
        return False  # The pad ends a game only where it stands.
    return _is_from_the_pad(event)


def _overrules_the_director(game: Game, events: list[Event]) -> bool:
    """By striking what a decision is about, or by stating again a score that one has stated."""
    if not any(isinstance(event, BaseDecision) for event in events):
        return False
    before = adjudicate(game)
    theirs = {
        seq: decision
        for seq, decision in before.corrected.in_force().items()
        if seq not in before.stale and not _is_from_the_pad(decision)
    }
    stated = {each.hand for each in theirs.values() if isinstance(each, ScoreCorrected)}
    if any(isinstance(event, ScoreCorrected) and event.hand in stated for event in events):
        return True
    return bool(theirs and theirs.keys() & adjudicate(game.extended(events), before).stale)


def _is_from_the_pad(event: Event) -> bool:
    if isinstance(event, RecordCorrected | ScoreCorrected) or is_an_ending(event):
        return event.by == SCOREKEEPER
    return False
