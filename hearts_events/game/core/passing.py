"""Which way a hand passes, who receives, and how many cards go.

An offset is how many seats to the left the cards go, so it is 0 in a hold hand.
"""

from collections.abc import Sequence
from typing import TypeVar

from hearts_events.game.core.turns import to_the_left
from hearts_events.rules.table import RuleTable

# In place of an offset: any one on which the seats agree, and one card to each other seat.
ANY_WAY, SCATTERED = -1, -2
Way = TypeVar("Way", int, str)  # An offset, or the name of its direction.


def pass_due(cycle: Sequence[Way], passes_before: int) -> Way:
    """A hold hand counts among the passes before, and a hand that is dealt again does not."""
    return cycle[passes_before % len(cycle)]


def passes_to(seats: int, offset: int, giver: int, to: int) -> bool:
    """In a hold hand, each seat passes to itself."""
    return to != giver if offset == SCATTERED else to == to_the_left(seats, giver, offset)


def passes_each(table: RuleTable, scatters: bool) -> int:
    """How many passes each seat makes, if it passes at all."""
    return table.seats - 1 if scatters else 1


def cards_a_pass(table: RuleTable, scatters: bool) -> int:
    return 1 if scatters else table.pass_size
