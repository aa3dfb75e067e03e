"""What one file shows for and against each cause. Small, so that it can leave a worker."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.findings import Finding
from hearts_events.explain.diagnosis.shifted_deals import DealFits
from hearts_events.spool import Spool


class Cause(NamedTuple):
    code: str
    detail: str = ""


class Suspicion(NamedTuple):
    """Findings of one game that a cause would explain, as keys with their hand numbers."""

    cause: Cause
    game: str
    findings: dict[str, int | None]
    example: str = ""
    headline: str = ""


@dataclass
class Evidence:
    """A cause is `contradicted` by a hand that it would have spoiled, and that is right."""

    suspicions: Spool[Suspicion] = field(default_factory=Spool)
    contradicted: set[Cause] = field(default_factory=set)
    hands_with_seats: int = 0
    scrambled_hands: int = 0
    deal_fits: DealFits = field(default_factory=DealFits)
    # For hearts that stay broken.
    players: tuple[str, ...] = ()
    hands_played: int = 0
    hands_with_early_leads: int = 0
    opens_with_an_early_lead: bool = False

    def suspect(
        self,
        cause: Cause,
        game: AuditedGame,
        findings: Iterable[Finding],
        example: str = "",
        headline: str = "",
    ) -> None:
        explained = {found.key: found.hand for found in findings}
        if explained or example:
            self.suspicions.append(
                Suspicion(cause, game.record.game.id, explained, example, headline)
            )

    def add_clean_hands(self, hands: int, players: tuple[str, ...]) -> None:
        if not self.hands_played:
            self.players = players
        self.hands_played += hands

    def merge(self, later: "Evidence") -> None:
        self.suspicions.extend(later.suspicions)
        self.contradicted |= later.contradicted
        self.hands_with_seats += later.hands_with_seats
        self.scrambled_hands += later.scrambled_hands
        self.deal_fits.merge(later.deal_fits)
        if not self.hands_played:
            self.players = later.players
            self.opens_with_an_early_lead = later.opens_with_an_early_lead
        self.hands_played += later.hands_played
        self.hands_with_early_leads += later.hands_with_early_leads


def with_code(findings: Iterable[Finding], *codes: str) -> list[Finding]:
    return [found for found in findings if found.code in codes]
