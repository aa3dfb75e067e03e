"""Learns the networks of `kernel/habits.py` by self-play: `python tools/train_habits.py ROUNDS`.

At some decisions of each hand, a few cards are played out on the true deal by the players as they
then are, and the appeals move towards the results. In some hands one seat is made to go for the
moon, so that shooting and defending are both learned. The same number of rounds always gives the
same weights, on any number of cores.
"""

import os
import sys
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numba
import numpy as np
from self_play import TABLES, deal, strongest

from hearts_events.game.core.points import shoot_together
from hearts_events.kernel import features, habits, hands
from hearts_events.kernel.habits import OWN_CHOICE, SAFE, SHOOTING, choose
from hearts_events.kernel.lanes import WIDTH
from hearts_events.kernel.luck import mixed
from hearts_events.kernel.playouts import WHIM, follow_habits, hand_over, pick_pass
from hearts_events.kernel.records import new_hand

HANDS_A_BATCH, BATCHES_A_ROUND = 1_000, 2
FORCED_MOONS, STUDIED = 0.2, 0.35
CARDS_TRIED, CURIOSITY = 4, 4.0  # The cards that are tried are picked with this much whim.
RATE, MEMORY = 0.12, 0.99
BATCHES_KEPT, BATCHES_REPEATED = 200, 4  # Learning a lesson again costs far less than playing one.
LESSON = np.dtype(
    [
        ("network", np.int32),
        ("situation", np.int32, (19,)),
        ("tried", np.int32),
        ("rows", np.int32, (CARDS_TRIED, 7)),  # Each choice's own, ending early at -1.
        ("gains", np.float32, (CARDS_TRIED,)),
    ]
)
compiled = numba.njit(nogil=True, error_model="numpy")


@compiled
def _gain(rules, weights, trial, seat, card, plan, points):
    """A seat that is going for the moon learns to make it, almost whatever failing costs."""
    trial.shooting = trial.shooting & ~(1 << seat) | (plan == SHOOTING) << seat
    follow_habits(rules, weights, trial, card, rules.hand_size)
    shooter = hands.score(rules, trial, points)
    margin = hands.margin(rules, points, seat)
    if plan != SHOOTING:
        return -margin
    return 13 * (shooter >= 0 and shoot_together(rules, seat, shooter)) - 0.15 * margin


@compiled
def _outcome(rules, weights, state, seat, card, passes, offsets, plan, then, points):
    """The gain of a card. A pass is finished by `plan`, and the hand is played by `then`."""
    state[1] = state[0]
    trial = state[1]
    if not len(offsets):
        return _gain(rules, weights, trial, seat, card, then, points)
    picked = rules.hand_size - trial.held[seat].bit_count()
    passes[seat, picked] = card
    trial.held[seat] &= ~card
    pick_pass(rules, weights, trial, seat, passes[seat, picked + 1 :], offsets[0], WHIM, plan)
    for giver in range(rules.seats):
        hand_over(rules, trial, giver, passes[giver], offsets)
    hands.find_opener(rules, trial)
    return _gain(rules, weights, trial, seat, np.int64(0), then, points)


@compiled
def _study(rules, weights, state, seat, cards, passes, offsets, plan, lesson, points):
    """Fills in the lesson of one plan's network. Its choices are cards, or else the two plans."""
    hand = state[0]
    left = 3 - (rules.hand_size - hand.held[seat].bit_count())
    passing = features.pass_kind(rules.seats, offsets[0], left) if len(offsets) else 0
    seen = features.outlook(rules, hand, seat, passing)
    lesson.network, lesson.tried = habits.network(plan, seen.doing), 0
    for place, row in enumerate(features.situation(rules, hand, seat, seen, passing)):
        lesson.situation[place] = row
    while cards and lesson.tried < (2 if plan == OWN_CHOICE else CARDS_TRIED):
        way = np.int64(lesson.tried) if plan == OWN_CHOICE else plan
        whim = CURIOSITY if lesson.tried and plan != OWN_CHOICE else WHIM
        card, _ = choose(rules, weights, hand, seat, cards, passing, way, whim)
        if plan == OWN_CHOICE:
            lesson.rows[lesson.tried, 0], lesson.rows[lesson.tried, 1] = habits.PLANS + way, -1
        else:
            for place, row in enumerate(features.of_card(rules, hand, seen, card)):
                lesson.rows[lesson.tried, place] = row
            cards ^= card
        gain = _outcome(rules, weights, state, seat, card, passes, offsets, way, plan, points)
        lesson.gains[lesson.tried] = gain
        lesson.tried += 1


@compiled
def _study_a_pass(rules, weights, state, seat, passes, offsets, plan, lesson, points):
    """Every seat has picked its pass. This one thinks again, after some of its first cards."""
    hand, tried, kept = state[0], passes.copy(), state[0].held[seat]
    hand.held[seat] |= passes[seat].sum()
    pick_pass(rules, weights, hand, seat, tried[seat], offsets[0], WHIM, plan)
    hand.held[seat] |= tried[seat, np.random.randint(3) * (plan != OWN_CHOICE) :].sum()
    _study(rules, weights, state, seat, hand.held[seat], tried, offsets, plan, lesson, points)
    hand.held[seat] = kept


@compiled
def _is_studied(plan, own_plan, may_shoot):
    """Decisions of one hand are much alike, so only some are. Moons are rare, so all of theirs."""
    if plan != SAFE and own_plan == SHOOTING:
        return True
    return np.random.random() < (STUDIED, 0.05 * may_shoot, STUDIED * may_shoot)[plan]


