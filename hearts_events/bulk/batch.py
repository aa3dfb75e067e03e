"""What the audits of many games add up to."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from hearts_events.adjudication.adjudicate import Adjudication
from hearts_events.adjudication.report import GameReport
from hearts_events.formats.base import Failure
from hearts_events.version import VERSION

REPORT_FORMAT = 1
_MOST_NOTES = 20


@dataclass
class Batch:
    """Keeps every faulty game's report, but only `keep` of the others (None keeps all).

    With a `sink`, the reports that are kept go there and not into `reports`.
    """

    keep: int | None = None
    sink: Callable[[GameReport], None] | None = None
    counts: Counter[str] = field(default_factory=Counter)
    findings: Counter[str] = field(default_factory=Counter)
    unchecked: Counter[str] = field(default_factory=Counter)
    reports: list[GameReport] = field(default_factory=list)
    errors: list[Failure] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)
    _others_kept: int = 0

    def add_game(self, game: Adjudication) -> None:
        self.counts["games"] += 1
        self.counts["hands"] += len(game.entries)
        self.counts[f"{game.verdict}_games"] += 1
        self.counts["decided_games"] += bool(game.corrected.decisions)
        self.counts["faulty_hands"] += len({found.hand for found in game.findings} - {None})
        self.findings.update(found.code for found in game.findings)
        self.unchecked.update({entry.what for entry in game.unchecked})
        if game.record.game.notes:
            self._note(f"{game.record.game.source}: {note}" for note in game.record.game.notes)
        if game.findings or self._has_room():
            self._keep(game.report)

    def add_clean_hands(self, games: int) -> None:
        """Games of one hand each, which need no report."""
        self.counts.update(games=games, hands=games, clean_games=games)

    def merge(self, later: "Batch") -> None:
        self.counts.update(later.counts)
        self.findings.update(later.findings)
        self.unchecked.update(later.unchecked)
        self.errors += later.errors
        self._note(later.notes)
        for report in later.reports:
            if report.findings or self._has_room():
                self._keep(report)

    def _has_room(self) -> bool:
        return self.keep is None or self._others_kept < self.keep

    def _keep(self, report: GameReport) -> None:
        self._others_kept += not report.findings
        (self.sink or self.reports.append)(report)

    def _note(self, notes: Iterable[str]) -> None:
        for note in notes:
            if len(self.notes) < _MOST_NOTES:
                self.notes[note] = None

    def as_json(self) -> dict[str, Any]:
        names = ("games", "hands", "faulty_games", "partial_games", "faulty_hands", "decided_games")
        summary: dict[str, Any] = {name: self.counts[name] for name in names}
        return {
            "report": REPORT_FORMAT,
            "version": VERSION,
            "summary": summary
            | {
                "findings": dict(sorted(self.findings.items())),
                "unchecked": dict(sorted(self.unchecked.items())),
            },
            "errors": [failure._asdict() for failure in self.errors],
            "diagnoses": [],
            "notes": list(self.notes),
            "games": [report.model_dump() for report in self.reports],
        }
