"""The catalogue of situations: the edges of the rules, where programs go wrong.

Test cases aim at them, and an audit lists those that a log never reached. To add one, give it a
bit and a test in `game/core/situations.py`, and a line here.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hearts_events.game.core import situations as core
from hearts_events.game.core.ending import landing
from hearts_events.game.core.play import breaks_hearts
from hearts_events.game.core.turns import opening_card
from hearts_events.rules.cards import BIT, HEARTS, QUEEN_OF_SPADES, SPADES, SUIT_OF, Card, Mask
from hearts_events.rules.model import Rules
from hearts_events.rules.table import NEVER, WINS

Reach = Callable[[Rules], bool]
_TRICKS_FOR_A_LATER_CHOICE = 3  # After the first trick, a seat must still have two cards.


class Situation(NamedTuple):
    """`bit` is set in what the functions of `game/core/situations.py` give for this situation.

    Rules can reach it if they meet all that it `needs`.
    """

    code: str
    bit: int
    message: str
    needs: tuple[Reach, ...] = ()

    def is_reachable(self, rules: Rules) -> bool:
        return all(need(rules) for need in self.needs)


def _hearts(rules: Rules) -> bool:
    return bool(rules.table.deck & HEARTS)


def _queen(rules: Rules) -> bool:
    return bool(rules.table.deck & QUEEN_OF_SPADES)


def _two_tricks(rules: Rules) -> bool:
    return rules.hand_size > 1


def _later_choice(rules: Rules) -> bool:
    return rules.hand_size >= _TRICKS_FOR_A_LATER_CHOICE


def _a_hand_of(cards: Mask) -> Reach:
    return lambda rules: (rules.table.deck & cards).bit_count() >= rules.hand_size


def _club_may_be_undealt(rules: Rules) -> bool:
    return bool(rules.table.dead_count and opening_card(rules.table, rules.table.deck))


def _heart_may_fall_at_once(rules: Rules) -> bool:
    table = rules.table
    is_allowed = table.points_on_first_trick or bool(table.deck & HEARTS & ~table.point_cards)
    return is_allowed or _a_hand_of(table.point_cards)(rules)


def _scores(cards: Mask) -> Reach:
    return lambda rules: bool(rules.table.deck & rules.table.point_cards & cards)


def _points(rules: Rules) -> bool:
    return bool(rules.table.deck & rules.table.point_cards)


def _bonus(rules: Rules) -> bool:
    return bool(core.bonus_cards(rules.table))


def _bonus_not_needed(rules: Rules) -> bool:
    return bool(core.bonus_cards(rules.table) & ~rules.table.moon_needs)


def _points_may_stay_undealt(rules: Rules) -> bool:
    return bool(rules.table.dead_count and not rules.table.kitty)


def _moon_is(*kinds: str) -> Reach:
    return lambda rules: rules.moon in kinds


def _target(rules: Rules) -> bool:
    """In a game of one hand, the totals come nowhere near it."""
    return rules.target is not None and rules.hands != 1


def _total_may_stay(past_the_target: int) -> Reach:
    """Under `exact_totals`, a total that lands there may jump away."""

    def stays(rules: Rules) -> bool:
        total = rules.table.target + past_the_target
        return landing(rules.table, total) in (total, WINS)

    return stays


def _limit(rules: Rules) -> bool:
    return min(rules.table.target, rules.table.hands) < NEVER or rules.table.is_timed


def _sides(least: int) -> Reach:
    return lambda rules: rules.table.sides >= least


def _cycle_repeats(rules: Rules) -> bool:
    return len(set(rules.pass_cycle)) > 1 and rules.table.hands > len(rules.pass_cycle)


# Found by `core.of_position`.
PLAYS = (
    Situation("opening-lead", core.OPENING_LEAD, "A player leads to the first trick."),
    Situation(
        "opening-club-undealt",
        core.OPENING_CLUB_UNDEALT,
        "The lowest club is not dealt, so another card opens the hand.",
        (_club_may_be_undealt,),
    ),
    Situation(
        "follow-suit",
        core.FOLLOW_SUIT,
        "A player holds the suit led, and other suits too.",
        (_two_tricks,),
    ),
    Situation(
        "follow-with-queen",
        core.FOLLOW_WITH_QUEEN,
        "Spades are led to a player whose only spade is the queen.",
        (_queen, _later_choice, lambda rules: (rules.table.deck & SPADES).bit_count() > 1),
    ),
    Situation(
        "first-trick-heart",
        core.FIRST_TRICK_HEART,
        "A player who cannot follow to the first trick holds a heart and another choice.",
        (_hearts, _two_tricks),
    ),
    Situation(
        "first-trick-queen",
        core.FIRST_TRICK_QUEEN,
        "A player who cannot follow to the first trick holds the queen of spades and another "
        "choice.",
        (_queen, _two_tricks),
    ),
    Situation(
        "first-trick-only-hearts",
        core.FIRST_TRICK_ONLY_HEARTS,
        "A player holds only hearts on the first trick.",
        (_a_hand_of(HEARTS),),
    ),
    Situation(
        "first-trick-only-hearts-and-queen",
        core.FIRST_TRICK_ONLY_HEARTS_AND_QUEEN,
        "A player holds only hearts and the queen of spades on the first trick.",
        (_queen, _two_tricks, _a_hand_of(core.HEARTS_AND_QUEEN)),
    ),
    Situation(
        "discard-heart-unbroken",
        core.DISCARD_HEART_UNBROKEN,
        "A player may choose to discard a heart before hearts are broken.",
        (_hearts, _later_choice),
    ),
    Situation(
        "discard-queen-unbroken",
        core.DISCARD_QUEEN_UNBROKEN,
        "A player may choose to discard the queen of spades before hearts are broken.",
        (_queen, _later_choice),
    ),
    Situation(
        "lead-unbroken",
        core.LEAD_UNBROKEN,
        "The leader holds a heart and another suit before hearts are broken.",
        (_hearts, _later_choice),
    ),
    Situation(
        "lead-queen-unbroken",
        core.LEAD_QUEEN_UNBROKEN,
        "The leader holds the queen of spades and another choice before hearts are broken.",
        (_queen, _later_choice),
    ),
    Situation(
        "lead-only-hearts",
        core.LEAD_ONLY_HEARTS,
        "The leader holds only hearts before hearts are broken.",
        (_hearts, _two_tricks),
    ),
    Situation(
        "lead-only-hearts-and-queen",
        core.LEAD_ONLY_HEARTS_AND_QUEEN,
        "The leader holds only hearts and the queen of spades before hearts are broken.",
        (_hearts, _queen, _later_choice),
    ),
    Situation(
        "lead-after-heart-discard",
        core.LEAD_AFTER_HEART_DISCARD,
        "The leader holds a heart and another suit after a discard has broken hearts.",
        (_hearts, lambda rules: rules.hand_size > _TRICKS_FOR_A_LATER_CHOICE),
    ),
    Situation(
        "lead-after-heart-lead",
        core.LEAD_AFTER_HEART_LEAD,
        "The leader holds a heart and another suit after hearts were led, with none discarded.",
        (_hearts, lambda rules: rules.hand_size > _TRICKS_FOR_A_LATER_CHOICE),
    ),
    Situation(
        "lead-after-first-trick-heart",
        core.LEAD_AFTER_FIRST_TRICK_HEART,
        "The leader holds a heart and another suit after a heart fell on the first trick.",
        (_hearts, _later_choice, _heart_may_fall_at_once),
    ),
    Situation(
        "lead-after-queen",
        core.LEAD_AFTER_QUEEN,
        "The leader holds a heart and another suit after the queen of spades has fallen, but no "
        "heart.",
        (_hearts, _queen, lambda rules: rules.hand_size > _TRICKS_FOR_A_LATER_CHOICE),
    ),
    Situation(
        "lead-after-plain-discard",
        core.LEAD_AFTER_PLAIN_DISCARD,
        "The leader holds a heart and another suit after a discard, when no heart and no queen of "
        "spades has fallen.",
        (_hearts, _later_choice),
    ),
)

# Found by `core.of_hand` and `core.of_moon_in_game`.
HANDS = (
    Situation("moon", core.MOON, "A player takes every point card.", (_points,)),
    Situation(
        "sun",
        core.SUN,
        "A player takes every trick.",
        (_points, lambda rules: rules.table.has_sun and rules.moon != "none"),
    ),
    Situation(
        "moon-with-bonus",
        core.MOON_WITH_BONUS,
        "A player shoots the moon and also takes a bonus card.",
        (_points, _bonus),
    ),
    Situation(
        "moon-without-bonus",
        core.MOON_WITHOUT_BONUS,
        "A player shoots the moon without taking a bonus card.",
        (_points, _bonus_not_needed),
    ),
    Situation(
        "moon-by-partners",
        core.MOON_BY_PARTNERS,
        "Two partners take every point card between them.",
        (_points, lambda rules: rules.table.team_moon),
    ),
    Situation(
        "moon-with-undealt-points",
        core.MOON_WITH_UNDEALT_POINTS,
        "A player shoots the moon in a hand where a point card was not dealt.",
        (_points, _points_may_stay_undealt),
    ),
    Situation(
        "moon-wins-game",
        core.MOON_WINS_GAME,
        "Adding a moon to the others' totals ends the game, and the shooter wins.",
        (_points, _target, _moon_is("add", "safety", "choose")),
    ),
    Situation(
        "moon-loses-game",
        core.MOON_LOSES_GAME,
        "Adding a moon to the others' totals ends the game, and the shooter loses.",
        (_points, _target, _sides(3), _moon_is("add", "choose")),
    ),
    Situation(
        "safety-shoot",
        core.SAFETY_SHOOT,
        "A moon is subtracted, because adding it would lose the game for the shooter.",
        (_points, _target, _sides(3), _moon_is("safety")),
    ),
    Situation(
        "near-moon-queen",
        core.NEAR_MOON_QUEEN,
        "A player takes every point card but the queen of spades.",
        (_scores(QUEEN_OF_SPADES), _scores(HEARTS)),
    ),
    Situation(
        "near-moon-heart",
        core.NEAR_MOON_HEART,
        "A player takes every point card but one heart.",
        (_scores(HEARTS),),
    ),
    Situation(
        "no-tricks",
        core.NO_TRICKS,
        "A player takes no trick.",
        (lambda rules: rules.no_trick_points != 0,),
    ),
)

# Found by `core.of_totals`. They alone need no cards.
TOTALS = (
    Situation(
        "total-just-short",
        core.TOTAL_JUST_SHORT,
        "The highest total is one point short of ending the game.",
        (_target, _total_may_stay(-1)),
    ),
    Situation(
        "total-just-enough",
        core.TOTAL_JUST_ENOUGH,
        "The highest total is exactly enough to end the game.",
        (_target, _total_may_stay(0)),
    ),
    Situation(
        "total-beyond",
        core.TOTAL_BEYOND,
        "The highest total is more than enough to end the game.",
        (_target,),
    ),
    Situation(
        "two-totals-enough",
        core.TWO_TOTALS_ENOUGH,
        "Two totals are each enough to end the game.",
        (_target,),
    ),
    Situation(
        "exact-total",
        core.EXACT_TOTAL,
        "A total lands exactly on a number that the rules treat specially.",
        (lambda rules: bool(rules.exact_totals),),
    ),
    Situation(
        "tie-for-first",
        core.TIE_FOR_FIRST,
        "The lowest total is tied when the game is due to end.",
        (_limit,),
    ),
    Situation(
        "tie-in-the-middle",
        core.TIE_IN_THE_MIDDLE,
        "A place between first and last is tied when the game is due to end.",
        (_limit, _sides(4)),
    ),
    Situation(
        "tie-for-last",
        core.TIE_FOR_LAST,
        "The highest total is tied when the game is due to end.",
        (_limit, _sides(3)),
    ),
)

# Found by `core.of_pass`.
PASSES = (
    Situation(
        "pass-cycle-repeats",
        core.PASS_CYCLE_REPEATS,
        "The cycle of passes goes round more than once.",
        (_cycle_repeats,),
    ),
)

SITUATIONS = {each.code: each for each in (*PLAYS, *HANDS, *TOTALS, *PASSES)}


def bits_of(situations: Iterable[Situation]) -> int:
    return sum(situation.bit for situation in situations)


def situations_in(bits: int) -> list[Situation]:
    """In the catalogue's order."""
    return [situation for situation in SITUATIONS.values() if situation.bit & bits]


@lru_cache(maxsize=64)
def reachable(rules: Rules) -> int:
    """A bit for each situation that these rules can reach."""
    return bits_of(each for each in SITUATIONS.values() if each.is_reachable(rules))


def positions(
    rules: Rules, hands: Sequence[Mask], plays: Iterable[tuple[int, Card]]
) -> Iterator[core.Position]:
    """The position before each play. `hands` has each seat's cards after the pass."""
    held, table = list(hands), rules.table
    led = ever_led = fallen = discarded = 0
    broken = False
    for number, (seat, card) in enumerate(plays, start=1):
        yield core.Position(held[seat], led, ever_led, fallen, discarded, broken)
        bit = BIT[card]
        broken = broken or breaks_hearts(table, bit, led, held[seat])
        led = led or SUIT_OF[card]
        held[seat] &= ~bit
        fallen |= bit
        discarded |= bit & ~led
        if number % table.seats == 0:
            led, ever_led = 0, ever_led | led
