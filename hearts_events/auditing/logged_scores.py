"""What the log says each hand scored, and whether its totals add up."""

from typing import NamedTuple

from hearts_events.auditing.findings import Finding, Note
from hearts_events.auditing.hand_log import HandLog, HandSet, Noted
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
    hands: HandSet
    points: int


class Reported(NamedTuple):
    """`totals` are the log's own where it gives them, and else carried on from its points."""

    at: int
    points: Partial | None
    totals: Partial
    from_totals: bool
    spans: tuple[Span, ...]
    notes: tuple[Note, ...]


class Column(NamedTuple):
    """One seat's column. `expected` ignores a slip, so that one slip is reported once."""

    total: int = 0
    expected: int = 0
    without_a_row: HandSet = 0


def read_scores(columns: tuple[Column, ...], hand: HandLog) -> tuple[tuple[Column, ...], Reported]:
    """The columns after this hand, and what it adds to them."""
    scores, this_hand = hand.final_scores, 1 << hand.number
    stated, restated_points = _merged(hand, scores, "points")
    totals, restated_totals = _merged(hand, scores, "totals")
    notes: list[Note] = [*restated_points, *restated_totals]
    if len(scores) < len(hand.scores):
        why = "a score reported in the middle of the hand is not compared"
        notes.append(hand.not_checked("score", why))
    points, due, spans, after = list(stated), list(totals), [], []
    for seat, (total, expected, without_a_row) in enumerate(columns):
        if (own := stated[seat]) is None:
            without_a_row |= this_hand
        else:
            total, expected = total + own, expected + own
        if (written := totals[seat]) is not None:
            if without_a_row == this_hand:
                points[seat] = written - total
            elif without_a_row:
                spans.append(Span(seat, without_a_row, written - total))
            elif written not in (total, expected):
                due[seat] = total
            if due[seat] == written:
                expected = written
            total, without_a_row = written, 0
        after.append(Column(total, expected, without_a_row))

    if due != totals:
        at = next(score.at for score in reversed(scores) if score.event.totals)
        why = f"the totals are {numbers(totals)}, but the reported points make them {numbers(due)}"
        notes.append(hand.finding("wrong-total", at, why))
    known = points.count(None) < len(points)
    return tuple(after), Reported(
        scores[0].at if scores else hand.start,
        tuple(points) if known else None,
        tuple(None if column.without_a_row else column.total for column in after),
        known and stated.count(None) == len(stated),
        tuple(spans),
        tuple(notes),
    )


def _merged(
    hand: HandLog, scores: list[Noted[ScoreReported]], kind: str
) -> tuple[list[int | None], list[Finding]]:
    """Some programs report a seat at a time. Two different figures for one seat are a fault."""
    row: list[int | None] = [None] * hand.record.rules.players
    if len(scores) == 1:
        return list(getattr(scores[0].event, kind) or row), []
    code, findings = "wrong-total" if kind == "totals" else "wrong-score", []
    for score in scores:
        new: Partial | None = getattr(score.event, kind)
        if new is None:
            continue
        pairs = list(zip(row, new, strict=True))
        if any(None not in pair and pair[0] != pair[1] for pair in pairs):
            message = f"the log gives the {kind} as {numbers(row)}, and again as {numbers(new)}"
            findings.append(hand.finding(code, score.at, message))
        row = [later if first is None else first for first, later in pairs]
    return row, findings
