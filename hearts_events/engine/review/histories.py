"""Whether the earlier tricks of a remembered position can have been played, card by card.

Cards that nothing tells apart are pooled, which keeps the search small. It lets any card be led, so
it never rules out a position that could arise.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, groupby
from random import Random
from typing import NamedTuple

from hearts_events.engine.review.clashes import (
    first_trick_is_pointless,
    lacking,
    must_open,
    passed_to,
    surely_gone,
)
from hearts_events.engine.review.ideas.sight import each_of
from hearts_events.engine.review.memory import Memory
from hearts_events.game.core.points import value_of
from hearts_events.game.core.turns import to_the_left
from hearts_events.game.reducer import finish_trick
from hearts_events.rules.cards import BIT, SUIT_MASKS, SUIT_OF, Mask, cards_in, mask_of, union

# A search that went wrong early seldom recovers, so it starts again, and keeps its dead ends.
_TRIES, _STEPS_A_TRY = 40, 500
_FOLLOWING, _NAMED = 12, 4  # How much sooner such a card is tried.
_SETS_OF_SUITS = [union(some) for size in (1, 2, 3) for some in combinations(SUIT_MASKS, size)]


class _Between(NamedTuple):
    """The table between tricks. `left` has the cards still to be placed in a trick or a hand."""

    tricks_left: int
    leader: int
    left: Mask
    voids: tuple[Mask, ...]
    owed: tuple[int, ...] | None


class _Play(NamedTuple):
    seat: int
    card: Mask
    pool: Mask  # Its first card.


class _OutOfStepsError(Exception):
    pass


@lru_cache(maxsize=16)
def can_have_been_played(memory: Memory) -> bool | None:
    """None if the search was given up."""
    return _Search(memory).run() if memory.finished else True


class _Search:
    def __init__(self, memory: Memory) -> None:
        self._memory, self._table, self._luck = memory, memory.rules.table, Random(0)
        self._gone, self._lacks = surely_gone(memory), lacking(memory, broken=True)
        self._shown = [mask_of(memory.holding), *[0] * (self._table.seats - 1)]
        for seat, card in memory.plays:
            self._shown[seat] = BIT[card]
        self._unseen = self._table.deck & ~union(self._shown)
        self._passed = [cards & self._unseen for cards in passed_to(memory)]
        self._hidden = [len(memory.holding) - cards.bit_count() for cards in self._shown]
        self._pools = list(self._pooled())
        self._begins_pointless = first_trick_is_pointless(memory)
        self._dead_ends: set[_Between] = set()
        self._steps = 0

    def _pooled(self) -> Iterator[list[Mask]]:
        """Runs of cards that are alike but for rank. Those known to be gone are played first."""
        apart = union(self._passed) | must_open(self._memory)
        for suit in SUIT_MASKS:
            cards = each_of(self._unseen & suit)
            for _, run in groupby(cards, lambda card: (card & apart, value_of(self._table, card))):
                yield sorted(run, key=lambda card: not card & self._gone)

    def run(self) -> bool | None:
        memory, seats = self._memory, self._table.seats
        for _ in range(_TRIES):
            self._steps = 0
            openers = self._luck.sample(range(seats), seats)
            start = _Between(memory.finished, 0, self._unseen, (0,) * seats, memory.taken)
            try:
                return any(self._leads_here(start._replace(leader=seat)) for seat in openers)
            except _OutOfStepsError:
                continue
        return None

    def _leads_here(self, now: _Between) -> bool:
        if now in self._dead_ends or not self._may_fit(now):
            return False
        if not now.tricks_left or any(map(self._leads_here, self._after_a_trick(now, ()))):
            return True
        self._dead_ends.add(now)
        return False

    def _may_fit(self, now: _Between) -> bool:
        table, due = self._table, now.left & self._gone
        if not now.tricks_left and (now.leader != self._memory.leader or any(now.owed or ())):
            return False
        if now.owed is not None:
            bonus = value_of(table, now.left & ~table.point_cards)
            least = value_of(table, due & table.point_cards) + bonus
            most = value_of(table, now.left & table.point_cards)
            if min(now.owed) < bonus or not least <= sum(now.owed) <= most:
                return False
            if sum(map(bool, now.owed)) > now.tricks_left:
                return False
        for suits in [*_SETS_OF_SUITS, table.deck]:
            takers = [seat for seat, voids in enumerate(now.voids) if suits & ~voids]
            keepers = [seat for seat in takers if suits & ~now.voids[seat] & ~self._lacks[seat]]
            in_tricks = now.tricks_left * len(takers)
            in_hands = sum(self._hidden[seat] for seat in keepers) + table.dead_count
            if (due & suits).bit_count() > in_tricks:
                return False
            if (now.left & suits).bit_count() > in_tricks + in_hands:
                return False
        return True

    def _after_a_trick(self, now: _Between, trick: tuple[_Play, ...]) -> Iterator[_Between]:
        self._steps += 1
        if self._steps > _STEPS_A_TRY:
            raise _OutOfStepsError
        if len(trick) == self._table.seats:
            yield from self._awarded(now, trick)
            return
        seat = to_the_left(self._table.seats, now.leader, len(trick))
        led = SUIT_OF[cards_in(trick[0].card)[0]] if trick else 0
        for play in self._choices(now, seat, led):
            voids = list(now.voids)
            voids[seat] |= 0 if play.card & led else led
            after = now._replace(left=now.left & ~play.card, voids=tuple(voids))
            yield from self._after_a_trick(after, (*trick, play))

    def _choices(self, now: _Between, seat: int, led: Mask) -> list[_Play]:
        """A card from each pool that the seat may have played from, mostly following suit first."""
        allowed = now.left & ~now.voids[seat] & (self._passed[seat] | ~union(self._passed))
        if led & (self._shown[seat] | self._passed[seat] & now.left):
            allowed &= led
        if now.tricks_left == self._memory.finished:
            allowed &= ~self._table.point_cards if self._begins_pointless else allowed
            allowed &= allowed if led else must_open(self._memory) or allowed
        due = now.left & self._gone
        in_this_trick = (seat - now.leader) % self._table.seats
        if due.bit_count() + in_this_trick == now.tricks_left * self._table.seats:
            allowed &= due
        weights = {}
        for pool in self._pools:
            if cards := [card for card in pool if card & allowed]:
                weight = len(cards) * (_FOLLOWING if cards[0] & led else 1)
                weights[_Play(seat, cards[0], pool[0])] = weight * (_NAMED if cards[0] & due else 1)
        return sorted(weights, key=lambda play: self._luck.expovariate(weights[play]))

    def _awarded(self, now: _Between, trick: tuple[_Play, ...]) -> Iterator[_Between]:
        """Whoever played from the winning card's pool may have had the highest of them."""
        plays = tuple((play.seat, cards_in(play.card)[0]) for play in trick)
        done = finish_trick(self._memory.rules, plays)
        best = next(play.pool for play in trick if play.seat == done.winner)
        points = value_of(self._table, done.cards)
        for winner in (
            play.seat for play in self._luck.sample(trick, len(trick)) if play.pool == best
        ):
            owed = now.owed and tuple(n - points * (s == winner) for s, n in enumerate(now.owed))
            yield now._replace(tricks_left=now.tricks_left - 1, leader=winner, owed=owed)
