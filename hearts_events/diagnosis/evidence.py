"""What one file shows for and against each cause. Small, so that it can leave a worker."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from hearts_events.adjudication.adjudicate import Adjudication
from hearts_events.checks.findings import Finding


class Cause(NamedTuple):
    code: str
    detail: str = ""


class Suspicion(NamedTuple):
    """Findings of one game that a cause would explain, as keys with their hand numbers."""

    cause: Cause
    game: str
    findings: dict[str, int | None]
    example: str = ""


@dataclass
class Evidence:
    """A cause is `contradicted` by a hand that it would have spoiled, and that is right."""

    suspicions: list[Suspicion] = field(default_factory=list)
    contradicted: set[Cause] = field(default_factory=set)
    hands_with_seats: int = 0
    scrambled_hands: int = 0

    def suspect(
        self, cause: Cause, game: Adjudication, findings: Iterable[Finding], example: str = ""
    ) -> None:
        explained = {found.key: found.hand for found in findings}
        if explained or example:
            self.suspicions.append(Suspicion(cause, game.record.game.id, explained, example))

    def merge(self, later: "Evidence") -> None:
        self.suspicions += later.suspicions
        self.contradicted |= later.contradicted
        self.hands_with_seats += later.hands_with_seats
        self.scrambled_hands += later.scrambled_hands


def with_code(findings: Iterable[Finding], *codes: str) -> list[Finding]:
    return [found for found in findings if found.code in codes]
