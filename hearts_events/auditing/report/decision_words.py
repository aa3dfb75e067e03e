"""Each decision in a sentence that names the players, and says what it changed at the time."""

import re
from bisect import bisect_right, insort
from collections.abc import Sequence
from typing import NamedTuple

from hearts_events.auditing.correct.corrections import Corrected, apply_corrections
from hearts_events.auditing.correct.editing import EditedEvents, Place
from hearts_events.auditing.correct.record import Record
from hearts_events.auditing.correct.seating import Seating
from hearts_events.auditing.cut.hand_log import split_hands
from hearts_events.auditing.cut.logged_scores import whole_row, with_scores
from hearts_events.auditing.findings import NOUNS
from hearts_events.errors import RulesError
from hearts_events.events import decisions as dec
from hearts_events.events.decisions import Address, Event
from hearts_events.events.descriptions import describe
from hearts_events.events.observations import GameStarted, HandDealt, ScoreReported
from hearts_events.game.ending import added, subtracted
from hearts_events.rules.model import Rules
from hearts_events.rules.words import rules_in_words
from hearts_events.wording import by_name, column_names, count, day_in_words, listing

_EDITS_TOLD = 3
_EVENTS_BACK = 200  # How far to look for the totals of the hand before.


class _Edited(NamedTuple):
    hand: int
    old: Event | None
    new: Event | None
    totals_before: Sequence[int | None] | None


class _Story(EditedEvents):
    """The record as each decision found it, and where its hands began."""

    def __init__(self) -> None:
        super().__init__()
        self._deals: list[Place] = []

    def put(self, address: Address, event: Event | None, place: Place = ()) -> None:
        if isinstance(self.events.get(address), HandDealt):
            self._deals.remove(self.places[address])
        super().put(address, event, place)
        if isinstance(event, HandDealt):
            insort(self._deals, self.places[address])

    def hand_of(self, address: Address) -> int:
        return max(1, bisect_right(self._deals, self.places.get(address, ())))

    def edited(self, edit: dec.Edit) -> _Edited:
        old = None if edit.op == "insert" else self.events.get(edit.seq)
        hand = self.hand_of(edit.seq) + (edit.op == "insert" and isinstance(edit.event, HandDealt))
        return _Edited(hand, old, edit.event, self._totals_before(edit.seq) if old else None)

    def _totals_before(self, address: Address) -> Sequence[int | None] | None:
        hand, now = self.hand_of(address), self.events[address]
        if not isinstance(now, ScoreReported) or not now.totals or not isinstance(address, int):
            return None
        for earlier in range(address - 1, max(0, address - _EVENTS_BACK), -1):
            event = self.events.get(earlier)
            if isinstance(event, ScoreReported) and self.hand_of(earlier) == hand - 1:
                return event.totals
        return [0] * len(now.totals) if hand == 1 else None


def summaries_of(corrected: Corrected) -> dict[int, str]:
    """By seq."""
    story, seating = _Story(), corrected.record.seating
    said: dict[int, str] = {}
    for seq, event in enumerate(corrected.record.game.events if corrected.decisions else ()):
        match event:
            case dec.RecordCorrected():
                edits = [story.edited(edit) for edit in event.edits]
                said[seq] = _correction(edits, seating.in_hand(edits[0].hand))
                if seq not in corrected.withdrawn and seq not in corrected.stale:
                    story.apply(seq, event.edits)
            case dec.ScoreCorrected():
                then = apply_corrections(corrected.record.game.as_of(seq - 1)).record
                said[seq] = _new_score(event, then, seating.in_hand(story.hand_of(event.hand)))
            case dec.RulesCorrected():
                said[seq] = _new_rules(event)
            case dec.DetailsCorrected():
                said[seq] = _new_details(event, _seating_before(corrected, seq))
            case dec.PlayerSubstituted():
                said[seq] = _substitution(event, _seating_before(corrected, seq))
            case dec.RulingMade(action="end"):
                hand = f"hand {event.last_hand}" if event.last_hand else "a hand that is not named"
                said[seq] = f"The game ends after {hand}"
            case dec.RulingMade():
                said[seq] = _ruling(event, story, seating)
            case dec.DecisionWithdrawn():
                said[seq] = f"Withdrawn: {said.get(event.seq, 'a decision that was never made')}"
            case dec.GameArchived():
                said[seq] = "The game is archived"
            case _:
                story.put(seq, event, (seq,))
        if number := corrected.moved.get(seq):
            said[seq] += f" (now hand {number})"
    return said


