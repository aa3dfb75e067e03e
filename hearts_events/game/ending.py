"""Rows of totals, and the winners that they give."""

from collections.abc import Sequence
from operator import add, sub

from hearts_events.game.core.ending import Standing, game_ends, lowest_sides
from hearts_events.rules.model import Rules

Row = tuple[int, ...]


def added(totals: Sequence[int], points: Sequence[int]) -> Row:
    return tuple(map(add, totals, points))


def subtracted(totals: Sequence[int], points: Sequence[int]) -> Row:
    return tuple(map(sub, totals, points))


def leaders(totals: Sequence[int]) -> Row:
    return tuple(lowest_sides(totals))


def has_limit(rules: Rules) -> bool:
    return (rules.target, rules.minutes, rules.hands) != (None, None, None)


def winners_after(rules: Rules, before: Standing, totals: Row) -> Row:
    """Who has won once a hand brings the game to these totals; empty if play goes on."""
    return leaders(totals) if game_ends(rules.table, before, totals) else ()
