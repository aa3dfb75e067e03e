"""The report on one game, as the API returns it and `--json` prints it."""

from typing import Any

from hearts_events.auditing.findings import Finding, ReportModel, Unchecked

Scores = list[int | None]


class HandReport(ReportModel):
    """Reported is what the log says, computed what the cards give, official what counts."""

    number: int
    reported: Scores | None
    computed: list[int] | None
    official: list[int] | None
    basis: str
    address: int | str
    counted: bool = True
    shooter: int | None = None


class Totals(ReportModel):
    reported: Scores | None
    computed: list[int] | None
    official: list[int] | None


class DecisionReport(ReportModel):
    """`status` is active, withdrawn, or stale if what it points at is no longer there."""

    seq: int
    type: str
    by: str
    reason: str
    at: str | None
    status: str
    summary: str


class Repair(ReportModel):
    """A change that would make an impossible row possible. `points` is by hand number."""

    hand: int
    kind: str
    message: str
    points: dict[str, list[int]]
    winners: list[int]
    last_hand: int | None


class GameReport(ReportModel):
    """`verdict` is clean, faulty, or partial: no finding, but something is unchecked."""

    id: str
    source: str | None
    format: str
    title: str | None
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
