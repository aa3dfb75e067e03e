"""Rows of points and totals, and the winners that they give.

A row has a number for each seat, or for each team. Where the two kinds meet, the result is by team.
"""

from collections.abc import Iterable, Sequence
from operator import add, sub
from typing import TypeVar

from hearts_events.game.core.ending import (
    Standing,
    game_ends,
    lowest_sides,
    totals_after,
    winning_sides,
)
from hearts_events.rules.model import Rules

Row = tuple[int, ...]
Number = TypeVar("Number", bound=int | None)  # None where the log does not give the number.


def narrowed(row: Sequence[Number], width: int) -> tuple[Number, ...]:
    """The row by team, if `width` is the number of teams. A team needs both partners' numbers."""
    if len(row) <= width:
        return tuple(row)
    teams = (row[team::width] for team in range(width))
    return tuple(None if None in team else sum(team) for team in teams)  # type: ignore[arg-type,misc]


def by_seat(rules: Rules, row: Row | None) -> Row | None:
    """None where only the teams' numbers are known."""
    return row if row and len(row) == rules.players else None


def by_team(rules: Rules, row: Row | None) -> Row | None:
    """None where the rules have no teams."""
    return narrowed(row, rules.table.sides) if row and rules.teams != "none" else None


def added(totals: Sequence[int], points: Sequence[int]) -> Row:
    return tuple(map(add, narrowed(totals, len(points)), narrowed(points, len(totals))))


def subtracted(totals: Sequence[int], points: Sequence[int]) -> Row:
    return tuple(map(sub, narrowed(totals, len(points)), narrowed(points, len(totals))))


def carried(rules: Rules, totals: Sequence[int], points: Sequence[int]) -> Row:
    """The totals after a hand with these points, with the jump of any that lands exactly."""
    return tuple(totals_after(rules.table, totals, points))


def seats_of(rules: Rules, sides: Iterable[int]) -> Row:
    """Every seat of these sides, each given by its number or by any of its seats."""
    chosen = {side % rules.table.sides for side in sides}
    return tuple(seat for seat in range(rules.players) if seat % rules.table.sides in chosen)


def leaders(rules: Rules, totals: Sequence[int]) -> Row:
    """The seats of the lowest sides."""
    return seats_of(rules, lowest_sides(rules.table, totals))


def is_tied(rules: Rules, totals: Sequence[int]) -> bool:
    return len(lowest_sides(rules.table, totals)) > 1


def winners_after(rules: Rules, before: Standing, totals: Row) -> Row:
    """Who has won once a hand brings the game to these totals; empty if play goes on."""
    if not game_ends(rules.table, before, totals):
        return ()
    return seats_of(rules, winning_sides(rules.table, before, totals))
