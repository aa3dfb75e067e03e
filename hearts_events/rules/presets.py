"""Named rules, each given as its differences from `standard`."""

from typing import NamedTuple


class Preset(NamedTuple):
    title: str
    summary: str
    settings: str
    of_a_program: bool = False


_AMERICAN = "queen_lead=any_time,moon=add"
_TWO_PLAYER = f"{_AMERICAN},players=2,hand_size=13,pass_cycle=hold,points_on_first_trick=true"
_ODD_RANKS = "/".join(rank + suit for rank in "3579JK" for suit in "CDSH")
_ONE_HAND = "target=none,hands=1,ties=shared"

PRESETS = {
    "standard": Preset("Standard", "Four players to 100, with the safety shoot", ""),
    "american": Preset(
        "American", "Q♠ may be led at any time, and a moon is always added", _AMERICAN
    ),
    "two-player": Preset(
        "Two-player",
        "28 cards, two of them dead; hearts are trumps",
        f"{_TWO_PLAYER},removed_cards={_ODD_RANKS},broken_by=discard,hearts_trump=true,"
        "moon_points=20,ties=both_over",
    ),
    "two-player-52": Preset(
        "Full-deck two-player",
        "13 cards each from a full deck; no moon and no target",
        f"{_TWO_PLAYER},hearts_lead=after_first_trick,moon=none,target=none",
    ),
    "three-player": Preset(
        "Three-player",
        "17 cards each",
        f"{_AMERICAN},players=3,removed_cards=2D,hand_size=17,pass_cycle=left/right/hold",
    ),
    "five-player": Preset(
        "Five-player",
        "10 cards each",
        f"{_AMERICAN},players=5,removed_cards=2C/2D,hand_size=10,pass_cycle=left/right/hold",
    ),
    "six-player": Preset(
        "Six-player", "8 cards each", f"{_AMERICAN},players=6,removed_cards=2C/3C/2D/2S,hand_size=8"
    ),
    "black-maria": Preset(
        "Black Maria",
        "Three players; K♠ and A♠ score too",
        f"{_AMERICAN},players=3,removed_cards=2C,hand_size=17,pass_cycle=right,opening=any_card,"
        "points_on_first_trick=true,hearts_lead=any_time,KS=10,AS=7,moon=none",
    ),
    "openspiel": Preset(
        "OpenSpiel",
        "OpenSpiel's default parameters",
        f"{_AMERICAN},pass_cycle=any,broken_by=point_card,target=none",
        of_a_program=True,
    ),
    "fit2102": Preset(
        "FIT2102", "Monash FIT2102: no pass", f"{_AMERICAN},pass_cycle=hold", of_a_program=True
    ),
    "trend-micro": Preset(
        "Trend Micro",
        "Trend Micro's 2018 contest: exposed ace, doubling ten, multiplying moon",
        f"{_AMERICAN},exposed_ace_doubles=true,doubling_card=TC,moon=multiply,"
        "target=none,hands=4,ties=shared",
        of_a_program=True,
    ),
    "cardstock": Preset(
        "CardStock",
        "CardStock: one hand, no pass, any opening",
        f"{_AMERICAN},{_ONE_HAND},pass_cycle=hold,opening=any_card,points_on_first_trick=true,"
        "moon=subtract",
        of_a_program=True,
    ),
    "cards-with-cats": Preset(
        "Cards With Cats",
        "Cards With Cats: ties are shared",
        f"{_AMERICAN},ties=shared",
        of_a_program=True,
    ),
    "gym-hearts": Preset("Gym Hearts", "OpenAI-Gym-Hearts", _AMERICAN, of_a_program=True),
    "heartsgym": Preset(
        "HeartsGym",
        "HeartsGym: one hand, no pass, Q♠ breaks hearts",
        f"{_AMERICAN},{_ONE_HAND},pass_cycle=hold,points_on_first_trick=true,broken_by=point_card",
        of_a_program=True,
    ),
}

VARIANTS = {
    "jd": "JD is worth -10 (-40 with spot)",
    "spot": "Hearts score their rank, QS 50, a moon 150; the target is 500",
    "sun": "Taking every trick scores twice a moon",
    "always-pass": "There is no hold hand",
    "timed": "30 minutes in place of a target",
}

VARIANT_TITLES = {
    "jd": "the jack of diamonds",
    "spot": "spot hearts",
    "sun": "shooting the sun",
    "always-pass": "a pass in every hand",
    "timed": "a time limit",
}

PRESET_FOR_PLAYERS = {
    2: "two-player",
    3: "three-player",
    4: "standard",
    5: "five-player",
    6: "six-player",
}
