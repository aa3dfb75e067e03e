"""One game from its events to its report."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

from hearts_events.auditing.clock import Clock
from hearts_events.auditing.corrections import Corrected, apply_corrections
from hearts_events.auditing.findings import Finding, Unchecked
from hearts_events.auditing.game_end import EndCheck, Ending
from hearts_events.auditing.hand_log import split_hands
from hearts_events.auditing.ledger import HandResult, Ledger
from hearts_events.auditing.record import Record
from hearts_events.auditing.repairs import RepairSearch
from hearts_events.auditing.report import DecisionReport, GameReport, HandReport, Totals
from hearts_events.auditing.rulings import Rulings
from hearts_events.events.decisions import Address, GameArchived
from hearts_events.events.descriptions import describe
from hearts_events.events.game import Game
from hearts_events.game.ending import Row, added, has_limit

_UNREAD = {
    kind: Unchecked(hand=None, what=what, why=f"the log seems to {claim}, which were not read")
    for kind, what, claim in (
        ("play", "play", "have more plays"),
        ("trick_winner", "play", "name the winners of tricks"),
        ("score", "score", "give scores"),
        ("winner", "end", "name the winners of games"),
    )
}


@dataclass(frozen=True)
class AuditedGame:
    """All that was worked out about a game. `report` is the part that is published."""

    corrected: Corrected
    entries: list[HandResult]
    ending: Ending
    clock: Clock
    findings: list[Finding]
    unchecked: list[Unchecked]
    stale: set[int]

    @property
    def record(self) -> Record:
        return self.corrected.record

    @property
    def verdict(self) -> str:
        return "faulty" if self.findings else "partial" if self.unchecked else "clean"

    @property
    def counted(self) -> list[HandResult]:
        return [entry for entry in self.entries[: self.ending.counted] if not entry.under_way]

    @cached_property
    def hand_numbers(self) -> dict[Address, int]:
        return {self.record.addresses[e.log.start]: e.log.number for e in self.entries}

    @cached_property
    def report(self) -> GameReport:
        record, game = self.record, self.record.game
        end_is_checked = has_limit(record.rules) and not self.ending.unchecked
        repairs, outlook = RepairSearch(record, self.entries, end_is_checked).repairs()
        return GameReport(
            id=game.id,
            source=game.source,
            format=game.format,
            title=game.title,
            players=list(record.players),
            rules=record.rules.options(),
            rules_name=record.rules.name,
            rules_origin=self.corrected.rules_origin,
            assumed=list(record.assumed),
            verdict=self.verdict,
            hands=[self._hand_report(entry) for entry in self.entries],
            totals=self._totals(),
            finished=bool(self.ending.winners),
            winners=list(self.ending.winners),
            findings=self.findings,
            unchecked=self.unchecked,
            decisions=self._decisions(),
            repairs=repairs,
            repair_outlook=outlook,
            archived=any(isinstance(d, GameArchived) for d in self.corrected.in_force().values()),
            notes=list(game.notes),
        )

    def _hand_report(self, entry: HandResult) -> HandReport:
        basis = "reported" if entry.score is None and entry.reported.points else "cards"
        return HandReport(
            number=entry.log.number,
            reported=list(entry.reported.points) if entry.reported.points else None,
            computed=_listed(entry.score.points if entry.score else None),
            official=_listed(entry.ruled.points),
            basis="ruling" if entry.ruled.rulings else basis,
            address=self.record.addresses[entry.log.start],
            counted=entry.log.number <= self.ending.counted and not entry.ruled.void,
            shooter=entry.shooter,
        )

    def _totals(self) -> Totals:
        zero: Row = (0,) * self.record.rules.players
        counted = self.counted
        scored = [entry for entry in self.entries if not entry.under_way]
        reported = scored[-1].reported.totals if scored else ()
        rows = [entry.score.points for entry in counted if entry.score]
        return Totals(
            reported=list(reported) if any(total is not None for total in reported) else None,
            computed=list(reduce(added, rows, zero)) if len(rows) == len(counted) else None,
            official=_listed(counted[-1].official_totals if counted else zero),
        )

    def _decisions(self) -> list[DecisionReport]:
        statuses = dict.fromkeys(self.stale, "stale")
        statuses |= dict.fromkeys(self.corrected.withdrawn, "withdrawn")
        return [
            DecisionReport(
                seq=seq,
                type=decision.type,
                by=decision.by,
                reason=decision.reason,
                at=decision.at.isoformat() if decision.at else None,
                status=statuses.get(seq, "active"),
                summary=describe(
                    decision, self.record.players, self.hand_numbers, self.record.game.events
                ),
            )
            for seq, decision in self.corrected.decisions.items()
        ]


def _listed(row: Sequence[int] | None) -> list[int] | None:
    return None if row is None else list(row)


def adjudicate(game: Game) -> AuditedGame:
    return adjudicate_record(apply_corrections(game))


def adjudicate_record(corrected: Corrected) -> AuditedGame:
    record = corrected.record
    before_play, *hands = split_hands(record)
    clock, rulings = Clock(record), Rulings(corrected.in_force())
    entries = Ledger(record, clock, rulings).enter_all(hands)
    ending = EndCheck(record, entries, clock, rulings).run()
    for finding in before_play.findings:
        rulings.lets_stand(finding)

    findings = [found for log in (before_play, *hands) for found in log.findings] + ending.findings
    unchecked = [entry for log in hands for entry in log.unchecked] + ending.unchecked
    if not any(
        entry.log.plays or entry.log.scores or any(entry.hand.deal.held) for entry in entries
    ):
        unchecked.append(Unchecked(hand=None, what="play", why="the game has no cards or scores"))
    if before_play.trick_reports:
        unchecked.append(
            Unchecked(hand=None, what="play", why="a trick is awarded before any deal")
        )
    unchecked += [_UNREAD[what] for what in record.game.start.unread if what in _UNREAD]
    findings = _in_order(record, findings, rulings.ruled_keys)
    stale = corrected.stale | rulings.stale
    return AuditedGame(corrected, entries, ending, clock, findings, unchecked, stale)


def _in_order(record: Record, findings: list[Finding], ruled: set[str]) -> list[Finding]:
    if not findings:
        return findings
    place = {address: index for index, address in enumerate(record.addresses)}
    return [
        found.model_copy(update={"ruled": True}) if found.key in ruled else found
        for found in sorted(findings, key=lambda found: place[found.address])
    ]
