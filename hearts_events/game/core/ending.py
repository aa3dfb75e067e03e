"""The totals after a hand, when a game is over, and who has won.

A row has a number for each seat, or for each side where only the teams' scores are known.
"""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_events.rules.table import NEVER, WINS, RuleTable


class Standing(NamedTuple):
    """The game as a hand is about to be scored."""

    totals: Sequence[int]
    hands_played: int = 0
    time_up: bool = False


def by_side(sides: int, row: Sequence[int]) -> list[int]:
    sums = [0] * sides
    for seat, points in enumerate(row):
        sums[seat % sides] += points
    return sums


def landing(table: RuleTable, total: int) -> int:
    """What a total becomes when a hand has just moved it here; WINS if that wins the game."""
    for pair in range(table.exact_count):
        if total == table.exact_totals[pair]:
            return table.exact_become[pair]
    return total


def jump(table: RuleTable, total: int, points: int) -> int:
    """How far a side's total jumps once these points are added to it."""
    landed = landing(table, total + points)
    return 0 if points == 0 or landed == WINS else landed - total - points


def totals_after(table: RuleTable, totals: Sequence[int], points: Sequence[int]) -> list[int]:
    """A team's jump is entered on its first seat, so that its total stays its seats' sum."""
    after = by_side(min(len(totals), len(points)), totals)
    for seat, own in enumerate(points):
        after[seat % len(after)] += own
    if table.exact_count:
        moves = by_side(table.sides, points)
        for side, total in enumerate(by_side(table.sides, totals)):
            after[side] += jump(table, total, moves[side])
    return after


def lowest_sides(table: RuleTable, totals: Sequence[int]) -> list[int]:
    sums = by_side(table.sides, totals)
    best = min(sums)
    return [side for side, total in enumerate(sums) if total == best]


def exact_winners(table: RuleTable, before: Standing, totals: Sequence[int]) -> list[int]:
    was, now = by_side(table.sides, before.totals), by_side(table.sides, totals)
    return [s for s, total in enumerate(now) if total != was[s] and landing(table, total) == WINS]


def winning_sides(table: RuleTable, before: Standing, totals: Sequence[int]) -> list[int]:
    """Who wins if the game ends with the hand that brings it to these totals."""
    exactly = exact_winners(table, before, totals)
    return exactly if len(exactly) else lowest_sides(table, totals)


def reaches_target(table: RuleTable, total: int) -> bool:
    return total >= table.target


def has_limit(table: RuleTable) -> bool:
    """Whether anything but the players' say ends the game."""
    return min(table.target, table.hands) < NEVER or table.is_timed or WINS in table.exact_become


def limit_met(table: RuleTable, before: Standing, totals: Sequence[int]) -> bool:
    is_last_hand = before.hands_played + 1 >= table.hands or before.time_up
    return is_last_hand or reaches_target(table, max(by_side(table.sides, totals)))


def game_ends(table: RuleTable, before: Standing, totals: Sequence[int]) -> bool:
    """Whether a hand that brings the game to these totals is its last."""
    if table.exact_count and len(exact_winners(table, before, totals)):
        return True
    if not limit_met(table, before, totals):
        return False
    if table.ties_are_shared:
        return True
    was, now = by_side(table.sides, before.totals), by_side(table.sides, totals)
    all_cross = reaches_target(table, min(now)) and not reaches_target(table, max(was))
    return len(lowest_sides(table, now)) == 1 and not (table.play_on_if_all_cross and all_cross)
