"""Learns the weights of `kernel/habits.py` by self-play: `python tools/train_habits.py HANDS`.

At each decision of a hand, every card is played out on the true deal by the players as they then
are, and the weights move towards the cards that did best. It starts from the saved weights, or
from none with `--afresh`.
"""

import sys

import numba
import numpy as np

from hearts_events.game.core.points import shoot_together
from hearts_events.kernel import habits, hands
from hearts_events.kernel.luck import mixed
from hearts_events.kernel.playouts import WHIM, hand_over, pick_pass, play_on
from hearts_events.kernel.records import new_hand, rules_record
from hearts_events.rules.cards import lowest
from hearts_events.rules.model import Rules

TABLES = [
    *["american"] * 5,
    *["openspiel", "standard", "standard+jd", "standard+jd", "american,teams=opposite"],
    *["three-player", "five-player", "six-player", "black-maria", "two-player", "two-player-52"],
]
POINTS_A_WEIGHT = 0.25  # A card that is this many points better ends up e times as appealing.
FORCED_MOONS = 0.2
MOON_RATE = 0.002
ROUNDS = 20


@numba.njit(error_model="numpy")
def _cost(rules, hand, seat, shooting, points):
    """A seat that is going for the moon learns to make it, whatever failing costs."""
    shooter = hands.score(rules, hand, points)
    margin = hands.margin(rules, points, seat)
    if not shooting:
        return margin
    return 0.15 * margin - 26 * (shooter >= 0 and shoot_together(rules, seat, shooter))


@numba.njit(error_model="numpy")
def _learn(rules, weights, squares, hand, seen, cards, costs, passing, rate):
    appeals = np.zeros(len(cards))
    for place, card in enumerate(cards):
        for feature in habits.features(rules, hand, seen, card, passing):
            appeals[place] += weights[feature]
    chances = np.exp(appeals - appeals.max())
    chances /= chances.sum()
    gains = -costs / POINTS_A_WEIGHT - appeals
    # A little of an even chance keeps an unpopular card from being forgotten.
    chances = 0.9 * chances + 0.1 / len(cards)
    steps = chances * (gains - (chances * gains).sum())
    for place, card in enumerate(cards):
        for feature in habits.features(rules, hand, seen, card, passing):
            squares[feature] += steps[place] ** 2
            weights[feature] += rate * steps[place] / np.sqrt(squares[feature])


@numba.njit(error_model="numpy")
def _each(mask, cards):
    number = 0
    while mask:
        cards[number] = lowest(mask)
        mask ^= cards[number]
        number += 1
    return cards[:number]


@numba.njit(error_model="numpy")
def _strongest(hands):
    ranks = [sum([bit % 13 for bit in range(52) if held >> bit & 1]) for held in hands]
    return ranks.index(max(ranks))


@numba.njit(error_model="numpy")
def _weigh_a_moon(rules, weights, state, seat, passes, offsets, points):
    """Plays the hand out with and without the seat going for the moon, from the pass if due."""
    spot = habits.outlook(rules, weights, state[0], seat, len(offsets) > 0).spot
    if not spot:
        return
    known, gain, trial = weights[spot], 0.0, state[1]
    weights[spot] = -1
    for shooting in range(2):
        state[1] = state[0]
        trial.shooting = trial.shooting & ~(1 << seat) | shooting << seat
        if len(offsets):
            _pass_and_open(rules, weights, trial, passes, offsets, seat, 0)
        play_on(rules, weights, trial, 0, rules.hand_size)
        gain += _cost(rules, trial, seat, False, points) * (1 - 2 * shooting)
    weights[spot] = known + MOON_RATE * (gain - known)


@numba.njit(error_model="numpy")
def _pass_and_open(rules, weights, hand, passes, offsets, seat, chosen):
    """The seat has `chosen` its first cards already."""
    for other in range(rules.seats):
        pick_pass(rules, weights, hand, other, passes[other, chosen * (other == seat) :], WHIM)
    for other in range(rules.seats):
        hand_over(rules, hand, other, passes[other], offsets)
    hands.find_opener(rules, hand)


