"""What the log says each hand scored, and whether its totals add up."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hearts_events.auditing.cut.hand_log import HandLog, HandSet, Noted, numbers_in
from hearts_events.auditing.cut.jumps import TotalStep, read_jumps
from hearts_events.auditing.findings import Finding, Note
from hearts_events.events.observations import ScoreReported
from hearts_events.game.ending import Row, narrowed

Partial = tuple[int | None, ...]


def whole_row(row: Partial | None) -> Row | None:
    if row is None or None in row:
        return None
    return row  # type: ignore[return-value]


class Span(NamedTuple):
    """A step in one seat's totals that covers hands with no row of their own."""

    seat: int
    hands: tuple[int, ...]
    points: int


class Reported(NamedTuple):
    """`totals` are the log's own where it gives them, and else carried on from its points."""

    at: int
    points: Partial | None
    totals: Partial
    from_totals: bool
    spans: tuple[Span, ...]
    notes: tuple[Note, ...]


class RunningTotal(NamedTuple):
    """One seat's or team's column. `expected` ignores a slip, so that it is reported once."""

    total: int = 0
    expected: int = 0
    without_a_row: HandSet = 0
    owed: int = 0  # A jump of the side's total that the column has not shown.


class CutHand(NamedTuple):
    """A hand, what the log says that it scored, and the columns after it."""

    log: HandLog
    reported: Reported
    columns: tuple[RunningTotal, ...]


def with_scores(
    hands: Iterable[HandLog], columns: tuple[RunningTotal, ...] = ()
) -> Iterator[CutHand]:
    """`columns` are those of any earlier hands."""
    for hand in hands:
        columns, reported = _read_scores(
            columns or (RunningTotal(),) * hand.record.rules.players, hand
        )
        yield CutHand(hand, reported, columns)


def _read_scores(
    columns: tuple[RunningTotal, ...], hand: HandLog
) -> tuple[tuple[RunningTotal, ...], Reported]:
    scores, this_hand = hand.final_scores, 1 << hand.number
    if hand.record.rules.teams != "none":
        columns = _as_the_rows_are_kept(columns, scores)
    stated, restated_points = _merged(hand, scores, "points", len(columns))
    totals, restated_totals = _merged(hand, scores, "totals", len(columns))
    notes: list[Note] = [*restated_points, *restated_totals]
    if len(scores) < len(hand.scores):
        why = "a score reported in the middle of the hand is not compared"
        notes.append(hand.not_checked("score", why))
    missed: list[Finding] = []
    if hand.record.rules.exact_totals:
        columns, missed = _after_jumps(columns, hand, stated, totals)
    points, due, spans, after = list(stated), list(totals), [], []
    for seat, (total, expected, without_a_row, owed) in enumerate(columns):
        if (own := stated[seat]) is None:
            without_a_row |= this_hand
        else:
            total, expected = total + own, expected + own
        if (written := totals[seat]) is not None:
            if without_a_row == this_hand:
                points[seat] = written - total
            elif without_a_row:
                spans.append(Span(seat, numbers_in(without_a_row), written - total))
            elif written not in (total, expected):
                due[seat] = total
            if due[seat] == written:
                expected = written
            total, without_a_row = written, 0
        after.append(RunningTotal(total, expected, without_a_row, owed))

    if due != totals:
        at = next(score.at for score in reversed(scores) if score.event.totals)
        as_written, summed = hand.record.differences(totals, due)
        why = f"the totals give {as_written}, but the points add up to {summed}"
        notes.append(hand.finding("wrong-total", at, why))
    else:
        notes += missed[:1]
    known = points.count(None) < len(points)
    return tuple(after), Reported(
        scores[0].at if scores else hand.start,
        tuple(points) if known else None,
        tuple(None if column.without_a_row else column.total for column in after),
        known and stated.count(None) == len(stated),
        tuple(spans),
        tuple(notes),
    )


def _as_the_rows_are_kept(
    columns: tuple[RunningTotal, ...], scores: list[Noted[ScoreReported]]
) -> tuple[RunningTotal, ...]:
    """From the first row that has a number a team, the seats' own totals are not known."""
    rows = (row for _, _, event in scores for row in (event.points, event.totals) if row)
    width = min(map(len, rows), default=len(columns))
    if width >= len(columns):
        return columns
    return tuple(
        RunningTotal(
            a.total + b.total, a.expected + b.expected, a.without_a_row | b.without_a_row, a.owed
        )
        for a, b in zip(columns[:width], columns[width:], strict=True)
    )


def _after_jumps(
    columns: tuple[RunningTotal, ...],
    hand: HandLog,
    stated: Sequence[int | None],
    totals: Sequence[int | None],
) -> tuple[tuple[RunningTotal, ...], list[Finding]]:
    """The columns moved by this hand's jumps, and a finding for each that the totals leave out."""
    rules, moved, findings = hand.record.rules, list(columns), []
    cells = [
        TotalStep(None if column.without_a_row else column.total, points, written)
        for column, points, written in zip(columns, stated, totals, strict=True)
    ]
    for side, jump in enumerate(read_jumps(rules, cells, [column.owed for column in columns])):
        total, expected, *rest = moved[jump.place]
        moved[jump.place] = RunningTotal(total + jump.shown, expected + jump.shown, *rest)
        moved[side] = moved[side]._replace(owed=jump.owed)
        # Partners' own columns may rightly leave out a jump of their team's total.
        if (
            jump.missed
            and len(columns) == rules.table.sides
            and (written := totals[side]) is not None
        ):
            name = hand.record.columns(len(columns))[side]
            why = (
                f"{name}'s total landed on exactly {written}, which becomes {written + jump.missed}"
            )
            findings.append(hand.finding("wrong-total", hand.final_scores[-1].at, why))
    return tuple(moved), findings


def _merged(
    hand: HandLog, scores: list[Noted[ScoreReported]], kind: str, width: int
) -> tuple[list[int | None], list[Finding]]:
    """Some programs report a seat at a time. Two different figures for one seat are a fault."""
    row: list[int | None] = [None] * width
    if len(scores) == 1:
        return list(narrowed(getattr(scores[0].event, kind) or (), width) or row), []
    code, findings = "wrong-total" if kind == "totals" else "wrong-score", []
    for score in scores:
        new: Partial | None = getattr(score.event, kind)
        if new is None:
            continue
        new = narrowed(new, width)
        pairs = list(zip(row, new, strict=True))
        if any(None not in pair and pair[0] != pair[1] for pair in pairs):
            first, again = hand.record.differences(row, new)
            message = f"the {kind} are logged twice: first as {first}, and then as {again}"
            findings.append(hand.finding(code, score.at, message))
        row = [later if first is None else first for first, later in pairs]
    return row, findings
