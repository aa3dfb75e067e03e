"""When a game is over, and who has won."""

from collections.abc import Sequence
from operator import add, sub
from typing import NamedTuple

from hearts_events.rules.model import Rules

Row = tuple[int, ...]


class Standing(NamedTuple):
    """The game as a hand is about to be scored."""

    totals: Row
    hands_played: int = 0
    time_up: bool = False


def added(totals: Sequence[int], points: Sequence[int]) -> Row:
    return tuple(map(add, totals, points))


def subtracted(totals: Sequence[int], points: Sequence[int]) -> Row:
    return tuple(map(sub, totals, points))


def leaders(totals: Sequence[int]) -> Row:
    best = min(totals)
    return tuple(seat for seat, total in enumerate(totals) if total == best)


def has_limit(rules: Rules) -> bool:
    return (rules.target, rules.minutes, rules.hands) != (None, None, None)


def reaches_target(rules: Rules, total: int) -> bool:
    if rules.target is None:
        return False
    return total > rules.target if rules.end_at == "exceed" else total >= rules.target


def limit_met(rules: Rules, before: Standing, totals: Row) -> bool:
    return (
        reaches_target(rules, max(totals))
        or (rules.hands is not None and before.hands_played + 1 >= rules.hands)
        or before.time_up
    )


def winners_after(rules: Rules, before: Standing, totals: Row) -> Row:
    """Who has won once a hand brings the game to these totals; empty if play goes on."""
    if not limit_met(rules, before, totals):
        return ()
    lowest = leaders(totals)
    if rules.ties == "shared":
        return lowest
    crossed_together = reaches_target(rules, min(totals)) and not reaches_target(
        rules, max(before.totals)
    )
    if len(lowest) > 1 or (rules.ties == "both_over" and crossed_together):
        return ()
    return lowest
