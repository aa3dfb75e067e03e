"""The rules as integers, which is the form that the rules of play, scoring and ending read."""

from typing import NamedTuple

from hearts_events.rules.cards import Mask

NEVER = 1 << 62  # A limit that no game reaches.
MOONS = ("none", "add", "subtract", "multiply", "safety", "choose")
NO_MOON, ADD, SUBTRACT, MULTIPLY, SAFETY, CHOOSE = range(len(MOONS))


class RuleTable(NamedTuple):
    """Every game's table has the same shape, so compiled code serves all rules."""

    deck: Mask
    dead_count: int

    any_card_opens: bool
    any_club_opens: bool
    points_on_first_trick: bool
    hearts_wait_for_break: bool
    hearts_wait_a_trick: bool
    queen_waits_for_break: bool
    heart_instead_of_queen: bool
    points_break_hearts: bool
    discards_break_hearts: bool
    trumps: Mask

    card_values: tuple[int, ...]  # One for each card of a full deck, in the order of its bit.
    point_cards: Mask
    scoring_cards: Mask
    doubling_card: Mask
    exposed_ace_doubles: bool
    no_trick_points: int
    moon: int
    moon_points: int
    moon_multiplier: int
    has_sun: bool
    sun_points: int

    target: int  # The lowest total that ends the game.
    hands: int
    ties_are_shared: bool
    play_on_if_all_cross: bool
