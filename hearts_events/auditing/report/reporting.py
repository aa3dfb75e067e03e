"""The report of an audited game: the part of the audit that is published."""

from collections.abc import Iterator
from functools import partial, reduce
from typing import TYPE_CHECKING, Any

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.correct.corrections import Corrected
from hearts_events.auditing.cut.logged_scores import Partial
from hearts_events.auditing.report.decision_words import summaries_of
from hearts_events.auditing.report.report import DecisionReport, GameReport, HandReport, Totals
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.game.ending import Row, carried, narrowed
from hearts_events.rules.model import Rules

if TYPE_CHECKING:
    from hearts_events.auditing.screen.runs import Run

ThreeScores = tuple[Partial | None, Row | None, Row | None]  # Reported, computed and official.


def report_of(game: AuditedGame) -> GameReport:
    """It audits nothing again, so it has no house rules or repairs. `explained_report` has."""
    return game_report(
        game.corrected,
        _totals(game),
        game.ending.winners,
        verdict=game.verdict,
        hands=list(_hand_reports(game)),
        findings=game.findings,
        unchecked=game.unchecked,
        decisions=decision_reports(game),
        archived=game.archived,
    )


def _hand_reports(game: AuditedGame) -> Iterator[HandReport]:
    for each in game.stretches():
        if isinstance(each, HandResult):
            yield _hand_report(game, each)
            continue
        given = None
        for report in reports_of_run(each, game.ending.counted):
            # Pydantic gives each a set of its fields' names, which is a third of its size.
            given = given or report.model_fields_set
            object.__setattr__(report, "__pydantic_fields_set__", given)
            yield report


def reports_of_run(run: "Run", counted: int) -> Iterator[HandReport]:
    """The game's first hands, so many of them, are `counted`."""
    hands = zip(
        run.numbers,
        run.points,
        run.each_official_total(),
        run.each("seq"),
        run.each("shooter"),
        strict=True,
    )
    for number, points, totals, seq, shooter in hands:
        yield hand_report(
            run.rules,
            (points if run.is_reported else None, points, points),
            totals,
            number=number,
            basis="cards",
            address=seq,
            counted=number <= counted,
            shooter=None if shooter < 0 else shooter,
        )


def _hand_report(game: AuditedGame, entry: HandResult) -> HandReport:
    is_by_row = entry.score is None or entry.log.number in game.record.standing_rows
    basis = "reported" if is_by_row and entry.reported.points else "cards"
    return hand_report(
        game.record.rules,
        (entry.reported.points, entry.computed, entry.ruled.points),
        entry.official_totals,
        number=entry.log.number,
        basis="ruling" if entry.ruled.rulings else basis,
        address=game.record.addresses[entry.log.start],
        counted=entry.log.number <= game.ending.counted and not entry.ruled.void,
        shooter=entry.shooter,
        players=list(entry.log.record.players) if game.record.shared_seats else None,
    )


def _totals(game: AuditedGame) -> ThreeScores:
    zero: Row = (0,) * game.record.rules.players
    counted = game.counted
    scored = [entry for entry in game.entries[-2:] if not entry.under_way]
    reported = scored[-1].reported.totals if scored else ()
    rows = [row for entry in counted if (row := entry.computed)]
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


def hand_report(rules: Rules, rows: ThreeScores, totals: Row | None, **rest: Any) -> HandReport:
    seats, sides, has_teams = rules.players, rules.table.sides, rules.teams != "none"
    return HandReport(
        reported=_listed(seats, rows[0]),
        computed=_listed(seats, rows[1]),
        official=_listed(seats, rows[2]),
        totals_after=_listed(seats, totals),
        teams=_scores(sides, rows) if has_teams else None,
        team_totals_after=_listed(sides, totals) if has_teams else None,
        **rest,
    )


def game_report(
    corrected: Corrected, totals: ThreeScores, winners: Row, **outcome: Any
) -> GameReport:
    record, game, rules = corrected.record, corrected.record.game, corrected.record.rules
    has_teams, played_on = rules.teams != "none", record.played_on
    return GameReport(
        id=game.id,
        source=game.source,
        format=game.format,
        title=record.title,
        played_on=played_on.isoformat() if played_on else None,
        players=list(record.players),
        rules=rules.options(),
        rules_name=rules.name,
        rules_origin=corrected.rules_origin,
        assumed=list(record.assumed),
        totals=_scores(rules.players, totals),
        finished=bool(winners),
        winners=list(winners),
        readings_differ=bool(game.rivals),
        notes=list(game.notes),
        teams=[list(team) for team in rules.sides if has_teams],
        team_totals=_scores(rules.table.sides, totals) if has_teams else None,
        repairs=[],
        repair_outlook=None,
        **outcome,
    )


def _listed(width: int, row: Partial | None) -> list[Any] | None:
    """The row by seat or by team; None if it is only by team and the seats are wanted."""
    return None if row is None or len(row) < width else list(narrowed(row, width))


def _scores(width: int, rows: ThreeScores) -> Totals:
    reported, computed, official = (_listed(width, row) for row in rows)
    return Totals(reported=reported, computed=computed, official=official)
