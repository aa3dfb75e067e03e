"""Numba compiles the source of game/core, and the compiled rules agree with the interpreted."""

import inspect
import random

import numba
import numpy as np
import pytest
from helpers import ALL_RULES
from numba.extending import overload_method, register_jitable

import hearts_events as he
from hearts_events.game.core import ending, play, points
from hearts_events.rules.cards import SUIT_MASKS, lowest
from hearts_events.rules.table import ADD, MULTIPLY, SUBTRACT

FUNCTIONS = {
    name: function
    for module in (play, points, ending)
    for name, function in inspect.getmembers(module, inspect.isfunction)
    if function.__module__ == module.__name__
}
for function in (*FUNCTIONS.values(), lowest):
    register_jitable(function)


@overload_method(numba.types.Integer, "bit_length")
def _bit_length(number):
    def count(number):
        length = 0
        while number >> length:
            length += 1
        return length

    return count


def every_rule(table, held, card, led, first, broken, taken, before):
    shooter = points.shooter_of(table, taken)
    results = [
        play.openings(table, held, table.deck),
        play.playable(table, held, led, first, broken),
        int(play.breaks_hearts(table, card, led, held)),
        play.winning_card(table, held, led),
        int(ending.game_ends(table, before, before.totals)),
        -1 if shooter is None else shooter + 0,
        points.moon_award(table, taken, 0, before),
    ]
    results.extend(points.plain_points(table, taken))
    for award in (ADD, SUBTRACT, MULTIPLY):
        results.extend(points.moon_points(table, taken, 0, award))
    return results


@pytest.mark.filterwarnings("ignore::numba.NumbaPendingDeprecationWarning")
def test_one_compilation_serves_every_preset():
    compiled, rng = numba.njit(every_rule), random.Random(0)
    for name in ALL_RULES * 10:
        rules = he.Rules.parse(name)
        held, seats = rng.getrandbits(52) & rng.getrandbits(52) | 1 << 51, range(rules.players)
        cards = [0] * rules.players
        for bit in range(52):
            cards[rng.choice(seats) if held & 1 else 0] |= 1 << bit
        rows = cards, [rng.randrange(3) for _ in seats], [rng.randrange(120) for _ in seats]
        flags = [rng.random() < 0.5 for _ in range(4)]
        position = rules.table, held, lowest(held), rng.choice([0, *SUIT_MASKS]), *flags[:2]
        results = [
            run(
                *position,
                points.Taken(row(rows[0]), row(rows[1]), flags[2]),
                ending.Standing(row(rows[2]), 3, flags[3]),
            )
            for run, row in ((every_rule, tuple), (compiled, np.array))
        ]
        assert results[0] == results[1]
    assert len(compiled.signatures) == 1
