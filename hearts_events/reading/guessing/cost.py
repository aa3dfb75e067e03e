"""The one cost that ranks the readings of a file, and the one margin within which they survive.

A cost is in bits. Each statement that a reading explains saves what it would cost to leave it
unexplained, and each slip that the reading needs costs more than that.
"""

from collections.abc import Callable, Iterable
from math import lgamma, log, log2
from typing import NamedTuple, TypeVar

# A reading that costs this much more than another is 32 times less likely, and is dropped.
MARGIN = 5.0
# Most fields have no slip at all, so the first slip in a field costs more than the later ones.
_SLIPS_EXPECTED = 0.2

Reading = TypeVar("Reading")


class Agreement(NamedTuple):
    """How often some statements fit a rule of Hearts. `chance` is how often any would by luck."""

    right: float
    wrong: float
    chance: float

    @property
    def cost(self) -> float:
        """Below zero if the statements agree more often than luck would make them."""
        right, wrong, chance = self
        as_slips = _log_beta(1, _SLIPS_EXPECTED) - _log_beta(1 + right, _SLIPS_EXPECTED + wrong)
        unexplained = -right * log2(chance) - wrong * log2(1 - chance)
        bits = as_slips / log(2) - unexplained
        return bits if right > chance * (right + wrong) else abs(bits)


def _log_beta(a: float, b: float) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)


def cost_of(agreements: Iterable[Agreement], price: float = 0) -> float:
    """`price` is for what the reading assumes, such as an unusual layout or a choice of seats."""
    return price + sum(each.cost for each in agreements)


def survivors(readings: Iterable[Reading], cost: Callable[[Reading], float]) -> list[Reading]:
    """Those within the margin of the best, best first. Of equals, the first proposed is first."""
    ranked = sorted(((round(cost(each), 6), each) for each in readings), key=lambda pair: pair[0])
    return [reading for bits, reading in ranked if bits < ranked[0][0] + MARGIN]
