"""The report of an audited game: the part of the audit that is published."""

from functools import partial, reduce

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.report.decision_words import summaries_of
from hearts_events.auditing.report.report import DecisionReport, GameReport, HandReport
from hearts_events.auditing.report.report_rows import ThreeScores, game_report, hand_report
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.game.ending import Row, carried


def report_of(game: AuditedGame) -> GameReport:
    """It audits nothing again, so it has no house rules or repairs. `explained_report` has."""
    return game_report(
        game.corrected,
        _totals(game),
        game.ending.winners,
        verdict=game.verdict,
        hands=[_hand_report(game, entry) for entry in game.entries],
        findings=game.findings,
        unchecked=game.unchecked,
        decisions=decision_reports(game),
        repairs=[],
        repair_outlook=None,
        archived=game.archived,
    )


def _hand_report(game: AuditedGame, entry: HandResult) -> HandReport:
    is_by_row = entry.score is None or entry.log.number in game.record.standing_rows
    basis = "reported" if is_by_row and entry.reported.points else "cards"
    computed = entry.score.points if entry.score else None
    return hand_report(
        game.record.rules,
        (entry.reported.points, computed, entry.ruled.points),
        entry.official_totals,
        number=entry.log.number,
        basis="ruling" if entry.ruled.rulings else basis,
        address=game.record.addresses[entry.log.start],
        counted=entry.log.number <= game.ending.counted and not entry.ruled.void,
        shooter=entry.shooter,
    )


def _totals(game: AuditedGame) -> ThreeScores:
    zero: Row = (0,) * game.record.rules.players
    counted = game.counted
    scored = [entry for entry in game.entries if not entry.under_way]
    reported = scored[-1].reported.totals if scored else ()
    rows = [entry.score.points for entry in counted if entry.score]
    computed = reduce(partial(carried, game.record.rules), rows, zero)
    return (
        reported if any(total is not None for total in reported) else None,
        computed if len(rows) == len(counted) else None,
        game.official_totals,
    )


def decision_reports(game: AuditedGame) -> list[DecisionReport]:
    summaries = summaries_of(game.corrected)
    statuses = dict.fromkeys(game.stale, "stale")
    statuses |= dict.fromkeys(game.corrected.withdrawn, "withdrawn")
    return [
        DecisionReport(
            seq=seq,
            type=decision.type,
            by=decision.by,
            reason=decision.reason,
            at=decision.at.isoformat() if decision.at else None,
            status=statuses.get(seq, "active"),
            summary=summaries[seq],
            access_key=decision.access_key,
        )
        for seq, decision in game.corrected.decisions.items()
    ]
