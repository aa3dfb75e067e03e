"""Legal hands, dealt and played so as to reach the edges of the rules."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

from hearts_events.game.core.points import Haul
from hearts_events.game.core.situations import bonus_cards
from hearts_events.game.legality import legal_cards
from hearts_events.game.reducer import HandState, dealt, play_card, seat_to_move
from hearts_events.game.scoring import haul_of
from hearts_events.rules.cards import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    QUEEN_OF_SPADES,
    RANKS,
    SPADES,
    SUITS,
    Card,
    Mask,
    cards_in,
    highest,
    lowest,
    mask_of,
)
from hearts_events.rules.model import Rules

Plays = tuple[tuple[int, Card], ...]

_ORDINARY_HANDS = 60
_HANDS_FOR_A_GOAL = 3
_DEALS_FOR_A_GOAL = 60
_TRIES_AT_A_TRICK = 8


def turned(by_seat: tuple[int, ...], places: int) -> tuple[int, ...]:
    return by_seat[-places:] + by_seat[:-places]


class History(NamedTuple):
    """A hand played to its last card. `hands` has each seat's cards after the pass."""

    hands: tuple[Mask, ...]
    plays: Plays
    taken: Haul

    def turned(self, places: int) -> "History":
        """The same hand, with everyone moved this many seats to the left."""
        plays = tuple(((seat + places) % len(self.hands), card) for seat, card in self.plays)
        taken = Haul(turned(self.taken.cards, places), turned(self.taken.tricks, places))
        return History(turned(self.hands, places), plays, taken)


class _Style(NamedTuple):
    """The cards that everyone plays as soon as they may, and those that they keep to the end."""

    dumps: Mask = 0
    keeps: Mask = 0


class _Goal(NamedTuple):
    """How a hand is to come out, as the cards that each kind of seat must not take."""

    not_hero: Mask
    not_partner: Mask
    not_others: Mask
    undealt: Mask = 0


def histories(rules: Rules, rng: Random) -> Iterator[History]:
    """Each is rigged for seat 0, the hero, and then turned so that the hero may sit anywhere."""
    dealer = _Dealer(rules, rng)
    for history in (*dealer.ordinary(), *dealer.hoards(), *dealer.moons_and_near_moons()):
        if history:
            yield history.turned(rng.randrange(rules.players))


