"""How the play-outs of two choices differed, on the deals that both met.

In each pair of figures, the worse choice comes first.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts_events.engine.review.ideas.sight import each_of
from hearts_events.engine.review.position import SeatPosition
from hearts_events.engine.review.search import Estimate
from hearts_events.game.core.points import value_of
from hearts_events.kernel.playouts import SHOOTER, TAKEN, WON_TRICK
from hearts_events.kernel.records import Floats, rules_record
from hearts_events.rules.cards import Mask

Kind = Literal["our moon", "their moon", "big card", "bonus card", "small cards"]

# A cause must account for this share of the loss. A moon must be most of it.
_TELLING, _MOST = 0.3, 0.5
_LEAST_CHANGE, _LEAST_MOON_CHANGE = 0.02, 0.05  # In a chance.
_OFTENER = 0.1  # In the chance of winning the trick.
_SURE = 2  # Standard errors.


class Cause(NamedTuple):
    """`figures` are chances, or for the small cards points. `cost` is what their gap loses."""

    kind: Kind
    cost: float
    figures: Floats
    card: Mask = 0


class Contrast:
    def __init__(
        self, position: SeatPosition, worse: Estimate, better: Estimate, live: Mask
    ) -> None:
        """`live` are the cards that nobody has taken yet."""
        self._table = table = position.rules.table
        self.worse, self.better = worse, better
        self.cost, self.points = worse.cost - better.cost, worse.points - better.points
        met = min(worse.outcomes.shape[1], better.outcomes.shape[1])
        outcomes = np.stack([worse.outcomes[:, :met], better.outcomes[:, :met]], axis=1)
        self._taken, self._shooter = outcomes[TAKEN], outcomes[SHOOTER]
        self._won = outcomes[WON_TRICK] > 0
        on_our_side = self._shooter % table.sides == position.seat % table.sides
        self._ours = (self._shooter >= 0) & on_our_side
        self._theirs = (self._shooter >= 0) & ~on_our_side
        self.wins_trick, self.our_moons = self._won.mean(axis=1), self._ours.mean(axis=1)
        self.their_moons = self._theirs.mean(axis=1)
        self.more_our_moons, self.more_their_moons = map(_oftener, (self._ours, self._theirs))
        # A point taken is also a point that the other sides do not take.
        self._weight = 1 + 1 / (table.sides - 1)
        self._gaps = -np.diff(self._margins(), axis=0)[0]
        causes = [moon for moon in self._moons() if moon.cost >= _MOST * self.points]
        causes += self._cards(int(rules_record(position.rules)["big_cards"][0]), live)
        telling = (each for each in causes if each.cost > _TELLING * max(0, self.points))
        self.causes = sorted(telling, key=lambda each: -each.cost)[:2]

    def cause(self, kind: Kind) -> Cause | None:
        return next((each for each in self.causes if each.kind == kind), None)

    def likely_shooter(self) -> int | None:
        """The opponent who shoots nearly all of the moons that the other sides make."""
        moons = np.bincount(self._shooter[self._theirs], minlength=1)
        return int(moons.argmax()) if moons.max() > 0.9 * moons.sum() else None

    def loses_by_winning(self) -> bool:
        """Whether most of the loss comes in the deals where only the worse choice won the trick."""
        only_worse = self._won[0] & ~self._won[1]
        is_oftener = self.wins_trick[0] - self.wins_trick[1] >= _OFTENER
        return bool(is_oftener and (self._gaps * only_worse).mean() >= _MOST * self.points)

    def wins_more_later(self) -> bool:
        """Whether the worse choice leaves the side to win more of the tricks after this one."""
        tricks = self._worth(self._table.deck, each=1 / self._table.seats) - self._won
        return bool(tricks[0].mean() > tricks[1].mean())

    def comes_home(self, card: Mask) -> float:
        """How often a card that the worse choice keeps ends in one of the side's own tricks."""
        return float((self._taken[0] & card != 0).mean())

    def _worth(self, cards: Mask, each: float | None = None) -> Floats:
        """What the side took of these cards in each play-out, at their points or at `each`."""
        worth = np.zeros(self._taken.shape)
        for card in each_of(cards):
            worth += (self._taken & card != 0) * (each or value_of(self._table, card))
        return worth

    def _margins(self) -> Floats:
        """Each play-out's score against the other sides, near enough to say where a loss arose."""
        table, others = self._table, self._table.sides - 1
        plain = self._weight * self._worth(table.point_cards)
        plain -= value_of(table, table.point_cards) / others
        moons = [-table.moon_points, table.moon_points / others]
        bonus = self._weight * self._worth(table.scoring_cards & ~table.point_cards)
        margins: Floats = np.select([self._ours, self._theirs], moons, plain) + bonus
        return margins

    def _moons(self) -> Iterator[Cause]:
        """Those whose chance the worse choice clearly moves the wrong way."""
        if self.more_our_moons == "better":
            cost = (self._gaps * (self._ours[0] != self._ours[1])).mean()
            yield Cause("our moon", cost, self.our_moons)
        if self.more_their_moons == "worse":
            differs = (self._theirs[0] != self._theirs[1]) & ~self._ours.any(axis=0)
            yield Cause("their moon", (self._gaps * differs).mean(), self.their_moons)

    def _cards(self, big: Mask, live: Mask) -> Iterator[Cause]:
        """Points that are taken in a moon cost nothing, so they are left out."""
        table = self._table
        bonus = table.scoring_cards & ~table.point_cards
        for card in each_of((big | table.doubling_card | bonus) & live):
            worth = value_of(table, card) or table.moon_points / 4
            taken = (self._taken & card != 0) & (~self._ours | (worth < 0))
            chances = taken.mean(axis=1)
            if abs(change := chances[0] - chances[1]) >= _LEAST_CHANGE:
                kind: Kind = "big card" if worth > 0 else "bonus card"
                yield Cause(kind, change * worth * self._weight, chances, card)
        small = table.point_cards & ~big
        no_moon = ~self._ours.any(axis=0)
        points = self._worth(small)[:, no_moon].sum(axis=1) / max(1, no_moon.sum())
        if round(points[0], 1) > round(points[1], 1):
            cost = (points[0] - points[1]) * self._weight * no_moon.mean()
            yield Cause("small cards", cost, points, small)


def _oftener(moons: NDArray[np.bool_]) -> Literal["worse", "better"] | None:
    """The choice after which these are clearly more frequent."""
    changes = moons[0].astype(float) - moons[1]
    if abs(changes.mean()) < max(_LEAST_MOON_CHANGE, _SURE * changes.std() / len(changes) ** 0.5):
        return None
    return "worse" if changes.mean() > 0 else "better"
