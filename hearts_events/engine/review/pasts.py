"""The earlier tricks of a remembered position, made up to fit all that is remembered.

A past says which cards are gone and who took them. It does not say who played them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random

from hearts_events.engine.review.clashes import (
    clashes,
    first_trick_is_pointless,
    lacking,
    passed_to,
    surely_gone,
)
from hearts_events.engine.review.histories import can_have_been_played
from hearts_events.engine.review.ideas.sight import each_of
from hearts_events.engine.review.memory import Memory, player_at, ways_to_pass
from hearts_events.engine.review.position import SeatPosition, position_at
from hearts_events.errors import RefusedError
from hearts_events.game.core.play import barred_leads, breaks_hearts
from hearts_events.game.core.points import value_of
from hearts_events.game.core.turns import opening_card
from hearts_events.game.passing import offsets_of
from hearts_events.game.reducer import Due, HandState, Trick
from hearts_events.kernel.records import rules_record
from hearts_events.rules.cards import (
    BIT,
    CLUBS,
    HEARTS,
    SUIT_MASKS,
    SUIT_OF,
    Mask,
    mask_of,
    pretty_cards,
    union,
)
from hearts_events.rules.model import Rules
from hearts_events.wording import count, listing

_DRAWN, _KEPT = 40, 16
_MOST_STEPS = 200_000  # Of the search for cards that give the points taken.
# Rough habits of play. They decide which pasts are likely, never which are possible.
_DISCARDS_A_ROUND = 0.15  # The chance of a discard grows by this with each round of a suit.
_HEART_LEADS = 0.15  # Against another suit with as many cards left.
_HEART_DISCARDS = 3


def positions_for(memory: Memory, seed: int) -> list[SeatPosition]:
    """A position for each past. All give the asker the same choices."""
    luck, makers, refusals = Random(seed), [], []
    is_open = memory.passed and memory.to is None
    for way in (ways_to_pass(memory.rules) or ["hold"]) if is_open else [memory.to]:
        try:
            maker = _PastMaker(replace(memory, to=way), luck)
            maker.draw()
            _refuse_if_unplayable(replace(memory, to=way))
            makers.append(maker)
        except RefusedError as refusal:
            refusals.append(refusal)
    if not makers:
        raise refusals[0]
    wanted = _DRAWN if memory.finished else len(makers)
    drawn = (makers[number % len(makers)].position() for number in range(wanted))
    positions = [position for position in drawn if position]
    if not positions:
        raise RefusedError(
            f"{player_at(memory.rules, memory.leader)} cannot have led "
            f"{pretty_cards(BIT[memory.trick[0]])}, as nothing that is gone has broken hearts"
        )
    ((usual, _),) = Counter(position.choices for position in positions).most_common(1)
    return [position for position in positions if position.choices == usual][:_KEPT]


def _refuse_if_unplayable(memory: Memory) -> None:
    if can_have_been_played(memory) is False:
        points = (
            f" the points taken, {', '.join(map(str, memory.taken))}, and" if memory.taken else ""
        )
        raise RefusedError(
            f"no way of playing the first {count(memory.finished, 'trick')} gives{points} the lead "
            f"to {player_at(memory.rules, memory.leader)}; check the cards that are gone"
            + " and those that you passed"
            * bool(memory.passed)
        )


def memorable_cards(rules: Rules) -> Mask:
    """Those, like the queen, that a player would mention if they had gone."""
    record = rules_record(rules)[0]
    return int(record["big_cards"] | record["bonus_cards"]) | rules.table.doubling_card


class _PastMaker:
    """Each unplaced card is either gone or still out: in another hand, or dead."""

    def __init__(self, memory: Memory, luck: Random) -> None:
        for clash in clashes(memory):
            raise RefusedError(clash)
        self._memory, self._luck, self._table = memory, luck, memory.rules.table
        self._gone, self._memorable = surely_gone(memory), memorable_cards(memory.rules)
        self._unplaced = self._table.deck & ~self._gone & ~mask_of(memory.holding + memory.trick)
        self._valued = mask_of(card for card, _ in memory.rules.card_points)
        played = dict(memory.plays)
        self._sizes = [len(memory.holding) - (seat in played) for seat in range(self._table.seats)]
        self._still_out = sum(self._sizes[1:]) + self._table.dead_count
        self._begins_pointless = first_trick_is_pointless(memory)
        self._limits = list(self._room_for_cards())
        self._dead_ends: set[tuple[object, ...]] = set()
        self._steps = 0

    def _room_for_cards(self) -> Iterator[tuple[Mask, int]]:
        """For each group of holders, the cards that only they may hold, and how many they hold.

        By Hall's theorem, any cards that keep within all of these limits can be dealt.
        """
        memory, seats = self._memory, range(1, self._table.seats)
        lacks, passed = lacking(memory, broken=memory.finished > 0), passed_to(memory)
        may_hold = {s: self._unplaced & ~lacks[s] & (passed[s] | ~union(passed)) for s in seats}
        room = dict(enumerate(self._sizes))
        if self._table.dead_count:
            dead = self._table.seats
            may_hold[dead], room[dead] = self._unplaced & ~union(passed), self._table.dead_count
        for size in range(len(may_hold) + 1):
            for group in combinations(may_hold, size):
                possible, held = union(may_hold[h] for h in group), sum(room[h] for h in group)
                if possible.bit_count() < held:
                    raise RefusedError(self._too_few(group, possible, held))
                others = union(cards for holder, cards in may_hold.items() if holder not in group)
                if (only_theirs := self._unplaced & ~others).bit_count() > held:
                    yield only_theirs, held

    def _too_few(self, group: Sequence[int], possible: Mask, held: int) -> str:
        rules = self._memory.rules
        who = listing(player_at(rules, s) if s < rules.players else "the dead cards" for s in group)
        return (
            f"{who} must have {count(held, 'card')}{' between them' * (len(group) > 1)}, but the "
            f"voids, the pass and the cards played leave only {possible.bit_count()} to choose from"
        )

    def _can_be_out(self, cards: Mask) -> bool:
        return all((cards & theirs).bit_count() <= room for theirs, room in self._limits)

    def draw(self) -> tuple[Trick, ...]:
        order, taken = self._order_of_going(), self._memory.taken
        if taken is None:
            out = self._fill(0, order, self._unplaced)
            assert out is not None  # `_room_for_cards` has shown that a deal exists.
            return self._tricks(order, out, [0] * self._table.seats)
        cards = [card for card in order if card & self._valued]
        # Cards worth less than nothing come first, so that what is owed can then only fall.
        cards.sort(key=lambda card: (self._value(card) > 0, -self._value(card)))
        self._steps = 0
        if found := self._share(cards, taken, (0,) * len(taken), 0, order):
            return self._tricks(order, *found)
        raise RefusedError(
            f"no cards that could have gone in {count(self._memory.finished, 'trick')} "
            f"give the points taken, {', '.join(map(str, taken))}"
        )

    def _value(self, card: Mask) -> int:
        return self._table.card_values[card.bit_length() - 1]

    def _order_of_going(self) -> list[Mask]:
        """Every card that may be gone, as tricks might have brought them out."""
        luck, seats, last = self._luck, self._table.seats, self._memorable & self._unplaced
        cards = each_of((self._gone | self._unplaced) & ~last)
        luck.shuffle(cards)
        cards.sort(key=lambda card: bool(card & self._gone))
        left = {suit: [card for card in cards if card & suit] for suit in SUIT_MASKS}
        # A void shows only when its suit is led.
        due = [CLUBS] if opening_card(self._table, self._table.deck) else []
        due += [suit for suit in SUIT_MASKS if suit & union(self._memory.voids) and suit not in due]
        due += [suit for suit in SUIT_MASKS if suit & self._gone & ~HEARTS and suit not in due]
        order: list[Mask] = []
        rounds: Counter[Mask] = Counter()

        def any_suit(hearts: float) -> Mask:
            weights = [len(left[suit]) * (hearts if suit == HEARTS else 1) for suit in left]
            return luck.choices(list(left), weights)[0]

        while len(order) < len(cards):
            led = due.pop(0) if due else any_suit(_HEART_LEADS)
            for place in range(min(seats, len(cards) - len(order))):
                discards = place and luck.random() < _DISCARDS_A_ROUND * rounds[led]
                suit = any_suit(_HEART_DISCARDS) if discards or not left[led] else led
                order.append(left[suit].pop())
            rounds[led] += 1
        if self._memory.finished == 1 and not self._table.points_on_first_trick:
            order.sort(key=lambda card: bool(card & self._table.point_cards))
        elif self._lead_needs_a_break():
            order.sort(key=next((card for card in order if card & HEARTS), 0).__ne__)
        return order + each_of(last)

    def _lead_needs_a_break(self) -> bool:
        return bool(mask_of(self._memory.trick[:1]) & barred_leads(self._table, False, False))

    def _fill(self, out: Mask, order: Sequence[Mask], allowed: Mask) -> Mask | None:
        """Adds the allowed cards that go last, until the other hands are full."""
        for card in reversed(order):
            if (
                out.bit_count() < self._still_out
                and card & allowed
                and self._can_be_out(out | card)
            ):
                out |= card
        return out if out.bit_count() == self._still_out else None

    def _share(
        self,
        cards: Sequence[Mask],
        owed: Sequence[int],
        piles: Sequence[Mask],
        out: Mask,
        order: Sequence[Mask],
    ) -> tuple[Mask, Sequence[Mask]] | None:
        """Gives each card to a seat that is owed its points, or leaves it out, and backtracks."""
        if sum(self._tricks_needed(piles)) > self._memory.finished or not self._can_be_out(out):
            return None
        if not cards:
            full = None if any(owed) else self._fill(out, order, self._unplaced & ~self._valued)
            return None if full is None else (full, piles)
        card, value = cards[0], self._value(cards[0])
        spare = value_of(self._table, union(cards) & self._table.point_cards) - sum(owed)
        if value > 0 and (min(owed) < 0 or spare < 0):
            return None
        room_used = ((out & theirs).bit_count() for theirs, _ in self._limits)
        state = (union(cards), *owed, *(pile.bit_count() for pile in piles), *room_used)
        if state in self._dead_ends:
            return None
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise RefusedError("found no cards that give the points taken; name more that are gone")
        for seat in self._takers(card, owed, spare):
            if seat is None:
                found = self._share(cards[1:], owed, piles, out | card, order)
            else:
                less = [points - value * (s == seat) for s, points in enumerate(owed)]
                more = [pile | card * (s == seat) for s, pile in enumerate(piles)]
                found = self._share(cards[1:], less, more, out, order)
            if found:
                return found
        self._dead_ends.add(state)
        return None

    def _takers(self, card: Mask, owed: Sequence[int], spare: int) -> list[int | None]:
        """In a random order that favours those owed most. None leaves the card out."""
        weights: dict[int | None, int] = dict(enumerate(owed))
        if not card & self._gone:
            weights[None] = spare
        takers = sorted(weights, key=lambda s: self._luck.expovariate(max(1, abs(weights[s]))))
        return sorted(takers, key=lambda s: s is not None) if self._value(card) < 0 else takers

    def _tricks_needed(self, piles: Sequence[Mask]) -> list[int]:
        """By each seat, to have taken its pile. The last entry is for a pointless first trick."""
        memory, table = self._memory, self._table
        needed = [-(-pile.bit_count() // table.seats) for pile in piles]
        if not memory.finished:
            return [*needed, 0]
        needed[memory.leader] = max(1, needed[memory.leader])
        with_points = sum(-(-(p & table.point_cards).bit_count() // table.seats) for p in piles)
        return [*needed, int(self._begins_pointless and with_points == sum(needed))]

    def _tricks(self, order: Sequence[Mask], out: Mask, piles: Sequence[Mask]) -> tuple[Trick, ...]:
        """Each seat's pile goes into its own tricks, and whoever leads now won the last."""
        seats, leader = self._table.seats, self._memory.leader
        needed = self._tricks_needed(piles)[:seats]
        winners = [self._luck.randrange(seats) for _ in range(self._memory.finished - sum(needed))]
        begun: list[tuple[int, list[Mask]]] = [(seat, []) for seat in winners]
        for seat in sorted(range(seats), key=lambda each: each == leader):
            begun += [(seat, each_of(piles[seat])[n :: needed[seat]]) for n in range(needed[seat])]
        rest = (card for card in order if not card & (out | union(piles)))
        return tuple(
            Trick((), union(cards) | union(next(rest) for _ in range(seats - len(cards))), winner)
            for winner, cards in begun
        )

    def position(self) -> SeatPosition | None:
        """None if the trick could not have been led after the past that is drawn."""
        memory, table, tricks = self._memory, self._table, self.draw()
        gone, led = union(trick.cards for trick in tricks), SUIT_OF[(*memory.trick, "??")[0]]
        was_broken = self._has_broken_hearts(gone)
        broken = was_broken or any(
            breaks_hearts(table, BIT[card], led, table.deck) for card in memory.trick
        )
        passed = [cards & ~gone & self._unplaced for cards in passed_to(memory)]
        state = HandState(
            held=(mask_of(memory.holding), *passed[1:]),
            sizes=tuple(self._sizes),
            trick=memory.plays,
            led=led,
            tricks=tricks,
            turn=None if memory.asks_the_pass else 0,
            broken=broken,
            in_play=0 if table.dead_count else table.deck,
            passed=mask_of(memory.passed),
            due=Due(memory.to or "any"),
        )
        offsets = offsets_of(memory.rules, state.due.direction) if memory.asks_the_pass else ()
        lacks, seed = lacking(memory, was_broken), self._luck.getrandbits(56)
        return position_at(memory.rules, state, lacks, memory.voids, seed, offsets, memory.standing)

    def _has_broken_hearts(self, gone: Mask) -> bool:
        table = self._table
        had_a_discard = any((gone & suit).bit_count() % table.seats for suit in SUIT_MASKS)
        if table.discards_break_hearts and had_a_discard:
            return True
        return any(breaks_hearts(table, card, 0, table.deck) for card in each_of(gone))