class _Dealer:
    def __init__(self, rules: Rules, rng: Random) -> None:
        self._rules, self._table, self._rng = rules, rules.table, rng
        self._points = rules.table.deck & rules.table.point_cards
        self._bonus = bonus_cards(rules.table)

    def ordinary(self) -> Iterator[History | None]:
        """Fair deals, and deals in which the hero lacks a suit or a telling card is not dealt."""
        deck, clubs = self._table.deck, self._table.deck & CLUBS
        styles = [
            _Style(),
            _Style(keeps=HEARTS | QUEEN_OF_SPADES),
            _Style(dumps=QUEEN_OF_SPADES, keeps=HEARTS),
            _Style(dumps=HEARTS),
        ]
        for _ in range(_ORDINARY_HANDS):
            yield self._play(self._deal(self._shuffled(deck)), self._rng.choice(styles))
        for void, special, style in product(
            (CLUBS, DIAMONDS, CLUBS | HEARTS), sorted({0, QUEEN_OF_SPADES, self._bonus}), styles
        ):
            yield self._play(self._deal(self._shuffled(special) + self._shuffled(~void)), style)
        if self._table.dead_count:
            for undealt, style in product((lowest(clubs), clubs, QUEEN_OF_SPADES), styles):
                yield self._play(self._deal(self._shuffled(deck), undealt), style)

    def hoards(self) -> Iterator[History | None]:
        """The hero has a few plain cards and then only hearts, so that its plays are forced."""
        size, deck = self._rules.hand_size, self._table.deck
        plain = deck & ~(HEARTS | QUEEN_OF_SPADES | self._points | self._bonus)
        winners = [*cards_in(highest(plain & CLUBS)), *self._strongest(plain, 0)]
        fillers = (
            winners,
            [*cards_in(lowest(plain & CLUBS)), *winners],
            [*cards_in(plain & SPADES), *cards_in(plain & DIAMONDS), *winners],
        )
        specials = {0, QUEEN_OF_SPADES, self._bonus, self._points & ~HEARTS | self._bonus}
        numbers = sorted({0, 1, 2, max(0, size - 13), size // 2, size * 2 // 3})
        for number, special, filler in product(numbers, sorted(specials), fillers):
            for style in (_Style(keeps=HEARTS | special), _Style(keeps=special)):
                hoard = self._shuffled(special) + self._shuffled(HEARTS)
                yield self._play(self._deal(filler[:number] + hoard + filler), style)

    def moons_and_near_moons(self) -> Iterator[History]:
        for _ in range(_HANDS_FOR_A_GOAL):
            for goal in self._goals():
                attempts = (self._attempt(goal) for _ in range(_DEALS_FOR_A_GOAL))
                if history := next(filter(None, attempts), None):
                    yield history

    def _goals(self) -> Iterator[_Goal]:
        deck, points, bonus = self._table.deck, self._points, self._bonus
        a_heart, a_plain_card = self._one_of(points & HEARTS), self._one_of(~points & ~bonus)

        def hero_takes(cards: Mask, leaving: Mask = 0, undealt: Mask = 0) -> _Goal:
            return _Goal(leaving, cards & ~leaving, cards & ~leaving, undealt)

        yield hero_takes(deck)
        yield hero_takes(points | bonus, leaving=a_plain_card)
        yield hero_takes(points, leaving=a_heart)
        yield hero_takes(points, leaving=highest(points & HEARTS))
        yield hero_takes(points, leaving=QUEEN_OF_SPADES)
        if others := points & ~HEARTS & ~QUEEN_OF_SPADES:
            yield hero_takes(points, leaving=self._one_of(others))
        if bonus:
            yield hero_takes(points, leaving=self._one_of(bonus))
            yield hero_takes(points | bonus, leaving=a_heart)
            yield hero_takes(bonus, leaving=points)
        if self._table.dead_count:
            for card in (a_heart, QUEEN_OF_SPADES):
                yield hero_takes(points | bonus, undealt=card)
                yield hero_takes(points, leaving=card, undealt=card)
        if self._table.sides < self._table.seats:
            yield _Goal(QUEEN_OF_SPADES, a_heart, points | bonus)
            yield _Goal(a_heart, QUEEN_OF_SPADES, points | bonus)
            yield _Goal(a_plain_card, a_heart, deck)

    def _attempt(self, goal: _Goal) -> History | None:
        not_to_take = [
            goal.not_others if seat % self._table.sides else goal.not_partner
            for seat in range(self._rules.players)
        ]
        not_to_take[0] = goal.not_hero
        order = self._strongest(self._table.deck, self._rng.uniform(0, 4))
        hands = self._deal(order, goal.undealt, dealt_first=self._points | self._bonus)
        return self._play(hands, _Style(), not_to_take)

    def _shuffled(self, cards: Mask) -> list[Card]:
        listed = list(cards_in(cards & self._table.deck))
        self._rng.shuffle(listed)
        return listed

    def _one_of(self, cards: Mask) -> Mask:
        return mask_of(self._shuffled(cards)[:1])

    def _strongest(self, cards: Mask, noise: float) -> list[Card]:
        """High cards first, give or take `noise` ranks, which also makes some suits long."""
        blur = self._rng.gauss
        liking = {suit: blur(0, noise) for suit in SUITS}
        return sorted(
            cards_in(cards),
            key=lambda card: liking[card[1]] + blur(0, noise) - RANKS.index(card[0]),
        )

    def _deal(
        self, wishes: Sequence[Card], undealt: Mask = 0, dealt_first: Mask = 0
    ) -> tuple[Mask, ...]:
        """The hero gets its first wishes. As many of `undealt` as can be are left over."""
        size = self._rules.hand_size
        left = self._table.deck & ~mask_of(cards_in(undealt)[: self._table.dead_count])
        available = self._shuffled(left)
        order = [card for card in dict.fromkeys([*wishes, *available]) if card in available]
        hero = mask_of(order[:size])
        left &= ~hero
        rest = self._shuffled(left & dealt_first) + self._shuffled(left & ~dealt_first)
        rest = self._shuffled(mask_of(rest[: size * (self._rules.players - 1)]))
        return (hero, *(mask_of(rest[at : at + size]) for at in range(0, len(rest), size)))

    def _play(
        self, hands: tuple[Mask, ...], style: _Style, not_to_take: Sequence[Mask] = ()
    ) -> History | None:
        """None if some seat could not be kept from a card that it must not take."""
        state = dealt(self._rules, hands)
        not_to_take = not_to_take or [0] * len(hands)
        for _ in range(self._rules.hand_size):
            for _ in range(_TRIES_AT_A_TRICK):
                after = self._trick(state, style)
                trick = after.tricks[-1]
                if not trick.cards & not_to_take[trick.winner or 0]:
                    break
            else:
                return None
            state = after
        taken = haul_of(self._rules, state.tricks)
        if any(own & barred for own, barred in zip(taken.cards, not_to_take, strict=True)):
            return None  # The kitty went to the wrong seat.
        plays = tuple((seat or 0, card) for trick in state.tricks for seat, card in trick.plays)
        return History(hands, plays, taken)

    def _trick(self, state: HandState, style: _Style) -> HandState:
        rules = self._rules
        for _ in range(rules.players):
            seat = seat_to_move(rules, state)
            if seat is None:  # Anyone may open.
                seat = self._rng.choice([0, self._rng.randrange(rules.players)])
            legal = legal_cards(rules, state, seat)
            choices = legal & style.dumps or legal & ~style.keeps or legal
            state = play_card(rules, state, seat, self._rng.choice(cards_in(choices)))
        return state
