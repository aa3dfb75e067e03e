"""Prints the constants of `game/chances.py` that fit best: `python tools/fit_chances.py GAMES`.

Whole games are made of hands of self-play, drawn at random. The constants are those under which
the real winners were likeliest, from the totals before each hand.
"""

import sys
from math import log
from random import Random

import numba
import numpy as np
from self_play import deal

from hearts_events.game import chances
from hearts_events.game.core.ending import Standing, game_ends, totals_after, winning_sides
from hearts_events.kernel import habits, hands
from hearts_events.kernel.playouts import WHIM, follow_habits, hand_over, pick_pass
from hearts_events.kernel.records import new_hand, rules_record
from hearts_events.rules.model import Rules

RULES = [
    *["american", "american", "standard", "standard+jd", "american,teams=opposite,target=150"],
    *["three-player", "five-player", "standard+spot", "american,target=none,hands=8"],
]
HANDS = 5_000


@numba.njit
def _rows_of_points(rules_record, blank, weights):
    np.random.seed(0)
    rules, state = rules_record[0], blank.copy()
    rows, passes = np.zeros((HANDS, rules.seats), np.int64), np.zeros((rules.seats, 3), np.int64)
    for number in range(HANDS):
        state[0] = blank[0]
        offsets = deal(rules, state[0], number)
        for seat in range(rules.seats if len(offsets) else 0):
            pick_pass(rules, weights, state[0], seat, passes[seat], offsets[0], WHIM)
        for seat in range(rules.seats):
            hand_over(rules, state[0], seat, passes[seat], offsets)
        hands.find_opener(rules, state[0])
        follow_habits(rules, weights, state[0], 0, rules.hand_size)
        hands.score(rules, state[0], rows[number])
    return rows


def standings(name, games):
    """The rules' table and usual hand, a standing, and the side that won from it."""
    rules, luck = Rules.parse(name), Random(name)
    table, usual = rules.table, chances.usual_hand(rules.table)
    rows = _rows_of_points(rules_record(rules), new_hand(), habits.load_weights()).tolist()
    for _ in range(games):
        game = [Standing((0,) * table.seats)]
        while True:
            totals = totals_after(table, game[-1].totals, luck.choice(rows))
            if game_ends(table, game[-1], totals):
                break
            game.append(Standing(totals, len(game)))
        winner = luck.choice(winning_sides(table, game[-1], totals))
        yield from ((table, usual, standing, winner) for standing in game[1:])


def surprise(cases, constants):
    return -sum(
        log(chances.chances_before(table, standing, usual, constants)[winner])
        for table, usual, standing, winner in cases
    )


def fit(cases):
    """Moves one constant at a time, in ever smaller steps."""
    best, least = (1.0, 1.0, 0.5), float("inf")
    for step in (0.2, 0.1, 0.05):
        for place in [*range(len(best))] * 2:
            for move in (step, -step):
                while True:
                    tried = (*best[:place], round(best[place] + move, 2), *best[place + 1 :])
                    if min(tried) <= 0 or (found := surprise(cases, tried)) >= least:
                        break
                    best, least = tried, found
    return best


if __name__ == "__main__":
    print(fit([case for name in RULES for case in standings(name, int(sys.argv[1]))]))
