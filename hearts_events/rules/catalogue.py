"""The rules worth trying when a game does not fit its own. Every suggestion starts here.

To add a house rule, give it a line with the findings that it may clear. It is then tried on a game
with such a finding, suggested if it clears some and brings no other, and tested by `infer`.

A house rule is also listed in `HOUSE_RULES`. Rows of a score sheet go untested under it until
`game/possible_scores.py` allows for it. A score that depends on more than each seat's cards and
number of tricks needs a field in `Haul`, filled in by `game/scoring.py` and `kernel/hands.py`.
"""

from collections.abc import Iterable
from enum import Flag, auto
from functools import lru_cache
from typing import Any, NamedTuple

from hearts_events.rules.model import Rules, varied
from hearts_events.rules.names import parse_name
from hearts_events.rules.options import KITTIES, Settings, as_json, write_value


class Tried(Flag):
    """Where a change is tried."""

    ON_THE_GAME = auto()  # By auditing the whole game again.
    ON_A_FINDING = auto()  # On the one card, score or ending at fault, as it is found.
    AS_A_VARIANT = auto()  # Added to the nearest preset.
    AS_CARD_VALUES = auto()  # By `infer`, which tests the values of other options unasked.
    READING_A_LOG = auto()  # To tell whether a field holds scores.
    READING_A_SHEET = auto()  # To tell whether a row of numbers is a hand.


class Variation(NamedTuple):
    """`change` is written as for `--rules`. `may_clear` holds the codes of findings."""

    change: str
    may_clear: tuple[str, ...] = ()
    tried: Tried = Tried.ON_THE_GAME
    needs_a_bonus_card: bool = False


def _each(option: str, values: Iterable[object], *rest: Any) -> list[Variation]:
    return [Variation(f"{option}={write_value(value)}", *rest) for value in values]


SCORES = ("wrong-score", "impossible-score", "wrong-total")
_OPENING, _LEAD = ("wrong-opening",), ("early-point-lead",)
_END = ("ended-early", "played-past-end")
_FINDING, _VARIANT, _CARDS = Tried.ON_A_FINDING, Tried.AS_A_VARIANT, Tried.AS_CARD_VALUES
_LOG, _SHEET = Tried.READING_A_LOG, Tried.READING_A_SHEET

# The first that fits is taken, so the smaller or likelier change comes first.
CATALOGUE = (
    # Play
    *_each("opening", ("any_club", "lowest_club_holder", "any_card"), _OPENING, _FINDING),
    Variation("points_on_first_trick=true", ("points-on-first-trick",), _FINDING),
    Variation("queen_lead=any_time", _LEAD, _FINDING),
    Variation("broken_by=point_card", _LEAD, _FINDING),
    Variation("heart_instead_of_queen=true", _LEAD, _FINDING),
    Variation("broken_by=heart", _LEAD, _FINDING),
    *_each("hearts_lead", ("after_first_trick", "any_time"), _LEAD, _FINDING),
    # Scoring
    Variation("+jd", SCORES, _VARIANT | _SHEET),
    Variation("+spot", SCORES, _VARIANT | _SHEET | _LOG),
    Variation("+spot+jd", SCORES, _VARIANT | _SHEET),
    Variation("+sun", SCORES, _VARIANT | _SHEET),
    Variation("moon=choose", SCORES, _SHEET),
    Variation("+jd,moon=choose", SCORES, _SHEET),
    *_each("moon", ("add", "subtract"), SCORES, _FINDING | _LOG),
    Variation("moon=none", SCORES, _FINDING | _LOG | _SHEET),
    Variation("JD=0", SCORES, _FINDING | _CARDS),
    Variation("JD=-10", SCORES, _FINDING | _CARDS | _LOG),
    Variation("no_trick_points=0", SCORES, _FINDING),
    Variation("no_trick_points=-5", SCORES, _FINDING | _SHEET),
    Variation("QS=13", SCORES, _FINDING),
    Variation("QS=1", SCORES, _FINDING | _CARDS),
    Variation("QS=0", SCORES, _FINDING),
    *_each("sun_points", (None, 52), SCORES, _FINDING),
    Variation("moon_points=20"),
    Variation("moon_points=26", SCORES, _FINDING),
    Variation("two-player-52", SCORES, _SHEET),
    Variation("black-maria", SCORES, _SHEET),
    # The end
    *_each("ties", ("shared", "play_on", "both_over"), _END, _FINDING),
    *_each("end_at", ("exceed", "reach"), _END, _FINDING),
    # Usual values that no finding points to, which only `infer` tests
    *_each("pass_cycle", ("left/right/across/hold", "left/right/across", "left/right/hold")),
    *_each("pass_cycle", ("hold", "any")),
    *_each("pass_size", (2, 3, 4)),
    Variation("moon_points=150"),
    Variation("sun_points=300"),
    *_each("doubling_card", (None, "TC")),
    *_each("moon_multiplier", (-4, -2)),
    *_each("target", (50, 100, 500, None)),
    *_each("minutes", (None, 30)),
    *_each("hands", (None, 1, 4)),
    *_each("moon_needs", (None, "JD")),
    Variation("hand_floor=none"),
    *_each("exact_totals", (None, "100:50")),
    # House rules
    Variation("teams=opposite", SCORES),
    Variation("teams=opposite,team_moon=team", SCORES),
    Variation("moon_needs={bonus_cards}", SCORES, needs_a_bonus_card=True),
    Variation("hand_floor=0", SCORES, needs_a_bonus_card=True),
    *_each("kitty", KITTIES, SCORES),
    Variation("opening=left_of_dealer", _OPENING),
)


def changes(tried: Tried) -> list[str]:
    return [each.change for each in CATALOGUE if tried in each.tried]


@lru_cache(maxsize=1024)
def alternatives(rules: Rules, tried: Tried, *codes: str) -> tuple[tuple[Settings, Rules], ...]:
    """The settings that may clear a finding with one of these codes, and the rules that result."""
    bonus_cards = "/".join(card for card, points in rules.card_points if points < 0)
    found = []
    for each in CATALOGUE:
        is_wanted = tried in each.tried and any(code in each.may_clear for code in codes)
        if is_wanted and (bonus_cards or not each.needs_a_bonus_card):
            change = each.change.format(bonus_cards=bonus_cards)
            if (other := varied(rules, change)) and other != rules:
                found.append((_settings(change), other))
    return tuple(found)


def usual_values(option: str) -> list[Any]:
    every = (_settings(each.change.format(bonus_cards="JD")) for each in CATALOGUE)
    return [settings[option] for settings in every if option in settings]


def _settings(change: str) -> Settings:
    return as_json(parse_name(change).settings)