def _correction(edits: list[_Edited], players: Sequence[str]) -> str:
    if all(isinstance(e.old, ScoreReported) and isinstance(e.new, ScoreReported) for e in edits):
        if said := _score_changes(edits, players):
            return said
    elif isinstance(edits[0].old, HandDealt) and not any(edit.new for edit in edits):
        struck = [_told(edit.old, players) for edit in edits[1:2] if edit.old]
        if len(edits) < _EDITS_TOLD:
            return f"Hand {edits[0].hand} is struck out" + "".join(f" ({s})" for s in struck)
    told = [_edit(edit, players) for edit in edits[:_EDITS_TOLD]]
    more = [f"and {count(len(edits) - len(told), 'more change')}"] * (len(edits) > len(told))
    said = "; ".join([*told, *more])
    return said[0].upper() + said[1:]


def _told(event: Event, players: Sequence[str]) -> str:
    if isinstance(event, ScoreReported) and (row := event.points or event.totals):
        return "totals " * (not event.points) + by_name(column_names(players, len(row)), row)
    return describe(event, players)


def _edit(edit: _Edited, players: Sequence[str]) -> str:
    old, new = (event and f"“{_told(event, players)}”" for event in (edit.old, edit.new))
    if isinstance(edit.new, GameStarted):
        return f"the players are now {listing(edit.new.players)}"
    if old and new:
        return f"in hand {edit.hand}, {old} becomes {new}"
    return f"in hand {edit.hand}, " + (
        f"{new} is added" if new else f"{old or 'a line'} is struck out"
    )


def _score_changes(edits: list[_Edited], players: Sequence[str]) -> str:
    """A changed hand moves every later total, which is one change and is told as one."""
    first, last = edits[0], edits[-1]
    points, totals = _moved(first, "points", players), _moved(last, "totals", players)
    if not points and first.hand < last.hand and (earlier := first.totals_before):
        before = dict(zip(column_names(players, len(earlier)), earlier, strict=True))
        points = {
            name: (old - was, new - was)
            for name, (old, new) in _moved(first, "totals", players).items()
            if old is not None and new is not None and (was := before.get(name)) is not None
        }
    if not points:
        changes = (f"{name}'s from {_from_to(*pair)}" for name, pair in totals.items())
        hands = (
            f"hand {last.hand}" if first.hand == last.hand else f"hands {first.hand} to {last.hand}"
        )
        if len(totals) == 1 and first.hand == last.hand:
            ((name, pair),) = totals.items()
            return f"{name}'s total after {hands} changes from {_from_to(*pair)}"
        return f"The totals after {hands} change: {listing(changes)}" if totals else ""
    if len(points) == 1:
        ((name, pair),) = points.items()
        total = f", and the total from {_from_to(*totals[name])}" if name in totals else ""
        return f"{name}'s hand {first.hand} changes from {_from_to(*pair)}{total}"
    changes = (f"{name} from {_from_to(*pair)}" for name, pair in points.items())
    return f"Hand {first.hand} changes for {listing(changes)}" + "; the totals follow" * bool(
        totals
    )


def _moved(
    edit: _Edited, kind: str, players: Sequence[str]
) -> dict[str, tuple[int | None, int | None]]:
    new = getattr(edit.new, kind) or ()
    old = getattr(edit.old, kind) or [None] * len(new)
    columns = zip(column_names(players, len(new)), old, new, strict=False)
    return {name: (a, b) for name, a, b in columns if a != b}


def _from_to(old: int | None, new: int | None) -> str:
    return " to ".join("blank" if number is None else str(number) for number in (old, new))


