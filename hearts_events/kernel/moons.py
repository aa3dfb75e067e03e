"""The last tricks of a hand in which one side has every point, searched with all hands open."""

import numpy as np

from hearts_events.game.core.points import shoot_together
from hearts_events.kernel.compiling import called, inner
from hearts_events.kernel.hands import is_decided, legal, play, suit_of
from hearts_events.kernel.records import HAND, Record
from hearts_events.rules.cards import CLUBS, Mask, highest, lowest
from hearts_events.rules.table import MULTIPLY, NO_MOON

# The search begins when no more than this is left. A large table reaches the second limit later.
_MOST_TRICKS, _MOST_CARDS = 4, 18
NOBODY = -1


@inner
def _needed(rules: Record) -> Mask:
    needed: Mask = rules.point_cards | rules.moon_needs
    return needed


@inner
def _has_stopped(rules: Record, hand: Record, seat: int, shooter: int) -> bool:
    taken = hand.taken[seat] | (hand.dead if seat == hand.kitty_taker else 0)
    return taken & _needed(rules) != 0 and not shoot_together(rules, seat, shooter)


@inner
def tricks_unsearched(rules: Record) -> int:
    tricks: int = rules.hand_size - min(_MOST_TRICKS, _MOST_CARDS // rules.seats)
    return tricks


@inner
def late_shooter(rules: Record, hand: Record) -> int:
    """The seat that may still gain by a moon, if few enough cards are left to search."""
    if hand.finished < tricks_unsearched(rules) or not hand.takers:
        return NOBODY
    if rules.moon == NO_MOON or (rules.moon == MULTIPLY and rules.moon_multiplier > 0):
        return NOBODY
    if rules.moon_needs & hand.dead and not rules.kitty:
        return NOBODY
    shooter = lowest(hand.takers).bit_length() - 1
    for seat in range(rules.seats):
        if _has_stopped(rules, hand, seat, shooter):
            return NOBODY
    return shooter


@inner
def _has_the_rest(rules: Record, hand: Record, seat: int) -> bool:
    """Whether the seat is on lead, with no card that can be beaten."""
    out = rules.deck & ~(hand.held[seat] | hand.fallen | hand.dead)
    if hand.trick or hand.turn != seat or out & rules.trumps:
        return False
    for shift in range(0, 52, 13):
        own = hand.held[seat] & CLUBS << shift
        if own and out & CLUBS << shift > lowest(own):
            return False
    return True


@inner
def _worth_trying(rules: Record, hand: Record) -> Mask:
    """The legal cards, with only the lowest of each run that is alike to a moon."""
    cards = left = legal(rules, hand)
    live, distinct = rules.deck & ~(hand.fallen | hand.dead), 0
    while left:
        card = lowest(left)
        left ^= card
        lower = live & suit_of(card) & card - 1
        alike = cards & (_needed(rules) if card & _needed(rules) else ~_needed(rules))
        if not (lower and highest(lower) & alike):
            distinct |= card
    return distinct


@called
def is_made(rules: Record, start: Record, card: Mask, shooter: int) -> bool:
    """Whether the moon is made after this card, if both sides play their best."""
    # The line of play is kept in arrays, because Numba cannot cache a function that calls itself.
    line, untried = np.empty(_MOST_CARDS + 1, HAND), np.empty(_MOST_CARDS + 1, np.int64)
    line[0], untried[0], depth = start, card, 0
    while True:
        is_shooting = on_side_of(rules, line[depth].turn, shooter)
        card = highest(untried[depth]) if is_shooting else lowest(untried[depth])
        untried[depth] ^= card
        line[depth + 1] = line[depth]
        hand = line[depth + 1]
        play(rules, hand, card)
        made = bool(hand.trick) or not _has_stopped(rules, hand, hand.turn, shooter)
        is_over = not hand.trick and (
            is_decided(rules, hand) or _has_the_rest(rules, hand, shooter)
        )
        if made and not is_over:
            depth += 1
            untried[depth] = _worth_trying(rules, hand)
            continue
        # Back to the last seat that dislikes this result and has another card to try.
        while not untried[depth] or made == on_side_of(rules, line[depth].turn, shooter):
            if not depth:
                return made
            depth -= 1


@inner
def on_side_of(rules: Record, seat: int, shooter: int) -> bool:
    return seat == shooter or abs(seat - shooter) == rules.sides
