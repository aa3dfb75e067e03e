"""What is said of each legal choice that is never made, and where a hand offered them."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from hearts_events.game.core import choices as core
from hearts_events.game.core.play import barred_leads, breaks_hearts, playable
from hearts_events.game.reducer import Trick
from hearts_events.rules.cards import ALL_CARDS, BIT, HEARTS, QUEEN_OF_SPADES, SUIT_OF, Mask
from hearts_events.rules.model import Rules


class FreeChoice(NamedTuple):
    """`enough` chances rule out luck.

    The like choice, where no program forbids it, shows the players' taste. At that rate they must
    have been `expected` to make this one so many times. Nothing is said of it if a `narrower`
    choice gets a hint, as that points closer to the cause.
    """

    never: str
    suspect: str
    enough: int
    kind: int
    allowed: Callable[[Rules], bool] = lambda rules: True
    expected: int = 10
    tally: str = "0 times in {0:,} chances"
    narrower: tuple[str, ...] = ()


def _may_lead_unbroken(cards: Mask) -> Callable[[Rules], bool]:
    return lambda rules: not cards & barred_leads(rules.table, first_trick=False, broken=False)


def _queen_frees_hearts(rules: Rules) -> bool:
    waits = not _may_lead_unbroken(HEARTS)(rules)
    return waits and breaks_hearts(rules.table, BIT["QS"], SUIT_OF["QS"], ALL_CARDS)


CHOICES = {
    "no-early-heart-discard": FreeChoice(
        "Nobody ever discards a heart by choice before hearts are broken",
        "forbid it",
        20,
        core.EARLY_HEART_DISCARD,
    ),
    "no-early-queen-discard": FreeChoice(
        "Nobody ever discards the queen of spades by choice before hearts are broken",
        "forbid it",
        20,
        core.EARLY_QUEEN_DISCARD,
    ),
    "no-change-of-suit": FreeChoice(
        "The leader repeats the last suit whenever it can",
        "require it",
        40,
        core.CHANGE_OF_SUIT,
        tally="{0:,} times in {0:,} chances",
    ),
    "no-heart-lead": FreeChoice(
        "Nobody ever leads a heart by choice, even after hearts are broken",
        "never count hearts as broken",
        40,
        core.HEART_LEAD,
        narrower=("no-heart-lead-after-discard",),
    ),
    "no-heart-lead-after-discard": FreeChoice(
        "Nobody ever leads a heart by choice when only a discard has broken hearts",
        "not count a discard as breaking hearts",
        40,
        core.HEART_LEAD_AFTER_DISCARD,
    ),
    "no-heart-lead-after-queen": FreeChoice(
        "Nobody ever leads a heart by choice when only the queen of spades has broken hearts",
        "not count the queen as breaking hearts",
        40,
        core.HEART_LEAD_AFTER_QUEEN,
        _queen_frees_hearts,
    ),
    "no-early-heart-lead": FreeChoice(
        "Nobody ever leads a heart by choice before hearts are broken",
        "forbid it",
        60,
        core.EARLY_HEART_LEAD,
        _may_lead_unbroken(HEARTS),
    ),
    "no-early-queen-lead": FreeChoice(
        "Nobody ever leads the queen of spades by choice before hearts are broken",
        "forbid it",
        60,
        core.EARLY_QUEEN_LEAD,
        _may_lead_unbroken(QUEEN_OF_SPADES),
        expected=20,  # Good players dislike it more before the break than after.
    ),
    "no-first-trick-points": FreeChoice(
        "Nobody ever discards a point card on the first trick by choice",
        "forbid it",
        20,
        core.FIRST_TRICK_POINTS,
        allowed=lambda rules: rules.points_on_first_trick,
    ),
}


def turns(rules: Rules, at_first: Sequence[Mask], tricks: Sequence[Trick]) -> Iterator[core.Turn]:
    """The legal plays that could make one of the choices."""
    held, fallen, broken = list(at_first), 0, False
    last_led = ever_led = 0
    for trick in tricks:
        led = 0
        for seat, card in trick.plays:
            bit = BIT[card]
            if seat is None or not bit:
                return
            if core.makes_a_choice(bit, led, last_led):
                legal = playable(rules.table, held[seat], led, not last_led, broken)
                if bit & legal and bit != legal:
                    yield core.Turn(bit, legal, led, last_led, ever_led, fallen, broken)
            broken = broken or breaks_hearts(rules.table, BIT[card], led, held[seat])
            led = led or SUIT_OF[card]
            held[seat] &= ~bit
            fallen |= bit
        last_led, ever_led = led, ever_led | led