def _new_score(event: dec.ScoreCorrected, then: Record, players: Sequence[str]) -> str:
    hands = split_hands(then)[1:]
    number = next((hand.number for hand in hands if event.hand in hand.addresses), None)
    if number is None:
        return "A score is given for a hand that is not in the record"
    was = list(with_scores(hands[:number]))[-1].reported
    points, totals = event.points, event.totals
    if points and not totals and event.later_totals_stay and was.from_totals:
        old_points, old_totals = whole_row(was.points), whole_row(was.totals)
        if old_points and old_totals:
            totals = added(old_totals, subtracted(points, old_points))
            points = None
    said = []
    if points:
        row = _row_change(
            was.points, points, players, f"hand {number}", f"Hand {number}", ("is", "changes")
        )
        follow = any(noted.event.totals for hand in hands[number - 1 :] for noted in hand.scores)
        moved = follow and was.points not in (None, points) and not totals
        said.append(row + "; the totals follow" * moved)
    if totals:
        one, several = f"total after hand {number}", f"The totals after hand {number}"
        said.append(_row_change(was.totals, totals, players, one, several, ("are", "change")))
    return ". ".join(said) + ", whatever the cards give" * event.stands


def _row_change(
    old: Sequence[int | None] | None,
    new: Sequence[int],
    players: Sequence[str],
    one: str,
    several: str,
    verbs: tuple[str, str],
) -> str:
    """`one` and `several` name the row, for a change to one player's number and to several."""
    names, (is_now, changes) = column_names(players, len(new)), verbs
    columns = zip(names, old, new, strict=True) if old and len(old) == len(new) else ()
    moved = [(name, _from_to(a, b)) for name, a, b in columns if a != b]
    if not moved:
        return f"{several} {is_now} {by_name(names, new)}"
    if len(moved) == 1:
        return f"{moved[0][0]}'s {one} changes from {moved[0][1]}"
    return f"{several} {changes} for {listing(f'{name} from {span}' for name, span in moved)}"


def _seating_before(corrected: Corrected, seq: int) -> Seating:
    return apply_corrections(corrected.record.game.as_of(seq - 1)).record.seating


def _substitution(event: dec.PlayerSubstituted, then: Seating) -> str:
    names = dict(enumerate(then.in_hand(event.from_hand)))
    seat = f"{names[event.seat]}'s seat" if event.seat in names else "a seat that is not there"
    return f"{event.player} takes {seat} from hand {event.from_hand}"


def _new_details(event: dec.DetailsCorrected, then: Seating) -> str:
    pairs = list(zip(then.starters, event.players, strict=False))
    for each in event.substitutes:
        pairs.append(
            (then.substitutes.get((each.from_hand, each.seat), "A substitute"), each.player)
        )
    said = [f"{old} is now called {new}" for old, new in dict.fromkeys(pairs) if new]
    if event.played_on:
        said.append(f"the game was played on {day_in_words(event.played_on)}")
    if event.title is not None:
        said.append(f"the title is now “{event.title}”" if event.title else "the title is removed")
    return re.sub("^the ", "The ", listing(said)) or "Nothing changes"


def _new_rules(event: dec.RulesCorrected) -> str:
    try:
        return f"The rules are now: {rules_in_words(Rules.parse(event.rules))}"
    except RulesError:
        return "The rules are changed to ones that this release does not know"


def _ruling(ruling: dec.RulingMade, story: _Story, seating: Seating) -> str:
    code, _, rest = (ruling.finding or "").partition(":")
    address = rest.partition(":")[0]
    place = ruling.hand or (int(address) if address.isdecimal() else address)
    hand, players = f"hand {story.hand_of(place)}", seating.in_hand(story.hand_of(place))
    subject = f"the {NOUNS[code]} in {hand}" if code in NOUNS else hand
    if ruling.action == "stand":
        return f"{subject[0].upper()}{subject[1:]} stands, with no penalty"
    if ruling.action == "adjust":
        changes = (
            f"{name} gets {count(abs(n), 'point')} {'more' if n > 0 else 'fewer'}"
            for name, n in zip(players, ruling.adjust or (), strict=False)
            if n
        )
        return f"For {subject}, {listing(changes)}"
    if ruling.action == "void":
        passing = "the pass moves on" if ruling.pass_moves_on else "its pass is repeated"
        return f"{hand.capitalize()} does not count, and {passing}"
    known = ruling.seat is not None and ruling.seat < len(players)
    offender = players[ruling.seat or 0] if known else "the offender"
    penalty = (
        "all of the hand's points" if ruling.penalty is None else count(ruling.penalty, "point")
    )
    return f"For {subject}, {offender} takes {penalty} and the others {ruling.others}"
