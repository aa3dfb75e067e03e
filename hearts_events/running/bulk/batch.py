"""What the audits of many games add up to."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.report.report import GameReport
from hearts_events.events.game import Game
from hearts_events.explain.diagnosis.causes import Diagnosis, diagnose, examine, examine_passed
from hearts_events.explain.diagnosis.deals import Deals
from hearts_events.explain.diagnosis.evidence import Evidence
from hearts_events.explain.diagnosis.hints import Habits, Hint
from hearts_events.explain.diagnosis.unfair_deals import dealing_hints
from hearts_events.explain.explaining import explained_report
from hearts_events.explain.house_rules import house_rules_for
from hearts_events.explain.untested import Coverage
from hearts_events.game.situations import reachable
from hearts_events.reading.base import Failure
from hearts_events.running.bulk.incomplete import Incomplete
from hearts_events.running.bulk.readings import Reading
from hearts_events.spool import Spool
from hearts_events.version import VERSION
from hearts_events.views.questions import Asked, questions_in

if TYPE_CHECKING:
    from hearts_events.running.bulk.passed import PassedGame

REPORT_FORMAT = 1
_MOST_NOTES = 20
_SAMPLE = 5


@dataclass
class Batch:
    """Keeps every faulty game's report, but only `keep` of the others (None keeps all).

    With a `sink`, the reports that are kept go there as JSON, and not into `reports`.
    `on_faulty` is told of each faulty game's report as well.
    """

    keep: int | None = None
    sink: Callable[[str], None] | None = None
    on_faulty: Callable[[GameReport], None] | None = None
    counts: Counter[str] = field(default_factory=Counter)
    # Games by source and verdict. One with something unread is also counted as `unread`.
    by_source: Counter[tuple[str, str]] = field(default_factory=Counter)
    findings: Counter[str] = field(default_factory=Counter)
    unchecked: Counter[str] = field(default_factory=Counter)
    reports: Spool[GameReport] = field(default_factory=Spool)
    # A worker that keeps every report for a sink writes them here, and keeps only the faulty ones.
    written: list[str] | None = None
    errors: list[Failure] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)
    readings: dict[str, Reading] = field(default_factory=dict)
    questions: dict[object, Asked] = field(default_factory=dict)
    incomplete: Incomplete = field(default_factory=Incomplete)
    coverage: Coverage = field(default_factory=Coverage)
    deals: Deals = field(default_factory=Deals)
    # Some faulty games whose rules were assumed, and other rules that fit such games better.
    sample: list[AuditedGame] = field(default_factory=list)
    other_rules: Diagnosis | None = None
    _habits: Habits = field(default_factory=Habits)
    _evidence: dict[str | None, Evidence] = field(default_factory=dict)
    _others_kept: int = 0

    def add_game(self, game: AuditedGame) -> None:
        self._count(game.record.game, game.verdict, 1, len(game.entries))
        self.counts["decided_games"] += bool(game.corrected.decisions)
        self.counts["faulty_hands"] += len({found.hand for found in game.findings} - {None})
        self.findings.update(found.code for found in game.findings)
        self.unchecked.update({entry.what for entry in game.unchecked})
        questions = {
            each.key: each for each in questions_in(game.record.game.source, game.unchecked)
        }
        self.counts["unread_games"] += bool(questions)
        if questions:
            self.by_source[game.record.game.source or "", "unread"] += 1
        self._ask(questions.values())
        self.incomplete.add(
            game.record.game,
            game.record.rules,
            is_scored=any(entry.log.scores for entry in game.folded)
            or any(part.is_reported for part in game.parts),
            is_over=bool(game.ending.winners),
        )
        house_rules = house_rules_for(game)
        if game.findings or self.has_room():
            self._keep(explained_report(game, house_rules))
        self.coverage.observe(game)
        if game.record.game.rivals and not game.findings:
            return  # What only one reading shows is no evidence.
        examine(game, house_rules, self._evidence_of(game.record.game.source))
        self._habits.observe(game)
        self.deals.observe(game)
        if game.findings and game.corrected.rules_origin == "assumed":
            self.sample = [*self.sample, game][:_SAMPLE]

    def add_passed(self, passed: "PassedGame") -> None:
        self._count(passed.game, "clean", 1, len(passed.run))
        self.incomplete.add(
            passed.game,
            passed.game.rules,
            is_scored=passed.run.is_reported,
            is_over=bool(passed.check["winners"]),
        )
        if self.has_room():
            self._keep(passed.report)
        evidence = self._evidence_of(passed.game.source)
        evidence.add_clean_hands(len(passed.run), passed.game.players)
        examine_passed(passed.run, evidence)
        if passed.choices.any():
            self._habits.add(passed.choices.tolist())
        self.coverage.add(reachable(passed.game.rules), int(passed.check["found"]))
        if self.deals.room:
            self.deals.add(
                passed.game, passed.game.rules, passed.run.deals(passed.game.line_of(0) or 0)
            )

    def _count(self, game: Game, verdict: str, games: int, hands: int) -> None:
        self.counts["games"] += games
        self.counts["hands"] += hands
        self.counts[f"{verdict}_games"] += games
        self.by_source[game.source or "", verdict] += games
        if game.messages or game.unused or (game.source or "") not in self.readings:
            self.add_reading(Reading.of(game))
        if game.notes:
            self._note(f"{game.source}: {note}" for note in game.notes)

    def _ask(self, questions: Iterable[Asked]) -> None:
        for asked in questions:
            self.questions.setdefault(asked.key, replace(asked, games=0)).games += asked.games

    def add_reading(self, reading: Reading) -> None:
        blank = Reading(reading.source, reading.format, reading.encoding)
        self.readings.setdefault(reading.source, blank).merge(reading)

    def add_clean_hands(self, like: Game, games: int, found: int, deals: bytes) -> None:
        """Games of one hand each, which need no report."""
        self._count(like, "clean", games, games)
        self.incomplete.add_unscored(like, games)
        self._evidence_of(like.source).add_clean_hands(games, like.players)
        self.coverage.add(reachable(like.rules), found)
        self.deals.add(like, like.rules, deals)

    def looking_for(self, game: Game) -> tuple[int, int]:
        """The choices that are still worth counting, and the situations that are not yet seen."""
        return self._habits.watched(game.rules, game.format), self.coverage.sought(game.rules)

    def merge(self, later: "Batch") -> None:
        self.counts.update(later.counts)
        self.by_source.update(later.by_source)
        self.findings.update(later.findings)
        self.unchecked.update(later.unchecked)
        self.errors += later.errors
        self._note(later.notes)
        self._ask(later.questions.values())
        self.incomplete.merge(later.incomplete)
        for reading in later.readings.values():
            self.add_reading(reading)
        self.sample = [*self.sample, *later.sample][:_SAMPLE]
        self._habits.add(later._habits.counts)
        self.coverage.add(later.coverage.possible, later.coverage.seen)
        self.deals.merge(later.deals)
        for source, evidence in later._evidence.items():
            self._evidence_of(source).merge(evidence)
        for report in later.reports:
            if later.written is not None:
                self._tell_of(report)
            elif report.findings or self.has_room():
                self._keep(report)
        for text in later.written or ():
            assert self.sink
            self.sink(text)

    def diagnoses(self) -> list[Diagnosis]:
        return diagnose(self._evidence.values(), self.other_rules)

    def hints(self) -> list[Hint]:
        return [*self._habits.hints(), *dealing_hints(self.deals)]

    def _evidence_of(self, source: str | None) -> Evidence:
        if source not in self._evidence:
            # A clean file is forgotten once it is over, unless it began in an earlier batch.
            last = next(reversed(self._evidence), None)
            if len(self._evidence) > 1 and not self._evidence[last].suspicions:
                del self._evidence[last]
            self._evidence[source] = Evidence()
        return self._evidence[source]

    def room(self) -> int | None:
        """How many more reports of games with no finding will be kept."""
        return None if self.keep is None else self.keep - self._others_kept

    def has_room(self) -> bool:
        return self.room() != 0

    def _keep(self, report: GameReport) -> None:
        self._others_kept += not report.findings
        self._tell_of(report)
        if self.sink:
            self.sink(report.model_dump_json())
        elif self.written is None:
            self.reports.append(report)
        else:
            self.written.append(report.model_dump_json())
            self.reports.extend([report] if report.findings else [])

    def _tell_of(self, report: GameReport) -> None:
        if self.on_faulty and report.findings:
            self.on_faulty(report)

    def _note(self, notes: Iterable[str]) -> None:
        for note in notes:
            if len(self.notes) < _MOST_NOTES:
                self.notes[note] = None

    def as_json(self) -> dict[str, Any]:
        names = ("games", "hands", "faulty_games", "partial_games", "faulty_hands", "decided_games")
        summary: dict[str, Any] = {name: self.counts[name] for name in (*names, "unread_games")}
        return {
            "report": REPORT_FORMAT,
            "version": VERSION,
            "summary": summary
            | {
                "findings": dict(sorted(self.findings.items())),
                "unchecked": dict(sorted(self.unchecked.items())),
            },
            "errors": [failure.as_json() for failure in self.errors],
            "questions": [asdict(asked) for asked in self.questions.values()],
            "diagnoses": [diagnosis.model_dump() for diagnosis in self.diagnoses()],
            "hints": [hint.model_dump() for hint in self.hints()],
            "untested": [
                {"code": each.code, "message": each.message} for each in self.coverage.untested()
            ],
            "notes": list(self.notes),
            "readings": [reading.as_json() for reading in self.readings.values() if reading.source],
            "games": [report.model_dump() for report in self.reports],
        }
