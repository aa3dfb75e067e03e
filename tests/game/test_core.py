"""Dealing, passing, turns and stopping early, with values from the rule book."""

import pytest

from hearts_events import Rules
from hearts_events.game.core.dealing import is_valid_deal
from hearts_events.game.core.passing import pass_due
from hearts_events.game.core.points import Haul, may_stop, surely_may_stop
from hearts_events.game.core.turns import next_in_trick, opener_due
from hearts_events.game.passing import offsets_of, receivers
from hearts_events.rules.cards import BIT, CLUBS, DIAMONDS, HEARTS, SPADES, mask_of

STANDARD = Rules().table
POINTS = HEARTS | BIT["QS"]


@pytest.mark.parametrize(
    ("rules", "held", "is_valid"),
    [
        ("standard", (CLUBS, DIAMONDS, SPADES, HEARTS), True),
        ("standard", (CLUBS, CLUBS, SPADES, HEARTS), False),
        ("standard", (CLUBS | BIT["2D"], DIAMONDS & ~BIT["2D"], SPADES, HEARTS), False),
        ("hand_size=1,pass_cycle=hold,removed_cards=2C", (2, 4, 8, 16), True),
        ("hand_size=1,pass_cycle=hold,removed_cards=2C", (BIT["2C"], 4, 8, 16), False),
    ],
)
def test_a_deal_is_full_hands_of_different_cards_from_the_deck(rules, held, is_valid):
    assert is_valid_deal(Rules.parse(rules).table, held) == is_valid


def test_the_pass_goes_left_right_across_and_holds():
    directions = [pass_due(Rules().pass_cycle, before) for before in range(5)]
    assert [receivers(way, 3, 4) for way in directions] == [[0], [2], [1], [], [0]]


def test_a_scatter_is_one_card_to_each_other_seat():
    assert receivers("scatter", 2, 4) == [3, 0, 1]
    assert offsets_of(Rules(), "scatter") == (1, 2, 3)
    assert offsets_of(Rules(), "right") == (3, 3, 3)


def test_the_turn_goes_left_past_seats_that_have_played():
    assert next_in_trick(4, 1, 0b0010) == 2
    assert next_in_trick(4, 3, 0b1000) == 0
    assert next_in_trick(4, 2, 0b1101) == 1


def test_the_opening_goes_round_only_where_the_rules_say():
    rotating = Rules.parse("opening=left_of_dealer").table
    assert [opener_due(rotating, 2, before) for before in range(4)] == [2, 3, 0, 1]
    assert opener_due(STANDARD, 2, 1) is None


@pytest.mark.parametrize(
    ("rules", "cards", "tricks", "may", "surely"),
    [
        ("standard", (HEARTS, BIT["QS"], 0, 0), (9, 3, 0, 0), True, True),
        ("standard+jd", (HEARTS, BIT["QS"], 0, 0), (9, 3, 0, 0), False, False),
        ("no_trick_points=-5", (HEARTS, BIT["QS"], 0, 0), (9, 2, 1, 0), False, False),
        ("no_trick_points=-5", (HEARTS, BIT["QS"], 0, 0), (9, 1, 1, 1), True, False),
        ("standard+sun", (POINTS, 0, 0, 0), (12, 0, 0, 0), False, False),
        ("standard+sun", (POINTS, 0, 0, 0), (11, 1, 0, 0), True, False),
    ],
)
def test_a_hand_may_stop_once_its_score_cannot_change(rules, cards, tricks, may, surely):
    table, left = Rules.parse(rules).table, mask_of(["2D", "3D", "4D", "JD"])
    assert may_stop(table, Haul(cards, tricks), left) == may
    assert surely_may_stop(table, left) == surely