@numba.njit(error_model="numpy")
def _train(tables, blank, weights, squares, number, rate, seed):
    np.random.seed(seed)
    state = np.empty(2, blank.dtype)
    hand, trial = state[0], state[1]
    points, room, costs = np.zeros(12, np.int64), np.zeros(52, np.int64), np.zeros(52)
    passes = np.zeros((12, 3), np.int64)
    for played in range(number):
        rules = tables[played % len(tables)]
        state[0] = blank[0]
        hand.luck = mixed(seed, played)
        deck = _each(rules.deck, room)
        np.random.shuffle(deck)
        for place, card in enumerate(deck):
            if place < rules.seats * rules.hand_size:
                hand.held[place % rules.seats] |= card
            else:
                hand.dead |= card
        if np.random.random() < FORCED_MOONS:
            hand.shooting = 1 << _strongest(hand.held)
        offsets = np.full(3, np.random.randint(1, rules.seats))
        if rules.seats > 2 and np.random.random() < 0.75:
            seat, chosen = np.random.randint(rules.seats), np.random.randint(3)
            _weigh_a_moon(rules, weights, state, _strongest(hand.held), passes, offsets, points)
            _weigh_a_moon(rules, weights, state, seat, passes, offsets, points)
            pick_pass(rules, weights, hand, seat, passes[seat, :chosen], WHIM)
            seen = habits.outlook(rules, weights, hand, seat, True)
            cards = _each(hand.held[seat], room)
            for place, card in enumerate(cards):
                state[1] = state[0]
                trial.held[seat] &= ~card
                passes[seat, chosen] = card
                _pass_and_open(rules, weights, trial, passes, offsets, seat, chosen + 1)
                play_on(rules, weights, trial, 0, rules.hand_size)
                costs[place] = _cost(rules, trial, seat, seen.shooting, points)
            _learn(rules, weights, squares, hand, seen, cards, costs[: len(cards)], True, rate)
            _pass_and_open(rules, weights, hand, passes, offsets, seat, chosen)
        hands.find_opener(rules, hand)
        while not hands.is_decided(rules, hand):
            seat, legal = hand.turn, hands.legal(rules, hand)
            # Decisions of one hand are much alike, so only some are studied.
            if legal & legal - 1 and np.random.random() < 0.4:
                _weigh_a_moon(rules, weights, state, seat, passes, offsets[:0], points)
                seen = habits.outlook(rules, weights, hand, seat, False)
                cards = _each(legal, room)
                for place, card in enumerate(cards):
                    state[1] = state[0]
                    play_on(rules, weights, trial, card, rules.hand_size)
                    costs[place] = _cost(rules, trial, seat, seen.shooting, points)
                _learn(rules, weights, squares, hand, seen, cards, costs[: len(cards)], False, rate)
            hands.play(rules, hand, habits.choose(rules, weights, hand, seat, legal, False, WHIM))


def main(number, afresh):
    tables = np.concatenate([rules_record(Rules.parse(name)) for name in TABLES])
    weights = np.zeros(habits.WEIGHTS, np.float32) if afresh else habits.load_weights()
    weights[habits.MOON_GAINS :] -= 2 * afresh
    squares = np.full(habits.WEIGHTS, 300.0)
    for done in range(ROUNDS):
        # Slowing down averages the noise away, and forgetting lets the players outgrow old habits.
        rate = (1.2 if afresh else 0.6) * (1 - done / ROUNDS)
        _train(tables, new_hand(), weights, squares, number // ROUNDS, rate, done + number)
        squares = 300 + 0.8 * (squares - 300)
    steps = np.round(weights / habits.WEIGHT_STEP).astype(np.int16)
    np.savez_compressed(habits.WEIGHTS_FILE, weights=steps)


if __name__ == "__main__":
    main(int(sys.argv[1]), "--afresh" in sys.argv)
