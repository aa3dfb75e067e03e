"""Whose column is whose, in a player's account of a game."""

from collections.abc import Sequence
from difflib import SequenceMatcher

_ALIKE = 0.65


def seats_by_name(theirs: Sequence[str], ours: Sequence[str]) -> dict[int, int]:
    """From a column to a seat. Names may be shortened, or spelled a little differently."""
    pairs = [
        (_likeness(name.casefold(), own.casefold()), -abs(column - seat), column, seat)
        for column, name in enumerate(theirs)
        for seat, own in enumerate(ours)
        if name
    ]
    seats: dict[int, int] = {}
    for likeness, _, column, seat in sorted(pairs, reverse=True):
        if likeness >= _ALIKE and column not in seats and seat not in seats.values():
            seats[column] = seat
    return seats


def _likeness(name: str, own: str) -> float:
    if name == own:
        return 2
    is_short = own.startswith(name) or name.startswith(own) or own in name.split()
    return max(0.8 * is_short, SequenceMatcher(None, name[:50], own[:50]).ratio())
