"""Scores laid out as a report gives them: by seat, and by team where there are teams."""

from typing import Any

from hearts_events.auditing.correct.corrections import Corrected
from hearts_events.auditing.cut.logged_scores import Partial, narrowed_partial
from hearts_events.auditing.report.report import GameReport, HandReport, Totals
from hearts_events.game.ending import Row
from hearts_events.rules.model import Rules

ThreeScores = tuple[Partial | None, Row | None, Row | None]  # Reported, computed and official.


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
        **outcome,
    )


def _listed(width: int, row: Partial | None) -> list[Any] | None:
    """The row by seat or by team; None if it is only by team and the seats are wanted."""
    return None if row is None or len(row) < width else list(narrowed_partial(row, width))


def _scores(width: int, rows: ThreeScores) -> Totals:
    reported, computed, official = (_listed(width, row) for row in rows)
    return Totals(reported=reported, computed=computed, official=official)
