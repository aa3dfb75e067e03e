"""The report on one game, as the API returns it and `--json` prints it."""

from typing import Any

from pydantic import Field

from hearts_events.auditing.findings import Finding, ReportModel, Unchecked

Scores = list[int | None]


class Totals(ReportModel):
    reported: Scores | None
    computed: list[int] | None
    official: list[int] | None


class HandReport(ReportModel):
    """Reported is what the log says, computed what the cards give, official what counts.

    Each has a number a seat. `teams` has the same three with a number a team. The totals after
    the hand are official, and show the jump of one that lands exactly. `players` is given only
    in a game with a substitute.
    """

    number: int
    reported: Scores | None
    computed: list[int] | None
    official: list[int] | None
    basis: str
    address: int | str
    counted: bool = True
    shooter: int | None = None
    totals_after: list[int] | None = None
    teams: Totals | None = None
    team_totals_after: list[int] | None = None
    players: list[str] | None = None


class DecisionReport(ReportModel):
    """`status` is active, withdrawn, or stale if what it points at is no longer there."""

    seq: int
    type: str
    by: str
    reason: str
    at: str | None
    status: str
    summary: str
    access_key: str | None = None


class Repair(ReportModel):
    """A change that would make an impossible row possible. `points` is by hand number.

    With `rules`, the change is to the game's rules, and the sheet stays as it is.
    """

    hand: int
    kind: str
    message: str
    points: dict[str, list[int]]
    winners: list[int]
    last_hand: int | None
    rules: str | None = None


class GameReport(ReportModel):
    """`verdict` is clean, faulty, or partial: no finding, but something is unchecked.

    Where `readings_differ`, the hands and totals are those of just one reading of the file.
    """

    id: str
    source: str | None
    format: str
    title: str | None
    played_on: str | None
    players: list[str]
    rules: dict[str, Any]
    rules_name: str
    rules_origin: str
    assumed: list[str]
    verdict: str
    hands: list[HandReport]
    totals: Totals
    finished: bool
    winners: list[int]
    findings: list[Finding]
    unchecked: list[Unchecked]
    decisions: list[DecisionReport]
    repairs: list[Repair]
    repair_outlook: str | None
    archived: bool
    notes: list[str]
    teams: list[list[int]] = Field(default_factory=lambda: [])
    team_totals: Totals | None = None
    readings_differ: bool = False

    def players_in(self, hand: int | None) -> list[str]:
        """Who sat where in that hand. In `players`, a shared seat is named as Ann/Eve."""
        own = self.hands[hand - 1].players if hand and hand <= len(self.hands) else None
        return own or self.players
