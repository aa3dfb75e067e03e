"""When a game is over, and who has won. Totals are by side, and a side is now always one seat."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_events.rules.table import RuleTable


class Standing(NamedTuple):
    """The game as a hand is about to be scored."""

    totals: tuple[int, ...]
    hands_played: int = 0
    time_up: bool = False


def lowest_sides(totals: Sequence[int]) -> list[int]:
    best = min(totals)
    return [side for side, total in enumerate(totals) if total == best]


def reaches_target(table: RuleTable, total: int) -> bool:
    return total >= table.target


def limit_met(table: RuleTable, before: Standing, totals: Sequence[int]) -> bool:
    is_last_hand = before.hands_played + 1 >= table.hands or before.time_up
    return is_last_hand or reaches_target(table, max(totals))


def game_ends(table: RuleTable, before: Standing, totals: Sequence[int]) -> bool:
    """Whether a hand that brings the game to these totals is its last. The lowest sides win."""
    if not limit_met(table, before, totals):
        return False
    if table.ties_are_shared:
        return True
    all_cross = reaches_target(table, min(totals)) and not reaches_target(table, max(before.totals))
    return len(lowest_sides(totals)) == 1 and not (table.play_on_if_all_cross and all_cross)
