"""The worked scores and endings of the rule book."""

import pytest

from hearts_events import Rules
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.points import Haul
from hearts_events.game.ending import winners_after
from hearts_events.game.scoring import score_hand
from hearts_events.rules.cards import ALL_CARDS, BIT, HEARTS, mask_of

POINTS = HEARTS | BIT["QS"]
MOON = Haul((POINTS, 0, 0, 0), (10, 1, 1, 1))
SEVEN_HEARTS = mask_of(rank + "H" for rank in "2468TQA")


@pytest.mark.parametrize(
    ("rules", "before", "haul", "points"),
    [
        ("standard", Standing((10, 20, 30, 40)), MOON, (0, 26, 26, 26)),
        ("standard", Standing((60, 20, 80, 40)), MOON, (-26, 0, 0, 0)),
        ("standard", Standing((40, 20, 80, 50)), MOON, (0, 26, 26, 26)),
        ("standard", Standing((46, 20, 80, 40)), MOON, (0, 26, 26, 26)),
        ("standard+timed", Standing((60, 20, 80, 40), time_up=True), MOON, (0, 26, 26, 26)),
        ("standard+jd", None, Haul((POINTS, 0, BIT["JD"], 0), MOON.tricks), (0, 26, 16, 26)),
        (
            "standard+spot+jd+sun",
            None,
            Haul((ALL_CARDS, 0, 0, 0), (13, 0, 0, 0)),
            (-40, 300, 300, 300),
        ),
        ("two-player", Standing((0, 0)), Haul((0, SEVEN_HEARTS), (3, 10)), (20, 0)),
        ("standard+sun", None, MOON, (0, 26, 26, 26)),
        ("standard+spot", None, Haul((HEARTS, BIT["QS"], 0, 0), MOON.tricks), (104, 50, 0, 0)),
        ("standard,moon=none", None, MOON, (26, 0, 0, 0)),
        ("american,no_trick_points=-5", None, MOON._replace(tricks=(13, 0, 0, 0)), (0, 26, 26, 26)),
        (
            "trend-micro",
            None,
            Haul((POINTS | BIT["TC"], 0, 0, 0), MOON.tricks, True),
            (-312, 0, 0, 0),
        ),
    ],
)
def test_worked_scores(rules, before, haul, points):
    assert score_hand(Rules.parse(rules), haul, before).points == points


@pytest.mark.parametrize(
    ("rules", "before", "after", "winners"),
    [
        ("two-player", (90, 95), (101, 104), ()),
        ("two-player", (101, 104), (104, 121), (0,)),
        ("standard", (90, 45, 45, 10), (106, 45, 45, 20), (3,)),
        ("standard", (90, 20, 45, 10), (106, 20, 45, 20), ()),
        ("standard,ties=shared", (90, 20, 45, 10), (106, 20, 45, 20), (1, 3)),
        ("standard", (90, 0, 5, 5), (100, 0, 21, 5), (1,)),
        ("standard,end_at=exceed", (90, 0, 5, 5), (100, 0, 21, 5), ()),
    ],
)
def test_end_of_the_game(rules, before, after, winners):
    assert winners_after(Rules.parse(rules), Standing(before), after) == winners
