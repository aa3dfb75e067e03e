"""A seat's options, each played out to the end of the hand on the same deals."""

import numpy as np

from hearts_events.game.core.turns import to_the_left
from hearts_events.kernel.compiling import bare, called, entry, inner
from hearts_events.kernel.habits import Weights, choose, outlook
from hearts_events.kernel.hands import find_opener, is_decided, legal, margin, play, score
from hearts_events.kernel.luck import mixed
from hearts_events.kernel.moons import NOBODY, is_made, late_shooter, on_side_of, tricks_unsearched
from hearts_events.kernel.records import Floats, Integers, Record, Records
from hearts_events.limits import PLAYERS

WHIM = 1.5
TAKEN, SHOOTER, WON_TRICK = range(3)  # What is kept of each play-out, beside its margin.


@called
def play_on(rules: Record, weights: Weights, hand: Record, card: int, tricks: int) -> None:
    """Plays the card, if there is one, and then the hand until so many tricks are finished."""
    _follow_habits(rules, weights, hand, card, min(tricks, tricks_unsearched(rules)))
    while hand.finished < tricks and not is_decided(rules, hand):
        if late_shooter(rules, hand) == NOBODY:
            _follow_habits(rules, weights, hand, 0, hand.finished + 1)
        else:
            _contest_the_moon(rules, weights, hand, tricks)


@bare
def _follow_habits(rules: Record, weights: Weights, hand: Record, card: int, tricks: int) -> None:
    while card or (hand.finished < tricks and not is_decided(rules, hand)):
        card = card or choose(rules, weights, hand, hand.turn, legal(rules, hand), False, WHIM)
        play(rules, hand, card)
        card = 0


@called
def _contest_the_moon(rules: Record, weights: Weights, hand: Record, tricks: int) -> None:
    """Plays on while the moon is alive. Each seat keeps to its habits, unless they lose."""
    shooter = late_shooter(rules, hand)
    beaten = NOBODY  # A seat that has lost whatever it plays. Its side need search no more.
    while hand.finished < tricks:
        if is_decided(rules, hand) or late_shooter(rules, hand) == NOBODY:
            break
        seat, cards = hand.turn, legal(rules, hand)
        card = choose(rules, weights, hand, seat, cards, False, WHIM)
        is_shooting = on_side_of(rules, seat, shooter)
        has_lost = beaten != NOBODY and on_side_of(rules, beaten, shooter) == is_shooting
        if cards != card and not has_lost:
            winning = _settle_the_moon(rules, weights, hand, card, shooter)
            beaten = beaten if winning else seat
            card = winning or card
        play(rules, hand, card)


@called
def _settle_the_moon(rules: Record, weights: Weights, hand: Record, card: int, shooter: int) -> int:
    """The most appealing card that makes the moon, or for a defender stops it. 0 if none does."""
    cards, is_shooting = legal(rules, hand), on_side_of(rules, hand.turn, shooter)
    while card and is_made(rules, hand, card, shooter) != is_shooting:
        cards ^= card
        card = choose(rules, weights, hand, hand.turn, cards, False, WHIM)
    return card


@called
def pick_pass(
    rules: Record, weights: Weights, hand: Record, seat: int, cards: Integers, whim: float
) -> None:
    """Takes cards from the seat's hand one by one, until `cards` is full."""
    # The plan is made once, for all of the pass. It is thought over again when play begins.
    before, spot = hand.shooting, outlook(rules, weights, hand, seat, True).spot
    hand.shooting |= (spot > 0 and weights[spot] > 0) << seat
    for place in range(len(cards)):
        cards[place] = choose(rules, weights, hand, seat, hand.held[seat], True, whim)
        hand.held[seat] &= ~cards[place]
    hand.shooting = before


@inner
def hand_over(rules: Record, hand: Record, seat: int, cards: Integers, offsets: Integers) -> None:
    for place, offset in enumerate(offsets):
        hand.held[seat] &= ~cards[place]
        hand.held[to_the_left(rules.seats, seat, offset)] |= cards[place]


@entry
def play_out(
    rules_record: Records,
    weights: Weights,
    position: Records,
    seat: int,
    offsets: Integers,
    options: Integers,
    deals: Integers,
    seed: int,
) -> tuple[Floats, Integers]:
    """Each option's margin on each deal, and what happened.

    An option is whether the seat goes for the moon, and then its cards. With `offsets`, those are
    a pass, and each goes that many seats left. A deal has each seat's unseen cards, then the dead.
    """
    rules, hands = rules_record[0], np.empty(2, position.dtype)
    dealt, hand = hands[0], hands[1]
    margins = np.empty((len(options), len(deals)))
    outcomes = np.empty((3, len(options), len(deals)), np.int64)
    points, passes = np.zeros(PLAYERS, np.int64), np.zeros((rules.seats, len(offsets)), np.int64)
    for number in range(len(deals)):
        hands[0] = position[0]
        dealt.luck, dealt.dead = mixed(seed, number), dealt.dead | deals[number, rules.seats]
        for other in range(rules.seats):
            dealt.held[other] |= deals[number, other]
        for other in range(rules.seats if len(offsets) else 0):
            if other != seat:
                pick_pass(rules, weights, dealt, other, passes[other], WHIM)
        for other in range(rules.seats if len(offsets) else 0):
            if other != seat:
                hand_over(rules, dealt, other, passes[other], offsets)
        for choice in range(len(options)):
            hands[1] = hands[0]
            hand.shooting = options[choice, 0] << seat
            if len(offsets):
                hand_over(rules, hand, seat, options[choice, 1:], offsets)
                find_opener(rules, hand)
            card = 0 if len(offsets) else options[choice, 1]
            play_on(rules, weights, hand, card, dealt.finished + 1)
            outcomes[WON_TRICK, choice, number] = hand.turn == seat
            play_on(rules, weights, hand, 0, rules.hand_size)
            outcomes[SHOOTER, choice, number] = score(rules, hand, points)
            partner = (seat + rules.sides) % rules.seats
            outcomes[TAKEN, choice, number] = hand.taken[seat] | hand.taken[partner]
            margins[choice, number] = margin(rules, points, seat)
    return margins, outcomes


@entry
def by_habit(
    rules_record: Records,
    weights: Weights,
    position: Records,
    seat: int,
    legal_cards: int,
    whims: Floats,
    options: Integers,
    seed: int,
) -> None:
    """Fills in each option's cards, with its own whim: one of the legal cards, or else a pass."""
    rules, hands = rules_record[0], position.copy()
    for number in range(len(options)):
        hands[0] = position[0]
        hand = hands[0]
        hand.luck, hand.shooting = mixed(seed, number), options[number, 0] << seat
        if legal_cards:
            card = choose(rules, weights, hand, seat, legal_cards, False, whims[number])
            options[number, 1] = card
        else:
            pick_pass(rules, weights, hand, seat, options[number, 1:], whims[number])
