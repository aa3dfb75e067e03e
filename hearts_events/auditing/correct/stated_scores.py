"""What follows in the record from the points and totals that decisions state.

Statements are taken in the order of their hands, so the order in which they were made matters
only within one hand.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from hearts_events.auditing.correct.record import Record
from hearts_events.auditing.cut.hand_log import HandLog, Noted, split_hands
from hearts_events.auditing.cut.logged_scores import Partial, Reported, whole_row, with_scores
from hearts_events.events.decisions import Address, Event, ScoreCorrected
from hearts_events.events.observations import ScoreReported
from hearts_events.game.ending import Row, added, carried, narrowed, subtracted


def with_stated_scores(
    record: Record, statements: Mapping[int, ScoreCorrected]
) -> tuple[Record, set[int]]:
    """The record with its scores as stated, and the seqs of the statements that fit no hand."""
    sheet = _Scores(record)
    numbers = {address: hand.number for hand in sheet.hands for address in hand.addresses}
    widths = (record.rules.players, record.rules.table.sides)
    fitting = sorted(
        (numbers[said.hand], seq)
        for seq, said in statements.items()
        if said.hand in numbers and all(len(row) in widths for row in said.rows)
    )

    def subject(place: tuple[int, int]) -> object:
        said = statements[place[1]]
        return place[0], said.points is None, said.totals is None, said.later_totals_stay

    for _, (*_, (number, seq)) in groupby(fitting, subject):  # Said again, the last word counts.
        sheet.state(number, seq, statements[seq])
    standing = frozenset(number for number, seq in fitting if statements[seq].stands)
    stale = statements.keys() - {seq for _, seq in fitting}
    return replace(sheet.as_record(), standing_rows=standing), stale


class _Scores:
    """The hands of a record, whose scores are rewritten here as each statement is taken."""

    def __init__(self, record: Record) -> None:
        self._record, self._rules = record, record.rules
        self.hands = split_hands(record)[1:]
        self._rewritten: dict[int, tuple[int, ScoreReported]] = {}  # By index, with the seq.
        self._added: dict[int, tuple[int, ScoreReported]] = {}  # By the index that it follows.
        self._unscored = {hand.number for hand in self.hands if not hand.final_scores}
        rows = [noted.event for hand in self.hands for noted in hand.scores]
        self._is_kept_in_totals = bool(rows) and not any(row.points for row in rows)
        self._seq = 0

    def state(self, number: int, seq: int, said: ScoreCorrected) -> None:
        self._seq = seq
        if said.points and said.totals:
            if self._read()[number].points != said.points:
                self._write(number, "points", said.points)
        elif said.points:
            self._state_points(number, said.points, said.later_totals_stay)
        if said.totals:
            self._state_totals(number, said.totals, said.later_totals_stay)

    def as_record(self) -> Record:
        events: list[Event] = []
        addresses: list[Address] = []
        derived: dict[Address, int] = {}
        for index, address in enumerate(self._record.addresses):
            event = self._record.events[index]
            if index in self._rewritten and self._rewritten[index][1] != event:
                derived[address], event = self._rewritten[index]
            events.append(event)
            addresses.append(address)
            if index in self._added:
                seq, row = self._added[index]
                events.append(row)
                addresses.append(f"{seq}.0")
                derived[addresses[-1]] = seq
        return replace(self._record, events=events, addresses=addresses, derived=derived)

    def _read(self) -> list[Reported]:
        """By hand number. Number 0 has the totals before the first hand."""
        start = Reported(0, None, (0,) * self._rules.players, False, (), ())
        return [start, *(hand.reported for hand in with_scores(self.hands))]

    def _state_points(self, number: int, points: Row, later_totals_stay: bool) -> None:
        was, scores = self._read(), self.hands[number - 1].final_scores
        old, before = was[number].points, whole_row(was[number - 1].totals)
        is_in_totals = self._is_kept_in_totals or was[number].from_totals
        if old == (narrowed(points, len(old)) if old and is_in_totals else points):
            return
        change = _difference(points, old)
        if any(change) and not later_totals_stay:
            if self._rules.exact_totals:
                self._carry_again(was, number, points, change)
            else:
                self._move_totals(was, number, change)
        is_in_totals &= not any(noted.event.points for noted in scores)
        if not (is_in_totals and before):
            self._write(number, "points", points)
            return
        now = self._read()[number].points
        if now is None or now != narrowed(points, len(now)):
            totals = carried(self._rules, before, points)
            self._write(number, "totals", narrowed(totals, len(was[number].totals)))

    def _state_totals(self, number: int, totals: Row, later_totals_stay: bool) -> None:
        """Only a row's own points can show that it was added to the wrong totals."""
        was, scores = self._read(), self.hands[number - 1].final_scores
        if was[number].totals == totals:
            return
        was_written = any(noted.event.totals for noted in scores)
        has_points = not any(later.from_totals for later in was[number + 1 :])
        if was_written and has_points and not later_totals_stay:
            change = _difference(totals, was[number].totals)
            if self._rules.exact_totals:
                self._carry_from(was, number + 1, totals, change, None)
            else:
                self._move_totals(was, number + 1, change)
        self._write(number, "totals", totals)

    def _move_totals(self, was: list[Reported], first: int, change: Row) -> None:
        """Moves the totals that carried the old numbers, and leaves those that did not."""
        summed, moving = was[first - 1].totals, [False] * len(change)
        for hand in self.hands[first - 1 :]:
            reported = was[hand.number]
            width = min(len(change), len(reported.totals))
            change, summed = narrowed(change, width), narrowed(summed, width)
            points = narrowed(reported.points or (None,) * width, width)
            summed = tuple(
                None if total is None or own is None else total + own
                for total, own in zip(summed, points, strict=True)
            )
            for noted in hand.final_scores:
                written = narrowed(noted.event.totals or (), width)
                for column, (total, due) in enumerate(zip(written, summed, strict=False)):
                    if total is None:
                        continue
                    if due is None or total == due:
                        moving[column] = True
                    elif total == due + change[column]:
                        moving[column] = False
                self._shift(hand, noted, [n if moving[at] else 0 for at, n in enumerate(change)])

    def _carry_again(self, was: list[Reported], number: int, points: Row, change: Row) -> None:
        before = whole_row(was[number - 1].totals)
        if before and number > 1:
            *_, (_, _, columns) = with_scores(self.hands[: number - 1])
            before = added(before, [column.owed for column in columns])
        self._carry_from(was, number, before, change, points)

    def _carry_from(
        self, was: list[Reported], first: int, totals: Row | None, change: Row, own: Row | None
    ) -> None:
        """A changed total may no longer land exactly, so that side's are worked out anew."""
        sides = self._rules.table.sides
        changed = {column % sides for column, moved in enumerate(change) if moved}
        for hand in self.hands[first - 1 :]:
            reported = was[hand.number]
            points = own if own and hand.number == first else whole_row(reported.points)
            totals = carried(self._rules, totals, points) if totals and points else None
            if totals:
                moves = enumerate(_difference(totals, reported.totals))
                change = tuple(moved if column % sides in changed else 0 for column, moved in moves)
            for noted in hand.final_scores:
                self._shift(hand, noted, change)

    def _shift(self, hand: HandLog, noted: Noted[ScoreReported], change: Sequence[int]) -> None:
        if noted.event.totals and any(change):
            totals = narrowed(noted.event.totals, len(change))
            pairs = zip(totals, narrowed(change, len(totals)), strict=True)
            self._put(hand, noted, "totals", tuple(a if a is None else a + b for a, b in pairs))

    def _write(self, number: int, kind: str, row: Row) -> None:
        hand = self.hands[number - 1]
        if not hand.final_scores:
            # On a sheet, the line that could not be read is this hand's row.
            at = hand.gaps[0].at if hand.gaps and not hand.plays else hand.stop - 1
            hand.scores.append(Noted(at, len(hand.plays), ScoreReported()))
        scores = hand.final_scores
        for noted in [each for each in scores if getattr(each.event, kind)] or scores[:1]:
            self._put(hand, noted, kind, row)

    def _put(self, hand: HandLog, noted: Noted[ScoreReported], kind: str, row: Partial) -> None:
        event = noted.event.model_copy(update={kind: row})
        hand.scores[hand.scores.index(noted)] = noted._replace(event=event)
        is_new = hand.number in self._unscored and not (hand.gaps and not hand.plays)
        (self._added if is_new else self._rewritten)[noted.at] = self._seq, event


def _difference(new: Row, old: Partial | None) -> Row:
    """Nothing is known to have changed where the old number is not known."""
    if known := whole_row(old):
        return subtracted(new, known)
    old = narrowed(old or (None,) * len(new), len(new))
    return tuple(
        0 if b is None else a - b for a, b in zip(narrowed(new, len(old)), old, strict=True)
    )
