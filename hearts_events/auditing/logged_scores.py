"""What the log says each hand scored, and whether its totals add up."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hearts_events.auditing.hand_log import HandLog, Noted
from hearts_events.events.observations import ScoreReported
from hearts_events.game.ending import Row
from hearts_events.wording import numbers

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
    from_totals: bool = False
    spans: tuple[Span, ...] = ()


@dataclass(slots=True)
class _Column:
    """One seat's column. `expected` ignores a slip, so that one slip is reported once."""

    total: int = 0
    expected: int = 0
    without_a_row: list[int] = field(default_factory=list)


def read_scores(hands: list[HandLog], seats: int) -> list[Reported]:
    columns = [_Column() for _ in range(seats)]
    return [_read_hand(hand, columns) for hand in hands]


def _read_hand(hand: HandLog, columns: list[_Column]) -> Reported:
    scores = hand.final_scores
    if len(scores) < len(hand.scores):
        hand.leave_unchecked("score", "a score reported in the middle of the hand is not compared")
    stated = _merged(hand, scores, "points")
    totals = _merged(hand, scores, "totals")
    points, running, spans, due = list(stated), [], [], list(totals)
    for seat, (column, own, total) in enumerate(zip(columns, stated, totals, strict=True)):
        if own is None:
            column.without_a_row.append(hand.number)
        else:
            column.total += own
            column.expected += own
        if total is not None:
            if column.without_a_row == [hand.number]:
                points[seat] = total - column.total
            elif column.without_a_row:
                spans.append(Span(seat, tuple(column.without_a_row), total - column.total))
            elif total not in (column.total, column.expected):
                due[seat] = column.total
            if due[seat] == total:
                column.expected = total
            column.total, column.without_a_row = total, []
        running.append(None if column.without_a_row else column.total)

    if due != totals:
        hand.report(
            "wrong-total",
            next(score.at for score in reversed(scores) if score.event.totals),
            f"the totals are {numbers(totals)}, but the reported points make them {numbers(due)}",
        )
    known = points.count(None) < len(points)
    return Reported(
        scores[0].at if scores else hand.start,
        tuple(points) if known else None,
        tuple(running),
        known and stated.count(None) == len(stated),
        tuple(spans),
    )


def _merged(hand: HandLog, scores: list[Noted[ScoreReported]], kind: str) -> list[int | None]:
    """Some programs report a seat at a time. Two different figures for one seat are a fault."""
    row: list[int | None] = [None] * hand.record.rules.players
    if len(scores) == 1:
        return list(getattr(scores[0].event, kind) or row)
    for score in scores:
        new: Partial | None = getattr(score.event, kind)
        if new is None:
            continue
        pairs = list(zip(row, new, strict=True))
        if any(None not in pair and pair[0] != pair[1] for pair in pairs):
            message = f"the log gives the {kind} as {numbers(row)}, and again as {numbers(new)}"
            hand.report("wrong-total" if kind == "totals" else "wrong-score", score.at, message)
        row = [later if first is None else first for first, later in pairs]
    return row
