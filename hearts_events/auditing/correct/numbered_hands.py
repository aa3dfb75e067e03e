"""Endings and substitutions, which name a hand by its number, as it may not be dealt yet.

The number is the one that its maker saw. If a correction then adds or strikes an earlier hand, the
decision stays with its hand. The pad's undo moves nothing, as the hand is then entered again.
"""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from typing import NamedTuple

from hearts_events.auditing.correct.editing import EditedEvents, Place, withdrawals
from hearts_events.auditing.correct.record import Record
from hearts_events.auditing.correct.seating import Seating
from hearts_events.auditing.cut.hand_log import split_hands
from hearts_events.events import decisions as dec


class _Hands(NamedTuple):
    """The place of each hand's first event, and of its last."""

    starts: list[Place]
    ends: list[Place]


class NumberedHands:
    def __init__(
        self, record: Record, decisions: dict[int, dec.Decision], withdrawn: set[int]
    ) -> None:
        self._record, self._decisions, self._withdrawn = record, decisions, withdrawn
        self._now = len(record.game.events)
        self._cut: dict[frozenset[int], _Hands] = {}

    def endings(self) -> dict[int, int]:
        """By seq, the hand after which each ends the game, or 0 if it names none that is left."""
        return {
            seq: self._last_hand(seq, each.last_hand) if each.last_hand else 0
            for seq, each in self._decisions.items()
            if dec.is_an_ending(each) and seq not in self._withdrawn
        }

    def seating(self) -> Seating:
        names: dict[int, str] = {}
        for seq, each in self._in_force_at(self._now).items():
            if isinstance(each, dec.PlayerSubstituted):
                names[seq] = each.player
            elif isinstance(each, dec.DetailsCorrected) and each.substitutes:
                seated = self._substitutions_at(seq)
                for renamed in each.substitutes:
                    if made := seated.get((renamed.from_hand, renamed.seat)):
                        names[made] = renamed.player
        seated = self._substitutions_at(self._now) if names else {}
        return Seating(self._record.players, {at: names[seated[at]] for at in sorted(seated)})

    def moved(self) -> dict[int, int]:
        """By seq, the numbers that are no longer as they were given."""
        numbers: dict[int, tuple[int, int]] = {}
        for seq, each in self._in_force_at(self._now).items():
            if isinstance(each, dec.PlayerSubstituted):
                numbers[seq] = each.from_hand, self._first_hand(seq, each.from_hand, self._now)
            elif dec.is_an_ending(each) and each.last_hand:
                numbers[seq] = each.last_hand, self._last_hand(seq, each.last_hand)
        return {seq: now for seq, (given, now) in numbers.items() if now != given}

    def _substitutions_at(self, when: int) -> dict[tuple[int, int], int]:
        """Their seqs, by their first hand as it was numbered then, and their seat."""
        made = {
            seq: each
            for seq, each in self._in_force_at(when).items()
            if isinstance(each, dec.PlayerSubstituted) and each.seat < len(self._record.players)
        }
        order = list(made)
        if len({self._corrections_at(seq) for seq in (*made, when)}) > 1:
            # If all of a substitute's hands are struck, the one who came after has the seat.
            order.sort(key=lambda seq: self._start_of(seq, made[seq].from_hand))
        return {
            (self._first_hand(seq, made[seq].from_hand, when), made[seq].seat): seq for seq in order
        }

    def _start_of(self, seq: int, number: int) -> Place:
        starts = self._hands_at(seq).starts
        return starts[number - 1] if number <= len(starts) else (self._now, number - len(starts))

    def _first_hand(self, seq: int, number: int, when: int) -> int:
        if self._corrections_at(seq) == self._corrections_at(when):
            return number
        still_to_come = max(1, number - len(self._hands_at(seq).starts))
        return bisect_left(self._hands_at(when).ends, self._start_of(seq, number)) + still_to_come

    def _last_hand(self, seq: int, number: int) -> int:
        if self._corrections_at(seq) == self._corrections_at(self._now):
            return number
        then, now = self._hands_at(seq), self._hands_at(self._now)
        if number > len(then.ends):
            return number + len(now.ends) - len(then.ends)
        return bisect_right(now.starts, then.ends[number - 1])

    def _in_force_at(self, when: int) -> dict[int, dec.Decision]:
        made = {seq: each for seq, each in self._decisions.items() if seq < when}
        withdrawn = self._withdrawn if when == self._now else withdrawals(made)[0]
        return {seq: each for seq, each in made.items() if seq not in withdrawn}

    def _corrections_at(self, when: int) -> frozenset[int]:
        """Those in force then, and the pad's since."""
        then = self._in_force_at(when)
        return frozenset(
            seq
            for seq, each in self._decisions.items()
            if isinstance(each, dec.RecordCorrected)
            if seq in then
            or (seq > when and each.by == dec.SCOREKEEPER and seq not in self._withdrawn)
        )

    def _hands_at(self, when: int) -> _Hands:
        """With all that has been played since."""
        corrections = self._corrections_at(when)
        if corrections not in self._cut:
            edited = EditedEvents()
            for seq, event in enumerate(self._record.game.events):
                if seq not in self._decisions:
                    edited.put(seq, event, (seq,))
                elif (
                    seq in corrections
                    and isinstance(event, dec.RecordCorrected)
                    and edited.can_take(event.edits, len(self._record.players))
                ):
                    edited.apply(seq, event.edits)
            order, events = edited.in_order()
            hands = split_hands(replace(self._record, events=events, addresses=order))[1:]
            self._cut[corrections] = _Hands(
                starts=[edited.places[order[hand.start]] for hand in hands],
                ends=[edited.places[order[hand.stop - 1]] for hand in hands],
            )
        return self._cut[corrections]
