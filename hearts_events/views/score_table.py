"""A game's scores as on the paper: a column a player, and then a column a team."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_events.auditing.report.report import GameReport, HandReport, Totals
from hearts_events.wording import column_names

Column = Sequence[int | None] | None


class ScoreCell(NamedTuple):
    """`reported` and `computed` are None unless they are known and differ from `official`."""

    official: int | None
    reported: int | None = None
    computed: int | None = None
    total: int | None = None


class ScoreRow(NamedTuple):
    hand: HandReport
    cells: list[ScoreCell]
    faulty: bool
    jumped: bool  # Whether a total landed exactly, and so is not the sum of the points.


class ScoreTable(NamedTuple):
    headings: list[str]
    rows: list[ScoreRow]
    totals: list[ScoreCell]


def score_table(report: GameReport) -> ScoreTable:
    """The players' own columns are left out if only the teams' scores are known."""
    by_seat = any(hand.official or hand.reported for hand in report.hands)
    seats = len(report.players) if by_seat or not (report.teams and report.hands) else 0
    teams, faulty = len(report.teams), {found.hand for found in report.findings if not found.ruled}
    rows, before = [], [ScoreCell(0, total=0)] * (seats + teams)
    for hand in report.hands:
        cells = _cells(seats, hand, hand.totals_after)
        cells += _cells(teams, hand.teams, hand.team_totals_after)
        jumped = any(
            None not in (was.total, now.official, now.total)
            and (was.total or 0) + (now.official or 0) != now.total
            for was, now in zip(before, cells, strict=True)
        )
        rows.append(ScoreRow(hand, cells, hand.number in faulty, jumped))
        before = cells
    totals = _cells(seats, report.totals, None) + _cells(teams, report.team_totals, None)
    return ScoreTable([*report.players[:seats], *column_names(report.players, teams)], rows, totals)


def _cells(width: int, scores: HandReport | Totals | None, totals: Column) -> list[ScoreCell]:
    rows = (scores.official, scores.reported, scores.computed) if scores else (None,) * 3
    cells = []
    for column in range(width):
        official, *others, total = (row[column] if row else None for row in (*rows, totals))
        reported, computed = (None if other == official else other for other in others)
        cells.append(ScoreCell(official, reported, computed, total))
    return cells
