"""The rules as integers, which is the form that the functions of `game/core` read."""

from typing import NamedTuple

from hearts_events.rules.cards import Mask

NEVER = 1 << 62  # A limit that no game reaches.
MOONS = ("none", "add", "subtract", "multiply", "safety", "choose")
NO_MOON, ADD, SUBTRACT, MULTIPLY, SAFETY, CHOOSE = range(len(MOONS))


NO_KITTY, FIRST_TRICK, FIRST_POINT, LAST_TRICK = range(4)
WINS = -NEVER  # In place of the total that an exact total becomes.


class RuleTable(NamedTuple):
    """Every game's table has the same shape, so compiled code serves all rules."""

    seats: int
    sides: int  # A seat's side is its number modulo this, so partners sit opposite.
    hand_size: int
    deck: Mask
    dead_count: int
    pass_size: int

    opening_rotates: bool
    any_card_opens: bool
    any_club_opens: bool
    club_holder_leads_any: bool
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
    scoring_cards: Mask  # Every card whose taker can matter to the score.
    doubling_card: Mask
    exposed_ace_doubles: bool
    no_trick_points: int
    hand_floor: int
    kitty: int
    moon: int
    moon_needs: Mask
    team_moon: bool
    moon_points: int
    moon_multiplier: int
    has_sun: bool
    sun_points: int

    target: int  # The lowest total that ends the game.
    exact_count: int
    exact_totals: tuple[int, ...]  # Padded to one length, as is what they become.
    exact_become: tuple[int, ...]
    hands: int
    is_timed: bool
    ties_are_shared: bool
    play_on_if_all_cross: bool
