"""Players who know the usual habits of the game: duck, shed the queen, now and then shoot."""

from random import Random

from hearts_events.game.core.points import value_of
from hearts_events.game.legality import legal_cards
from hearts_events.game.reducer import HandState, finish_trick
from hearts_events.rules.cards import BIT, HEARTS, RANKS, SUIT_OF, Card, Mask, cards_in, union
from hearts_events.rules.model import Rules

_WHIM = 0.08  # How often a player picks any legal card, which brings up the rarer rules.


def _rank(card: Card) -> int:
    return RANKS.index(card[0])


def _danger(rules: Rules, card: Card) -> float:
    draws_the_queen = 8 if card in ("AS", "KS") else -4 if card[1] == "S" else 0
    return _rank(card) + 1.5 * value_of(rules.table, BIT[card]) + draws_the_queen


def wants_the_moon(held: Mask) -> bool:
    cards = cards_in(held)
    strength = sum(map(_rank, cards)) / len(cards)
    return strength >= 7.7 and bool(held & (BIT["AH"] | BIT["KH"]))


def choose_pass(rules: Rules, held: Mask, size: int, rng: Random) -> tuple[Card, ...]:
    sign = 1 if wants_the_moon(held) else -1
    by_wish = sorted(cards_in(held), key=lambda c: sign * (_danger(rules, c) + rng.uniform(0, 6)))
    return tuple(by_wish[:size])


def choose_card(rules: Rules, state: HandState, seat: int, shooting: bool, rng: Random) -> Card:
    legal = cards_in(legal_cards(rules, state, seat))
    if rng.random() < _WHIM:
        return rng.choice(legal)
    spoiled = any(t.cards & rules.table.point_cards and t.winner != seat for t in state.tricks)
    shooting = shooting and not spoiled
    if not state.trick:
        return _lead(rules, state, seat, legal, shooting)

    losers = [c for c in legal if finish_trick(rules, (*state.trick, (seat, c))).winner != seat]
    winners = [card for card in legal if card not in losers]
    if shooting:
        return max(winners, key=_rank) if winners else min(legal, key=lambda c: _danger(rules, c))
    at_stake = value_of(rules.table, union(BIT[card] for _, card in state.trick))
    harmless = [card for card in winners if value_of(rules.table, BIT[card]) <= 0]
    is_last = len(state.trick) == rules.players - 1
    if harmless and (at_stake < 0 or (at_stake == 0 and (is_last or not state.tricks))):
        return max(harmless, key=_rank)
    if losers:
        return max(losers, key=lambda card: _danger(rules, card))
    return (max if is_last else min)(harmless or winners, key=_rank)


def _lead(rules: Rules, state: HandState, seat: int, legal: tuple[Card, ...], shoot: bool) -> Card:
    out = union(state.held) & ~state.held[seat]

    def beaten_by(card: Card) -> int:
        return (out & SUIT_OF[card] & -BIT[card]).bit_count()

    if shoot:
        return min(legal, key=lambda card: (beaten_by(card), bool(BIT[card] & HEARTS)))
    return min(legal, key=lambda card: (beaten_by(card) == 0, _danger(rules, card)))
