"""Late in a play-out, a moon is stopped if it can be, and made if it cannot."""

from random import Random

import numpy as np
import pytest
from helpers import games_of, small_game

import hearts_events as he
from hearts_events.engine.review.position import position_of
from hearts_events.engine.review.stakes import stakes_of
from hearts_events.engine.simulation.games import shuffled
from hearts_events.game.legality import legal_cards
from hearts_events.game.reducer import Due, empty_table, evolve, is_over, seat_to_move
from hearts_events.game.scoring import haul_of, score_hand
from hearts_events.game.seat_view import seat_views
from hearts_events.kernel.habits import load_weights
from hearts_events.kernel.playouts import SHOOTER, play_out
from hearts_events.kernel.records import rules_record
from hearts_events.rules.cards import BIT, cards_in, mask_of


def test_a_moon_is_not_counted_on_when_the_queen_need_only_be_kept():
    """D has every point and two top diamonds, but also 5♠, which loses to a queen that is kept."""
    deal = "2C QS 3H 4H / 2H 3D 4D 5D / 5C 6C 7C 8C / AC AD KD 5S"
    (game,) = games_of(small_game(deal, "A: 2C 2H 5C AC", "moon=add,points_on_first_trick=true"))
    assert min(option.points for option in he.advise(game)) > -10


def test_a_real_player_is_not_blamed_for_giving_up_such_a_moon(corpus):
    (game,) = he.read(corpus / "programs" / "nwnorris" / "hearts_game.csv")
    (move,) = (move for move in he.review(game, hand=6, seat=3).moves if move.trick == 11)
    assert (move.cards, move.grade) == (["5S"], "best")


def after(rules, table, card):
    return evolve(rules, table, he.CardPlayed(seat=seat_to_move(rules, table), card=card))


def choices(rules, table):
    return cards_in(legal_cards(rules, table, seat_to_move(rules, table)))


def is_forced(rules, table, side):
    """Whether the side shoots against any defence, by trying every card to the end of the hand."""
    if is_over(rules, table):
        shooter = score_hand(rules, haul_of(rules, table.tricks)).shooter
        return shooter in side
    ends = (is_forced(rules, after(rules, table, card), side) for card in choices(rules, table))
    return any(ends) if seat_to_move(rules, table) in side else all(ends)


def endings(rules, rng):
    """Random hands with three tricks left, in which the seat on lead has every point so far."""
    while True:
        events = [shuffled(rules, rng)]
        table = evolve(rules, empty_table(rules, Due("hold")), events[0])
        while len(table.tricks) < rules.hand_size - 3:
            card = rng.choice(choices(rules, table))
            events.append(he.CardPlayed(seat=seat_to_move(rules, table), card=card))
            table = evolve(rules, table, events[-1])
        takers = {trick.winner for trick in table.tricks if trick.cards & rules.table.point_cards}
        if takers == {table.turn}:
            yield events, table


LOW = "/".join(rank + suit for rank in "345678" for suit in "CDHS")
SHORT = f"removed_cards={LOW}/9C/9D/9H/9S/TC/TD/TH/TS,pass_cycle=hold,moon=add"


@pytest.mark.parametrize(
    "name",
    [
        f"standard,{SHORT}",
        f"standard+jd,{SHORT},moon_needs=JD",
        f"standard,{SHORT},teams=opposite,team_moon=team",
        f"standard,{SHORT},teams=opposite",
        f"three-player,{SHORT},kitty=last_trick",
    ],
)
def test_play_outs_agree_with_trying_every_card(name):
    rules, weights, verdicts = he.Rules.parse(name), load_weights(), set()
    for _, (events, table) in zip(range(25), endings(rules, Random(1)), strict=False):
        seat, cards = table.turn, choices(rules, table)
        side = next(side for side in rules.sides if seat in side)
        position = position_of(rules, list(seat_views(rules, events, seat, Due("hold"))), seat, 0)
        options = np.array([[0, BIT[card]] for card in cards])
        true_deal = np.array([[*table.held, mask_of(events[0].dead or ())]])
        no_pass = np.empty(0, np.int64)
        start = rules_record(rules), weights, position.hand, stakes_of(rules.table, None)
        _, outcomes = play_out(*start, seat, no_pass, options, true_deal, 0)
        expected = [is_forced(rules, after(rules, table, card), side) for card in cards]
        assert (outcomes[SHOOTER, :, 0] >= 0).tolist() == expected
        verdicts.update(expected)
    assert verdicts == {True, False}