@compiled
def _lessons(tables, blank, weights, seed):
    np.random.seed(seed)
    lessons, count = np.empty(HANDS_A_BATCH * 100, LESSON), 0
    state, points = np.empty(2, blank.dtype), np.zeros(12, np.int64)
    hand, passes = state[0], np.zeros((12, 3), np.int64)
    for number in range(HANDS_A_BATCH):
        rules = tables[np.random.randint(len(tables))]
        state[0] = blank[0]
        offsets = deal(rules, hand, mixed(seed, number))
        bold = strongest(hand.held)
        hand.shooting = (np.random.random() < FORCED_MOONS) << bold
        passers = range(rules.seats if len(offsets) else 0)
        for seat in passers:
            pick_pass(rules, weights, hand, seat, passes[seat], offsets[0], WHIM)
        for seat in passers:
            for plan in range(3):
                if seat == bold or _is_studied(plan, SAFE, True):
                    lesson, count = lessons[count], count + 1
                    _study_a_pass(
                        rules, weights, state, seat, passes, offsets, plan, lesson, points
                    )
        for seat in passers:
            hand_over(rules, hand, seat, passes[seat], offsets)
        hands.find_opener(rules, hand)
        no_pass = offsets[:0]
        while not hands.is_decided(rules, hand):
            seat, cards = hand.turn, hands.legal(rules, hand)
            card, own_plan = choose(rules, weights, hand, seat, cards, 0, OWN_CHOICE, WHIM)
            may_shoot = features.race_for_the_moon(rules, hand, seat) <= features.MOSTLY_OURS
            for plan in range(3):
                if card != cards and _is_studied(plan, own_plan, may_shoot):
                    lesson, count = lessons[count], count + 1
                    _study(
                        rules, weights, state, seat, cards, passes, no_pass, plan, lesson, points
                    )
            hands.play(rules, hand, card)
    return lessons[:count].copy()


@numba.njit(fastmath=True, error_model="numpy", inline="always")
def _nudge(exact, visits, row, towards, rate):
    """A row that is seldom met takes longer steps."""
    visits[row] += 1
    step = np.float32(rate / np.sqrt(visits[row]))
    for lane in range(WIDTH):
        exact[row, lane] += step * towards[lane]


@numba.njit(nogil=True, fastmath=True, error_model="numpy")
def _learn(exact, visits, lessons, rate):
    """Only the differences between a lesson's choices are learned."""
    sums, errors = np.empty((CARDS_TRIED, WIDTH), np.float32), np.empty(CARDS_TRIED, np.float32)
    shared, own, outer = np.empty((3, WIDTH), np.float32)
    for lesson in lessons:
        first, output = lesson.network, exact[lesson.network + habits.OUTPUT]
        shared[:] = 0
        for row in lesson.situation:
            for lane in range(WIDTH):
                shared[lane] += exact[first + row, lane]
        for choice in range(lesson.tried):
            for lane in range(WIDTH):
                own[lane] = shared[lane]
            for row in lesson.rows[choice]:
                if row < 0:
                    break
                for lane in range(WIDTH):
                    own[lane] += exact[first + row, lane]
            appeal = np.float32(0)
            for lane in range(WIDTH):
                sums[choice, lane] = max(own[lane], np.float32(0))
                appeal += sums[choice, lane] * output[lane]
            errors[choice] = lesson.gains[choice] - appeal
        mean = errors[: lesson.tried].sum() / np.float32(lesson.tried)
        shared[:] = outer[:] = 0
        for choice in range(lesson.tried):
            error = errors[choice] - mean
            for lane in range(WIDTH):
                own[lane] = error * output[lane] * np.float32(sums[choice, lane] > 0)
                shared[lane] += own[lane]
                outer[lane] += error * sums[choice, lane]
            for row in lesson.rows[choice]:
                if row < 0:
                    break
                _nudge(exact, visits, first + row, own, rate)
        for row in lesson.situation:
            _nudge(exact, visits, first + row, shared, rate)
        _nudge(exact, visits, first + habits.OUTPUT, outer, rate / 10)


def _rounded(exact):
    return np.rint(exact * habits.UNIT).astype(np.int16)


def train(rounds):
    luck = np.random.default_rng(0)
    exact = luck.normal(0, 0.01, (habits.ALL_ROWS, WIDTH)).astype(np.float32)
    exact[habits.OUTPUT :: habits.OUTPUT + 1] = np.resize([-0.1, 0.1], WIDTH)
    start, visits = exact.copy(), np.full(habits.ALL_ROWS, 300.0)
    playing, kept = [], deque(maxlen=BATCHES_KEPT)
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        for done in range(rounds):
            # The next lessons are played while the last are learned, so no core waits.
            play = partial(_lessons, TABLES, new_hand(), _rounded(exact))
            seeds = range(done * BATCHES_A_ROUND, (done + 1) * BATCHES_A_ROUND)
            played, playing = playing, threads.map(play, seeds)
            kept.extend(fresh := list(played))
            old = [kept[luck.integers(len(kept))] for _ in range(BATCHES_REPEATED if kept else 0)]
            for lessons in old + fresh:
                # Slowing down averages the noise away.
                _learn(exact, visits, lessons, RATE * (1 - done / rounds))
            visits = 300 + MEMORY * (visits - 300)
    exact[(exact == start).all(axis=1)] = 0  # Rows that were never met.
    return exact


def save(exact):
    """All but the outputs are kept to a sixteenth, which plays as well and makes a smaller file."""
    coarse, outputs = np.rint(16 * exact) / 16, slice(habits.OUTPUT, None, habits.OUTPUT + 1)
    coarse[outputs] = exact[outputs]
    np.savez_compressed(habits.WEIGHTS_FILE, weights=_rounded(coarse))


if __name__ == "__main__":
    save(train(int(sys.argv[1])))
