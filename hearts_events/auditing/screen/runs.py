"""Hands in a row that the kernel has passed, and what they come to."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hearts_events.auditing.cut.logged_scores import Partial, RunningTotal
from hearts_events.auditing.score.ledger import Outcome, Tally, queen_in
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.points import Haul
from hearts_events.game.ending import Row, added
from hearts_events.kernel import checking
from hearts_events.kernel.records import Integers, Records
from hearts_events.rules.model import Rules


@dataclass
class Run:
    """`results` and `rows` are the kernel's, and `before` the tally of all earlier hands.

    Each hand is played out and has no finding. Either all have a score in the log, or none has.
    An `index` counts the run's own hands, from 0.
    """

    rules: Rules
    before: Tally
    results: Records
    rows: Integers

    def __len__(self) -> int:
        return len(self.results)

    @property
    def numbers(self) -> range:
        return range(self.before.played + 1, self.before.played + 1 + len(self))

    @cached_property
    def is_reported(self) -> bool:
        return bool(self.results["is_reported"][0])

    def each(self, name: str) -> list[Any]:
        """One field of every hand's result."""
        return list(self.results[name].tolist())

    def each_row(self, kind: int) -> list[Row]:
        return list(zip(*self.rows[:, kind].T.tolist(), strict=True))

    def row(self, index: int, kind: int) -> Row:
        return tuple(self.rows[index, kind].tolist())

    @cached_property
    def points(self) -> list[Row]:
        return self.each_row(checking.POINTS)

    def outcomes(self) -> Iterator[Outcome]:
        shooters = (None if seat < 0 else seat for seat in self.each("shooter"))
        queens = map(queen_in, self.each_row(checking.TAKEN))
        return map(Outcome, self.numbers, self.points, shooters, queens)

    def haul(self, index: int) -> Haul:
        taken, tricks = self.row(index, checking.TAKEN), self.row(index, checking.TRICKS)
        return Haul(taken, tricks, bool(self.results["ace_exposed"][index]))

    def shooter(self, index: int) -> int | None:
        return None if (seat := int(self.results["shooter"][index])) < 0 else seat

    def standing(self, index: int, totals: Row | None) -> Standing | None:
        """The game as that hand is scored, given the totals before it."""
        time_up = bool(self.results["time_up"][index])
        return Standing(totals, self.before.played + index, time_up) if totals else None

    def offsets(self) -> Iterator[int | None]:
        """Of each hand's pass; None where the log leaves it out."""
        passes = zip(self.each("offset"), self.each("left_out"), strict=True)
        return (None if left_out == checking.WHOLE_PASS else offset for offset, left_out in passes)

    def deals(self, line: int) -> bytes:
        """The rows that `Deals` keeps."""
        dealt, taken = (self.rows[:, kind].tolist() for kind in (checking.DEALT, checking.TAKEN))
        rows = array("q")
        for number, cards, tricks in zip(self.numbers, dealt, taken, strict=True):
            rows.fromlist([line, number, *cards, *tricks] if cards[0] else [])
        return rows.tobytes()

    def shown_and_played(self) -> Iterator[tuple[Row, Row]]:
        """For each hand, the cards that the log shows each seat to be dealt, and to play."""
        return zip(self.each_row(checking.SHOWN), self.each_row(checking.PLAYED), strict=True)

    def official_totals(self, index: int) -> Row | None:
        """After that hand, as are the other totals. Index -1 is for those before the run."""
        if self.before.unscored:
            return None
        return self.before.known if index < 0 else self.row(index, checking.TOTALS)

    def each_official_total(self) -> Sequence[Row | None]:
        return [None] * len(self) if self.before.unscored else self.each_row(checking.TOTALS)

    def table_totals(self, index: int) -> Row | None:
        if index < 0 or self.before.table is None:
            return self.before.table
        return self.row(index, checking.AT_TABLE)

    def reported_totals(self, index: int) -> Partial:
        if not self.is_reported:
            return (None,) * self.rules.players
        return tuple(None if each.without_a_row else each.total for each in self._columns(index))

    def tally_after(self, index: int) -> Tally:
        before = self.before
        if index < 0:
            return before
        return before._replace(
            columns=self._columns(index),
            known=self.official_totals(index) or added(before.known, self._points_up_to(index)),
            table=self.table_totals(index),
            passes=before.passes + index + 1,
            played=before.played + index + 1,
        )

    def _columns(self, index: int) -> tuple[RunningTotal, ...]:
        columns = self.before.columns
        if not self.is_reported:
            hands = (2 << index) - 1 << self.numbers[0]
            return tuple(c._replace(without_a_row=c.without_a_row | hands) for c in columns)
        totals = self.row(index, checking.AT_TABLE)
        if any(column.without_a_row for column in columns):  # No jump of a total is known then.
            totals = added([column.total for column in columns], self._points_up_to(index))
        return tuple(
            RunningTotal(total, total, column.without_a_row)
            for total, column in zip(totals, columns, strict=True)
        )

    def _points_up_to(self, index: int) -> list[int]:
        return list(self._running_points[index].tolist())

    @cached_property
    def _running_points(self) -> Integers:
        return self.rows[:, checking.POINTS].cumsum(axis=0)
