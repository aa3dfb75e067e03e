"""Sampled deals fit what a seat has seen, and are all equally likely."""

from collections import Counter
from itertools import permutations

import pytest
from helpers import games_of, simulated, small_game

from hearts_events.engine.review.position import position_of
from hearts_events.game.reducer import Due, empty_table, evolve
from hearts_events.game.seat_view import seat_views
from hearts_events.kernel.deals import sample
from hearts_events.rules.cards import cards_in
from hearts_events.rules.model import Rules

DEAL = "2C 2D 5D 2H / 3C 3D 2S 3H / 4C 3S 4S 4H / AC 4D AD 5H"


def sampled(play, seat, rules="", times=30_000):
    (game,) = games_of(small_game(DEAL, play, rules))
    views = list(seat_views(game.rules, game.events[1:], seat, Due("hold")))
    rows = sample(position_of(game.rules, views, seat, 0).dealer, 1, times)
    return Counter(tuple(frozenset(cards_in(own)) for own in row[:4]) for row in rows.tolist())


def test_every_deal_that_fits_is_drawn_equally_often():
    """C has no diamond. A is to play, and B, C and D hold two of these six cards each."""
    drawn = sampled("A: 2C 3C 4C AC; D: 4D 5D 3D 3S", 0)
    fitting = {
        (frozenset(), *(frozenset(order[n : n + 2]) for n in (0, 2, 4)))
        for order in permutations(["2S", "3H", "4S", "4H", "AD", "5H"])
        if "AD" not in order[2:4]
    }
    assert (set(drawn), len(fitting)) == (fitting, 60)
    chi_squared = sum((times - 500) ** 2 / 500 for times in drawn.values())
    assert chi_squared < 98.3  # Exceeded once in a thousand, with 59 degrees of freedom.


def test_a_heart_led_before_they_are_broken_shows_nothing_but_hearts():
    drawn = sampled("A: 2C 3C 4C AC; D: AD 2D 3D 3S; D: 5H", 0, times=500)
    assert {deal[3] for deal in drawn} == {frozenset({"3H"}), frozenset({"4H"})}


@pytest.mark.parametrize(
    "name",
    ["american", "standard,opening=any_club,queen_lead=when_broken", "two-player", "black-maria"],
)
def test_the_real_deal_is_never_ruled_out(name):
    rules = Rules.parse(name)
    for seed in range(6):
        events, table = simulated(name, seed, 1)[1:], empty_table(rules)
        views = list(seat_views(rules, events, 0, Due(rules.pass_cycle[0])))
        for place, event in enumerate(events):
            if event.type == "card_played" and event.seat == 0 and table.begun:
                dealer = position_of(rules, views[:place], 0, 0).dealer
                unseen = int(dealer.cards.sum())
                for held, (pool, _) in zip(table.held, dealer.holders, strict=False):
                    assert held & unseen & ~int(dealer.pools[pool, 1]) == 0
            table = evolve(rules, table, event)
