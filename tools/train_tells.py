"""Learns the tells of `kernel/tells.py`: `python tools/train_tells.py HANDS`, after the habits.

The players of each hand are more or less careless. At random moments, two cards that one seat
cannot see are exchanged, and the tells learn to tell the true deal from the changed one.
"""

import sys

import numba
import numpy as np
from self_play import TABLES, deal, strongest

from hearts_events.game.core.turns import to_the_left
from hearts_events.kernel import habits, hands, tells
from hearts_events.kernel.luck import mixed
from hearts_events.kernel.playouts import hand_over, pick_pass
from hearts_events.kernel.records import new_hand
from hearts_events.rules.cards import lowest

WHIMS = np.array([0.2, 0.4, 0.4, 1.0, 2.0, 5.0])
FORCED_MOONS, MOMENTS, SWAPS, RATE = 0.05, 0.15, 8, 0.25


@numba.njit
def _any_card(cards):
    for _ in range(np.random.randint(cards.bit_count())):
        cards &= cards - 1
    return lowest(cards)


@numba.njit
def _rows_that_differ(rules, past, states, held, seat, own, other, room):
    """The rows of the seat as it is, and as it would be with the other card for its own."""
    rows = [(row, 1) for row in tells.clues(rules, past, states, seat, own, room)]
    rows += [(row, -1) for row in tells.clues(rules, past, states, seat, other, room)]
    for card in (own, other):
        suit = hands.suit_of(card)
        for cards, sign in ((held, 1), (held ^ own ^ other, -1)):
            length = (cards & suit).bit_count()
            for row in tells.length_clues(rules, past, states, seat, suit, length):
                rows.append((row, sign))
    return rows


@numba.njit
def _study(rules, hand, past, known, weights, visits, rate):
    """From the view of the seat to move, which knows where the `known` cards are."""
    states, room = tells.states_before(rules, past.plays), np.empty(tells.MOST_CLUES, np.int64)
    for _ in range(SWAPS):
        a, b = np.random.randint(rules.seats), np.random.randint(rules.seats)
        ones = hand.held[a] & ~known & ~hand.voids[b]
        others = hand.held[b] & ~known & ~hand.voids[a]
        if a != b and ones and others:
            one, other = _any_card(ones), _any_card(others)
            rows = _rows_that_differ(rules, past, states, hand.held[a], a, one, other, room)
            rows += _rows_that_differ(rules, past, states, hand.held[b], b, other, one, room)
            doubt = 1 / (1 + np.exp(sum([weights[row] * sign for row, sign in rows])))
            for row, sign in rows:
                visits[row] += 1
                weights[row] += sign * doubt * rate / np.sqrt(visits[row])


@numba.njit
def _train(tables, blank, habit_weights, number):
    np.random.seed(0)
    weights, visits = np.zeros(tells.TELLS), np.full(tells.TELLS, 100.0)
    plays, passes, state = np.zeros((52, 2), np.int64), np.zeros((12, 3), np.int64), blank.copy()
    hand = state[0]
    for played in range(number):
        rules = tables[np.random.randint(len(tables))]
        state[0], passes[:] = blank[0], 0
        offsets, whims = deal(rules, hand, mixed(0, played)), np.random.choice(WHIMS, rules.seats)
        hand.shooting = (np.random.random() < FORCED_MOONS) << strongest(hand.held)
        for seat in range(rules.seats if len(offsets) else 0):
            pick_pass(rules, habit_weights, hand, seat, passes[seat], offsets[0], whims[seat])
        for seat in range(rules.seats):
            hand_over(rules, hand, seat, passes[seat], offsets)
        hands.find_opener(rules, hand)
        for count in range(rules.seats * (rules.hand_size - 1)):
            seat = hand.turn
            if np.random.random() < MOMENTS:
                past = tells.Past(plays[:count], -1, -1, 0)
                if len(offsets):
                    giver, receiver = (
                        to_the_left(rules.seats, seat, -offsets[0]),
                        to_the_left(rules.seats, seat, offsets[0]),
                    )
                    past = tells.Past(plays[:count], giver, receiver, passes[giver].sum())
                known = hand.held[seat] | passes[seat].sum()
                _study(rules, hand, past, known, weights, visits, RATE * (1 - played / number))
            legal = hands.legal(rules, hand)
            plays[count] = seat, habits.usual_card(rules, habit_weights, hand, legal, whims[seat])
            hands.play(rules, hand, plays[count, 1])
    return weights


if __name__ == "__main__":
    learned = _train(TABLES, new_hand(), habits.load_weights(), int(sys.argv[1]))
    np.savez_compressed(tells.TELLS_FILE, tells=np.rint(learned / tells.TELL_STEP).astype(np.int16))
