"""A stored game as its log last gave it, and what to append when the log says more."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple, cast

from hearts_events.events import decisions as dec
from hearts_events.events.decisions import Address, Event
from hearts_events.events.game import Game
from hearts_events.events.observations import GameStarted, Observation

IMPORTER = "hearts-events import"
_WAS_CUT = "the log was cut short when it was imported before"
_WAS_ANSWERED = "the file was imported again, with an answer to what was unread"


class StoredVersion(NamedTuple):
    """A stored game, and the events to append to it, each with its line in the file."""

    stored: Game
    new: list[tuple[Event, int | None]]

    @property
    def corrected(self) -> set[int]:
        """The seqs of the stored events that the importer replaces or strikes."""
        ours = (event for event, line in self.new if line is None)
        corrections = (event for event in ours if isinstance(event, dec.RecordCorrected))
        return {dec.seq_of(edit.seq) for each in corrections for edit in each.edits}


def _is_by_importer(game: Game, seq: int) -> bool:
    """A decision that has a line came in a file, whoever made it."""
    event = game.events[seq]
    is_ours = isinstance(event, dec.BaseDecision) and event.by == IMPORTER
    return is_ours and game.line_of(seq) is None


def by_hand(game: Game) -> list[int]:
    """The seqs of what people have appended since the game was imported."""
    seqs = range(1, len(game.events))
    return [seq for seq in seqs if game.line_of(seq) is None and not _is_by_importer(game, seq)]


def logged_events(stored: Game, exported: Container[Event] = ()) -> dict[int, Event]:
    """By seq, with the importer's corrections applied, and no decision made in this store.

    Those that were `exported` to the log since are part of it, and so are kept.
    """
    events: dict[int, Event] = {}
    for seq, event in enumerate(stored.events):
        is_local = stored.line_of(seq) is None and type(event) in dec.DECISION_TYPES
        if not is_local or event in exported:
            events[seq] = event
        elif isinstance(event, dec.RecordCorrected) and event.by == IMPORTER:
            for edit in event.edits:
                if edit.event is None:
                    events.pop(dec.seq_of(edit.seq), None)
                else:
                    events[dec.seq_of(edit.seq)] = edit.event
    return events


def as_logged(stored: Game) -> Game:
    return replace(stored, events=tuple(logged_events(stored).values()), lines=())


def brought_up_to(stored: Game, game: Game) -> StoredVersion | None:
    """What makes the stored game read as `game`, a longer copy of its log; None if nothing can."""
    old = logged_events(stored, [each for each in game.events if type(each) in dec.DECISION_TYPES])
    start = cast(GameStarted, old.pop(0))
    if (len(start.players), start.title) != (len(game.players), game.title):
        return None
    edits = []
    reading = {name: getattr(game.start, name) for name in ("players", "logs_passes", "unread")}
    if any(getattr(start, name) != value for name, value in reading.items()):
        reread = start.model_copy(update=reading | {"rules": None})
        edits.append(dec.Edit(op="replace", seq=0, event=reread))

    places = {0: 0}  # From a seq in the file to the seq in the store.
    for seq, (at, was) in enumerate(old.items(), start=1):
        event = readdressed(game.events[seq], places) if seq < len(game.events) else None
        if event != was and (event is None or isinstance(event, dec.BaseDecision)):
            break
        if event != was:
            edits.append(dec.Edit(op="replace", seq=at, event=cast(Observation, event)))
        places[seq] = at
    edits += [dec.Edit(op="strike", seq=at) for at in list(old)[len(places) - 1 :]]
    for at in (dec.seq_of(edit.seq) for edit in edits if edit.seq):
        if isinstance(old[at], dec.BaseDecision) or stored.line_of(at) is None:
            return None

    new: list[tuple[Event, int | None]] = []
    if edits:
        correction = dec.RecordCorrected(by=IMPORTER, reason=_WAS_CUT, at=_now(), edits=(*edits,))
        new.append((correction, None))
    new += [(change, None) for change in _change_of_rules(stored, game)]
    for seq in range(len(places), len(game.events)):
        places[seq] = len(stored.events) + len(new)
        new.append((readdressed(game.events[seq], places), game.line_of(seq)))
    return StoredVersion(stored, new)


def with_answers(match: StoredVersion, game: Game) -> StoredVersion:
    """Also takes back what was stored as unread, if `game` is the same and leaves less unread."""
    start, *events = as_logged(match.stored.extended(event for event, _ in match.new)).events
    was = cast(GameStarted, start).unread
    unread = tuple(kind for kind in was if kind in game.start.unread)
    if unread == was or _observed(events) != _observed(game.events[1:]):
        return match
    reread = start.model_copy(update={"unread": unread, "rules": None})
    edit = dec.Edit(op="replace", seq=0, event=cast(GameStarted, reread))
    answer = dec.RecordCorrected(by=IMPORTER, reason=_WAS_ANSWERED, at=_now(), edits=(edit,))
    return StoredVersion(match.stored, [*match.new, (answer, None)])


def _observed(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if type(event) not in dec.DECISION_TYPES]


def archiving(reason: str) -> dec.GameArchived:
    return dec.GameArchived(by=IMPORTER, reason=reason, at=_now())


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def _change_of_rules(stored: Game, game: Game) -> list[dec.RulesCorrected]:
    """A longer log can show more of its rules. Rules that a person chose are left alone."""
    changes = [event for event in stored.events if isinstance(event, dec.RulesCorrected)]
    origins = (stored.start.rules_origin, game.start.rules_origin)
    if "user" in origins or any(change.by != IMPORTER for change in changes):
        return []
    rules, assumed = game.start.rules, game.start.assumed
    if rules is None or rules == (changes[-1].rules if changes else stored.start.rules):
        return []
    return [
        dec.RulesCorrected(by=IMPORTER, reason=_WAS_CUT, at=_now(), rules=rules, assumed=assumed)
    ]


def moved_to(decision: Event, places: Mapping[int, int]) -> Event | None:
    """The decision as another copy of the game would have it; None if that lacks what it names."""
    try:
        return _with_seqs(decision, places.__getitem__)
    except KeyError:
        return None


def readdressed(event: Event, places: Mapping[int, int]) -> Event:
    """A decision in a file names events by their seqs there, which a correction has shifted."""
    return _with_seqs(event, lambda seq: places.get(seq, seq))


def _with_seqs(event: Event, place_of: Callable[[int], int]) -> Event:
    if type(event) not in dec.DECISION_TYPES:
        return event

    def moved(address: Address) -> Address:
        seq, dot, edit = str(address).partition(".")
        if not seq.isdecimal():
            return address
        place = place_of(int(seq))
        return f"{place}.{edit}" if dot else place

    match event:
        case dec.RecordCorrected():
            edits = tuple(edit.model_copy(update={"seq": moved(edit.seq)}) for edit in event.edits)
            return event.model_copy(update={"edits": edits})
        case dec.DecisionWithdrawn():
            return event.model_copy(update={"seq": moved(event.seq)})
        case dec.ScoreCorrected():
            return event.model_copy(update={"hand": moved(event.hand)})
        case dec.RulingMade():
            key = (event.finding or "").split(":")
            key[1:2] = [str(moved(address)) for address in key[1:2]]
            hand = None if event.hand is None else moved(event.hand)
            return event.model_copy(update={"hand": hand, "finding": ":".join(key) or None})
    return event
