"""What the passes come to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from hearts_events.auditing.correct.corrections import Corrected
from hearts_events.auditing.correct.record import Record
from hearts_events.auditing.cut.clock import Clock
from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.auditing.end import Ending
from hearts_events.auditing.findings import Finding, Unchecked, Verdict
from hearts_events.auditing.score.ledger import HandResult, Tally
from hearts_events.auditing.screen.stretches import folded, stretches
from hearts_events.events.decisions import Address, GameArchived
from hearts_events.game.ending import Row

if TYPE_CHECKING:
    from hearts_events.auditing.screen.screening import Part


@dataclass(frozen=True)
class AuditedGame:
    """All that was worked out about a game.

    `settled` is the tally of the hands that no later observation can change, and `tally` of all.
    `parts` are the runs of hands that the kernel has passed, which are in `entries` too.
    """

    corrected: Corrected
    before_play: HandLog
    entries: list[HandResult]
    settled: Tally
    tally: Tally
    ending: Ending
    clock: Clock
    findings: list[Finding]
    unchecked: list[Unchecked]
    stale: set[int]
    parts: Sequence["Part"] = ()

    @cached_property
    def folded(self) -> list[HandResult]:
        return folded(self.entries, self.parts)

    def stretches(self) -> Iterator["HandResult | Part"]:
        return stretches(self.entries, self.parts)

    @property
    def record(self) -> Record:
        return self.corrected.record

    @property
    def verdict(self) -> str:
        return Verdict(self.findings, self.unchecked).word

    @property
    def counted(self) -> list[HandResult]:
        counted = self.entries[: self.ending.counted]
        return counted[:-1] if counted and counted[-1].under_way else counted

    @property
    def hands_in(self) -> int:
        """The number of the last hand that is not half played."""
        return len(self.entries) - any(entry.under_way for entry in self.entries[-1:])

    @property
    def official_totals(self) -> Row | None:
        counted = self.counted
        return counted[-1].official_totals if counted else (0,) * self.record.rules.players

    @property
    def archived(self) -> bool:
        return any(isinstance(each, GameArchived) for each in self.corrected.in_force().values())

    def in_hand(self, number: int) -> "AuditedGame":
        """The same game, with each seat named after whoever had it in this hand."""
        if not self.record.shared_seats:
            return self
        return replace(self, corrected=self.corrected._replace(record=self.record.in_hand(number)))

    @cached_property
    def hand_numbers(self) -> dict[Address, int]:
        return {self.record.addresses[e.log.start]: e.log.number for e in self.entries}
