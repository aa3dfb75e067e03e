"""The points of a hand that a sheet marks as a moon, and does not write out."""

from typing import cast

from hearts_events.game.core.ending import Standing
from hearts_events.game.ending import Row
from hearts_events.game.possible_scores import moon_rows
from hearts_events.game.scoring import score_hand
from hearts_events.reading.guessing.score_sheet.arithmetic import Scoring
from hearts_events.reading.guessing.score_sheet.cells import Kind
from hearts_events.reading.guessing.score_sheet.entries import Entry, Partial


def moon_in(
    entry: Entry, points: Partial, kind: str, so_far: tuple[Partial, int], own: Scoring
) -> Partial | None:
    """None if the row is no moon, or gives the points itself. `so_far` is totals and hands."""
    marked = [seat for seat, cell in enumerate(entry.cells) if cell.marks_a_moon]
    if not (marked or entry.says_moon) or None in points:
        return None
    takers = [seat for seat, n in enumerate(points) if n]
    named = [] if entry.shooter is None else [entry.shooter]
    if len(shooters := marked or named or takers) != 1:
        return None
    (shooter,) = shooters
    taken, others = points[shooter], {n for seat, n in enumerate(points) if seat != shooter}
    is_bare = entry.cells[shooter].kind is Kind.MOON
    if any(others):
        # The shooter's cell may show the points that were taken.
        took_all = kind == "points" and others == {taken} == {own.rules.moon_points}
        written = tuple(0 if seat == shooter else n for seat, n in enumerate(points))
        return written if took_all or (is_bare and len(others) == 1) else None
    took_all = taken == own.whole and kind == "points"
    return moon_by_the_rules(own, shooter, len(points), so_far) if took_all or not taken else None


def shows_a_moon(points: Partial, shooter: int | None) -> bool:
    others = {n for seat, n in enumerate(points) if seat != shooter}
    return shooter is not None and len(others) == 1 and points[shooter] not in others


def moon_by_the_rules(
    own: Scoring, shooter: int, columns: int, so_far: tuple[Partial, int]
) -> Partial | None:
    """Points that depend on cards that the sheet does not show, such as the jack, are unknown."""
    rules, (totals, hands) = own.rules, so_far
    sides = [(seat,) for seat in range(columns)] if columns == rules.players else rules.sides
    is_known = None not in totals and columns == rules.players
    standing = Standing(cast(Row, tuple(totals)), hands) if is_known else None
    rows = set()
    for haul in (haul for hauls in moon_rows(rules).values() for haul in hauls):
        score = score_hand(rules, haul, standing)
        if score.shooter in sides[shooter] and not score.sun:
            rows.add(tuple(sum(score.points[seat] for seat in side) for side in sides))
    seen = [set(column) for column in zip(*rows, strict=True)]
    return tuple(min(each) if len(each) == 1 else None for each in seen) or None
